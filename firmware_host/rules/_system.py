"""A system as a value. The rest of the rules ask for its properties, and never for its name."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

from firmware_host.rules._cards import DECK, JOKERS, KING, TEN, Card, face_value
from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._traits import (
    FORCED_KEEPS_BETTER,
    JOKER_EVERY_ROUND,
    PENALTY_KEEPS_JOKER,
    ROLL_EVERY_ROUND,
    ROLL_WITH_ADVANTAGE,
    HouseRule,
    Modifier,
    Trait,
    Traits,
)

Rules = str | dict[str, Any]
"""A system as JSON: the name of one that ships, or a definition shaped like a system file."""


@dataclass(frozen=True)
class Option:
    """One of the questions on the GM's short form."""

    key: str
    label: str
    choices: dict[str, str]
    """Each value, and its label."""


OPTIONS = (
    Option("first", "Who goes first", {"highest": "Highest", "lowest": "Lowest"}),
    Option("ace", "An Ace is", {"low": "Low", "high": "High", "choice": "1 or 13, by choice"}),
    Option("ties", "Ties", {"suits": "Go by suit", "together": "Act together"}),
    Option(
        "joker",
        "A Joker",
        {
            "any time": "Acts at any time",
            "second turn": "Gives a second turn",
            "first": "Goes first",
            "none": "Is left out",
        },
    ),
    Option("deal", "Deal", {"each round": "Each round", "once": "Once a fight"}),
    Option("deck", "Deck", {"full": "Full", "ten": "Ace to 10"}),
)
CARDS_ONLY = ("ace", "joker", "deck")
"""The options that mean nothing to dice."""
_IN_DICE_WORDS = {
    "ties": Option("ties", "Ties", {"suits": "Go by bonus", "together": "Act together"}),
    "deal": Option("deal", "Roll", {"each round": "Each round", "once": "Once a fight"}),
}


@dataclass(frozen=True)
class System:
    """One game's way of finding the turn order. `docs/systems.md` explains each field."""

    name: str
    title: str
    summary: str = ""
    traits: tuple[Trait, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    house_rules: tuple[HouseRule, ...] = ()
    first: Literal["highest", "lowest"] = "highest"
    ace: Literal["low", "high", "choice"] = "low"
    ties: Literal["suits", "together"] = "suits"
    joker: Literal["any time", "second turn", "first", "none"] = "any time"
    deal: Literal["each round", "once"] = "each round"
    deck: Literal["full", "ten"] = "full"
    shuffle: Literal["when needed", "each round"] = "when needed"
    rolled: bool = False
    face_down: bool = False
    joker_bonus: str = ""
    bennies: bool = False
    hold_carries_over: bool = False
    spares_return: bool = False
    keep_card: bool = False
    parries: bool = False
    waits_once: bool = False
    quarter_turn: bool = True
    example: str = ""
    """The shipped system whose example party suits this one."""
    definition: str = ""
    """For a group's own system, its definition as JSON."""

    @property
    def rules(self) -> Rules:
        """What `set_rules` takes to play by this system."""
        return self.definition_table or self.name

    @property
    def definition_table(self) -> dict[str, Any]:
        return dict(json.loads(self.definition or "{}"))

    @property
    def form(self) -> tuple[Option, ...]:
        """The options that mean something to it, in the words of cards or of dice."""
        if not self.rolled:
            return OPTIONS
        return tuple(_IN_DICE_WORDS.get(o.key, o) for o in OPTIONS if o.key not in CARDS_ONLY)

    @property
    def options(self) -> dict[str, str]:
        return {option.key: getattr(self, option.key) for option in self.form}

    @property
    def dealt_once(self) -> bool:
        return self.deal == "once"

    @property
    def shuffles_each_round(self) -> bool:
        return self.shuffle == "each round" or self.deck == "ten"

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The cards that belong. A deck of ten may be of any suits."""
        plain = tuple(c for c in DECK if c not in JOKERS and face_value(c) <= self._top_rank)
        return plain if self.deck == "ten" or self.joker == "none" else plain + JOKERS

    @property
    def has_jokers(self) -> bool:
        return not self.rolled and self.cards[-1] in JOKERS

    @property
    def top_strength(self) -> int:
        return self._top_rank + (self.ace == "high" and self.first == "highest")

    def strength(self, card: Card, *, ace_high: bool = False) -> int:
        """Higher goes earlier. It is the card's value, counted down where the lowest is first."""
        top = self._top_rank + (self.ace == "high")
        value = face_value(card, top if self.ace == "high" else KING if ace_high else 1)
        return value if self.first == "highest" else top + 1 - value

    @property
    def _top_rank(self) -> int:
        return TEN if self.deck == "ten" else KING

    def values(self, traits: Traits) -> Traits:
        """A value kept from another system is brought within this one's range."""
        return {
            trait.key: min(max(traits.get(trait.key, trait.default), trait.least), trait.most)
            for trait in self.traits
        }

    def modifier(self, key: str) -> Modifier:
        by_key = {modifier.key: modifier for modifier in self.modifiers}
        if not by_key:
            way = f" Switch on {ROLL_WITH_ADVANTAGE.key}." * (
                ROLL_WITH_ADVANTAGE in self.house_rules
            )
            raise RuleError(f"One-round modifiers have no effect in {self.name}.{way}")
        if key not in by_key:
            raise unknown(f"{self.name} modifier", key, by_key)
        return by_key[key]

    def with_house(self, house: tuple[str, ...]) -> Self:
        """This system as it plays with those house rules switched on."""
        system = self
        if ROLL_EVERY_ROUND in self.house_rules and ROLL_EVERY_ROUND.key in house:
            system = replace(system, deal="each round")
        if ROLL_WITH_ADVANTAGE in self.house_rules and ROLL_WITH_ADVANTAGE.key not in house:
            traits = tuple(replace(trait, cards=0) for trait in self.traits)
            system = replace(system, traits=traits, modifiers=())
        return system


def house_rules_for(system: System) -> tuple[HouseRule, ...]:
    """Those that would make a difference to it."""
    extras = [trait.cards for trait in system.traits] + [each.cards for each in system.modifiers]
    second_turn = system.has_jokers and system.joker == "second turn"
    matters = {
        JOKER_EVERY_ROUND: second_turn and system.dealt_once,
        PENALTY_KEEPS_JOKER: system.has_jokers and not second_turn and min(extras, default=0) < 0,
        FORCED_KEEPS_BETTER: any(trait.throwback and trait.least < 0 for trait in system.traits),
        ROLL_EVERY_ROUND: system.rolled and system.dealt_once,
        ROLL_WITH_ADVANTAGE: system.rolled and any(extras),
    }
    return tuple(rule for rule, it_does in matters.items() if it_does)
