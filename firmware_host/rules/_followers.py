"""Summons and mounts, which take no card and share their owner's first turn."""

from dataclasses import replace

from firmware_host.rules._combatant import Combatant, Deal, TurnPlace
from firmware_host.rules._deck import discard
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Fight
from firmware_host.rules._sort_keys import AFTER_EVERYONE
from firmware_host.rules._turn_places import placed
from firmware_host.wording import refusals


def check_no_circle(fight: Fight, who: Combatant) -> None:
    chain = [who]
    while owner := fight.find(chain[-1].acts_with):
        if owner.id in (each.id for each in chain):
            raise RuleError(refusals.circle(names=[each.name for each in chain]))
        chain.append(owner)


def with_owners(fight: Fight) -> Fight:
    """Brings `deal.follows` into step with who is in the fight."""
    for who in fight.combatants:
        leader = _leader(fight, who) if who.acts_with and who.condition != "out" else None
        if leader and not who.deal.follows:
            deal = Deal(follows=leader, places=who.deal.places[: fight.turns_begun(who)])
            turn = replace(who.turn, holding=False, carried=False)
            fight = discard(fight, who).updated(replace(who, deal=deal, turn=turn))
        elif who.deal.follows != leader:
            deal = replace(who.deal, follows=leader) if leader else _on_their_own(fight, who)
            fight = fight.with_deal(who, deal)
    return fight


def _leader(fight: Fight, who: Combatant) -> str | None:
    """The first up the chain with a turn of their own. Nobody in the open follows a hidden foe."""
    owner = fight.find(who.acts_with)
    if owner is None or owner.condition == "out" or (owner.hidden and not who.hidden):
        return None
    return _leader(fight, owner) or owner.id


def _on_their_own(fight: Fight, who: Combatant) -> Deal:
    """Once turns have begun they keep the place, whatever card the device then draws for them."""
    if not fight.turns_have_begun:
        return Deal(plain=who.condition == "down")
    places = tuple(replace(place, moved=bool(place.key)) for place in who.deal.places)
    return Deal(places=places, plain=who.condition == "down", redraws=who.place is None)


def placed_with(fight: Fight, who: Combatant, leader: Combatant) -> Combatant:
    """`leader` has their places already."""
    begun = fight.turns_begun(who)
    if begun and who.deal.places:
        return who
    turns = [place for place in leader.deal.places if not place.second]
    key = min((place.key for place in turns if place.key), default=None)
    if key is None and fight.turns_begun(leader) and not leader.turn.holding:
        key = AFTER_EVERYONE  # They were left behind by a turn that has no place.
    hand = replace(fight.hand(who), places=(TurnPlace(key),) if turns else ())
    # One who is summoned on their owner's turn is in time to follow it.
    reached = None if fight.is_acting(leader.id) else fight.reached
    who = placed(who, hand, begun, reached, started=fight.started)
    places = tuple(
        replace(p, key=key, moved=False, late=p.late or leader.is_late) for p in who.deal.places
    )
    return replace(who, deal=replace(who.deal, places=places))
