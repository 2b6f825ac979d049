"""A system as a value. The rest of the rules ask for its properties, and never for its name."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

from firmware_host.rules._cards import BLACK_JOKER, DECK, JOKERS, KING, TEN, Card, face_value
from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._traits import (
    FORCED_KEEPS_BETTER,
    JOKER_EVERY_ROUND,
    PENALTY_KEEPS_JOKER,
    ROLL_EVERY_ROUND,
    ROLL_WITH_ADVANTAGE,
    Counter,
    HouseRule,
    Modifier,
    Reminder,
    Trait,
    Traits,
)
from firmware_host.wording import Message, Term, Words, bad_input, refusals, system_texts

Rules = str | dict[str, Any]
"""A system as JSON: the name of one that ships, or a definition shaped like a system file."""

RARE_OPTIONS = ("hand", "decks", "jokers", "black_joker")
_ONLY_SHOWN = (
    "id", "name", "title", "summary", "worded_title", "worded_summary", "counters", "conditions",
    "ends_hold", "reminders", "terms", "example", "definition",
)  # fmt: skip
"""The fields that have no bearing on a deal."""


@dataclass(frozen=True)
class System:
    """One game's way of finding the turn order. `docs/systems.md` explains each field."""

    name: str
    title: str
    summary: str = ""
    id: str = ""
    """Outlasts a change of title. A shipped system's is its name; the library gives the others'."""
    traits: tuple[Trait, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    house_rules: tuple[HouseRule, ...] = ()
    counters: tuple[Counter, ...] = ()
    conditions: tuple[str, ...] = ()
    ends_hold: tuple[str, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    first: Literal["highest", "lowest"] = "highest"
    ace: Literal["low", "high", "choice"] = "low"
    ties: Literal["suits", "together", "players first", "foes first"] = "suits"
    joker: Literal["any time", "second turn", "first", "none"] = "any time"
    deal: Literal["each round", "once"] = "each round"
    deck: Literal["full", "ten"] = "full"
    hand: Literal["due", "as dealt"] = "due"
    decks: Literal["one", "by side"] = "one"
    jokers: Literal[2, 4] = 2
    black_joker: Literal["as red", "no turn"] = "as red"
    shuffle: Literal["when needed", "each round"] = "when needed"
    rolled: bool = False
    face_down: bool = False
    joker_bonus: str = ""
    bennies: bool = False
    hold_carries_over: bool = False
    sleeve: bool = False
    spares_return: bool = False
    keep_card: bool = False
    parries: bool = False
    waits_once: bool = False
    quarter_turn: bool = True
    example: str = ""
    """The shipped system whose example party suits this one."""
    definition: str = ""
    """For a group's own system, its definition as JSON."""
    terms: frozenset[str] = frozenset()
    """Those of its texts that came from a shipped file, and so have translations."""
    worded_title: Message | Term | str = ""
    worded_summary: Words | str = ""

    def worded(self, text: str) -> Term | str:
        """A label, a condition or a reminder, for a reader of any language."""
        return Term.among(text, self.terms) if text in self.terms else text

    def worded_condition(self, label: str) -> Term | str:
        """An effect's label, which is the user's own unless it is on the quick list."""
        return self.worded(label) if label in self.conditions else label

    def plays_like(self, other: Self) -> bool:
        """Whether a deal comes to the same in both."""
        return replace(self, **{key: getattr(other, key) for key in _ONLY_SHOWN}) == other

    @property
    def rules(self) -> Rules:
        """What `set_rules` takes to play by this system."""
        return self.definition_table or self.name

    @property
    def definition_table(self) -> dict[str, Any]:
        return dict(json.loads(self.definition or "{}"))

    @property
    def form(self) -> dict[str, system_texts.Question]:
        """The options that mean something to it, in the words of cards or of dice."""
        return system_texts.DICE_FORM if self.rolled else system_texts.FORM

    @property
    def options(self) -> dict[str, str]:
        return {key: str(getattr(self, key)) for key in self.form}

    @property
    def dealt_once(self) -> bool:
        return self.deal == "once"

    @property
    def shuffles_each_round(self) -> bool:
        return self.shuffle == "each round" or self.deck == "ten"

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The cards that belong. A deck of ten may be of any suits."""
        plain = tuple(c for c in DECK if c not in JOKERS and face_value(c) <= self.top_rank)
        return plain if self.deck == "ten" or self.joker == "none" else plain + JOKERS

    def copies_in_a_deck(self, card: Card) -> int:
        return self.jokers // len(JOKERS) if card in JOKERS else 1

    def copies(self, card: Card) -> int:
        """How many of that card may lie on the table at once."""
        return self.copies_in_a_deck(card) * (2 if self.decks == "by side" else 1)

    def backfires(self, card: Card) -> bool:
        return card == BLACK_JOKER and self.black_joker == "no turn"

    @property
    def has_jokers(self) -> bool:
        return not self.rolled and self.cards[-1] in JOKERS

    @property
    def top_strength(self) -> int:
        return self.top_rank + (self.ace == "high" and self.first == "highest")

    def strength(self, card: Card, *, ace_high: bool = False) -> int:
        """Higher goes earlier. It is the card's value, counted down where the lowest is first."""
        top = self.top_rank + (self.ace == "high")
        value = face_value(card, top if self.ace == "high" else KING if ace_high else 1)
        return value if self.first == "highest" else top + 1 - value

    @property
    def top_rank(self) -> int:
        return TEN if self.deck == "ten" else KING

    def values(self, traits: Traits) -> Traits:
        """A value kept from another system is brought within this one's range."""
        return {
            trait.key: min(max(traits.get(trait.key, trait.default), trait.least), trait.most)
            for trait in self.traits
        }

    def modifier(self, key: str) -> Modifier:
        by_key = {modifier.key: modifier for modifier in self.modifiers}
        if key in by_key:
            return by_key[key]
        fault = unknown("modifier", key, by_key).message if by_key else refusals.no_modifiers()
        if ROLL_WITH_ADVANTAGE in self.house_rules and not any(m.cards for m in self.modifiers):
            advice = refusals.needs_house_rule(key=ROLL_WITH_ADVANTAGE.key)
            fault = bad_input.advised(fault=fault, advice=advice)
        raise RuleError(fault)

    def with_house(self, house: tuple[str, ...]) -> Self:
        """This system as it plays with those house rules switched on."""
        system = self
        if ROLL_EVERY_ROUND in self.house_rules and ROLL_EVERY_ROUND.key in house:
            system = replace(system, deal="each round")
        if ROLL_WITH_ADVANTAGE in self.house_rules and ROLL_WITH_ADVANTAGE.key not in house:
            traits = tuple(replace(trait, cards=0) for trait in self.traits)
            places = tuple(replace(each, cards=0) for each in self.modifiers if each.place)
            system = replace(system, traits=traits, modifiers=places)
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
