"""Who is in the fight, and by which rules."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any, get_args

from firmware_host.rules._errors import RuleError, quote, unknown
from firmware_host.rules._fight import Combatant, Condition, Deal, Deck, Fight, Turn, fold
from firmware_host.rules._hands import resolve
from firmware_host.rules._order import has_passed, settle
from firmware_host.rules._rounds import before_first_turn, discard
from firmware_host.rules._sheets import Sheet, filled_in, keyed, sheet_of
from firmware_host.rules._systems import find_system
from firmware_host.rules._traits import HOUSE_RULES
from firmware_host.rules._turns import leave_turn
from firmware_host.rules._words import LONGEST_NAME, as_key, one_line, yes_or_no

Party = dict[str, Any]
"""Shaped like a TOML party file: {"rules": "dnd", "house": {...}, "combatant": [{...}]}."""

MOST_COMBATANTS = 200
_PARTY_KEYS = ("rules", "house", "combatant")


def set_party(fight: Fight, party: Mapping[str, object]) -> Fight:
    """A new fight for this party. Of the old one only the system stays, if the party names none."""
    parts = {as_key(key): value for key, value in party.items()}
    for key in parts:
        if key not in _PARTY_KEYS:
            raise unknown("key", key, _PARTY_KEYS)
    house, sheets = parts.get("house", {}), parts.get("combatant", [])
    if not isinstance(house, Mapping):
        raise RuleError("House rules go under [house], like penalty_keeps_joker = true.")
    if not isinstance(sheets, list | tuple):
        raise RuleError("Start each combatant with [[combatant]], in double brackets.")
    system = find_system(parts.get("rules", fight.rules))
    empty = Fight(system.name, number=fight.number + 1, deals=fight.deals + 1)
    return add(set_rules(empty, house=house), *sheets)


def party_of(fight: Fight) -> Party:
    """Everyone's sheet, the system and the house rules, as `set_party` takes them."""
    party: Party = {"rules": fight.rules}
    if fight.house:
        party["house"] = dict.fromkeys(fight.house, True)
    return party | {"combatant": [sheet_of(who, fight.system) for who in fight.combatants]}


def set_rules(
    fight: Fight, rules: str | None = None, *, house: Mapping[str, object] | None = None
) -> Fight:
    """Switches house rules, or the system. That starts the round again with the cards as dealt.

    Traits of the old system are kept, and work again on a return to it.
    """
    switched = dict.fromkeys(fight.house, True)
    for word, value in (house or {}).items():
        if as_key(word) not in HOUSE_RULES:
            raise unknown("house rule", word, HOUSE_RULES)
        switched[as_key(word)] = yes_or_no(value, as_key(word))
    fight = replace(fight, house=tuple(key for key in HOUSE_RULES if switched.get(key)))
    system = fight.system if rules is None else find_system(rules)
    if system is fight.system:
        return settle(fight)
    cleared = system.rolled or fight.system.rolled
    combatants = []
    for who in fight.combatants:
        deal = Deal(plain=who.condition == "down")
        if not cleared and who.zone:
            deal = replace(deal, cards=who.deal.cards, drawn=who.deal.drawn)
        afresh = replace(who, deal=deal, turn=Turn(), modifiers={}, next_modifiers={})
        combatants.append(filled_in(afresh, {}, system))
    fight = replace(before_first_turn(fight), rules=system.name, combatants=tuple(combatants))
    if cleared:
        fight = replace(fight, deals=fight.deals + 1, deck=Deck(), swept=False)
    return settle(fight)


def add(fight: Fight, *sheets: Sheet, renumber: bool = False) -> Fight:
    """Brings in combatants, each as a party file has them: {"name": "Orc", "side": "foe"}.

    With `renumber`, a taken name gets a number and a taken zone gives way to a free one.
    """
    check_room(len(fight.combatants) + len(sheets))
    arrivals = [_from_sheet(fight, sheet, number) for number, sheet in enumerate(sheets, 1)]
    reserved = {who.zone for who, _ in arrivals}
    for who, wants_zone in arrivals:
        taken = {each.zone for each in fight.combatants}
        if renumber:
            who = replace(who, name=free_name(who.name, fight.combatants))
        if wants_zone or (renumber and who.zone and who.zone in taken):
            who = replace(who, zone=next(z for z in count(1) if z not in taken | reserved))
        fight = join(fight, who)
    return settle(fight)


