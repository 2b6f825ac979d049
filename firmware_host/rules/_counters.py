"""Damage, healing and rest, and who falls by them."""

from dataclasses import replace

from firmware_host.rules._combatant import Combatant
from firmware_host.rules._definitions import LARGEST_COUNT
from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._fight import Fight
from firmware_host.rules._members import (
    counters_of,
    highest,
    is_beaten,
    member_of,
    stepped,
    value_of,
    with_value,
)
from firmware_host.rules._party import mark
from firmware_host.rules._settling import settle
from firmware_host.rules._system import System
from firmware_host.rules._traits import Counter
from firmware_host.rules._typed import as_key, whole_number
from firmware_host.wording import bad_input, refusals


def set_counter(
    fight: Fight,
    name: str,
    counter: str,
    value: int | None = None,
    *,
    change: int | None = None,
    member: int | None = None,
) -> Fight:
    """Sets a counter, or adds `change` to it. Of a group, by default the first who stands.

    A foe, or a member of a group, falls at the end of a counter such as hit points.
    """
    system, old = fight.system, fight.named(name)
    kind, number = counter_called(system, counter), member_of(old, member)
    label, who = system.worded(kind.label), old
    if (value is None) == (change is None):
        raise RuleError(bad_input.needs_one_of(keys=["value", "change"]))
    if kind.key not in who.counters:
        who = _with_counter(system, who, kind, value)
    before, toward_end = value_of(who, kind, number), 1 if kind.counts == "up" else -1
    if change is None:
        who = with_value(who, kind, number, whole_number(value, label, 0, highest(who, kind)))
        damage = (value_of(who, kind, number) - before) * toward_end
    else:
        damage = whole_number(change, "change", -LARGEST_COUNT, LARGEST_COUNT) * toward_end
        who, rest_of_it = _shielded(system, who, kind, number, damage)
        who = stepped(who, kind, number, rest_of_it * toward_end)
    fight = fight.updated(replace(who, hurt=damage) if kind.ends and damage > 0 else who)
    beaten = is_beaten(system, who, number)
    is_news = beaten != is_beaten(system, old, number) or (beaten and kind.ends and damage > 0)
    if is_news and (who.side == "foe" or who.count > 1):
        return mark(fight, who.id, "out" if beaten else "up", member=number)
    return settle(fight)


def rest(fight: Fight) -> Fight:
    """The party's counters are as new, and those who had fallen by them are up."""
    for who in in_need_of_rest(fight):
        fight = fight.updated(replace(who, members={}, hurt=0))
        if who.condition != "up" and not who.absent and is_beaten(fight.system, who, 1):
            fight = mark(fight, who.id, "up")
    return fight


def in_need_of_rest(fight: Fight) -> list[Combatant]:
    return [who for who in fight.combatants if who.side != "foe" and who.members]


def counter_called(system: System, word: str) -> Counter:
    by_key = {kind.key: kind for kind in system.counters}
    if as_key(word) not in by_key:
        raise unknown("counter", word, by_key)
    return by_key[as_key(word)]


def _with_counter(system: System, who: Combatant, kind: Counter, value: int | None) -> Combatant:
    """One that their sheet lacks. If it counts down, its first value is its most."""
    label = system.worded(kind.label)
    if kind.counts == "up":
        most = kind.most
    elif kind.overflows:
        most = 0
    elif value is not None:
        most = whole_number(value, label, 1, LARGEST_COUNT)
    else:
        raise RuleError(refusals.no_counter(name=who.name, label=label))
    return replace(who, counters={**who.counters, kind.key: most})


def _shielded(
    system: System, who: Combatant, kind: Counter, number: int, damage: int
) -> tuple[Combatant, int]:
    """After temporary hit points and their like have taken their share, and the damage left."""
    for shield in counters_of(system, who):
        if shield.shields == kind.key and damage > 0:
            taken = min(damage, value_of(who, shield, number))
            who, damage = stepped(who, shield, number, -taken), damage - taken
    return who, damage
