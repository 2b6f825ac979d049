"""Keeping names and zones apart, in a way that never shows a hidden foe to exist."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from firmware_host.rules._combatant import Combatant
from firmware_host.rules._effects import with_each_effect
from firmware_host.rules._errors import RuleError, quote
from firmware_host.rules._fight import Fight
from firmware_host.rules._typed import LONGEST_NAME, fold
from firmware_host.wording import refusals

_NUMBERED = re.compile(r"(.*?\S)( ?#?)(?<![0-9])([0-9]{1,4})")
_LONGEST_STEM = LONGEST_NAME - len(" #10000")


def free_name(name: str, combatants: Iterable[Combatant]) -> str:
    """After Orc comes Orc 2, and after Goblin 1 and Goblin 2, Goblin 3."""
    taken = {fold(who.name) for who in combatants}
    if fold(name) not in taken:
        return name
    stem, gap, number = _parts(name)
    stem = stem[:_LONGEST_STEM].rstrip()
    numbered = (f"{stem}{gap}{n:0{len(number)}}" for n in count(int(number) + 1))
    return next(each for each in numbered if fold(each) not in taken)


def numbered(who: Combatant, others: Iterable[Combatant]) -> Combatant:
    """Under a name that is free. A hidden foe remembers the one that it was given."""
    name = free_name(who.name, others)
    asked = who.asked_name or who.name if who.hidden and name != who.name else who.asked_name
    return replace(who, name=name, asked_name=asked)


def revealed(fight: Fight, who: Combatant) -> Fight:
    """In the open, under the name that they would have had if no other foe were hidden."""
    if not who.hidden:
        return fight.updated(who)
    stem = fold(_parts(who.asked_name or who.name)[0])
    asked = (each.asked_name or each.name for each in (who, *fight.combatants) if each.hidden)
    series = (name for name in asked if fold(_parts(name)[0]) == stem)
    first = min(series, key=lambda name: int(_parts(name)[2]))
    name = free_name(first, fight.visible)
    return seated(fight, replace(who, name=name, hidden=False, asked_name=""))


def seated(fight: Fight, who: Combatant) -> Fight:
    """With `who` put in, or updated. Hidden foes give up the name and the zone; others refuse."""
    others = [each for each in fight.combatants if each.id != who.id]
    check_unique(who, (each for each in others if who.hidden or not each.hidden))
    if fight.find(who.id) is None:
        fight = replace(fight, combatants=(*fight.combatants, who))
    fight = fight.updated(who)
    for foe in (each for each in others if each.hidden):
        if who.zone and foe.zone == who.zone:
            fight = fight.updated(replace(foe, zone=None))
        if fold(foe.name) == fold(who.name):
            fight = fight.updated(numbered(fight.named(foe.id), fight.combatants))
    names = {each.id: each.name for each in fight.combatants}
    return with_each_effect(
        fight, lambda _, effect: replace(effect, counts_on=names.get(effect.counts_on_id or ""))
    )


def check_unique(who: Combatant, others: Iterable[Combatant]) -> None:
    name = fold(who.name)
    for other in others:
        if fold(other.name) == name:
            raise RuleError(refusals.name_twice(given=quote(who.name)))
        if who.zone and other.zone == who.zone:
            raise RuleError(refusals.zone_twice(zone=who.zone, name=who.name, other=other.name))


def _parts(name: str) -> tuple[str, str, str]:
    """The stem, what follows it, and the number."""
    parts = _NUMBERED.fullmatch(name)
    return (parts[1], parts[2], parts[3]) if parts else (name, " ", "1")