def check_room(combatants: int) -> None:
    if combatants > MOST_COMBATANTS:
        raise RuleError(f"A fight holds {MOST_COMBATANTS} combatants at most. Use groups.")


def join(fight: Fight, who: Combatant) -> Fight:
    _check_unique(who, fight.combatants)
    arrival = max((each.arrival for each in fight.combatants), default=0) + 1
    who = replace(who, arrival=arrival, turn=Turn(newcomer=fight.shown))
    return replace(fight, combatants=(*fight.combatants, who))


def edit(fight: Fight, name: str, changes: Sheet) -> Fight:
    """Changes some keys of a sheet. {"hidden": False} reveals a foe."""
    old = fight.named(name)
    new = replace(filled_in(old, changes, fight.system), tentative=False)
    _check_unique(new, (who for who in fight.combatants if who is not old))
    if new.hidden and fight.is_acting(old.name):
        raise RuleError(f"{old.name} cannot hide in the middle of their turn.")
    if old.hidden and not new.hidden and fight.shown and resolve(fight, new).owed:
        new = replace(new, turn=replace(new.turn, newcomer=True))
    fight = replace(
        fight,
        combatants=tuple(new if who is old else who for who in fight.combatants),
        acting=tuple(tuple(new.name if n == old.name else n for n in t) for t in fight.acting),
    )
    return settle(fight)


def remove(fight: Fight, name: str) -> Fight:
    """Takes someone out of the fight for good. If it was their turn, the next one begins."""
    who = fight.named(name)
    combatants = tuple(each for each in fight.combatants if each is not who)
    return leave_turn(
        replace(fight, combatants=combatants, deck=discard(fight.deck, who)), who.name
    )


def mark(fight: Fight, name: str, condition: Condition) -> Fight:
    """Marks someone "down" (a place and one plain card), "out" (no card, no turn) or "up"."""
    old = fight.named(name)
    if condition not in get_args(Condition):
        raise unknown("condition", condition, get_args(Condition))
    who = replace(old, condition=condition, tentative=False)
    if condition == "out":
        who = replace(who, turn=replace(who.turn, holding=who.turn.carried))
        return leave_turn(fight.updated(who), who.name, over=True)
    if not who.deal.cards or (len(who.deal.cards) == 1 and resolve(fight, old).owed):
        who = replace(who, deal=replace(who.deal, plain=condition == "down"))
    if old.condition == "out":
        passed = has_passed(fight, who.deal.place) and not who.turn.begun
        who = replace(who, turn=replace(who.turn, newcomer=fight.shown, too_late=passed))
    return settle(fight.updated(who))


def free_name(name: str, combatants: Iterable[Combatant]) -> str:
    taken = {fold(who.name) for who in combatants}
    stem = name[: LONGEST_NAME - len(f" {MOST_COMBATANTS}")]
    numbered = (f"{stem} {number}" for number in count(2))
    return name if fold(name) not in taken else next(n for n in numbered if fold(n) not in taken)


def _from_sheet(fight: Fight, sheet: Sheet, number: int) -> tuple[Combatant, bool]:
    """The combatant, and whether they are to get the next free zone."""
    keys = keyed(sheet)
    if "name" not in keys:
        for key in keys:
            filled_in(Combatant(f"Combatant {number}"), {key: keys[key]}, fight.system)
        raise RuleError(f'Combatant {number} has no name. Give one, like name = "Ana".')
    who = filled_in(Combatant(one_line(keys["name"], "A name")), keys, fight.system)
    return who, "zone" not in keys and not who.hidden


def _check_unique(who: Combatant, others: Iterable[Combatant]) -> None:
    name = fold(who.name)
    for other in others:
        if fold(other.name) == name:
            raise RuleError(f"The name {quote(who.name)} is used twice. Each needs their own.")
        if who.zone and other.zone == who.zone:
            raise RuleError(f"Zone {who.zone} is both {other.name}'s and {who.name}'s. Move one.")
