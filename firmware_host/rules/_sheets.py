"""A combatant's sheet: the keys that a party file and the GM's phone both set."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, get_args

from firmware_host.rules._building import SHEET_KEYS
from firmware_host.rules._combatant import Combatant, Member, Side
from firmware_host.rules._dealing import MOST_TOTAL
from firmware_host.rules._definitions import LARGEST_COUNT
from firmware_host.rules._errors import RuleError, hinted, quote, unknown
from firmware_host.rules._fight import Fight
from firmware_host.rules._members import highest, with_member, with_value
from firmware_host.rules._system import System
from firmware_host.rules._systems import SYSTEMS
from firmware_host.rules._traits import Counter, Trait, Traits
from firmware_host.rules._typed import (
    as_key,
    as_number,
    keyed,
    lines,
    one_line,
    own_key,
    whole_number,
    yes_or_no,
)
from firmware_host.wording import bad_input

Sheet = Mapping[str, object]

MOST_ZONES = 200
LARGEST_GROUP = 999
MOST_TURNS = 10
MOST_TRAITS = 200
LONGEST_NOTE = 1000
OTHER_TRAITS, OTHER_COUNTERS = "other_traits", "other_counters"
"""The keys for what the present system lacks, which is kept for a return to its own."""
KEYS = tuple(key for key in SHEET_KEYS if key not in (OTHER_TRAITS, OTHER_COUNTERS))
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
ALL_COUNTERS = {each.key: each for system in SYSTEMS.values() for each in system.counters}

_HEX_COLOUR = re.compile("#([0-9a-f]{3}){1,2}")
_PORTRAIT_KEY = re.compile("[A-Za-z0-9_-]{1,64}")


def keys_of(sheet: object) -> dict[str, object]:
    if not isinstance(sheet, Mapping):
        raise RuleError(bad_input.not_a_sheet(given=quote(sheet)))
    return keyed(sheet)


def filled_in(who: Combatant, keys: Sheet, system: System) -> Combatant:
    """The combatant with each key checked and set. `acts_with` is left as it was typed."""
    try:
        # A group's size comes first, since counters are for each of its members.
        for key in sorted(keys, key=lambda key: key != "count"):
            who = _with_key(who, key, keys[key], system)
        _check_traits(who, system)
    except RuleError as error:
        raise RuleError(bad_input.about(subject=who.name, fault=error.message)) from None
    return who


def _check_traits(who: Combatant, system: System) -> None:
    for trait in system.traits:
        for other in trait.clashes_with:
            if who.traits.get(trait.key) and who.traits.get(other):
                raise RuleError(
                    bad_input.traits_clash(system=system.name, trait=trait.key, other=other)
                )


def sheet_of(fight: Fight, who: Combatant) -> dict[str, Any]:
    """The keys that differ from a plain player's, and the zone."""
    sheet: dict[str, Any] = {"name": who.name}
    if who.side not in (None, "player"):
        sheet["side"] = who.side
    if who.zone or not (who.hidden or who.acts_with or who.place is not None):
        sheet["zone"] = who.zone or 0
    extras = {key: getattr(who, key) for key in ("hidden", "absent", "colour", "portrait", "note")}
    sheet |= {key: value for key, value in extras.items() if value}
    sheet |= {key: getattr(who, key) for key in ("count", "turns") if getattr(who, key) > 1}
    if owner := fight.find(who.acts_with):
        sheet["acts_with"] = owner.name
    if who.place is not None:
        sheet["place"] = who.place
    others = dict(who.traits)
    for key, trait in _accepted(fight.system).items():
        if key in others and key not in SHEET_KEYS and trait.least <= others[key] <= trait.most:
            value = others.pop(key)
            sheet[key] = bool(value) if trait.is_flag else value
    sheet |= _counters_by_key(who.counters, _known_counters(fight.system))
    return sheet | ({OTHER_TRAITS: others} if others else {})


def portable(sheet: Sheet) -> dict[str, Any]:
    """A clean sheet in a form that every system takes, each using what it knows of it."""
    own: dict[str, Any] = dict(sheet)
    traits = dict(own.pop(OTHER_TRAITS, {}))
    traits |= {key: int(own.pop(key)) for key in sheet if key not in SHEET_KEYS}
    own |= _counters_by_key(own.pop("counters", {}) | own.pop(OTHER_COUNTERS, {}), ALL_COUNTERS)
    return own | ({OTHER_TRAITS: traits} if traits else {})


def colour_of(who: Combatant) -> str:
    """Their own colour, or their zone's."""
    by_zone = list(COLOURS.values())[:10]
    return who.colour or (by_zone[(who.zone - 1) % len(by_zone)] if who.zone else COLOURS["grey"])


def _accepted(system: System) -> Mapping[str, Trait]:
    # Any party may play by rules that have no traits, such as Chaos. Theirs simply do nothing.
    return {trait.key: trait for trait in system.traits} or ALL_TRAITS


def _known_counters(system: System) -> dict[str, Counter]:
    """An encounter with hit points may be played by rules that count Wounds."""
    return ALL_COUNTERS | {each.key: each for each in system.counters}


def _counters_by_key(counters: Mapping[str, object], known: Mapping[str, Counter]) -> Sheet:
    parts = {
        "counters": {key: most for key, most in counters.items() if key in known},
        OTHER_COUNTERS: {key: most for key, most in counters.items() if key not in known},
    }
    return {key: part for key, part in parts.items() if part}


