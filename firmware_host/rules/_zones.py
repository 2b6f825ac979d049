"""The mat's side of dealing: whole hands by zone, and combatants that cards make."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from firmware_host.rules._cards import JOKERS, Card
from firmware_host.rules._claims import can_return
from firmware_host.rules._combatant import Combatant
from firmware_host.rules._dealing import lay
from firmware_host.rules._deck import holder_of
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Fight
from firmware_host.rules._names import free_name, seated
from firmware_host.rules._party import check_room, join, leave, remove
from firmware_host.rules._settling import settle
from firmware_host.wording import names, refusals


def see(
    fight: Fight, zones: Mapping[int, tuple[Card, ...]], guessed: Collection[Card] = ()
) -> Fight:
    """Sets several zones' hands at once, so that a card can move from one to another.

    `guessed` are the Jokers among them whose colour is not known.
    """
    if fight.system.rolled:
        raise RuleError(refusals.no_cards_here())
    owners = {zone: fight.in_zone(zone) for zone in zones}
    for zone, who in owners.items():
        if who and who.tentative and not zones[zone]:
            fight = leave(fight, who)
            owners[zone] = None
        elif who and who.is_dealt_in:
            # Out of reach of the zones laid first; `_lay_zone` gives back what stays.
            fight = fight.with_deal(fight.named(who.id), replace(who.deal, cards=()))
    for zone, cards in zones.items():
        belonging = tuple(card for card in cards if card in fight.system.cards)
        fight = _lay_zone(fight, owners[zone], zone, belonging)
        if who := fight.in_zone(zone):
            unknown = tuple(card for card in who.deal.cards if card in JOKERS and card in guessed)
            fight = fight.with_deal(who, replace(who.deal, guessed=unknown))
    return settle(fight)


def reseat(fight: Fight, zones: Mapping[str, int | None]) -> Fight:
    """Gives several combatants new zones at once, hands and turns intact. None removes one."""
    by_id = {fight.named(name).id: zone for name, zone in zones.items()}
    for id_ in (id_ for id_, zone in by_id.items() if zone is None):
        fight = remove(fight, id_)
    movers = [(fight.named(id_), zone) for id_, zone in by_id.items() if zone]
    # Each gives up their zone first, and any name that says it, so that two can change places.
    for who, _ in movers:
        fight = fight.updated(replace(who, zone=None, name=who.id if who.unnamed else who.name))
    for old, zone in movers:
        who = fight.named(old.id)
        name = _seat_name(fight, zone, is_foe=who.side == "foe") if who.unnamed else who.name
        fight = seated(fight, replace(who, name=name, zone=zone))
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
        cards = tuple(card for card in cards if card != earlier.banked)
        for card in cards:
            if card in earlier.deal.held and (holder := holder_of(fight, card, who)):
                if not can_return(fight, earlier, card):
                    raise RuleError(refusals.same_card(name=who.name, other=holder.name, card=card))
                who = replace(who, deal=replace(who.deal, given_away=(*who.deal.given_away, card)))
        who = replace(who, deal=replace(who.deal, cards=earlier.deal.cards))
    dealt = dict.fromkeys(map(who.deal.as_dealt, cards)) if who.deal.exchanged else cards
    return lay(fight.updated(who), who, tuple(c for c in dealt if c not in who.deal.received))


def _seat(fight: Fight, zone: int) -> Fight:
    check_room(len(fight.combatants) + 1)
    is_foe = fight.cards_make_foes
    who = Combatant(_seat_name(fight, zone, is_foe=is_foe), "foe" if is_foe else None, zone)
    return join(fight, replace(who, tentative=True, unnamed=True))


def _seat_name(fight: Fight, zone: int, *, is_foe: bool) -> str:
    return free_name(names.seat(zone, is_foe=is_foe).in_language(fight.language), fight.visible)
