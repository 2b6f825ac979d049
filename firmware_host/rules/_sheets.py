"""A combatant's sheet: the keys that a party file and the GM's phone both set."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, get_args

from firmware_host.rules._definitions import SHEET_KEYS, trait_key
from firmware_host.rules._errors import RuleError, nearest, quote, unknown
from firmware_host.rules._fight import Combatant, Side
from firmware_host.rules._system import System
from firmware_host.rules._systems import SYSTEMS
from firmware_host.rules._traits import Trait, Traits
from firmware_host.rules._words import as_key, one_line, whole_number, yes_or_no

Sheet = Mapping[str, object]

MOST_ZONES = 200
LARGEST_GROUP = 999
MOST_TURNS = 10
MOST_TRAITS = 200
OTHER_TRAITS = "other_traits"
"""The key for traits that the present system lacks, which are kept for a return to theirs."""
KEYS = tuple(key for key in SHEET_KEYS if key != OTHER_TRAITS)
COLOURS = {
    "blue": "#3d8bfd",
    "orange": "#ff8c1a",
    "green": "#2fbf5f",
    "purple": "#a45cff",
    "yellow": "#f5d327",
    "cyan": "#1fc8db",
    "red": "#f0403c",
    "lime": "#a6e22e",
    "pink": "#ff66b3",
    "teal": "#14a394",
    "white": "#f2f2f2",
    "grey": "#9aa3ad",
}
ALL_TRAITS = {trait.key: trait for system in SYSTEMS.values() for trait in system.traits}

_OTHER_SPELLINGS = {"color": "colour", "gray": "grey"}
_HEX_COLOUR = re.compile("#([0-9a-f]{3}){1,2}")
_PORTRAIT_KEY = re.compile("[A-Za-z0-9_-]{1,64}")


def sheet_key(word: object) -> str:
    return _OTHER_SPELLINGS.get(as_key(word), as_key(word))


def keyed(sheet: object) -> dict[str, object]:
    if not isinstance(sheet, Mapping):
        raise RuleError(f'A combatant is a set of keys, like name = "Ana", not {quote(sheet)}.')
    cleaned: dict[str, object] = {}
    for word, value in sheet.items():
        if sheet_key(word) in cleaned:
            raise RuleError(f"The key {quote(word)} is given twice for one combatant.")
        cleaned[sheet_key(word)] = value
    return cleaned


def filled_in(who: Combatant, sheet: Sheet, system: System) -> Combatant:
    """The combatant with each key of the sheet checked and set."""
    try:
        for key, value in keyed(sheet).items():
            who = _with_key(who, key, value, system)
        check_traits(who, system)
    except RuleError as error:
        raise RuleError(f"{who.name}: {error}") from None
    return who


def check_traits(who: Combatant, system: System) -> None:
    for trait in system.traits:
        for other in trait.clashes_with:
            if who.traits.get(trait.key) and who.traits.get(other):
                raise RuleError(
                    f"{system.name} allows nobody both {trait.key} and {other}. Remove one."
                )


def sheet_of(who: Combatant, system: System) -> dict[str, Any]:
    """The keys that differ from a plain player's, and the zone."""
    sheet: dict[str, Any] = {"name": who.name}
    if who.side not in (None, "player"):
        sheet["side"] = who.side
    if who.zone or not who.hidden:
        sheet["zone"] = who.zone or 0
    extras = {key: getattr(who, key) for key in ("hidden", "absent", "colour", "portrait")}
    sheet |= {key: value for key, value in extras.items() if value}
    sheet |= {key: getattr(who, key) for key in ("count", "turns") if getattr(who, key) > 1}
    others = dict(who.traits)
    for key, trait in _accepted(system).items():
        if key in others and trait.least <= others[key] <= trait.most:
            value = others.pop(key)
            sheet[key] = bool(value) if trait.is_flag else value
    return sheet | ({OTHER_TRAITS: others} if others else {})


