"""What a system is declared with: traits, one-round modifiers and house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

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
    """It is for the hand's best card, as often as that is within the limit."""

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
    """Extra cards for one deal."""

    key: str
    label: str
    cards: int = 0
    most: int = 1
    when: Literal["this", "next"] = "this"


@dataclass(frozen=True)
class HouseRule:
    key: str
    label: str


JOKER_EVERY_ROUND = HouseRule("joker_every_round", "A Joker gives a second turn in every round")
PENALTY_KEEPS_JOKER = HouseRule("penalty_keeps_joker", "A penalty hand keeps a Joker")
FORCED_KEEPS_BETTER = HouseRule(
    "forced_throwback_keeps_better", "A forced throwback keeps the better card"
)
ROLL_EVERY_ROUND = HouseRule("roll_every_round", "Roll again every round")
ROLL_WITH_ADVANTAGE = HouseRule("roll_with_advantage", "Advantage and disadvantage roll two dice")
HOUSE_RULES = {
    rule.key: rule
    for rule in (
        JOKER_EVERY_ROUND,
        PENALTY_KEEPS_JOKER,
        FORCED_KEEPS_BETTER,
        ROLL_EVERY_ROUND,
        ROLL_WITH_ADVANTAGE,
    )
}
