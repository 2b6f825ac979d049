"""One combatant as a frozen value. The field names are stored, as those of a `Fight` are."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from firmware_host.rules._cards import Card

Side = Literal["player", "ally", "foe"]
Condition = Literal["up", "down", "out"]
CountsAt = Literal["start", "end"]
SortKey = tuple[float, ...]
"""Sorts first to last. Its last number lets the GM fit someone between two neighbours."""


@dataclass(frozen=True)
class Effect:
    """Such as Bless, with 3 rounds to go, counted at the start or the end of its owner's turn."""

    label: str
    rounds: int | None
    """None lasts until it is removed."""
    counts_at: CountsAt = "end"
    counts_on: str | None = None
    """The name of `counts_on_id`, for those who read an effect by itself."""
    secret: bool = False
    counted: bool = False
    """It loses no more this round."""
    before_start: bool = False
    """Gained while the order was up and no turn had begun. The first may have been under way."""
    counts_on_id: str | None = None
    """Whose turn counts it, if not its owner's."""
    member: int | None = None
    """Which of a group has it, if not all."""
    caster: str | None = None
    """The id of whoever concentrates on it."""


@dataclass(frozen=True)
class TurnPlace:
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
    held: bool = False
    """It is the one that their Hold puts off."""

    @property
    def is_carried(self) -> bool:
        """It has been on Hold since an earlier round."""
        return self.key is None and self.card is None


@dataclass(frozen=True)
class Deal:
    """What one combatant was dealt, and chose. `hand_of` says what it comes to."""

    cards: tuple[Card, ...] = ()
    """In the order dealt. Those past the number due are replacements."""
    roll: int | None = None
    other_roll: int | None = None
    """With advantage or disadvantage, the die that the device did not use."""
    is_total: bool = False
    """`roll` was typed with its bonus in it."""
    chosen: Card | None = None
    committed: Card | None = None
    """The card that they chose and then threw back, which gave up the others."""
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
    spares: tuple[Card, ...] = ()
    """Those of `cards` that were drawn to hand out."""
    guessed: tuple[Card, ...] = ()
    """The Jokers whose colour is not known."""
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
    places: tuple[TurnPlace, ...] = ()
    """One for each turn: those taken, then the one in progress, then the rest, earliest first."""
    joker_spent: bool = False
    keeps: bool = False
    """They will keep their cards into the next round."""
    kept: bool = False
    """The cards are last round's, so no traits apply."""
    previous: tuple[Card, ...] = ()
    """Last round's cards, which they may yet keep instead of drawing."""
    held_over: int = 0
    """Of several turns, how many are on Hold from an earlier round, and so are dealt no card."""
    follows: str | None = None
    """The id of the one whose slot they share, while `acts_with` is in force."""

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
class Sleeve:
    """A card put by, for a turn at any time."""

    card: Card
    drawn: bool = False


@dataclass(frozen=True)
class Lock:
    """What someone in a shared slot will do. Secret until `shown`."""

    turn: int | None
    """`Turn.taken` when it was made. None if time was called before they made one."""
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
    played: Card | None = None
    """The card from their sleeve that paid for it."""
    lock: Lock | None = None
    behind: tuple[SortKey, ...] = ()
    """The places at which they saw the others' actions before locking in, and so act after them."""


@dataclass(frozen=True)
class Member:
    """How one creature is faring."""

    used: Mapping[str, int] = field(default_factory=dict, hash=False)
    """How far each counter has come from where it rests."""
    out: bool = False
    """One of a group, who has fallen."""


@dataclass(frozen=True)
class Combatant:
    """One creature, or a group of `count` that shares a hand."""

    name: str
    """A label. It is `id` that says who they are."""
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
    traits: Mapping[str, int] = field(default_factory=dict)
    """Those of other systems too, which work again on a return to them."""
    condition: Condition = "up"
    effects: tuple[Effect, ...] = ()
    expired: tuple[Effect, ...] = ()
    """The effects that ran out at the latest change of turn."""
    lost_card: Card | None = None
    """A card that the device drew for them, and gave up in this turn to its real twin."""
    modifiers: Mapping[str, int] = field(default_factory=dict)
    next_modifiers: Mapping[str, int] = field(default_factory=dict)
    tentative: bool = False
    """Made by a card and yet to act, so gone again if that card moves."""
    arrival: int = 0
    """Rises in party order, and stays put when others leave."""
    deal: Deal = field(default_factory=Deal)
    turn: Turn = Turn()
    id: str = ""
    unnamed: bool = False
    """A card made them, and their name only says where."""
    asked_name: str = ""
    """For a hidden foe, the name that the GM gave before it took a number; or its series' first."""
    note: str = ""
    acts_with: str | None = None
    """The id of their owner or rider."""
    place: Literal["first", "last"] | int | None = None
    """Fixed, as a card's value or a total, and so needing no card."""
    counters: Mapping[str, int] = field(default_factory=dict)
    """The most of each. Those of other systems too."""
    members: Mapping[int, Member] = field(default_factory=dict)
    """By number, those who are not fresh. One creature is its own member 1."""
    hurt: int = 0
    """The damage that they last took, until the turn changes."""
    jokers_paid: int = 0
    """How many of this deal's Jokers have earned them a Benny."""
    sleeve: Sleeve | None = None

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, since each fight that a command passes through looks their hand up by it."""
        return hash((self.id, self.name, self.deal, self.turn, self.effects, self.hurt))

    @property
    def has_turns(self) -> bool:
        """Whether their places are in this round's order."""
        return self.condition != "out" and not self.turn.carried

    @property
    def needs_cards(self) -> bool:
        return self.deal.follows is None and self.place is None

    @property
    def is_dealt_in(self) -> bool:
        return self.has_turns and self.needs_cards

    @property
    def standing(self) -> list[int]:
        """The numbers of the members who have not fallen."""
        fallen = {number for number, member in self.members.items() if member.out}
        return [number for number in range(1, self.count + 1) if number not in fallen]

    @property
    def banked(self) -> Card | None:
        """The card up their sleeve, if it is from an earlier deal."""
        card = self.sleeve.card if self.sleeve else None
        return None if card in self.deal.held else card

    @property
    def cards_out(self) -> tuple[Card, ...]:
        """What is out of the deck on their account."""
        is_real = self.sleeve and not self.sleeve.drawn
        return (*self.deal.held, self.banked) if is_real and self.banked else self.deal.held

    @property
    def is_late(self) -> bool:
        """Every turn that they have left had passed when they arrived."""
        left = self.deal.places[self.turn.taken :]
        return bool(left) and all(place.late for place in left)

    @property
    def has_real_cards(self) -> bool:
        return any(card not in self.deal.drawn for card in self.deal.held)