def _with_key(who: Combatant, key: str, value: object, system: System) -> Combatant:
    if key in system.values({}):
        return _with_trait(who, _accepted(system)[key], value)
    if key == "count":
        return _of_size(who, whole_number(value, key, 1, LARGEST_GROUP))
    if key in ("counters", OTHER_COUNTERS):
        return _with_counters(who, key, value, system)
    if key in _READERS:
        return replace(who, **{key: _READERS[key](value)})
    if key == OTHER_TRAITS:
        return replace(who, traits=_with_other_traits(who.traits, value))
    return _with_trait(who, _trait(key, system), value)


def _with_trait(who: Combatant, trait: Trait, value: object) -> Combatant:
    key = trait.key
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
    return {**traits} | {
        own_key(key): whole_number(int(n) if isinstance(n, bool) else n, key, -99, 99)
        for key, n in _table(others, OTHER_TRAITS, traits).items()
    }


def _table(table: object, key: str, present: Mapping[str, int]) -> dict[str, object]:
    if not isinstance(table, Mapping):
        raise RuleError(bad_input.not_a_table(what=key))
    if len({*present, *table}) > MOST_TRAITS:
        raise RuleError(bad_input.too_many(what=key, most=MOST_TRAITS))
    return keyed(table)


def _of_size(who: Combatant, count: int) -> Combatant:
    """The members with the highest numbers leave, with their effects."""
    members = {number: each for number, each in who.members.items() if number <= count}
    effects = tuple(each for each in who.effects if (each.member or 1) <= count)
    return replace(who, count=count, members=members, effects=effects)


def _with_counters(who: Combatant, heading: str, table: object, system: System) -> Combatant:
    known = _known_counters(system)
    for key, entry in _table(table, heading, who.counters).items():
        if key not in known and heading == "counters":
            raise unknown("counter", key, [each.key for each in system.counters] or known)
        if entry is None:
            who = _without_counter(who, key)
        else:
            who = _with_counter(
                who, known.get(key) or Counter(own_key(key), key, overflows=True), entry
            )
    return who


def _with_counter(who: Combatant, kind: Counter, entry: object) -> Combatant:
    """From its most, or from a table of that and its present value."""
    parts = keyed(entry) if isinstance(entry, Mapping) else {"most": entry}
    for part in parts.keys() - {"most", "value"}:
        raise unknown("key", part, ("most", "value"))
    usual = who.counters.get(kind.key, 0 if kind.counts == "up" else parts.get("value"))
    least = 0 if kind.overflows or kind.counts == "up" else 1
    most = whole_number(parts.get("most", usual), kind.key, least, LARGEST_COUNT)
    most = most or (kind.most if kind.counts == "up" else 0)
    who = replace(who, counters={**who.counters, kind.key: most})
    if "value" in parts:
        value = whole_number(parts["value"], kind.key, 0, highest(who, kind))
        for number in range(1, who.count + 1):
            who = with_value(who, kind, number, value)
    return who


def _without_counter(who: Combatant, key: str) -> Combatant:
    for number, member in who.members.items():
        used = {each: n for each, n in member.used.items() if each != key}
        who = with_member(who, number, Member(used, member.out))
    return replace(who, counters={each: n for each, n in who.counters.items() if each != key})


def _trait(key: str, system: System) -> Trait:
    accepted = _accepted(system)
    if key in accepted:
        return accepted[key]
    owners = [name for name, other in SYSTEMS.items() if key in other.values({})]
    if not owners:
        raise unknown("key", key, (*KEYS, *accepted))
    fault = bad_input.trait_of_others(trait=key, owners=owners, system=system.name)
    raise RuleError(hinted(fault, key, accepted))


def _place(value: object) -> str | int | None:
    number = as_number(value)
    if number is not None and abs(number) <= MOST_TOTAL:
        return number
    if value and as_key(value) not in ("first", "last"):
        raise RuleError(bad_input.bad_place(given=quote(value)))
    return as_key(value) if value else None


def _side(value: object) -> Side:
    sides: dict[str, Side] = {side: side for side in get_args(Side)}
    if as_key(value) not in sides:
        raise unknown("side", value, sides)
    return sides[as_key(value)]


def _colour(value: object) -> str:
    word = as_key(value)
    if _HEX_COLOUR.fullmatch(word):
        return word if len(word) > len("#rgb") else "#" + "".join(c * 2 for c in word[1:])
    if word not in COLOURS:
        raise unknown("colour", value, COLOURS, bad_input.any_colour())
    return COLOURS[word]


def _portrait(value: object) -> str:
    if not isinstance(value, str) or not _PORTRAIT_KEY.fullmatch(value):
        raise RuleError(bad_input.no_portrait(given=quote(value)))
    return value


_READERS: dict[str, Callable[[object], Any]] = {
    "name": lambda value: one_line(value, bad_input.a_name()),
    "side": lambda value: None if value is None else _side(value),
    "zone": lambda value: whole_number(value or 0, "zone", 0, MOST_ZONES) or None,
    "hidden": lambda value: yes_or_no(value, "hidden"),
    "absent": lambda value: yes_or_no(value, "absent"),
    "colour": lambda value: _colour(value) if value else None,
    "note": lambda value: "" if value is None else lines(value, "note", LONGEST_NOTE),
    "acts_with": lambda value: one_line(value, "acts_with") if value else None,
    "place": _place,
    "turns": lambda value: whole_number(value, "turns", 1, MOST_TURNS),
    "portrait": lambda value: _portrait(value) if value else None,
}
