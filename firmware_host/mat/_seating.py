"""Who has which zone: when the zones change, when they are too few, and when one is dealt none."""

import zlib
from collections.abc import Mapping

from firmware_host import commands
from firmware_host.mat._context import Context, real_cards, zones_of
from firmware_host.mat._evidence import is_ten_cards, old_cards
from firmware_host.mat._machine import NEWCOMER_SECONDS, Evidence, Phase, most
from firmware_host.mat._memory import Role
from firmware_host.mat._zones import Zones
from firmware_host.rules import Combatant, can, order_of, without_hidden


def layout_of(zones: Zones) -> int:
    return zlib.crc32(repr([zones.corners(zone) for zone in zones.numbers]).encode())


def is_same_deal_seen_anew(context: Context) -> bool:
    """After a restart or with another camera: whether the handled cards lie there, wherever."""
    update = context.update
    faces = {laid.card: zone for zone in context.zones for laid in context.zoned.cards_in(zone)}
    found = [handled for card in faces.keys() - {None} for handled in update.handled(read=card)]
    # Ten cards that were shuffled and dealt again are much the same ten, but in the same zones.
    same_zones = set(faces.values()) <= zones_of(update.handled())
    redealt = same_zones and is_ten_cards(context.fight, old_cards(context))
    return most(zones_of(found), zones_of(update.handled())) and not redealt


def reassign(context: Context) -> None:
    """Cards are in other zones, though nobody moved them.

    They go to those zones' holders, unless turns have begun, or that would break up an order.
    Then they stay their owners' until the next deal, so that changing back loses nothing.
    """
    update, fight = context.update, context.fight
    owners = {card: context.holder(update.before(card).zone) for card in context.dealt(lies=True)}
    moves = {(update.before(card).zone, card.zone) for card in owners}
    went = dict(sorted(moves))
    is_clean = len(moves) == len(went) == len(context.zones.intersection(went.values()))
    is_set_up = fight.under_way or not all(who.unnamed for who in context.holders.values())
    if not (fight.shown and (fight.turns_have_begun or (is_set_up and not is_clean))):
        context.attempt(commands.Reseat(zones=_new_zones(context, went)))
        _deal_anew(context)
        return
    if is_clean and all((zones := _new_zones(context, went)).values()):
        context.attempt(commands.Reseat(zones=zones))
    for card, owner in owners.items():
        if (who := context.fight.find(owner.id)) and who.zone:
            update.pin(card, who.zone)


def _new_zones(context: Context, went: Mapping[int, int]) -> dict[str, int | None]:
    """A seat that a card made is nobody in particular: it goes with its card, or it goes.

    Anyone else follows their card only to a zone that is nobody's.
    """
    holders = context.holders
    seats = {zone for zone in holders if holders[zone].unnamed}
    free = {zone: zone for zone in context.zones - (holders.keys() - seats)}
    named = sorted((holders.keys() - seats) & went.keys()) if context.fight.shown else []
    zones = {holders[zone].id: to for zone in named if (to := free.pop(went[zone], None))}
    in_order = [*sorted(seats & went.keys()), *sorted(seats - went.keys())]
    return {**zones, **{holders[z].id: free.pop(went.get(z, z), None) for z in in_order}}


def _deal_anew(context: Context) -> None:
    """Takes back each hand whose cards lie elsewhere, so that they count where they lie."""
    update, holders = context.update, context.holders
    astray = [card for card in context.dealt() if not context.is_held(card)]
    at_home = {(card.zone, card.counts_as) for card in context.dealt(lies=True)}
    strays = {card.counts_as for card in astray if card.lies}
    broken = {
        zone
        for zone, who in holders.items()
        for card in real_cards(who)
        if zone not in context.zones or (card in strays and (zone, card) not in at_home)
    }
    context.see(dict.fromkeys(broken, ()))
    off_the_mat = update.handled_in(zones_of(update.handled()) - context.zones)
    update.forget(*astray, *update.handled_in(broken, role=Role.DEALT), *off_the_mat)


def extra_hands(context: Context) -> list[Combatant]:
    """Those who are due cards and have no real ones, in zones that the mat does not have."""
    beyond = map(context.holder, sorted(context.holders.keys() - context.zones))
    return [who for who in beyond if who.is_dealt_in and not real_cards(who)]


def fit_extra_hands(context: Context) -> None:
    """They take a free zone, or a beaten foe's. The device deals to the rest."""
    update, before, extras = context.update, context.fight, extra_hands(context)
    if not extras:
        update.record(unfitted=None)
    if without_hidden(before) == context.memory.unfitted or before.resting:
        return
    free = context.zones - context.holders.keys()
    beaten = context.held_by(lambda who: (who.side, who.condition) == ("foe", "out"))
    # First those with a card in them: when the grid has shrunk, it is likely to be theirs.
    zones = [*sorted(free & {*context.busy_zones()}), *sorted(free - {*context.busy_zones()})]
    for who, zone in zip(extras, zones + sorted(beaten & context.zones), strict=False):
        if zone in beaten:
            context.attempt(commands.Edit(name=context.holder(zone).id, changes={"zone": None}))
            update.change(*context.dealt(zone=zone), role=Role.LEFTOVER)
        context.attempt(commands.Edit(name=who.id, changes={"zone": zone}))
    for who in extra_hands(context):
        if can(context.fight, "deal_for_me", who.id):
            context.attempt(commands.DealForMe(name=who.id))
            first_told = context.memory.extras_told.get(before.number, before.round)
            update.record(extras_told={before.number: first_told})
    if context.fight is not before:
        update.record(unfitted=without_hidden(before))


def go_without(context: Context, seen: Evidence) -> None:
    """When only foes are short, and their zones are bare, the GM means to deal them nothing.

    Where a hand is whatever was dealt, so it is with anyone, once most have theirs.
    """
    fight, memory = context.fight, context.memory
    is_waiting = memory.phase is Phase.LAID and seen.dealt and not fight.shown
    if not is_waiting or seen.still_for < NEWCOMER_SECONDS:
        return
    short = [fight.named(name) for name in order_of(without_hidden(fight)).waiting]
    skipped = memory.skipped if memory.skipped_in == fight.round else frozenset()
    bare = context.zones - {*context.busy_zones(), *skipped}
    anyone = seen.open_hands and most(seen.dealt, seen.fighting)
    may_lack = (who for who in short if anyone or who.side == "foe")
    zones = bare & {who.zone for who in may_lack if not who.deal.held}
    if len(zones) == len(short) > 0:
        context.attempt(commands.GoWithout(names=tuple(who.id for who in short)))
        context.update.record(skipped=skipped | zones, skipped_in=fight.round)
