"""What one combatant's deal comes to, and how many cards it should have."""

from dataclasses import dataclass

from firmware_host.rules._cards import Card
from firmware_host.rules._combatant import Combatant, TurnPlace
from firmware_host.rules._system import System
from firmware_host.rules._traits import Traits
from firmware_host.wording import Message, Words
from firmware_host.wording.reasons import Cause, Reason


@dataclass(frozen=True)
class Hand:
    """One combatant's deal, worked out."""

    why: Reason
    cards: tuple[Card, ...] = ()
    """The cards that count, one for each turn, best first. Provisional while more are owed."""
    places: tuple[TurnPlace, ...] = ()
    """The turns that they give, before any swap or move."""
    roll: int | None = None
    total: int | None = None
    """In `d20`, the roll plus the bonus."""
    joker: Card | None = None
    """The Joker that works for them, be it a second turn or a turn at any time."""
    turns: int = 1
    """How many of their cards count."""
    as_dealt: bool = False
    """That is however many they are dealt."""
    due: int = 0
    """The cards that they are dealt to begin with."""
    extra: int = 0
    """Their net bonus cards, or penalty cards as a negative. In `d20`, dice."""
    owed: int = 0
    owed_for: tuple[Words | str, ...] = ()
    """Why more than one plain card is owed: "Alert", "3 turns"."""
    options: tuple[Card, ...] = ()
    """The cards that they may use, best first."""
    may_throw_back: Card | None = None
    must_throw_back: Card | None = None
    thrown: tuple[Card, ...] = ()
    """The cards that throwbacks discarded."""
    throwbacks: int = 0
    """The optional throwbacks taken."""
    spares: tuple[Card, ...] = ()
    """The cards that they drew to hand out, whether or not they have."""
    spares_due: int = 0
    """How many more of those they may draw."""
    surplus: tuple[Card, ...] = ()
    """Cards too many, which count for nothing."""

    @property
    def card(self) -> Card | None:
        """The card that counts. Of several, the best."""
        return self.cards[0] if self.cards else None

    @property
    def in_use(self) -> tuple[Card, ...]:
        """A card for each turn, the Joker of a second turn included."""
        return tuple(place.card for place in self.places if place.card)

    @property
    def reason(self) -> str:
        """In the players' words: "Ana: Q♦, best of 2 (Alert)"."""
        return str(self.why.sentence)


def turns_of(system: System, who: Combatant) -> int:
    """By their sheet."""
    return 1 if system.rolled or who.deal.plain or not who.needs_cards else who.turns


def cards_planned(system: System, who: Combatant) -> int:
    """How many the device deals them, where a hand is whatever was dealt."""
    extras = extra_cards(system, system.values(who.traits), who.modifiers)
    return 1 if who.deal.plain else max(1, who.turns - who.deal.held_over + sum(extras.values()))


def extra_cards(system: System, traits: Traits, modifiers: Traits) -> dict[Cause, int]:
    """Bonus cards, and penalty cards as negatives, by what grants them."""
    extras: dict[Cause, int] = {}
    granted = [
        (trait.label, trait.cards * traits[trait.key])
        for trait in system.traits
        if not traits.get(trait.superseded_by)
    ] + [(each.label, each.cards * modifiers.get(each.key, 0)) for each in system.modifiers]
    for label, cards in granted:
        if cards:
            cause = system.worded(label)
            extras[cause] = extras.get(cause, 0) + cards
    return extras


def carried(turns: int) -> tuple[TurnPlace, ...]:
    return (TurnPlace(None, held=True),) * turns


def just(who: Combatant, detail: Message) -> Reason:
    return Reason(who.name, details=(detail,))
