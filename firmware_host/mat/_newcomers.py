"""Who is in this deal: the combatants that cards make, and the foes who are dealt none."""

from firmware_host import commands
from firmware_host.mat._context import StepContext, ZoneState
from firmware_host.rules import Fight, order_of
from firmware_host.wording import mat_notes

SEAT_SECONDS = 3.0
"""With no party, nothing but stillness says that the deal is over."""
FOE_SECONDS = 5.0


def has_no_party(fight: Fight) -> bool:
    return not fight.under_way and all(who.tentative or not who.side for who in fight.visible)


def seats_are_filling(context: StepContext) -> bool:
    """Whether more seats may yet come to a table that has no party."""
    fight = context.fight
    if not has_no_party(fight) or not any(zone.playing for zone in context.zones):
        return False
    free = [zone for zone in context.zones if not fight.in_zone(zone.number)]
    return (
        context.still_for < SEAT_SECONDS
        or any(zone.new_backs or zone.doubts for zone in free)
        or any(not fight.named(name).hidden for name in order_of(fight).waiting)
    )


def is_welcome(context: StepContext, zone: ZoneState) -> bool:
    """Whether a card in nobody's zone makes a combatant now."""
    fight = context.fight
    if has_no_party(fight) or fight.under_way:
        return True
    # Beside a party's first deal it may be a misdeal, until everyone has a card and it stays.
    if fight.shown and context.still_for >= FOE_SECONDS:
        return True
    if zone.arrivals:
        context.say(mat_notes.nobodys_zone(zone=zone.number), zone)
    return False


def go_without_foes(context: StepContext) -> None:
    fight = context.fight
    if fight.shown or context.memory.swept or context.still_for < FOE_SECONDS:
        return
    waiting = order_of(fight).waiting
    zones = {zone.number: zone for zone in context.zones}
    short = [who for who in fight.visible if who.name in waiting]
    empty = [
        zone
        for who in short
        if who.side == "foe"
        and not who.deal.held
        and (zone := zones.get(who.zone or 0))
        and zone.is_bare
        and not zone.memory.skipped
    ]
    begun = any(who.zone and who.deal.held for who in fight.visible)
    if begun and short and len(empty) == len(short):
        context.attempt(commands.GoWithout(names=tuple(who.name for who in short)))
        for zone in empty:
            zone.memory.skipped = True
