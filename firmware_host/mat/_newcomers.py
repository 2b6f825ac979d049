"""Who is in this deal: the combatants that cards make, and the foes who are dealt none."""

from firmware_host import commands
from firmware_host.mat._moment import Moment, Spot
from firmware_host.rules import Fight, order_of

SEAT_SECONDS = 3.0
"""With no party, nothing but stillness says that the deal is over."""
FOE_SECONDS = 5.0


def has_no_party(fight: Fight) -> bool:
    return not fight.under_way and all(who.tentative or not who.side for who in fight.visible)


def seats_are_filling(moment: Moment) -> bool:
    """Whether more seats may yet come to a table that has no party."""
    fight = moment.fight
    if not has_no_party(fight) or not any(spot.playing for spot in moment.spots):
        return False
    free = [spot for spot in moment.spots if not fight.in_zone(spot.number)]
    return (
        moment.still_for < SEAT_SECONDS
        or any(spot.new_backs or spot.doubts for spot in free)
        or any(not fight.named(name).hidden for name in order_of(fight).waiting)
    )


def is_welcome(moment: Moment, spot: Spot) -> bool:
    """Whether a card in nobody's zone makes a combatant now."""
    fight = moment.fight
    if has_no_party(fight) or fight.under_way:
        return True
    # Beside a party's first deal it may be a misdeal, until everyone has a card and it stays.
    if fight.shown and moment.still_for >= FOE_SECONDS:
        return True
    if spot.arrivals:
        moment.say(f"Zone {spot.number} is nobody's: a card left there brings in a newcomer", spot)
    return False


def go_without_foes(moment: Moment) -> None:
    fight = moment.fight
    if fight.shown or moment.memory.swept or moment.still_for < FOE_SECONDS:
        return
    waiting = order_of(fight).waiting
    spots = {spot.number: spot for spot in moment.spots}
    short = [who for who in fight.visible if who.name in waiting]
    empty = [
        spot
        for who in short
        if who.side == "foe"
        and not who.deal.held
        and (spot := spots.get(who.zone or 0))
        and spot.is_bare
        and not spot.memory.skipped
    ]
    begun = any(who.zone and who.deal.held for who in fight.visible)
    if begun and short and len(empty) == len(short):
        moment.attempt(commands.GoWithout(names=tuple(who.name for who in short)))
        for spot in empty:
            spot.memory.skipped = True
