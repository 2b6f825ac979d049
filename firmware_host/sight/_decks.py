"""“Teach it my deck”: decks kept by name, their lessons, and what corrections teach them."""

import logging
import zlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import TypedDict, get_args

from pydantic import TypeAdapter
from pydantic_core import to_json

from firmware_host.errors import UserError
from firmware_host.library import SavedItems
from firmware_host.sight._pipeline import CloseUp, Observation, Pipeline
from firmware_host.sight._preferences import FIRST_DECK
from firmware_host.sight._requests import Study, Suit
from firmware_host.sight._rows import stored
from firmware_host.store import Bucket, Database
from firmware_host.wording import Message, MessageView, lessons, storage
from vision import Lesson, LessonError, TaughtDeck
from vision.picture import Picture
from vision.recognition import JOKERS, RANKS, SUITS

log = logging.getLogger(__name__)

TAUGHT_ROW = "steps that taught"
STEPS_REMEMBERED = 20
_TAUGHT = TypeAdapter(dict[int, int])


class LessonState(TypedDict):
    suit: Suit
    cards: list[str]
    warning: MessageView | None


def _cards_of(suit: Suit, without: Collection[str] = ()) -> tuple[str, ...]:
    return JOKERS if suit == "jokers" else tuple(r + suit for r in RANKS if r not in without)


@dataclass(frozen=True)
class Proposal:
    """A lesson that the GM has yet to confirm."""

    suit: Suit
    cards: tuple[str, ...]
    frame: Picture
    lesson: Lesson

    def state(self) -> LessonState:
        warning = self._warning()
        return LessonState(
            suit=self.suit, cards=list(self.cards), warning=warning.view() if warning else None
        )

    def _warning(self) -> Message | None:
        """Only a warning, since a deck that is misread is just the one to teach."""
        if not (surprises := self.lesson.surprises):
            return None
        [(suit, count)] = Counter(seen[-1] for _, seen in surprises).most_common(1)
        if count > len(self.cards) / 2 and len({suit, self.suit} & set(SUITS)) == 2:
            return lessons.another_suit(asked=self.suit, seen=suit)
        asked, seen = surprises[0]
        return lessons.another_card(asked=asked, seen=seen, count=len(surprises))


@dataclass(frozen=True)
class Correction:
    """What one step of the fight taught the deck: which card a track is."""

    track: int
    before: TaughtDeck
    after: TaughtDeck


class Decks:
    def __init__(self, database: Database, pipeline: Pipeline, name: str, campaign: Bucket) -> None:
        self._saved = SavedItems(database, "deck")
        self._pipeline, self._campaign = pipeline, campaign
        # Both by the step's number, so that Undo and Redo take the lesson with the step.
        self._corrections: dict[int, Correction] = {}
        self._undone: dict[int, Correction] = {}
        self.proposal: Proposal | None = None
        self.trouble: Message | None = None
        self.name = name
        self.deck = TaughtDeck()
        self._open(name)

    def names(self) -> list[str]:
        return sorted({*self._saved.names(), self.name}, key=str.casefold)

    def suits_taught(self) -> list[Suit]:
        return [suit for suit in get_args(Suit) if self.deck.cards.intersection(_cards_of(suit))]

    def new(self, name: str) -> None:
        self._store()
        self._saved.keep(name, TaughtDeck().to_bytes(), replace=False)
        self._open(name)

    def use(self, name: str) -> None:
        if name != self.name:
            self._saved.load(name)
            self._store()
            self._open(name)

    def rename(self, name: str, to: str) -> None:
        self._store()
        self._saved.rename(name, to)
        self.name = to if name == self.name else self.name

    def delete(self, name: str) -> None:
        self._store()
        self._saved.delete(name)
        if name == self.name:
            self._open(next(iter(self._saved.names()), FIRST_DECK))

    def study(self, request: Study, observation: Observation) -> Proposal:
        if not (cards := _cards_of(request.suit, request.without)):
            raise UserError(lessons.nothing_to_study())
        try:
            lesson = self._pipeline.study(observation, cards)
        except LessonError as error:
            raise UserError(lessons.miscount(**error.details)) from error
        return Proposal(request.suit, cards, observation.frame, lesson)

    def confirm(self) -> None:
        if self.proposal is None:
            raise UserError(lessons.no_lesson())
        self._replace(self.deck.with_lesson(self.proposal.lesson))
        self.proposal = None

    def forget_corrections(self) -> None:
        self._replace(self.deck.without_corrections())

    def learn(self, close_up: CloseUp, track: int, card: str, step: int) -> None:
        """The GM has said which card a track is. That replaces what they last said of it."""
        if self.trouble:
            return
        last = self._last_correction()
        known = last.before if last and last.track == track else self.deck
        taught = known.with_correction(close_up.picture, close_up.sighting, card)
        self._corrections[step] = Correction(track, self.deck, taught)
        self._keep(taught)
        self._campaign.put(TAUGHT_ROW, to_json(self._taught() | {step: _checksum(taught)}))

    def take_back(self, step: int) -> None:
        # A new step may have the number of one that was undone, and must not inherit its lesson.
        self._undone.pop(step, None)
        correction = self._corrections.pop(step, None)
        if not correction and (after := self._taught().get(step)) and after == _checksum(self.deck):
            correction = Correction(0, self.deck.without_last_correction(), self.deck)
        if correction:
            self._undone[step] = correction
            self._keep(correction.before)

    def repeat(self, step: int) -> None:
        if correction := self._undone.pop(step, None):
            self._corrections[step] = correction
            self._keep(correction.after)

    def _store(self) -> None:
        """A deck that has been taught nothing has had no row."""
        if self._saved.get(self.name) is None:
            self._saved.put(self.name, self.deck.to_bytes())

    def _taught(self) -> dict[int, int]:
        """A checksum of the deck after each step that taught it. This outlasts a restart."""
        taught: dict[int, int] = stored(self._campaign, TAUGHT_ROW, _TAUGHT.validate_json, {})
        return dict([*taught.items()][-STEPS_REMEMBERED:])

    def _last_correction(self) -> Correction | None:
        return next(reversed(self._corrections.values()), None)

    def _forget_steps(self) -> None:
        """Undo and Redo must no longer change the deck."""
        self._corrections.clear()
        self._undone.clear()

    def _replace(self, deck: TaughtDeck) -> None:
        """Undo does not take this back, but Recently deleted does."""
        self._saved.keep(self.name, deck.to_bytes())
        self._keep(deck)
        self._forget_steps()

    def _keep(self, deck: TaughtDeck) -> None:
        self._saved.put(self.name, deck.to_bytes())
        self.deck, self.trouble = deck, None
        self._pipeline.use(deck)

    def _open(self, name: str) -> None:
        self.name, self.proposal, self.trouble = name, None, None
        self._forget_steps()
        body = self._saved.get(name)
        try:
            self.deck = TaughtDeck.from_bytes(body) if body else TaughtDeck()
        except ValueError as error:
            log.warning("Cannot read the deck %r: %s", name, error)
            self.deck = TaughtDeck()
            self.trouble = storage.deck_damaged(deck=name)
        self._pipeline.use(self.deck)


def _checksum(deck: TaughtDeck) -> int:
    return zlib.crc32(deck.to_bytes())
