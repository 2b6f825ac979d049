"""What a system is declared with: traits, one-round modifiers and house rules."""

from dataclasses import dataclass
from typing import Literal

from firmware_host.wording import count_cards

MOST_EXTRA_CARDS = 20


@dataclass(frozen=True)
class Trait:
    """A key on a combatant's sheet. A flag is a trait that runs from 0 to 1."""

    key: str
    label: str
    help: str
    cards: int = 0
    """Extra cards for each point: bonus cards if positive, penalty cards if negative."""
    least: int = 0
    most: int = 1
    default: int = 0
    superseded_by: str | None = None

    @property
    def is_flag(self) -> bool:
        return (self.least, self.most) == (0, 1)


@dataclass(frozen=True)
class Modifier:
    """Extra cards for one round."""

    key: str
    label: str
    cards: int
    most: int = 1
    when: Literal["this", "next"] = "this"

    @property
    def help(self) -> str:
        return _extra(self.cards) + (f" each, up to {self.most}" if self.most > 1 else "")


@dataclass(frozen=True)
class HouseRule:
    key: str
    label: str


def counted(key: str, label: str, cards: int, what: str = "each") -> Trait:
    """A trait that is a number, each point of it worth some cards."""
    return Trait(key, label, f"{_extra(cards)} {what}", cards, most=MOST_EXTRA_CARDS)


def _extra(cards: int) -> str:
    return count_cards(abs(cards), "bonus" if cards > 0 else "penalty")


COMMON_TRAITS = (
    counted("bonus_cards", "Bonus cards", 1),
    counted("penalty_cards", "Penalty cards", -1),
    Trait("throwback_up_to", "Throws back up to", "may throw back this value or less", most=14),
    Trait("throwbacks", "Throwbacks", "optional throwbacks a round", most=20, default=1),
)
COMMON_MODIFIERS = (
    Modifier("bonus_card", "Bonus card", 1, most=3),
    Modifier("penalty_card", "Penalty card", -1, most=3),
)

JOKER_EVERY_ROUND = HouseRule("joker_every_round", "A Joker gives a second turn in every round")
PENALTY_KEEPS_JOKER = HouseRule("penalty_keeps_joker", "A penalty hand keeps a Joker")
FORCED_KEEPS_BETTER = HouseRule(
    "forced_throwback_keeps_better", "A forced throwback keeps the better card"
)
HOUSE_RULES = {
    rule.key: rule for rule in (JOKER_EVERY_ROUND, PENALTY_KEEPS_JOKER, FORCED_KEEPS_BETTER)
}
