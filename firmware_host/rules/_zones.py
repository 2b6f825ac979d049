"""The mat's side of dealing: whole hands by zone, and combatants that cards make."""

from collections.abc import Mapping
from dataclasses import replace

from firmware_host.rules._cards import Card
from firmware_host.rules._claims import can_return
from firmware_host.rules._dealing import lay
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Combatant, Fight
from firmware_host.rules._names import free_name, renamed, with_room_for
from firmware_host.rules._order import in_hands, settle
from firmware_host.rules._party import check_room, join, remove


def see(fight: Fight, zones: Mapping[int, tuple[Card, ...]]) -> Fight:
    """Sets several zones' hands at once, so that a card can move from one to another."""
    if fight.system.rolled:
        raise RuleError(f"{fight.rules} is rolled, so cards on the mat mean nothing.")
    owners = {zone: fight.in_zone(zone) for zone in zones}
    for zone, who in owners.items():
        if who and who.tentative and not zones[zone]:
            others = tuple(each for each in fight.combatants if each is not who)
            fight = replace(fight, combatants=others)
            owners[zone] = None
        elif who and who.is_dealt_in:
            # Out of reach of the zones laid first; `_lay_zone` gives back what stays.
            fight = fight.with_deal(who, replace(who.deal, cards=()))
    for zone, cards in zones.items():
        belonging = tuple(card for card in cards if card in fight.system.cards)
        fight = _lay_zone(fight, owners[zone], zone, belonging)
    return settle(fight)


def reseat(fight: Fight, zones: Mapping[str, int | None]) -> Fight:
    """Gives several combatants new zones at once, hands and turns intact. None removes one."""
    for name in (name for name, zone in zones.items() if zone is None):
        fight = remove(fight, name)
    movers = [(fight.named(name), zone) for name, zone in zones.items() if zone]
    # Each leaves first, under a name that nobody can type, so that two can change places.
    for who, _ in movers:
        fight = renamed(fight.updated(replace(who, zone=None)), who.name, f"\0{who.name}")
    for old, zone in movers:
        kind, _, number = old.name.partition(" ")
        is_default = kind in ("Seat", "Foe") and number == str(old.zone)
        name = free_name(f"{kind} {zone}", fight.visible) if is_default else old.name
        fight = with_room_for(fight, replace(old, name=name, zone=zone))
        fight = renamed(fight, f"\0{old.name}", name)
        fight = fight.updated(replace(fight.named(name), zone=zone))
    return settle(fight)


def sweep(fight: Fight) -> Fight:
    return replace(fight, swept=True, under_way=True)


def _lay_zone(fight: Fight, earlier: Combatant | None, zone: int, cards: tuple[Card, ...]) -> Fight:
    if earlier is None and cards:
        fight = _seat(fight, zone)
    who = next((each for each in fight.combatants if each.zone == zone), None)
    if who is None or not who.is_dealt_in or not (earlier or cards):
        return fight
    if earlier:
        elsewhere = in_hands(each for each in fight.combatants if each is not who)
        for card in cards:
            if card in earlier.deal.held and card in elsewhere:
                if not can_return(fight, earlier, card):
                    raise RuleError(
                        f"{elsewhere[card].name} and {who.name} cannot both have the same card"
                        f" ({card})."
                    )
                who = replace(who, deal=replace(who.deal, given_away=(*who.deal.given_away, card)))
        who = replace(who, deal=replace(who.deal, cards=earlier.deal.cards))
    dealt = dict.fromkeys(map(who.deal.as_dealt, cards)) if who.deal.exchanged else cards
    return lay(fight.updated(who), who, tuple(c for c in dealt if c not in who.deal.received))


def _seat(fight: Fight, zone: int) -> Fight:
    check_room(len(fight.combatants) + 1)
    is_foe = fight.cards_make_foes
    name = free_name(f"{'Foe' if is_foe else 'Seat'} {zone}", fight.visible)
    return join(fight, Combatant(name, side="foe" if is_foe else None, zone=zone, tentative=True))
