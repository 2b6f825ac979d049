"""The mat's one step, from a reading to commands."""

from dataclasses import replace

from firmware_host.commands import Command, See, Zone
from firmware_host.errors import UserError
from firmware_host.mat import _rounds
from firmware_host.mat._context import Options, StepContext, ZoneState, held_in
from firmware_host.mat._gestures import follow_gestures
from firmware_host.mat._hands import follow_hands
from firmware_host.mat._memory import HandledCard, Memory
from firmware_host.mat._newcomers import go_without_foes, seats_are_filling
from firmware_host.mat._report import Doubt, Report
from firmware_host.rules import Fight, hand_of
from vision.tracking import Presence, Reading

ARRIVAL_SECONDS = 0.35
"""How long to wait for a card that has been glimpsed, so that what came together goes together."""
FIRST_LOOK_SECONDS = 3.0
"""The same for a first look at the mat, which is judged as a whole."""


def step(
    memory: Memory, reading: Reading, fight: Fight, options: Options
) -> tuple[Memory, tuple[Command, ...]]:
    """What a reading means. The commands are legal in the order given, and make one Undo step."""
    if fight.system.rolled:
        return Memory(), ()
    context = StepContext(memory.copy(), reading, fight, options)
    memory = context.memory
    _rounds.follow_the_gm(context)
    if reading.dark or _must_wait(context, reading):
        return memory, ()

    if memory.fight is None:
        _rounds.reconcile(context)
    _rounds.watch_for_sweep(context)
    _rounds.name_leftovers(context)
    follow_hands(context)
    go_without_foes(context)
    memory.held_back_by = _holding_back(context)
    memory.shown = context.fight.shown and not memory.held_back_by
    follow_gestures(context)

    for zone in context.zones:
        for handled in zone.present:
            handled.present_at = context.now
    memory.fight, memory.time, memory.report = context.fight, context.now, _report(context)
    return memory, tuple(context.commands)


def report(memory: Memory, fight: Fight) -> Report:
    """How things lay at the last step, less whatever the GM has overruled since."""
    before, last = memory.fight, memory.report
    if before is None or before.deals != fight.deals:
        return Report(swept=memory.swept)
    settled = {zone for zone in memory.zones if held_in(fight, zone) - held_in(before, zone)}
    return replace(
        last,
        dealing=bool(memory.held_back_by - settled) and not fight.started,
        doubts=tuple(doubt for doubt in last.doubts if doubt.zone not in settled),
        notes=tuple(note for note in last.notes if note.zone not in settled),
    )


def settle(
    memory: Memory, fight: Fight, track: int, card: str | None
) -> tuple[Memory, tuple[Command, ...]]:
    """The GM's word on one "?": which card it is, or with None that it is no card."""
    doubt = next((each for each in memory.report.doubts if each.track == track), None)
    if doubt is None:
        raise UserError('That "?" has gone from the mat, or is settled already.')
    memory = memory.copy()
    memory.zones[doubt.zone].known.append(HandledCard(None, likeliest=doubt.likeliest))
    others = tuple(each for each in memory.report.doubts if each is not doubt)
    memory.report = replace(memory.report, doubts=others)
    who = fight.in_zone(doubt.zone)
    if card is None:
        return memory, ()
    hand = Zone(zone=doubt.zone, cards=(*(who.deal.cards if who else ()), card))
    return memory, (See(zones=(hand,)),)


def _must_wait(context: StepContext, reading: Reading) -> bool:
    memory = context.memory
    first_look = memory.fight is None
    arriving = any(laid.presence is Presence.ARRIVING for s in context.zones for laid in s.cards)
    if not arriving and not (first_look and reading.moving):
        memory.waiting_since = None
        return False
    if memory.waiting_since is None:
        memory.waiting_since = context.now
    patience = FIRST_LOOK_SECONDS if first_look else ARRIVAL_SECONDS
    return context.now - memory.waiting_since < patience


def _holding_back(context: StepContext) -> frozenset[int | None]:
    """Trouble holds back an order that is not yet up, and hides none that is."""
    if context.memory.shown or context.fight.started or context.fight.swept:
        return frozenset()
    # A "?" beside a full hand may be a Joker, or the card that counts.
    doubted = [zone for zone in context.zones if zone.doubts and context.fight.in_zone(zone.number)]
    zones = frozenset(zone.number for zone in (*context.troubled, *doubted))
    return zones | {None} if seats_are_filling(context) else zones


def _report(context: StepContext) -> Report:
    zones = [zone for zone in context.zones if not context.is_suspended(zone)]
    holders = {zone: context.fight.in_zone(zone.number) for zone in zones}
    return Report(
        face_down={zone.number: count for zone in zones if (count := _face_down(context, zone))},
        doubts=tuple(
            Doubt(zone.number, who.name if who else None, laid.likeliest, laid.sighting, laid.id)
            for zone, who in holders.items()
            for laid in zone.doubts
        ),
        notes=tuple(context.notes),
        swept=context.memory.swept,
    )


def _face_down(context: StepContext, zone: ZoneState) -> int:
    """Only the backs of cards that someone is owed: not a deck, nor a card that ended a turn."""
    if not zone.new_backs:
        return 0
    if who := context.fight.in_zone(zone.number):
        return min(zone.new_backs, hand_of(context.fight, who.name).owed)
    return 0 if context.memory.shown else zone.new_backs
