"""Who is in the fight, and by which rules."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any, get_args

from firmware_host.rules._claims import as_it_lies
from firmware_host.rules._combatant import Combatant, Condition, Deal, Member, Turn
from firmware_host.rules._deck import discard, shuffled
from firmware_host.rules._effects import without_links_to, without_spells_of
from firmware_host.rules._errors import RuleError, quote, unknown
from firmware_host.rules._fight import Fight
from firmware_host.rules._followers import check_no_circle, with_owners
from firmware_host.rules._members import all_standing, member_of, with_member
from firmware_host.rules._names import check_unique, numbered, revealed, seated
from firmware_host.rules._rounds import before_first_turn, following_fight, undealt
from firmware_host.rules._settling import settle
from firmware_host.rules._sheets import Sheet, filled_in, keys_of, sheet_of
from firmware_host.rules._system import Rules, System
from firmware_host.rules._systems import find_system
from firmware_host.rules._traits import HOUSE_RULES
from firmware_host.rules._turn_places import has_passed, with_places
from firmware_host.rules._turns import leave_turn
from firmware_host.rules._typed import as_key, fold, one_line, yes_or_no
from firmware_host.wording import bad_input, refusals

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
        raise RuleError(bad_input.house_is_a_table())
    if not isinstance(sheets, list | tuple):
        raise RuleError(bad_input.combatants_are_a_list())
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
    return party | {"combatant": [sheet_of(fight, who) for who in fight.combatants]}


def set_rules(
    fight: Fight, rules: Rules | System | None = None, *, house: Mapping[str, object] | None = None
) -> Fight:
    """Switches house rules, or the system. If play changes, the round starts again with its cards.

    `rules` is a name, or a dictionary shaped like a system file. Traits of the old system are kept,
    and work again on a return to it.
    """
    switched = dict.fromkeys(fight.house, True)
    for word, value in (house or {}).items():
        if as_key(word) not in HOUSE_RULES:
            raise unknown("house rule", word, HOUSE_RULES)
        switched[as_key(word)] = yes_or_no(value, as_key(word))
    fight = replace(fight, house=tuple(key for key in HOUSE_RULES if switched.get(key)))
    if rules is None:
        return settle(fight)
    system = find_system(rules)
    if not system.plays_like(find_system(fight.system.rules)):
        fight = _dealt_afresh(fight, system)
    return settle(replace(fight, rules=system.name, definition=system.definition))


def _dealt_afresh(fight: Fight, system: System) -> Fight:
    """Before the round's first turn, with those of the cards that the new system can use."""
    cleared = system.rolled or fight.system.rolled
    # The twins of two decks, or of four Jokers, cannot all come from fewer.
    out = [card for who in fight.visible for card in who.deal.held]
    twins = {card for card in out if out.count(card) > system.copies(card)}
    combatants = []
    for who in fight.combatants:
        afresh = replace(undealt(who), modifiers={}, next_modifiers={}, sleeve=None)
        if not cleared and who.zone:
            held = set(who.deal.held) & set(system.cards) - twins
            cards = tuple(card for card in as_it_lies(who).deal.cards if card in held)
            drawn = tuple(card for card in who.deal.drawn if card in cards)
            afresh = replace(afresh, deal=replace(afresh.deal, cards=cards, drawn=drawn))
        combatants.append(filled_in(afresh, {}, system))
    if cleared:
        fresh = following_fight(fight)
        fight = replace(
            fight, deals=fresh.deals, deck=fresh.deck, foes_deck=fresh.foes_deck, swept=False
        )
    elif (system.cards, system.decks) != (fight.system.cards, fight.system.decks):
        fight = shuffled(fight)
    return replace(before_first_turn(fight), combatants=tuple(combatants), trades=())


def add(fight: Fight, *sheets: Sheet, renumber: bool = False) -> Fight:
    """Brings in combatants, each as a party file has them: {"name": "Orc", "side": "foe"}.

    With `renumber`, a taken name gets a number and a taken zone gives way to a free one.
    """
    check_room(len(fight.combatants) + len(sheets))
    keyed_sheets = [keys_of(sheet) for sheet in sheets]
    arrivals = [_from_sheet(fight, keys, number) for number, keys in enumerate(keyed_sheets, 1)]
    reserved = {who.zone for who in arrivals if not who.hidden}
    for number, (who, keys) in enumerate(zip(arrivals, keyed_sheets, strict=True)):
        known = fight.combatants if who.hidden else fight.visible
        taken = {each.zone for each in known}
        if renumber:
            who = numbered(who, known)
        else:
            check_unique(who, arrivals[:number])
        is_taken = who.zone and who.zone in taken
        if (who.hidden and is_taken) or who.acts_with or who.place is not None:
            who = replace(who, zone=None)
        elif ("zone" not in keys and not who.hidden) or (renumber and is_taken):
            who = replace(who, zone=next(z for z in count(1) if z not in taken | reserved))
        fight = join(fight, replace(who, acts_with=None))
    joined = fight.combatants[len(fight.combatants) - len(arrivals) :]
    # An owner who arrives with them is meant, even one who has had to take a number.
    ids = {fold(asked.name): who.id for asked, who in zip(arrivals, joined, strict=True)}
    for asked, who in zip(arrivals, joined, strict=True):
        if asked.acts_with:
            fight = _owned(fight, who.id, ids.get(fold(asked.acts_with), asked.acts_with))
    return settle(fight)


