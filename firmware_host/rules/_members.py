"""Reading and changing one creature's counters. What follows from that is in `_counters.py`."""

from dataclasses import replace

from firmware_host.rules._combatant import Combatant, Member
from firmware_host.rules._definitions import LARGEST_COUNT
from firmware_host.rules._errors import RuleError
from firmware_host.rules._system import System
from firmware_host.rules._traits import Counter
from firmware_host.wording import refusals

BENNIES = "bennies"
"""The counter that Jokers and bought cards change, in a system with Bennies."""


def counters_of(system: System, who: Combatant) -> list[Counter]:
    return [kind for kind in system.counters if kind.key in who.counters]


def counter_of(system: System, who: Combatant, key: str) -> Counter | None:
    return next((kind for kind in counters_of(system, who) if kind.key == key), None)


def member_of(who: Combatant, number: int | None) -> int:
    """That member, checked; or else the first who stands."""
    if number is None:
        return next(iter(who.standing), 1)
    if not 1 <= number <= who.count:
        raise RuleError(refusals.no_member(name=who.name, member=number, size=who.count))
    return number


def highest(who: Combatant, kind: Counter) -> int:
    return LARGEST_COUNT if kind.overflows else who.counters[kind.key]


def value_of(who: Combatant, kind: Counter, number: int) -> int:
    used = who.members.get(number, Member()).used.get(kind.key, 0)
    value = used if kind.counts == "up" else who.counters[kind.key] - used
    return min(max(value, 0), highest(who, kind))


def is_at_end(who: Combatant, kind: Counter, number: int) -> bool:
    value = value_of(who, kind, number)
    return kind.ends and (value >= who.counters[kind.key] if kind.counts == "up" else value == 0)


def is_beaten(system: System, who: Combatant, number: int) -> bool:
    return any(is_at_end(who, kind, number) for kind in counters_of(system, who))


def with_value(who: Combatant, kind: Counter, number: int, value: int) -> Combatant:
    member = who.members.get(number, Member())
    used = {
        **member.used,
        kind.key: value if kind.counts == "up" else who.counters[kind.key] - value,
    }
    return with_member(who, number, replace(member, used={k: n for k, n in used.items() if n}))


def stepped(who: Combatant, kind: Counter, number: int, change: int) -> Combatant:
    """It stops at either end."""
    value = value_of(who, kind, number) + change
    return with_value(who, kind, number, min(max(value, 0), highest(who, kind)))


def with_member(who: Combatant, number: int, member: Member) -> Combatant:
    members = {**who.members, number: member}
    return replace(who, members={n: each for n, each in members.items() if each.used or each.out})


def all_standing(who: Combatant) -> Combatant:
    members = {n: Member(each.used) for n, each in who.members.items() if each.used}
    return replace(who, members=members)
