"""Finding a system: one that ships, by its name, or a group's own, from its definition."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from types import MappingProxyType

from firmware_host import systems
from firmware_host.rules._building import built_on
from firmware_host.rules._definitions import cleaned
from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._system import System
from firmware_host.rules._typed import LONGEST_NAME, as_key
from firmware_host.wording import bad_input, system_texts

DEFAULT_RULES = "dnd"
ANY_TRAITS = "chaos-2"
"""A system with no traits of its own, which therefore accepts those of any other."""
LONGEST_DEFINITION = 8000
"""In characters of JSON. Every step of a fight stores it."""


@cache
def _shipped(name: str) -> System:
    definition = systems.DEFINITIONS[name]
    on = definition["based_on"]
    system = built_on(
        System(on, on) if on == name else _shipped(on), cleaned(definition), shipped=True
    )
    return replace(
        system, name=name, id=name, example=name if name in systems.NAMES else ANY_TRAITS
    )


_BASES = {name: _shipped(name) for name in systems.DEFINITIONS}
SYSTEMS: Mapping[str, System] = MappingProxyType(
    {name: _BASES[name].with_house(()) for name in systems.NAMES}
)


def shipped_texts() -> list[str]:
    """All that the catalogues must translate of the shipped systems."""
    return sorted({text for system in _BASES.values() for text in system.terms})


def find_system(rules: object) -> System:
    """The system of that name or definition. Raises RuleError, with the reason."""
    if isinstance(rules, System):
        return rules
    if not isinstance(rules, Mapping):
        return _BASES[_named(rules, SYSTEMS).name]
    definition = json.dumps(cleaned(rules), ensure_ascii=False, separators=(",", ":"))
    if len(definition) > LONGEST_DEFINITION:
        raise RuleError(bad_input.system_too_long(most=LONGEST_DEFINITION))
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
        raise unknown("system", name, known, bad_input.list_of_systems())
    return known[key]


def _own(definition: str) -> System:
    clean = json.loads(definition)
    base = _named(clean["based_on"], _BASES)
    worded_title = clean.get("title") or system_texts.house_title(title=base.worded_title)
    title = str(worded_title)
    name = "-".join(re.findall(r"\w+", re.sub("['’]", "", title.casefold())))[:LONGEST_NAME]
    if not name or name in _BASES:
        name = f"own-{name or 'rules'}"
    system = built_on(base, clean)
    return replace(
        system,
        id=clean.get("id", ""),
        name=name,
        title=title,
        worded_title=worded_title,
        example="d20" if system.rolled else system.example,
        definition=definition,
    )
