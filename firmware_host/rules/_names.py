"""Keeping names and zones apart, in a way that never shows a hidden foe to exist."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from firmware_host.rules._effects import recount_on
from firmware_host.rules._errors import RuleError, quote
from firmware_host.rules._fight import Combatant, Fight, fold
from firmware_host.rules._words import LONGEST_NAME
from firmware_host.wording.names import possessive

_NUMBERED = re.compile(r"(.*?\S)( ?#?)(?<![0-9])([0-9]{1,4})")
_LONGEST_STEM = LONGEST_NAME - len(" #10000")


def free_name(name: str, combatants: Iterable[Combatant]) -> str:
    """After Orc comes Orc 2, and after Goblin 1 and Goblin 2, Goblin 3."""
    taken = {fold(who.name) for who in combatants}
    if fold(name) not in taken:
        return name
    parts = _NUMBERED.fullmatch(name)
    stem, gap, number = parts.groups() if parts else (name, " ", "1")
    stem = stem[:_LONGEST_STEM].rstrip()
    numbered = (f"{stem}{gap}{n:0{len(number)}}" for n in count(int(number) + 1))
    return next(each for each in numbered if fold(each) not in taken)


def renamed(fight: Fight, old: str, new: str) -> Fight:
    combatants = (replace(who, name=new) if who.name == old else who for who in fight.combatants)
    acting = (tuple(new if name == old else name for name in names) for names in fight.acting)
    return recount_on(replace(fight, combatants=tuple(combatants), acting=tuple(acting)), old, new)


def with_room_for(fight: Fight, who: Combatant, *, itself: str = "") -> Fight:
    """Frees their name and zone of hidden foes, or refuses. `itself` is their present name."""
    others = [each for each in fight.combatants if each.name != itself]
    check_unique(who, (each for each in others if who.hidden or not each.hidden))
    for foe in (each for each in others if each.hidden):
        if who.zone and foe.zone == who.zone:
            fight = fight.updated(replace(foe, zone=None))
        if fold(foe.name) == fold(who.name):
            fight = renamed(fight, foe.name, free_name(foe.name, fight.combatants))
    return fight


def check_unique(who: Combatant, others: Iterable[Combatant]) -> None:
    name = fold(who.name)
    for other in others:
        if fold(other.name) == name:
            raise RuleError(f"The name {quote(who.name)} is used twice. Each needs their own.")
        if who.zone and other.zone == who.zone:
            theirs, own = possessive(other.name), possessive(who.name)
            raise RuleError(f"Zone {who.zone} is both {theirs} and {own}. Move one.")
