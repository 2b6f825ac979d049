"""A fight as a frozen value. Every other module here takes one and returns another.

The field names are also the stored format: add fields with defaults, and never rename one.
"""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from pydantic import TypeAdapter, ValidationError

from firmware_host.rules._cards import Card
from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._systems import DEFAULT_RULES, SYSTEMS, System, find_system

Side = Literal["player", "ally", "foe"]
Condition = Literal["up", "down", "out"]
CountsAt = Literal["start", "end"]
SortKey = tuple[float, ...]
"""Sorts first to last. Its last number lets the GM fit someone between two neighbours."""

FORMAT = 1


@dataclass(frozen=True)
class Effect:
    """Such as Bless, with 3 rounds to go, counted at the start or the end of its owner's turn."""

    label: str
    rounds: int
    counts_at: CountsAt = "end"


@dataclass(frozen=True)
class Deal:
    """What one combatant was dealt, and chose. `hand_of` says what it comes to."""

    cards: tuple[Card, ...] = ()
    """In the order dealt. Those past the number due are replacements."""
    roll: int | None = None
    chosen: Card | None = None
    overruled: bool = False
    """The GM set `chosen`, so it counts whatever else the hand holds."""
    ace_high: bool = False
    settled: bool = False
    """Their choice of card or Ace has closed."""
    plain: bool = False
    """Dealt while down: one card, and no traits."""
    bennies: tuple[int, ...] = ()
    """The positions in `cards` that Bennies paid for."""
    received: tuple[Card, ...] = ()
    given_away: tuple[Card, ...] = ()
    drawn: tuple[Card, ...] = ()
    """The cards that the device dealt. Their real twins are still in the real deck."""
    redraws: bool = False
    """The real twin of a drawn card turned up, so the device owes them another."""
    skipped: bool = False
    """The table went on without them: "not dealt"."""
    place: SortKey | None = None
    moved: bool = False
    """`place` was fixed by a swap, a move or a redraw, and no longer follows from the card."""
    joker_spent: bool = False

    @property
    def held(self) -> tuple[Card, ...]:
        """Every card that is theirs this round, thrown back or not."""
        return tuple(card for card in self.cards + self.received if card not in self.given_away)


@dataclass(frozen=True)
class Turn:
    """One combatant's progress through this round."""

    taken: int = 0
    begun: bool = False
    holding: bool = False
    has_held: bool = False
    carried: bool = False
    """On Hold since an earlier round, and so dealt no card."""
    newcomer: bool = False
    """Joined after the order was shown."""
    too_late: bool = False
    """Arrived after their place had passed."""


@dataclass(frozen=True)
class Combatant:
    """One creature, or a group of `count` that shares a hand."""

    name: str
    side: Side | None = "player"
    """None for a seat that a card made, until it is given a side."""
    zone: int | None = None
    """None for someone with no zone on the mat, to whom the device deals."""
    hidden: bool = False
    colour: str | None = None
    count: int = 1
    portrait: str | None = None
    """The key of a picture that is stored elsewhere."""
    traits: Mapping[str, int] = field(default_factory=dict)
    condition: Condition = "up"
    effects: tuple[Effect, ...] = ()
    expired: tuple[str, ...] = ()
    """The effects that ran out at the latest change of turn."""
    modifiers: Mapping[str, int] = field(default_factory=dict)
    next_modifiers: Mapping[str, int] = field(default_factory=dict)
    tentative: bool = False
    """Made by a card and yet to act, so gone again if that card moves."""
    arrival: int = 0
    """Rises in party order, and stays put when others leave."""
    deal: Deal = Deal()
    turn: Turn = Turn()

    @property
    def is_dealt_in(self) -> bool:
        return self.condition != "out" and not self.turn.carried


@dataclass(frozen=True)
class Deck:
    """What has left the deck since the last shuffle, apart from the cards now in hands."""

    played: tuple[Card, ...] = ()
    drawn: tuple[Card, ...] = ()
    """Played too, but dealt by the device: no surprise if the real one turns up."""
    shuffle_asked: str = ""
    """Why the table is being told to shuffle before this deal."""
    returned: Card | None = None
    """A played card that came back though no shuffle was asked for."""


@dataclass(frozen=True)
class Fight:
    """Everything about one fight. `Fight()` is an empty table under the default rules."""

    rules: str = DEFAULT_RULES
    house: tuple[str, ...] = ()
    """The house rules that are switched on."""
    combatants: tuple[Combatant, ...] = ()
    number: int = 1
    """Rises with each new fight at this table."""
    round: int = 1
    deals: int = 0
    """Rises whenever the hands are cleared."""
    shown: bool = False
    """The deal is complete, and the order is up."""
    started: bool = False
    """This round's first turn has begun."""
    swept: bool = False
    """This deal's cards have been swept off the mat."""
    under_way: bool = False
    """There has been a first turn or a first sweep."""
    acting: tuple[tuple[str, ...], ...] = ()
    """The turns in progress, by name. The last is the current one; it interrupted the others."""
    reached: SortKey | None = None
    """How far down the order this round has come."""
    deck: Deck = Deck()
    format: int = FORMAT

    @property
    def system(self) -> System:
        return SYSTEMS.get(self.rules) or find_system(self.rules)

    @property
    def now(self) -> tuple[str, ...]:
        """Who is acting. Empty before the first turn and after the last."""
        return self.acting[-1] if self.acting else ()

    @property
    def visible(self) -> tuple[Combatant, ...]:
        return tuple(who for who in self.combatants if not who.hidden)

    def named(self, name: str) -> Combatant:
        """The combatant of that name, in any case. Raises RuleError, naming the nearest."""
        for who in self.combatants:
            if who.name == name:
                return who
        for who in self.combatants:
            if fold(who.name) == fold(name):
                return who
        raise unknown("combatant", name, (who.name for who in self.combatants))

    def in_zone(self, zone: int) -> Combatant | None:
        return next((who for who in self.combatants if who.zone == zone), None)

    def is_acting(self, name: str) -> bool:
        """Whether their turn is in progress, even if it stands interrupted."""
        return any(name in names for names in self.acting)

    def updated(self, who: Combatant) -> Self:
        """This fight with `who` in place of the combatant of the same name."""
        combatants = tuple(who if each.name == who.name else each for each in self.combatants)
        return replace(self, combatants=combatants)

    def with_deal(self, who: Combatant, deal: Deal) -> Self:
        return self.updated(replace(who, deal=deal))

    def with_turn(self, who: Combatant, turn: Turn) -> Self:
        return self.updated(replace(who, turn=turn))

    def to_json(self) -> str:
        return _STORED.dump_json(self).decode()

    @staticmethod
    def from_json(text: str | bytes) -> "Fight":
        """Raises RuleError if the text is no fight, or was saved by a newer version."""
        try:
            fight = _STORED.validate_json(text)
        except ValidationError as error:
            raise RuleError("That is not a saved fight, or it is damaged.") from error
        if fight.format > FORMAT or fight.rules not in SYSTEMS:
            raise RuleError("That fight was saved by a newer Cardmat. Upgrade to open it.")
        return fight


_STORED = TypeAdapter(Fight)


def fold(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()
