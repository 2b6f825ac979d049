"""“Teach it my deck”: decks kept by name, their lessons, and what corrections teach them."""

import logging
from dataclasses import dataclass
from typing import get_args

from firmware_host.commands import SetCard
from firmware_host.errors import UserError
from firmware_host.rules import parse_card
from firmware_host.store import Database
from firmware_host.table._library import SavedItems
from firmware_host.table._pipeline import CloseUp, Observation, Pipeline
from firmware_host.table._requests import Suit
from firmware_host.wording import Message, storage
from vision import Lesson, LessonError, TaughtDeck
from vision.picture import Picture
from vision.recognition import JOKERS, RANKS

log = logging.getLogger(__name__)


def cards_of(suit: Suit) -> tuple[str, ...]:
    return JOKERS if suit == "jokers" else tuple(rank + suit for rank in RANKS)


@dataclass(frozen=True)
class Proposal:
    """A lesson that the GM has yet to confirm."""

    suit: Suit
    frame: Picture
    lesson: Lesson


class Decks:
    def __init__(self, database: Database, pipeline: Pipeline, name: str) -> None:
        self._saved = SavedItems(database, "deck")
        self._pipeline = pipeline
        self._before_correction: dict[int, TaughtDeck] = {}
        self.proposal: Proposal | None = None
        self.trouble: Message | None = None
        self.name = name
        self.deck = TaughtDeck()
        self._open(name)

    def names(self) -> list[str]:
        return sorted({*self._saved.names(), self.name}, key=str.casefold)

    def suits_taught(self) -> list[Suit]:
        return [suit for suit in get_args(Suit) if self.deck.cards.issuperset(cards_of(suit))]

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

    def study(self, suit: Suit, observation: Observation) -> Proposal:
        try:
            return Proposal(
                suit, observation.frame, self._pipeline.study(observation, cards_of(suit))
            )
        except LessonError as error:
            raise UserError(str(error)) from error

    def confirm(self) -> None:
        if self.proposal is None:
            raise UserError("There is no lesson to confirm. Lay out a suit and study it first.")
        self._keep(self.deck.with_lesson(self.proposal.lesson))
        self._before_correction.clear()
        self.proposal = None

    def forget_corrections(self) -> None:
        self._keep(self.deck.without_corrections())
        self._before_correction.clear()

    def correct(self, command: SetCard, in_zone: list[CloseUp], step: int) -> None:
        """Learns from a card that the GM set, if that plainly corrects a misreading."""
        card = parse_card(command.card)
        if self.trouble or not (misread := _misread(in_zone, card, command.replaces)):
            return
        self._before_correction[step] = self.deck
        self._keep(self.deck.with_correction(misread.picture, misread.sighting, card))

    def take_back(self, step: int) -> None:
        """That step was undone, and with it goes whatever it taught."""
        if step in self._before_correction:
            self._keep(self._before_correction.pop(step))

    def _keep(self, deck: TaughtDeck) -> None:
        self._saved.put(self.name, deck.to_bytes())
        self.deck, self.trouble = deck, None
        self._pipeline.use(deck)

    def _open(self, name: str) -> None:
        self.name, self.proposal, self.trouble = name, None, None
        self._before_correction.clear()
        stored = self._saved.get(name)
        try:
            self.deck = TaughtDeck.from_bytes(stored) if stored else TaughtDeck()
        except ValueError as error:
            log.warning("Cannot read the deck %r: %s", name, error)
            self.deck = TaughtDeck()
            self.trouble = storage.deck_damaged(deck=name)
        self._pipeline.use(self.deck)


def _misread(in_zone: list[CloseUp], card: str, replaces: str | None) -> CloseUp | None:
    """The card on the mat that is really `card`.

    A GM may also set a card for the story's sake. Learning from that would make the table
    confidently wrong, so a sure reading is doubted only when it is named and is a near miss.
    """
    if replaces:
        suspects = [each for each in in_zone if each.sighting.card == replaces]
        suspects = suspects if _alike(card, replaces) else []
    else:
        suspects = [
            each
            for each in in_zone
            if not each.sighting.sure or {card, each.sighting.card} == set(JOKERS)
        ]
    if len(suspects) > 1:
        suspects = [each for each in suspects if card in each.sighting.likeliest]
    return suspects[0] if len(suspects) == 1 else None


def _alike(one: str, other: str) -> bool:
    return one != other and (one[:-1] == other[:-1] or one[-1] == other[-1])
