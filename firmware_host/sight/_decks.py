"""“Teach it my deck”: decks kept by name, their lessons, and what corrections teach them."""

import logging
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal, TypedDict, get_args

from pydantic import BaseModel

from firmware_host.commands import AddCard, SetCard
from firmware_host.errors import UserError
from firmware_host.library import SavedItems
from firmware_host.mat import Zones
from firmware_host.rules import parse_card
from firmware_host.sight._pipeline import CloseUp, Observation, Pipeline
from firmware_host.store import Database
from firmware_host.wording import Message, MessageJson, lessons, storage
from vision import Lesson, LessonError, TaughtDeck
from vision.picture import Picture
from vision.recognition import JOKERS, RANKS, SUITS, Sighting

log = logging.getLogger(__name__)

Suit = Literal["S", "H", "D", "C", "jokers"]
Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


class Study(BaseModel, frozen=True, extra="forbid"):
    type: Literal["study"]
    suit: Suit
    without: tuple[Rank, ...] = ()


class LessonState(TypedDict):
    suit: Suit
    cards: list[str]
    warning: MessageJson | None


def _cards_of(suit: Suit, without: Collection[str] = ()) -> tuple[str, ...]:
    return JOKERS if suit == "jokers" else tuple(r + suit for r in RANKS if r not in without)


def close_up_of(observation: Observation, track: int) -> CloseUp | None:
    seen = next((laid.sighting for laid in observation.reading.cards if laid.id == track), None)
    return observation.close_ups.get(seen) if seen else None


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
            suit=self.suit, cards=list(self.cards), warning=warning.to_json() if warning else None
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
    """What one step of the fight taught the deck: that this track is that card."""

    track: int
    card: str
    before: TaughtDeck
    after: TaughtDeck


class Decks:
    def __init__(self, database: Database, pipeline: Pipeline, name: str) -> None:
        self._saved = SavedItems(database, "deck")
        self._pipeline = pipeline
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
        if name in self.names():
            raise UserError(f"There is already a deck called {name}. Choose another name.")
        self._saved.keep(name, TaughtDeck().to_bytes())
        self.use(name)

    def use(self, name: str) -> None:
        if name != self.name:
            self._saved.load(name)
            if self._saved.get(self.name) is None:
                self._saved.put(self.name, self.deck.to_bytes())
            self._open(name)

    def delete(self, name: str, fallback: str) -> None:
        if name != self.name:
            self._saved.delete(name)
        else:
            self._saved.remove(name)
            self._open(next(iter(self._saved.names()), fallback))

    def study(self, request: Study, observation: Observation) -> Proposal:
        if not (cards := _cards_of(request.suit, request.without)):
            raise UserError("Every card of the suit is left out. Keep those that your deck has.")
        try:
            lesson = self._pipeline.study(observation, cards)
        except LessonError as error:
            raise UserError(str(error)) from error
        return Proposal(request.suit, cards, observation.frame, lesson)

    def confirm(self) -> None:
        if self.proposal is None:
            raise UserError("There is no lesson to confirm. Lay out a suit and study it first.")
        self._keep(self.deck.with_lesson(self.proposal.lesson))
        self._forget_steps()
        self.proposal = None

    def forget_corrections(self) -> None:
        self._keep(self.deck.without_corrections())
        self._forget_steps()

    def learn(self, observation: Observation, track: int, card: str, step: int) -> None:
        """The GM has said which card a track is. That replaces what they last said of it."""
        close_up = close_up_of(observation, track)
        if self.trouble or close_up is None:
            return
        last = self._last_correction()
        known = last.before if last and last.track == track else self.deck
        taught = known.with_correction(close_up.picture, close_up.sighting, card)
        self._corrections[step] = Correction(track, card, self.deck, taught)
        self._keep(taught)

    def learn_from(
        self,
        command: SetCard | AddCard,
        observation: Observation,
        zones: Zones,
        zone: int,
        step: int,
    ) -> None:
        """Learns from a card that the GM typed, if that plainly corrects a misreading."""
        if command.card is None:
            return
        card = parse_card(command.card)
        replaces = command.replaces if isinstance(command, SetCard) else None
        lying = {
            laid.id: laid.sighting
            for laid in observation.reading.cards
            if laid.sighting and laid.card and zones.at(laid.place) == zone
        }
        last = self._last_correction()
        if last and last.card == replaces and last.track in lying:
            self.learn(observation, last.track, card, step)
        elif (track := _misread(lying, card, replaces)) is not None:
            self.learn(observation, track, card, step)

    def take_back(self, step: int) -> None:
        # A new step may have the number of one that was undone, and must not inherit its lesson.
        self._undone.pop(step, None)
        if correction := self._corrections.pop(step, None):
            self._undone[step] = correction
            self._keep(correction.before)

    def repeat(self, step: int) -> None:
        if correction := self._undone.pop(step, None):
            self._corrections[step] = correction
            self._keep(correction.after)

    def _last_correction(self) -> Correction | None:
        return next(reversed(self._corrections.values()), None)

    def _forget_steps(self) -> None:
        """The deck has changed in a way that Undo and Redo must not reverse."""
        self._corrections.clear()
        self._undone.clear()

    def _keep(self, deck: TaughtDeck) -> None:
        self._saved.put(self.name, deck.to_bytes())
        self.deck, self.trouble = deck, None
        self._pipeline.use(deck)

    def _open(self, name: str) -> None:
        self.name, self.proposal, self.trouble = name, None, None
        self._forget_steps()
        stored = self._saved.get(name)
        try:
            self.deck = TaughtDeck.from_bytes(stored) if stored else TaughtDeck()
        except ValueError as error:
            log.warning("Cannot read the deck %r: %s", name, error)
            self.deck = TaughtDeck()
            self.trouble = storage.deck_damaged(deck=name)
        self._pipeline.use(self.deck)


def _misread(lying: Mapping[int, Sighting], card: str, replaces: str | None) -> int | None:
    """The track that is really `card`.

    A GM may also set a card for the story's sake. Learning from that would make the table
    confidently wrong, so a sure reading is doubted only when it is named and is a near miss.
    """

    def is_suspect(seen: Sighting) -> bool:
        if replaces:
            return seen.card == replaces and _alike(card, replaces)
        return not seen.sure or {card, seen.card} == set(JOKERS)

    suspects = [track for track, seen in lying.items() if is_suspect(seen)]
    if len(suspects) > 1:
        suspects = [track for track in suspects if card in lying[track].likeliest]
    return suspects[0] if len(suspects) == 1 else None


def _alike(one: str, other: str) -> bool:
    return one != other and (one[:-1] == other[:-1] or one[-1] == other[-1])