def portable(sheet: Sheet) -> dict[str, Any]:
    """A clean sheet in a form that every system takes, each using the traits that it knows."""
    own: dict[str, Any] = dict(sheet)
    traits = dict(own.pop(OTHER_TRAITS, {}))
    traits |= {key: int(own.pop(key)) for key in sheet if key not in SHEET_KEYS}
    return own | ({OTHER_TRAITS: traits} if traits else {})


def colour_of(who: Combatant) -> str:
    """Their own colour, or their zone's."""
    by_zone = list(COLOURS.values())[:10]
    return who.colour or (by_zone[(who.zone - 1) % len(by_zone)] if who.zone else COLOURS["grey"])


def _accepted(system: System) -> Mapping[str, Trait]:
    # Any party may play by rules that have no traits, such as Chaos. Theirs simply do nothing.
    return {trait.key: trait for trait in system.traits} or ALL_TRAITS


def _with_key(who: Combatant, key: str, value: object, system: System) -> Combatant:
    if key in _READERS:
        return replace(who, **{key: _READERS[key](value)})
    if key == OTHER_TRAITS:
        return replace(who, traits=_with_other_traits(who.traits, value))
    trait = _trait(key, system)
    if trait.is_flag:
        number = int(yes_or_no(value, key))
    else:
        # A tick in a column that counts something, such as training, is one of it.
        ticked = trait.cards and str(value).casefold() in ("true", "yes", "x", "false", "no")
        number = (
            yes_or_no(value, key) if ticked else whole_number(value, key, trait.least, trait.most)
        )
    traits = {**who.traits, key: int(number)}
    if number == trait.default:
        del traits[key]
    return replace(who, traits=traits)


def _with_other_traits(traits: Traits, others: object) -> Traits:
    if not isinstance(others, Mapping) or len({*traits, *others}) > MOST_TRAITS:
        raise RuleError(f"{OTHER_TRAITS} is a table of {MOST_TRAITS} numbers at most.")
    return {**traits} | {
        trait_key(key): whole_number(int(n) if isinstance(n, bool) else n, key, -99, 99)
        for key, n in others.items()
    }


def _trait(key: str, system: System) -> Trait:
    accepted = _accepted(system)
    if key in accepted:
        return accepted[key]
    owners = [name for name, other in SYSTEMS.items() if key in other.values({})]
    if not owners:
        raise unknown("key", key, (*KEYS, *accepted))
    hint = f"{near!r}, or " if (near := nearest(key, accepted)) else ""
    raise RuleError(
        f"{key} is a trait of {', '.join(owners)}, not of {system.name}."
        f" Did you mean {hint}other rules?"
    )


def _side(value: object) -> Side:
    sides: dict[str, Side] = {side: side for side in get_args(Side)}
    if as_key(value) not in sides:
        raise unknown("side", value, sides)
    return sides[as_key(value)]


def _colour(value: object) -> str:
    word = sheet_key(value)
    if _HEX_COLOUR.fullmatch(word):
        return word if len(word) > len("#rgb") else "#" + "".join(c * 2 for c in word[1:])
    if word not in COLOURS:
        raise RuleError(f"{unknown('colour', value, COLOURS)} Any #rrggbb works too.")
    return COLOURS[word]


def _portrait(value: object) -> str:
    if not isinstance(value, str) or not _PORTRAIT_KEY.fullmatch(value):
        raise RuleError(f"{quote(value)} is no portrait. Take one from the GM's page.")
    return value


_READERS: dict[str, Callable[[object], Any]] = {
    "name": lambda value: one_line(value, "A name"),
    "side": lambda value: None if value is None else _side(value),
    "zone": lambda value: whole_number(value or 0, "zone", 0, MOST_ZONES) or None,
    "hidden": lambda value: yes_or_no(value, "hidden"),
    "absent": lambda value: yes_or_no(value, "absent"),
    "colour": lambda value: _colour(value) if value else None,
    "count": lambda value: whole_number(value, "count", 1, LARGEST_GROUP),
    "turns": lambda value: whole_number(value, "turns", 1, MOST_TURNS),
    "portrait": lambda value: _portrait(value) if value else None,
}
