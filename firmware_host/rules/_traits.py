"""What a system is declared with: traits, modifiers, counters, reminders and house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from firmware_host.wording import Words, system_texts

End = Literal["", "first", "last"]
"""Ahead of, or behind, everyone who has no such thing."""
Traits = Mapping[str, int]
"""A combatant's value for every trait of the system."""


@dataclass(frozen=True)
class Trait:
    """A key on a combatant's sheet. A flag is a trait that runs from 0 to 1."""

    key: str
    label: str
    help: str = ""
    cards: int = 0
    """Extra cards for each point: bonus cards if positive, penalty cards if negative."""
    least: int = 0
    most: int = 1
    default: int = 0
    superseded_by: str = ""
    clashes_with: tuple[str, ...] = ()
    keeps_joker: bool = False
    """A penalty hand may use a Joker."""
    adds_to_roll: bool = False
    throwback: int = 0
    """What each point adds to the limit of this trait's throwback."""
    throwback_plus: int = 0
    doubled_by: str = ""
    shares_throwback_with: str = ""
    """The two make one throwback, with the higher of their limits."""
    throwback_times: str = ""
    """The trait that says how often a round it may be used. Without one, once."""
    redraws: bool = False
    """It is for the card that counts, as often as that is within the limit."""
    spare_cards: int = 0
    """Cards that its holder may draw each round, to hand out."""
    place: End = ""
    rare: bool = False
    """The GM's page folds it away."""

    @property
    def is_flag(self) -> bool:
        return (self.least, self.most) == (0, 1)

    def limit(self, traits: Traits) -> int:
        """The highest value that may be thrown back; or, as -n, the best n ranks must be."""
        limit = traits[self.key] * self.throwback
        if limit > 0:
            limit = max(0, limit + self.throwback_plus)
        if not traits.get(self.doubled_by):
            return limit
        return limit * 2 if limit > 0 else -(-limit // 2)  # A penalty is halved toward zero.


@dataclass(frozen=True)
class Modifier:
    """Extra cards, or a place at one end of the order, for one deal."""

    key: str
    label: str
    cards: int = 0
    most: int = 1
    when: Literal["this", "next"] = "this"
    place: End = ""


@dataclass(frozen=True)
class Counter:
    """Such as hit points or Wounds. Only those whose sheet names it have one."""

    key: str
    label: str
    counts: Literal["down", "up"] = "down"
    most: int = 10
    """For a sheet that gives a counter that counts up no limit of its own."""
    ends: bool = False
    """At its end a foe is out. A step towards that end is damage."""
    overflows: bool = False
    """It may rise above its most."""
    shields: str = ""
    """The counter whose damage comes off this one first."""


@dataclass(frozen=True)
class Reminder:
    """What a card means beside its place. Each condition that is given must hold."""

    text: str
    suit: str = ""
    rank_at_most: int = 0
    joker: bool | Literal["red", "black"] | None = None
    trait: str = ""
    side: Literal["", "player", "ally", "foe"] = ""


@dataclass(frozen=True)
class HouseRule:
    key: str

    @property
    def words(self) -> Words:
        return system_texts.HOUSE_RULES[self.key]

    @property
    def label(self) -> str:
        return str(self.words)


JOKER_EVERY_ROUND = HouseRule("joker_every_round")
PENALTY_KEEPS_JOKER = HouseRule("penalty_keeps_joker")
FORCED_KEEPS_BETTER = HouseRule("forced_throwback_keeps_better")
ROLL_EVERY_ROUND = HouseRule("roll_every_round")
ROLL_WITH_ADVANTAGE = HouseRule("roll_with_advantage")
HOUSE_RULES = {key: HouseRule(key) for key in system_texts.HOUSE_RULES}