def check_room(combatants: int) -> None:
    if combatants > MOST_COMBATANTS:
        raise RuleError(refusals.too_many_combatants(most=MOST_COMBATANTS))


def join(fight: Fight, who: Combatant) -> Fight:
    fight, id_ = fight.with_new_id(hidden=who.hidden)
    arrival = max((each.arrival for each in fight.combatants), default=0) + 1
    return seated(fight, replace(who, id=id_, arrival=arrival, turn=Turn(newcomer=fight.shown)))


def edit(fight: Fight, name: str, changes: Sheet) -> Fight:
    """Changes some keys of a sheet. {"hidden": False} reveals a foe."""
    old, keys = fight.named(name), keys_of(changes)
    new = replace(filled_in(old, keys, fight.system), tentative=False)
    if new.hidden and fight.is_acting(old.id):
        raise RuleError(refusals.hiding_in_turn(name=old.name))
    if new.name != old.name:
        new = replace(new, asked_name="", unnamed=False)
    if (new.acts_with and not old.acts_with) or (new.place is not None and old.place is None):
        new = replace(new, zone=None)
    if new.place != old.place:
        fight = discard(fight, old)
        places = tuple(replace(place, moved=False) for place in old.deal.places)
        new = replace(new, deal=Deal(places=places, follows=old.deal.follows))
    owner, new = new.acts_with, replace(new, acts_with=old.acts_with)
    if old.hidden and not new.hidden and fight.shown and fight.hand(new).owed:
        new = replace(new, turn=replace(new.turn, newcomer=True))
    if old.hidden and not new.hidden and new.name == old.name:
        fight = revealed(fight, replace(new, hidden=True))
    else:
        fight = seated(fight, new)
    if owner != old.acts_with:
        fight = _owned(fight, old.id, owner)
    if new.absent != old.absent:
        return mark(fight, old.id, "out" if new.absent else "up")
    return settle(fight) if new.standing or not old.standing else mark(fight, old.id, "out")


def remove(fight: Fight, name: str) -> Fight:
    """Takes someone out of the fight for good. If it was their turn, the next one begins."""
    who = fight.named(name)
    return leave_turn(leave(discard(fight, who), who), (who.id,))


def leave(fight: Fight, who: Combatant) -> Fight:
    """Without them, and with nothing that points to them."""
    fight = without_links_to(fight, who)
    others = (
        replace(each, acts_with=None) if each.acts_with == who.id else each
        for each in fight.combatants
        if each.id != who.id
    )
    trades = tuple(trade for trade in fight.trades if who.id not in trade.pair)
    return with_owners(replace(fight, combatants=tuple(others), trades=trades))


def mark(fight: Fight, name: str, condition: Condition, *, member: int | None = None) -> Fight:
    """Marks someone "down" (a place and one plain card), "out" (no card, no turn) or "up".

    One `member` of a group is out or up. The group is out when its last one is.
    """
    old = fight.named(name)
    if condition not in get_args(Condition):
        choices = [*get_args(Condition)]
        raise RuleError(
            bad_input.not_one_of(what="condition", choices=choices, given=quote(condition))
        )
    if member is not None and member_of(old, member) and old.count > 1:
        return _mark_member(fight, old, member, condition)
    if condition != "up":
        fight = without_spells_of(fight, old)
        old = fight.named(old.id)
    who = replace(old, condition=condition, tentative=False)
    if condition == "out":
        is_carried = any(place.is_carried for place in who.deal.places[who.turn.taken :])
        who = replace(who, turn=replace(who.turn, holding=who.turn.holding and is_carried))
        return leave_turn(fight.updated(who), (who.id,), over=True)
    if not who.deal.cards or (len(who.deal.cards) == 1 and fight.hand(old).owed):
        who = replace(who, deal=replace(who.deal, plain=condition == "down"))
    who = who if who.standing else all_standing(who)
    return settle(fight.updated(_back_in(fight, who) if old.condition == "out" else who))


def _mark_member(fight: Fight, old: Combatant, number: int, condition: Condition) -> Fight:
    if condition == "down":
        raise RuleError(refusals.member_not_down())
    member = replace(old.members.get(number, Member()), out=condition == "out")
    who = with_member(old, number, member)
    if bool(who.standing) == bool(old.standing):
        return settle(fight.updated(who))
    return mark(fight.updated(who), who.id, condition)


def _owned(fight: Fight, id_: str, owner: str | None) -> Fight:
    who = replace(fight.named(id_), acts_with=fight.named(owner).id if owner else None)
    check_no_circle(fight.updated(who), who)
    return fight.updated(who)


def _back_in(fight: Fight, who: Combatant) -> Combatant:
    """The turns that passed while they were out are gone, but not one that they had put off."""
    spared = who.turn.taken or who.turn.begun
    places = (
        replace(place, late=index >= spared and has_passed(fight.reached, place.key))
        for index, place in enumerate(who.deal.places)
    )
    turn = replace(who.turn, newcomer=fight.shown)
    return replace(with_places(who, tuple(places)), turn=turn, absent=False)


def _from_sheet(fight: Fight, keys: Sheet, number: int) -> Combatant:
    """With `acts_with` still as it was typed."""
    if "name" not in keys:
        filled_in(Combatant(f"#{number}"), keys, fight.system)  # A misspelt "name" gets its hint.
        raise RuleError(bad_input.nameless(number=number))
    who = filled_in(Combatant(one_line(keys["name"], bad_input.a_name())), keys, fight.system)
    return replace(who, condition="out") if who.absent else who
