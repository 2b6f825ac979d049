"""Who is in the fight, and by which rules."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any, get_args

from firmware_host.rules._claims import as_it_lies
from firmware_host.rules._effects import recount_on
from firmware_host.rules._errors import RuleError, unknown
from firmware_host.rules._fight import Combatant, Condition, Deck, Fight, Turn
from firmware_host.rules._hands import resolve
from firmware_host.rules._names import check_unique, free_name, renamed, with_room_for
from firmware_host.rules._order import settle
from firmware_host.rules._places import has_passed, with_places
from firmware_host.rules._rounds import before_first_turn, discard, following_fight, undealt
from firmware_host.rules._sheets import Sheet, filled_in, keyed, sheet_of
from firmware_host.rules._system import Rules, System
from firmware_host.rules._systems import find_system
from firmware_host.rules._traits import HOUSE_RULES
from firmware_host.rules._turns import leave_turn
from firmware_host.rules._words import as_key, one_line, yes_or_no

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
    system = find_system(parts.get("rules", fight.system.rules))
    empty = replace(
        following_fight(fight), rules=system.name, definition=system.definition, house=()
    )
    return add(set_rules(empty, house=house), *sheets)


def party_of(fight: Fight) -> Party:
    """Everyone's sheet, the system and the house rules, as `set_party` takes them."""
    party: Party = {"rules": fight.system.rules}
    if fight.house:
        party["house"] = dict.fromkeys(fight.house, True)
    return party | {"combatant": [sheet_of(who, fight.system) for who in fight.combatants]}


def set_rules(
    fight: Fight, rules: Rules | System | None = None, *, house: Mapping[str, object] | None = None
) -> Fight:
    """Switches house rules, or the system. That starts the round again with the cards as dealt.

    `rules` is a name, or a dictionary shaped like a system file. Traits of the old system are kept,
    and work again on a return to it.
    """
    switched = dict.fromkeys(fight.house, True)
    for word, value in (house or {}).items():
        if as_key(word) not in HOUSE_RULES:
            raise unknown("house rule", word, HOUSE_RULES)
        switched[as_key(word)] = yes_or_no(value, as_key(word))
    fight = replace(fight, house=tuple(key for key in HOUSE_RULES if switched.get(key)))
    system = fight.system if rules is None else find_system(rules)
    if (system.name, system.definition) == (fight.rules, fight.definition):
        return settle(fight)
    cleared = system.rolled or fight.system.rolled
    combatants = []
    for who in fight.combatants:
        afresh = replace(undealt(who), modifiers={}, next_modifiers={})
        if not cleared and who.zone:
            held = set(who.deal.held) & set(system.cards)
            cards = tuple(card for card in as_it_lies(who).deal.cards if card in held)
            drawn = tuple(card for card in who.deal.drawn if card in cards)
            afresh = replace(afresh, deal=replace(afresh.deal, cards=cards, drawn=drawn))
        combatants.append(filled_in(afresh, {}, system))
    if cleared:
        fight = replace(fight, deals=fight.deals + 1, deck=following_fight(fight).deck, swept=False)
    elif system.cards != fight.system.cards:
        fight = replace(fight, deck=Deck())
    fight = replace(before_first_turn(fight), combatants=tuple(combatants), trades=())
    return settle(replace(fight, rules=system.name, definition=system.definition))


def add(fight: Fight, *sheets: Sheet, renumber: bool = False) -> Fight:
    """Brings in combatants, each as a party file has them: {"name": "Orc", "side": "foe"}.

    With `renumber`, a taken name gets a number and a taken zone gives way to a free one.
    """
    check_room(len(fight.combatants) + len(sheets))
    arrivals = [_from_sheet(fight, sheet, number) for number, sheet in enumerate(sheets, 1)]
    reserved = {who.zone for who, _ in arrivals if not who.hidden}
    for number, (who, wants_zone) in enumerate(arrivals):
        known = fight.combatants if who.hidden else fight.visible
        taken = {each.zone for each in known}
        if renumber:
            who = replace(who, name=free_name(who.name, known))
        else:
            check_unique(who, (earlier for earlier, _ in arrivals[:number]))
        is_taken = who.zone and who.zone in taken
        if who.hidden and is_taken:
            who = replace(who, zone=None)
        elif wants_zone or (renumber and is_taken):
            who = replace(who, zone=next(z for z in count(1) if z not in taken | reserved))
        fight = join(fight, who)
    return settle(fight)


def check_room(combatants: int) -> None:
    if combatants > MOST_COMBATANTS:
        raise RuleError(f"A fight holds {MOST_COMBATANTS} combatants at most. Use groups.")


def join(fight: Fight, who: Combatant) -> Fight:
    fight = with_room_for(fight, who)
    arrival = max((each.arrival for each in fight.combatants), default=0) + 1
    who = replace(who, arrival=arrival, turn=Turn(newcomer=fight.shown))
    return replace(fight, combatants=(*fight.combatants, who))


def edit(fight: Fight, name: str, changes: Sheet) -> Fight:
    """Changes some keys of a sheet. {"hidden": False} reveals a foe."""
    old = fight.named(name)
    new = replace(filled_in(old, changes, fight.system), tentative=False)
    if new.hidden and fight.is_acting(old.name):
        raise RuleError(f"{old.name} cannot hide in the middle of their turn.")
    if old.hidden and not new.hidden and fight.shown and resolve(fight, new).owed:
        new = replace(new, turn=replace(new.turn, newcomer=True))
    fight = renamed(with_room_for(fight, new, itself=old.name), old.name, new.name)
    fight = fight.updated(replace(new, effects=fight.named(new.name).effects))
    if new.absent != old.absent:
        return mark(fight, new.name, "out" if new.absent else "up")
    return settle(fight)


def remove(fight: Fight, name: str) -> Fight:
    """Takes someone out of the fight for good. If it was their turn, the next one begins."""
    who = fight.named(name)
    fight = replace(
        fight,
        combatants=tuple(each for each in fight.combatants if each is not who),
        deck=discard(fight, who),
        trades=tuple(trade for trade in fight.trades if who.arrival not in trade.pair),
    )
    return leave_turn(recount_on(fight, who.name, None), who.name)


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
    return settle(fight.updated(_back_in(fight, who) if old.condition == "out" else who))


def _back_in(fight: Fight, who: Combatant) -> Combatant:
    """The turns that passed while they were out are gone, but not one that they had put off."""
    spared = who.turn.taken or who.turn.begun
    places = (
        replace(place, late=index >= spared and has_passed(fight, place.key))
        for index, place in enumerate(who.deal.places)
    )
    turn = replace(who.turn, newcomer=fight.shown)
    return replace(with_places(who, tuple(places)), turn=turn, absent=False)


def _from_sheet(fight: Fight, sheet: Sheet, number: int) -> tuple[Combatant, bool]:
    """The combatant, and whether they are to get the next free zone."""
    keys = keyed(sheet)
    if "name" not in keys:
        for key in keys:
            filled_in(Combatant(f"Combatant {number}"), {key: keys[key]}, fight.system)
        raise RuleError(f'Combatant {number} has no name. Give one, like name = "Ana".')
    who = filled_in(Combatant(one_line(keys["name"], "A name")), keys, fight.system)
    who = replace(who, condition="out") if who.absent else who
    return who, "zone" not in keys and not who.hidden
