"""A fight as a frozen value. Every other module here takes one and returns another.

The field names are also the stored format: add fields with defaults. Any other change needs a new
FORMAT, and a step in `_stored.py`.
"""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

from firmware_host.rules._cards import Card
from firmware_host.rules._errors import unknown
from firmware_host.rules._system import System
from firmware_host.rules._systems import DEFAULT_RULES, in_play

Side = Literal["player", "ally", "foe"]
Condition = Literal["up", "down", "out"]
CountsAt = Literal["start", "end"]
SortKey = tuple[float, ...]
"""Sorts first to last. Its last number lets the GM fit someone between two neighbours."""
ShuffleCause = Literal["", "each round", "joker", "too few", "new fight"]

FORMAT = 2


@dataclass(frozen=True)
class Effect:
    """Such as Bless, with 3 rounds to go, counted at the start or the end of its owner's turn."""

    label: str
    rounds: int | None
    """None lasts until it is removed."""
    counts_at: CountsAt = "end"
    counts_on: str | None = None
    """Whose turn counts it, if not its owner's."""
    secret: bool = False
    counted: bool = False
    """It loses no more this round."""
    before_start: bool = False
    """Gained while the order was up and no turn had begun. The first may have been under way."""


@dataclass(frozen=True)
class Place:
    """One turn of one combatant, and where it falls in the order."""

    key: SortKey | None
    """None for a turn that may be taken at any time."""
    card: Card | None = None
    """The card that gives the turn."""
    second: bool = False
    """It is a Joker's second turn."""
    moved: bool = False
    """`key` was fixed by a swap, a move or a redraw, and no longer follows from the card."""
    late: bool = False
    """The round had passed it when they arrived."""
    waited: bool = False
    """They gave up an earlier place for it, on their turn."""


@dataclass(frozen=True)
class Deal:
    """What one combatant was dealt, and chose. `hand_of` says what it comes to."""

    cards: tuple[Card, ...] = ()
    """In the order dealt. Those past the number due are replacements."""
    roll: int | None = None
    other_roll: int | None = None
    """With advantage or disadvantage, the die that the device did not use."""
    chosen: Card | None = None
    overruled: bool = False
    """The GM set `chosen`, so it counts whatever else the hand holds."""
    ace_high: bool = False
    settled: bool = False
    """Their choice of card or Ace has closed."""
    new_ace: bool = False
    """An Ace came by a correction after that, so its value is still theirs to choose."""
    plain: bool = False
    """Dealt while down: one card, and no traits."""
    bennies: tuple[int, ...] = ()
    """The positions in `cards` that Bennies paid for."""
    received: tuple[Card, ...] = ()
    given_away: tuple[Card, ...] = ()
    exchanged: Mapping[Card, Card] = field(default_factory=dict, hash=False)
    """For a card that they were dealt, the one that they now hold in its place."""
    drawn: tuple[Card, ...] = ()
    """The cards that the device dealt. Their real twins are still in the real deck."""
    redraws: bool = False
    """The real twin of a drawn card turned up, so the device owes them another."""
    skipped: bool = False
    """The table went on without them: "not dealt"."""
    places: tuple[Place, ...] = ()
    """One for each turn: those taken, then the one in progress, then the rest, earliest first."""
    joker_spent: bool = False
    keeps: bool = False
    """They will keep their cards into the next round."""
    kept: bool = False
    """The cards are last round's, so no traits apply."""
    previous: tuple[Card, ...] = ()
    """Last round's cards, which they may yet keep instead of drawing."""

    @property
    def place(self) -> SortKey | None:
        """Their earliest place in the order."""
        return min((place.key for place in self.places if place.key), default=None)

    @property
    def held(self) -> tuple[Card, ...]:
        """Every card that is theirs this round, thrown back or not."""
        return tuple(
            self.exchanged.get(card, card)
            for card in self.cards + self.received
            if card not in self.given_away
        )

    def as_dealt(self, card: Card) -> Card:
        """The card that they exchanged for this one, or else itself."""
        return next((dealt for dealt, now in self.exchanged.items() if now == card), card)


