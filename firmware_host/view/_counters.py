"""How a combatant is faring: counters, effects, and the members of a group."""

from collections.abc import Iterable, Mapping

from firmware_host.rules import Combatant, Effect, System, counters_of, value_of
from firmware_host.view._types import CounterKindView, CounterView, EffectView, MemberView

MOST_MEMBERS_LISTED = 30
"""Of a larger group, only those who differ from the rest are listed beyond this."""


def counter_kinds(system: System) -> list[CounterKindView]:
    return [
        {
            "key": kind.key,
            "label": system.worded(kind.label),
            "counts": kind.counts,
            "most": kind.most,
            "ends": kind.ends,
            "overflows": kind.overflows,
        }
        for kind in system.counters
    ]


def counters(system: System, who: Combatant, member: int) -> dict[str, CounterView]:
    return {
        kind.key: {"value": value_of(who, kind, member), "most": who.counters[kind.key]}
        for kind in counters_of(system, who)
    }


def effects(
    system: System, running: Iterable[Effect], names: Mapping[str, str]
) -> list[EffectView]:
    return [
        {
            "key": each.label,
            "label": system.worded_condition(each.label),
            "rounds": each.rounds,
            "counts_at": each.counts_at,
            "counts_on": each.counts_on,
            "counts_on_id": each.counts_on_id,
            "secret": each.secret,
            "member": each.member,
            "concentration": names.get(each.caster or ""),
            "concentration_id": each.caster,
        }
        for each in running
    ]


def members(system: System, who: Combatant, names: Mapping[str, str]) -> list[MemberView]:
    differing = {*who.members, *(each.member for each in who.effects if each.member)}
    if who.count == 1 or not (differing or counters_of(system, who)):
        return []
    standing = who.standing
    numbers = {*differing, *standing[:MOST_MEMBERS_LISTED]}
    return [
        {
            "number": number,
            "standing": not (number in who.members and who.members[number].out),
            "counters": counters(system, who, number),
            "effects": effects(system, (e for e in who.effects if e.member == number), names),
        }
        for number in sorted(numbers)
    ]
