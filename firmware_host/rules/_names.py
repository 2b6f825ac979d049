"""Keeping names and zones apart, in a way that never shows a hidden foe to exist."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from firmware_host.rules._combatant import Combatant
from firmware_host.rules._effects import with_each_effect
from firmware_host.rules._errors import RuleError, quote
from firmware_host.rules._fight import Fight
from firmware_host.rules._typed import LONGEST_NAME, fold
from firmware_host.wording import refusals

LONGEST_SERIES = 30
"""A higher number is a name's own, as in Agent 47."""

_LETTERS = tuple("ABCDEFGH")
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_MARK = "(?<![0-9])[0-9]{1,4}|(?<=[ (])(?:" + "|".join(_LETTERS + _NUMERALS) + ")"
_NUMBERED = re.compile(rf"(.*?[^ #(-])([ #(-]*)({_MARK})(\)?)")
_LONGEST_STEM = LONGEST_NAME - len(" (#10000)")


class _Numbering(NamedTuple):
    """A name such as "Wolf 2", "Imp-02", "Guard (II)" or "Goblin B", taken apart."""

    stem: str
    before: str = " "
    mark: str = "1"
    after: str = ""

    @property
    def number(self) -> int:
        return self._marks.index(self.mark) + 1 if self._marks else int(self.mark)

    @property
    def _marks(self) -> tuple[str, ...]:
        return next((each for each in (_LETTERS, _NUMERALS) if self.mark in each), ())

    def name(self, number: int) -> str:
        """Another of the series, written in the same way."""
        marks, width = self._marks, len(self.mark) * self.mark.startswith("0")
        mark = marks[number - 1] if number <= len(marks) else str(number).zfill(width)
        return f"{self.stem[:_LONGEST_STEM].rstrip()}{self.before[:3]}{mark}{self.after}"


def free_name(name: str, combatants: Iterable[Combatant]) -> str:
    """After Orc comes Orc 2, and after Goblin 1 and Goblin 2, Goblin 3."""
    taken, numbering = {fold(who.name) for who in combatants}, _numbering(name)
    if fold(name) not in taken:
        return name
    later = map(numbering.name, count(numbering.number + 1))
    return next(each for each in later if fold(each) not in taken)


def numbered(who: Combatant, others: Iterable[Combatant]) -> Combatant:
    """Under a name that is free. A hidden foe remembers the one that it was given."""
    name = free_name(who.name, others)
    asked = who.asked_name or who.name if who.hidden and name != who.name else who.asked_name
    return replace(who, name=name, asked_name=asked)


def revealed(fight: Fight, who: Combatant) -> Fight:
    """In the open, under the name that they would have had if no other foe were hidden."""
    if not who.hidden:
        return fight.updated(who)
    name = _first_name(who, fight.combatants)
    numbering = _numbering(name)
    if name == numbering.name(1):  # To be the first would say that there are more.
        shown = [each.name for each in fight.visible if _stem(each.name) == _stem(name)]
        if not shown:
            name = numbering.stem
        elif fold(numbering.stem) in map(fold, shown):
            name = numbering.name(2)
    name = free_name(name, fight.visible)
    return seated(fight, replace(who, name=name, hidden=False, asked_name=""))


def seated(fight: Fight, who: Combatant) -> Fight:
    """With `who` put in, or updated. Hidden foes give up the name and the zone; others refuse."""
    others = [each for each in fight.combatants if each.id != who.id]
    check_unique(who, (each for each in others if who.hidden or not each.hidden))
    if fight.find(who.id) is None:
        fight = replace(fight, combatants=(*fight.combatants, who))
    fight = _remembering_series(fight.updated(who), who)
    for foe in (each for each in others if each.hidden):
        if who.zone and foe.zone == who.zone:
            fight = fight.updated(replace(fight.named(foe.id), zone=None))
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


def _remembering_series(fight: Fight, arrival: Combatant) -> Fight:
    """A hidden Wolf 2 is still one of a series once Wolf 1 has left, or has another name."""
    for who in (each for each in fight.combatants if each.hidden):
        name = _first_name(who, fight.combatants if who.id == arrival.id else [arrival])
        if name != _asked(who):
            fight = fight.updated(replace(who, asked_name=name))
    return fight


def _first_name(who: Combatant, others: Iterable[Combatant]) -> str:
    """The name that they were given; or, if they and these make a series, its first."""
    name, numbering = _asked(who), _numbering(_asked(who))
    if name == numbering.stem or numbering.number > LONGEST_SERIES:
        return name
    kin = (each for each in others if each.id != who.id and _stem(_asked(each)) == _stem(name))
    return numbering.name(1) if any(_asked(each) != name for each in kin) else name


def _asked(who: Combatant) -> str:
    return who.asked_name or who.name


def _stem(name: str) -> str:
    return fold(_numbering(name).stem)


@lru_cache(maxsize=256)
def _numbering(name: str) -> _Numbering:
    parts = _NUMBERED.fullmatch(name)
    return _Numbering(*parts.groups()) if parts else _Numbering(name)
