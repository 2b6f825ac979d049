"""The mat's one step, from a reading to commands."""

from dataclasses import replace

from firmware_host.commands import Command
from firmware_host.mat import _rounds
from firmware_host.mat._gestures import follow_gestures
from firmware_host.mat._hands import follow_hands
from firmware_host.mat._memory import Memory
from firmware_host.mat._moment import Moment, Options, Spot, held_in
from firmware_host.mat._newcomers import go_without_foes, seats_are_filling
from firmware_host.mat._report import Doubt, Report
from firmware_host.rules import Fight, hand_of
from vision.reading import Presence, Reading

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
    moment = Moment(memory.copy(), reading, fight, options)
    memory = moment.memory
    _rounds.follow_the_gm(moment)
    if reading.dark or _must_wait(moment, reading):
        return memory, ()

    if memory.fight is None:
        _rounds.reconcile(moment)
    _rounds.watch_for_sweep(moment)
    _rounds.name_leftovers(moment)
    follow_hands(moment)
    go_without_foes(moment)
    memory.held_back_by = _holding_back(moment)
    memory.shown = moment.fight.shown and not memory.held_back_by
    follow_gestures(moment)

    for spot in moment.spots:
        for known in spot.present:
            known.present_at = moment.now
    memory.fight, memory.time, memory.report = moment.fight, moment.now, _report(moment)
    return memory, tuple(moment.commands)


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


def _must_wait(moment: Moment, reading: Reading) -> bool:
    memory = moment.memory
    first_look = memory.fight is None
    arriving = any(laid.presence is Presence.ARRIVING for s in moment.spots for laid in s.cards)
    if not arriving and not (first_look and reading.moving):
        memory.waiting_since = None
        return False
    if memory.waiting_since is None:
        memory.waiting_since = moment.now
    patience = FIRST_LOOK_SECONDS if first_look else ARRIVAL_SECONDS
    return moment.now - memory.waiting_since < patience


def _holding_back(moment: Moment) -> frozenset[int | None]:
    """Trouble holds back an order that is not yet up, and hides none that is."""
    if moment.memory.shown or moment.fight.started or moment.fight.swept:
        return frozenset()
    # A "?" beside a full hand may be a Joker, or the card that counts.
    doubted = [spot for spot in moment.spots if spot.doubts and moment.fight.in_zone(spot.number)]
    zones = frozenset(spot.number for spot in (*moment.troubled, *doubted))
    return zones | {None} if seats_are_filling(moment) else zones


def _report(moment: Moment) -> Report:
    spots = [spot for spot in moment.spots if not moment.is_suspended(spot)]
    holders = {spot: moment.fight.in_zone(spot.number) for spot in spots}
    return Report(
        face_down={spot.number: count for spot in spots if (count := _face_down(moment, spot))},
        doubts=tuple(
            Doubt(spot.number, who.name if who else None, laid.likeliest, laid.sighting)
            for spot, who in holders.items()
            for laid in spot.doubts
        ),
        notes=tuple(moment.notes),
        swept=moment.memory.swept,
    )


def _face_down(moment: Moment, spot: Spot) -> int:
    """Only the backs of cards that someone is owed: not a deck, nor a card that ended a turn."""
    if not spot.new_backs:
        return 0
    if who := moment.fight.in_zone(spot.number):
        return min(spot.new_backs, hand_of(moment.fight, who.name).owed)
    return 0 if moment.memory.shown else spot.new_backs
