"""The mat's side of dealing: whole hands by zone, and combatants that cards make."""

from collections.abc import Mapping
from dataclasses import replace

from firmware_host.rules._cards import Card
from firmware_host.rules._dealing import lay
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Combatant, Fight, Side, fold
from firmware_host.rules._order import in_hands, settle
from firmware_host.rules._party import check_room, free_name, join


def see(fight: Fight, zones: Mapping[int, tuple[Card, ...]]) -> Fight:
    """Sets several zones' hands at once, so that a card can move from one to another."""
    if fight.system.rolled:
        raise RuleError(f"{fight.rules} is rolled, so cards on the mat mean nothing.")
    before = fight
    for zone, cards in zones.items():
        who = fight.in_zone(zone)
        if who and who.tentative and not cards:
            others = tuple(each for each in fight.combatants if each is not who)
            fight = replace(fight, combatants=others)
        elif who and who.is_dealt_in:
            # Out of reach of the zones laid first; `_lay_zone` gives back what stays.
            fight = fight.with_deal(who, replace(who.deal, cards=()))
    for zone, cards in zones.items():
        fight = _lay_zone(fight, before, zone, cards)
    return settle(fight)


def sweep(fight: Fight) -> Fight:
    return replace(fight, swept=True, under_way=True)


def _lay_zone(fight: Fight, before: Fight, zone: int, cards: tuple[Card, ...]) -> Fight:
    if cards and not fight.in_zone(zone):
        fight = _seat(fight, zone)
    who = fight.in_zone(zone)
    if who is None or not who.is_dealt_in:
        return fight
    earlier = before.in_zone(zone)
    elsewhere = in_hands(fight.combatants)
    for card in cards:
        holder = elsewhere.get(card)
        if earlier and card in earlier.deal.held and holder and holder.name != who.name:
            raise RuleError(
                f"{holder.name} and {who.name} cannot both have the same card ({card})."
            )
    if earlier:
        who = replace(who, deal=replace(who.deal, cards=earlier.deal.cards))
    dealt = tuple(card for card in cards if card not in who.deal.received)
    return lay(fight.updated(who), who, dealt, seen=True)


def _seat(fight: Fight, zone: int) -> Fight:
    check_room(len(fight.combatants) + 1)
    name = free_name(f"{'Foe' if fight.under_way else 'Seat'} {zone}", fight.visible)
    for who in fight.combatants:
        if fold(who.name) == fold(name):
            # Numbering the newcomer instead would betray the hidden namesake.
            renamed = replace(who, name=free_name(name, fight.combatants))
            combatants = tuple(renamed if each is who else each for each in fight.combatants)
            fight = replace(fight, combatants=combatants)
    side: Side | None = "foe" if fight.under_way else None
    return join(fight, Combatant(name, side=side, zone=zone, tentative=True))
