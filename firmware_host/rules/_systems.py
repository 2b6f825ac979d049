"""The systems. Each is one declaration in this file, and no other code asks for one by name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

from firmware_host.rules._cards import HIGH_ACE
from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._traits import (
    COMMON_MODIFIERS,
    COMMON_TRAITS,
    FORCED_KEEPS_BETTER,
    JOKER_EVERY_ROUND,
    PENALTY_KEEPS_JOKER,
    HouseRule,
    Modifier,
    Trait,
    counted,
)

Traits = Mapping[str, int]
"""A combatant's value for every trait of the system."""


@dataclass(frozen=True)
class System:
    """One game's way of finding the turn order. The defaults are those of cards for initiative."""

    name: str
    title: str
    summary: str
    traits: tuple[Trait, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    house_rules: tuple[HouseRule, ...] = ()
    chaos: bool = False
    """One card each, lowest first, ties act together, and a Joker acts twice."""
    rolled: bool = False
    """A d20 instead of cards."""
    dealt_once: bool = False
    ace: int = 1
    throwback: Callable[[Traits], int] = lambda _: 0
    """The highest value that may be thrown back; or, as -n, the top n ranks must be."""
    redraw: Callable[[Traits], int] = lambda _: 0
    """The hand's best card may be redrawn for as long as it is worth this or less."""
    keeps_joker: Callable[[Traits], bool] = lambda _: False
    """Whether a penalty hand may use a Joker."""
    clashes: tuple[tuple[str, str], ...] = ()
    """Pairs of traits that nobody may have together."""
    joker_bonus: str = ""
    bennies: bool = False
    """Jokers earn Bennies, a Benny buys a card, and a Tactician hands cards out."""
    hold_carries_over: bool = False

    def values(self, traits: Traits) -> Traits:
        return {trait.key: traits.get(trait.key, trait.default) for trait in self.traits}

    def modifier(self, key: str) -> Modifier:
        by_key = {modifier.key: modifier for modifier in self.modifiers}
        if not by_key:
            raise RuleError(f"One-round modifiers have no effect in {self.name}.")
        if key not in by_key:
            raise unknown(f"{self.name} modifier", key, by_key)
        return by_key[key]


def _cards_for_initiative(system: System) -> System:
    own = {modifier.key for modifier in system.modifiers}
    return replace(
        system,
        traits=system.traits + COMMON_TRAITS,
        modifiers=system.modifiers + tuple(m for m in COMMON_MODIFIERS if m.key not in own),
        house_rules=(PENALTY_KEEPS_JOKER, *system.house_rules),
    )


def _dex_with_alert(traits: Traits) -> int:
    dex = traits["dex"]
    if not traits["alert"]:
        return dex
    return dex * 2 if dex > 0 else -(-dex // 2)  # A penalty is halved toward zero.


_DEX = Trait(
    "dex",
    "Dexterity modifier",
    "may throw back this value or less; at -n, must throw back one of the top n ranks",
    least=-20,
    most=30,
)
_QUICK_UP_TO = 5
_LEVEL_HEADED_AND_HESITANT = (
    Trait("level_headed", "Level Headed", "1 bonus card", 1, superseded_by="improved_level_headed"),
    Trait("improved_level_headed", "Improved Level Headed", "2 bonus cards, instead of 1", 2),
    Trait("hesitant", "Hesitant", "1 penalty card", -1),
)

_CHAOS_1 = System(
    "chaos-1",
    "Chaos, level 1",
    "Lowest first, ties act together. Dealt once a fight.",
    house_rules=(JOKER_EVERY_ROUND,),
    chaos=True,
    dealt_once=True,
)
_CHAOS_2 = System(
    "chaos-2", "Chaos, level 2", "Lowest first, ties act together. Dealt every round.", chaos=True
)
_DND = System(
    "dnd",
    "D&D",
    "King first, Ace last. Dexterity throws back low cards.",
    traits=(
        _DEX,
        Trait("alert", "Alert", "1 bonus card; doubles a dex bonus, halves a dex penalty", 1),
        counted("minor_drawbacks", "Minor drawbacks", -1),
        counted("major_drawbacks", "Major drawbacks", -2),
    ),
    modifiers=(Modifier("advantage", "Advantage", 2), Modifier("disadvantage", "Disadvantage", -2)),
    house_rules=(FORCED_KEEPS_BETTER,),
    throwback=_dex_with_alert,
)
_CYPHER = System(
    "cypher",
    "Cypher System",
    "King first, Ace last. Training, assets and Effort add cards.",
    traits=(
        Trait("speed_edge", "Speed Edge", "may throw back this value or less", most=20),
        counted("training", "Training", 1, "a step"),
        counted("assets", "Assets", 1),
        Trait("inability", "Inability", "1 penalty card", -1),
    ),
    modifiers=(Modifier("effort", "Effort", 1, most=6),),
    throwback=lambda traits: traits["speed_edge"],
)
_AGE = System(
    "age",
    "AGE",
    "King first, Ace last. Stunts add cards next round.",
    traits=(
        _DEX,
        Trait("initiative_focus", "Initiative focus", "1 bonus card", 1),
        Trait("quick_reflexes_journeyman", "Quick Reflexes, Journeyman", "1 bonus card", 1),
    ),
    modifiers=(Modifier("stunt", "Improve Initiative", 1, most=4, when="next"),),
    house_rules=(FORCED_KEEPS_BETTER,),
    throwback=lambda traits: traits["dex"],
)
_YZE = System(
    "yze",
    "Year Zero Engine",
    "King first, Ace last. Stunts add cards, or penalise a target, next round.",
    traits=(
        Trait("move", "Move", "may throw back this value or less", most=20),
        counted("combat_veteran", "Combat Veteran", 1, "a rank"),
    ),
    modifiers=(
        Modifier("stunt", "Stunt", 1, most=6, when="next"),
        Modifier("penalty_card", "Stunt's target", -1, most=3, when="next"),
    ),
    throwback=lambda traits: traits["move"],
)
_BB = System(
    "bb",
    "B&B",
    "King first, Ace last. Edges are bonus cards, Hindrances penalty cards.",
    traits=(
        Trait(
            "quickness_die", "Quickness die", "may throw back less than this: 6 is a d6", most=20
        ),
    ),
    throwback=lambda traits: max(0, traits["quickness_die"] - 1),
)
_SAVAGE_WORLDS = System(
    "savage-worlds",
    "Savage Worlds, Aces low",
    "King first, Ace last. Quick throws back once.",
    traits=(Trait("quick", "Quick", "may throw back a 5 or less"), *_LEVEL_HEADED_AND_HESITANT),
    throwback=lambda traits: _QUICK_UP_TO * traits["quick"],
)
_SWADE = System(
    "swade",
    "Savage Worlds (SWADE)",
    "The published rules: Ace first, Two last, Jokers +2, Bennies and Hold.",
    traits=(
        Trait("quick", "Quick", "may redraw until the best card is above 5"),
        *_LEVEL_HEADED_AND_HESITANT,
    ),
    ace=HIGH_ACE,
    redraw=lambda traits: _QUICK_UP_TO * traits["quick"],
    keeps_joker=lambda traits: bool(traits["hesitant"]),
    clashes=tuple(("hesitant", key) for key in ("quick", "level_headed", "improved_level_headed")),
    joker_bonus="+2",
    bennies=True,
    hold_carries_over=True,
)
_D20 = System(
    "d20",
    "Rolled d20",
    "No cards: highest roll plus bonus first. Rolled once a fight.",
    traits=(Trait("bonus", "Initiative bonus", "added to the roll", least=-99, most=99),),
    rolled=True,
    dealt_once=True,
)

_ALL = (
    _CHAOS_1,
    _CHAOS_2,
    *map(_cards_for_initiative, (_DND, _CYPHER, _AGE, _YZE, _BB, _SAVAGE_WORLDS, _SWADE)),
    _D20,
)
SYSTEMS: Mapping[str, System] = MappingProxyType({system.name: system for system in _ALL})
DEFAULT_RULES = _DND.name


def find_system(name: object) -> System:
    key = "-".join(str(name).casefold().replace("_", " ").split())
    if key not in SYSTEMS:
        raise unknown("system", name, SYSTEMS)
    return SYSTEMS[key]