@dataclass(frozen=True)
class Lock:
    """What someone in a shared slot will do. Secret until `shown`."""

    turn: int
    """`Turn.taken` when it was made."""
    action: str = ""
    shown: bool = False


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
    """Joined after the order was shown, and has yet to take a place in a round under way."""
    arrived: bool = False
    """Took their place after the round had started."""
    early: bool = False
    """Their latest turn was spent before it came."""
    free: bool = False
    """What they are doing now spends no turn."""
    lock: Lock | None = None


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
    turns: int = 1
    """In a system of cards, how many cards and turns they have a round."""
    absent: bool = False
    """Not at the table tonight, and so out in every fight."""
    traits: Mapping[str, int] = field(default_factory=dict, hash=False)
    """Those of other systems too, which work again on a return to them."""
    condition: Condition = "up"
    effects: tuple[Effect, ...] = ()
    expired: tuple[Effect, ...] = ()
    """The effects that ran out at the latest change of turn."""
    lost_card: Card | None = None
    """A card that the device drew for them, and gave up in this turn to its real twin."""
    modifiers: Mapping[str, int] = field(default_factory=dict, hash=False)
    next_modifiers: Mapping[str, int] = field(default_factory=dict, hash=False)
    tentative: bool = False
    """Made by a card and yet to act, so gone again if that card moves."""
    arrival: int = 0
    """Rises in party order, and stays put when others leave."""
    deal: Deal = field(default_factory=Deal)
    turn: Turn = Turn()

    @property
    def is_dealt_in(self) -> bool:
        return self.condition != "out" and not self.turn.carried

    @property
    def is_late(self) -> bool:
        """Every turn that they have left had passed when they arrived."""
        left = self.deal.places[self.turn.taken :]
        return bool(left) and all(place.late for place in left)

    @property
    def has_real_cards(self) -> bool:
        return any(card not in self.deal.drawn for card in self.deal.held)


@dataclass(frozen=True)
class Deck:
    """What has left the deck since the last shuffle, apart from the cards now in hands."""

    played: tuple[Card, ...] = ()
    drawn: tuple[Card, ...] = ()
    """Played too, but dealt by the device: no surprise if the real one turns up."""
    shuffle_asked: ShuffleCause = ""
    """Why the table is being told to shuffle before this deal."""
    returned: Card | None = None
    """A played card that came back though no shuffle was asked for."""


@dataclass(frozen=True)
class Trade:
    """A swap made on the phone or with the cards, which the table may yet repeat the other way."""

    pair: tuple[int, int]
    """The two combatants' `arrival`, lower first."""
    with_cards: bool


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
    trades: tuple[Trade, ...] = ()
    resting: bool = False
    """The last fight has ended, and the next has neither a foe nor a card."""
    follows_a_fight: bool = False
    """The last fight was ended, so the party is known before the first deal."""
    definition: str = ""
    """A group's own system, whole, so that the fight outlives the file."""
    format: int = FORMAT

    @cached_property
    def system(self) -> System:
        return in_play(self.rules, self.definition, self.house)

    @property
    def now(self) -> tuple[str, ...]:
        """Who is acting. Empty before the first turn and after the last."""
        return self.acting[-1] if self.acting else ()

    @cached_property
    def visible(self) -> tuple[Combatant, ...]:
        return tuple(who for who in self.combatants if not who.hidden)

    @cached_property
    def turns_have_begun(self) -> bool:
        """Whether anyone has acted on the present deal."""
        return self.started or (
            self.system.dealt_once and any(who.deal.settled for who in self.visible)
        )

    @cached_property
    def _by_name(self) -> dict[str, Combatant]:
        return {who.name: who for who in self.combatants}

    @property
    def cards_make_foes(self) -> bool:
        """Whether a card in a free zone is a foe's, and not a seat of no side yet."""
        return self.under_way or self.follows_a_fight

    def named(self, name: str) -> Combatant:
        """The combatant of that name, in any case. Raises RuleError, naming the nearest."""
        if name in self._by_name:
            return self._by_name[name]
        for who in self.combatants:
            if fold(who.name) == fold(name):
                return who
        raise unknown("combatant", name, (who.name for who in self.combatants))

    def in_zone(self, zone: int) -> Combatant | None:
        """Whose the zone's cards are. A hidden foe's zone is free unless its card lies there."""
        for who in self.combatants:
            if who.zone == zone and (not who.hidden or who.has_real_cards):
                return who
        return None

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
        from firmware_host.rules import _stored  # It needs the rules, which need this module.

        return _stored.dump(self)

    @staticmethod
    def from_json(text: str | bytes) -> "Fight":
        """Raises RuleError if the text is no fight, or was saved by a newer version."""
        from firmware_host.rules import _stored

        return _stored.load(text)


def fold(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()
