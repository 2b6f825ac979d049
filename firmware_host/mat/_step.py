"""The mat's one step, from a reading to commands; and the GM's word on a "?"."""

import logging
import math
from dataclasses import replace

from firmware_host.commands import Command, See, Zone
from firmware_host.errors import UserError
from firmware_host.mat import _seating
from firmware_host.mat._coach import holding_back, make_report
from firmware_host.mat._context import NOBODY, Context, Options, gains, holders_of
from firmware_host.mat._corrections import follow_corrections
from firmware_host.mat._dealing import follow_hands
from firmware_host.mat._evidence import gather_evidence
from firmware_host.mat._gestures import follow_exchanges, follow_gestures
from firmware_host.mat._machine import open_zones
from firmware_host.mat._memory import Memory, Role
from firmware_host.mat._memory_update import MemoryUpdate, look_away
from firmware_host.mat._report import Report
from firmware_host.mat._rounds import run_machine
from firmware_host.mat._zoned_reading import sort_into_zones
from firmware_host.rules import Combatant, Fight
from firmware_host.wording import mat_notes
from vision.tracking import Reading

log = logging.getLogger(__name__)

ARRIVAL_SECONDS = 0.35
"""How long to wait for a card that has been glimpsed, so that what came together goes together."""
FIRST_LOOK_SECONDS = 3.0
"""The same for a first look at the mat, which is judged as a whole."""
MOST_HEEDED = 20


def step(
    memory: Memory, reading: Reading, fight: Fight, options: Options
) -> tuple[Memory, tuple[Command, ...]]:
    """What a reading means. The commands are legal in the order given, and make one Undo step."""
    if fight.system.rolled:
        return Memory(deals=fight.deals), ()
    layout = _seating.layout_of(options.zones)
    regridded = memory.layout not in (None, layout) or memory.view not in (None, reading.view)
    update = MemoryUpdate(look_away(memory) if regridded and memory.fight else memory)
    vacated = () if regridded else update.vacated(reading.cards)
    zoned = sort_into_zones(update.zoned, reading, options.zones, vacated)
    update.record(zoned=zoned.doubting(memory.doubted))
    if reading.dark or _must_wait(update, reading):
        return update.close(), ()

    context = Context(update, fight, options)
    _follow_cards(context, regridded=regridded)
    update.record(layout=layout, view=reading.view)
    _follow_fight(context)
    for refusal in context.refused - memory.refused:
        log.warning("The rules refused the mat's command %s", refusal)
    update.record(fight=context.fight, refused=frozenset(context.refused))
    return update.close(), tuple(context.commands)


def report(memory: Memory, fight: Fight) -> Report:
    """How things lay at the last step, less whatever the GM has overruled since."""
    before, last = memory.fight, memory.report
    if before is None or before.deals != fight.deals:
        return Report()
    # A card that `settle` gave has answered its own "?", and no other.
    answered = {card.counts_as for card in memory.cards}
    settled = {zone for zone, cards in gains(before, fight).items() if cards - answered}
    return replace(last.without(settled), dealing=bool(memory.held_back_by - settled))


def settle(
    memory: Memory, fight: Fight, track: int, card: str | None, step: int
) -> tuple[Memory, tuple[Command, ...]]:
    """The GM's word on one "?", in that `step`: which card it is, or with None that it is none."""
    doubts = {doubt.track: doubt for doubt in memory.report.doubts}
    if track not in doubts.keys() & memory.zoned.tracks.keys():
        raise UserError(mat_notes.doubt_gone())
    zone, update = doubts.pop(track).zone, MemoryUpdate(memory)
    held_back_by = memory.held_back_by - ({zone} - {doubt.zone for doubt in doubts.values()})
    last = replace(memory.report, doubts=tuple(doubts.values()))
    update.record(report=last, held_back_by=held_back_by)
    if card is None:
        update.count(memory.zoned.tracks[track], role=Role.STRAY, ignored_in=step)
        return update.close(), ()
    who = holders_of(fight).get(zone, NOBODY)
    hand = Zone(zone=zone, cards=(*who.deal.cards, card))
    update.count(memory.zoned.tracks[track], counts_as=hand.cards[-1], owner=who.id)
    return update.close(), (See(zones=(hand,)),)


def undone(memory: Memory, step: int) -> Memory:
    """A "?" that the GM ignored in that step is one again."""
    update = MemoryUpdate(memory)
    strays = update.handled(ignored_in=step)
    for card in strays:
        update.ask_again(card)
    # A new step may have the number of one that was undone, and must not inherit from it.
    others = (card for card in memory.heeded if card.ignored_in != step)
    update.record(heeded=(*others, *strays)[-MOST_HEEDED:])
    return update.close()


def redone(memory: Memory, step: int) -> Memory:
    update = MemoryUpdate(memory)
    for card in memory.heeded:
        if card.ignored_in == step:
            update.restore(card)
    return update.close()


def come_back(memory: Memory) -> Memory:
    """Another fight has had the table: what lies there at the next look deals nothing."""
    return replace(memory, returning=True)


def settled_by_typing(memory: Memory, before: Fight, after: Fight) -> dict[int, str]:
    """By track, each "?" that the GM has just typed one of the likeliest cards for."""
    typed = gains(before, after)
    fits = [
        (doubt.track, card)
        for doubt in memory.report.doubts
        for card in typed.get(doubt.zone, set()).intersection(doubt.likeliest)
    ]
    return dict(fits) if len(fits) == 1 else {}


def tracks_of(memory: Memory, who: Combatant, card: str) -> list[int]:
    """The tracks that lie face up for one card of a hand."""
    dealt = MemoryUpdate(memory).handled(zone=who.zone, counts_as=card, shows=True)
    return [each.track for each in dealt]


def _must_wait(update: MemoryUpdate, reading: Reading) -> bool:
    first_look = update.memory.fight is None
    if not (update.zoned.glimpsed or (first_look and reading.moving)):
        update.record(waiting_since=math.inf)
        return False
    since = min(update.memory.waiting_since, reading.time)
    update.record(waiting_since=since)
    return reading.time - since < (FIRST_LOOK_SECONDS if first_look else ARRIVAL_SECONDS)


def _follow_cards(context: Context, *, regridded: bool) -> None:
    """Finds out which physical card each track is, and what phase that puts the mat in."""
    update = context.update
    new_view = regridded or context.memory.view is None
    anywhere = (
        new_view and not context.memory.returning and _seating.is_same_deal_seen_anew(context)
    )
    update.follow(regridded=regridded, anywhere=anywhere)
    if context.is_first_look:
        # A back may be of a new deal, so it is taken for a flip only once the machine has run.
        update.follow_backs(face_down=True)
    else:
        update.follow_backs(role=Role.DEALT)
    run_machine(context)
    update.follow_backs(role=Role.DEALT)
    if regridded or update.changed("zone", role=Role.DEALT):
        _seating.reassign(context)


def _follow_fight(context: Context) -> None:
    update = context.update
    follow_corrections(context)
    follow_exchanges(context)
    _seating.fit_extra_hands(context)
    trouble = follow_hands(context, open_zones(context.memory.phase, gather_evidence(context)))

    seen = gather_evidence(context)
    _seating.go_without(context, seen)
    held_back_by = holding_back(context, seen, trouble.keys())
    update.record(held_back_by=held_back_by, shown=context.fight.shown and not held_back_by)
    follow_gestures(context)
    update.record(report=make_report(context, seen, trouble))
