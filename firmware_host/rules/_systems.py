"""Finding a system: one that ships, by its name, or a group's own, from its definition."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from types import MappingProxyType

from firmware_host import systems
from firmware_host.rules._definitions import built_on, cleaned
from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._system import System
from firmware_host.rules._words import LONGEST_NAME, as_key

DEFAULT_RULES = "dnd"
ANY_TRAITS = "chaos-2"
"""A system with no traits of its own, which therefore accepts those of any other."""
LONGEST_DEFINITION = 8000
"""In characters of JSON. Every step of a fight stores it."""


def _shipped() -> dict[str, System]:
    found = {"blank": System("blank", "Plain cards", example=ANY_TRAITS)}
    for name, definition in systems.DEFINITIONS.items():
        system = built_on(found[definition["based_on"]], cleaned(definition))
        found[name] = replace(
            system, name=name, example=name if name in systems.NAMES else ANY_TRAITS
        )
    return found


_BASES = _shipped()
SYSTEMS: Mapping[str, System] = MappingProxyType(
    {name: _BASES[name].with_house(()) for name in systems.NAMES}
)


def find_system(rules: object) -> System:
    """The system of that name or definition. Raises RuleError, with the reason."""
    if isinstance(rules, System):
        return rules
    if not isinstance(rules, Mapping):
        return _BASES[_named(rules, SYSTEMS).name]
    definition = json.dumps(cleaned(rules), ensure_ascii=False, separators=(",", ":"))
    if len(definition) > LONGEST_DEFINITION:
        raise RuleError(f"A system's keys and values may come to {LONGEST_DEFINITION} characters.")
    return _own(definition)


@lru_cache(maxsize=64)
def in_play(name: str, definition: str, house: tuple[str, ...]) -> System:
    """A fight's system, from what the fight stores of it."""
    if not (definition or house):
        return _named(name, SYSTEMS)
    return find_system(json.loads(definition) if definition else name).with_house(house)


def _named(name: object, known: Mapping[str, System]) -> System:
    key = as_key(name).replace("_", "-")
    if key not in known:
        raise RuleError(f"{unknown('system', name, known)} For a list, run: cardmat rules")
    return known[key]


def _own(definition: str) -> System:
    clean = json.loads(definition)
    base = _named(clean["based_on"], _BASES)
    title = clean.get("title") or f"{base.title}, house rules"
    name = "-".join(re.findall(r"\w+", re.sub("['’]", "", title.casefold())))[:LONGEST_NAME]
    if not name or name in _BASES:
        name = f"own-{name or 'rules'}"
    system = built_on(base, clean)
    example = "d20" if system.rolled else system.example
    return replace(system, name=name, title=title, example=example, definition=definition)
