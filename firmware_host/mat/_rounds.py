"""Where one deal ends and the next begins: sweeps, leftovers, and the GM's own changes of round."""

from collections.abc import Sequence, Sized

from firmware_host import commands
from firmware_host.mat._context import StepContext, ZoneState, held_in
from firmware_host.mat._memory import HandledCard, ZoneMemory
from firmware_host.wording import mat_notes

NEW_DEAL_ZONES = 2
"""After a sweep, new cards in this many of the swept zones are a new deal."""
SAME_DEAL_SECONDS = 20.0
"""A card that came after the sweep, this shortly before the new round, was the first of it."""
FRESH_SECONDS = 60.0
"""A GM who deals and only then taps New fight, within this time, means those cards."""
CARRIED_SECONDS = 2.0
"""A leftover that turns up elsewhere within this time was moved, not shuffled and dealt."""


def follow_the_gm(context: StepContext) -> None:
    """Catches up with a round or a fight that was begun, or taken back, by phone or button."""
    was, now = context.memory.deals, context.fight.deals
    if was is None or was == now:
        context.memory.deals = now
        return
    reuse = _only_just_dealt(context)
    for zone in context.zones:
        if now < was:
            _go_back(zone, held_in(context.fight, zone.number))
        elif reuse:
            zone.forget(*(handled for handled in zone.memory.known if handled.role != "leftover"))
        else:
            _go_forward(context, zone)
    _begin_deal(context)
    context.memory.shown = context.fight.shown


def reconcile(context: StepContext) -> None:
    """If most zones lost their cards while nobody watched, the mat was swept meanwhile."""
    changed = [
        zone
        for zone in context.zones
        if not zone.playing and not (zone.memory.flipped and zone.backs)
    ]
    _notice_sweep(context, changed)


def watch_for_sweep(context: StepContext) -> None:
    _notice_sweep(context, [zone for zone in context.zones if zone.is_bare])
    if not context.memory.swept:
        _forget_swept_leftovers(context)
    elif _is_new_deal(context):
        _start_new_deal(context)
    elif _is_put_back(context):
        context.memory.swept = False
        for zone in context.zones:
            zone.memory.bare = False


def name_leftovers(context: StepContext) -> None:
    """Follows a leftover that is pushed elsewhere, and names those that lie among a new deal."""
    recent = {
        handled.card
        for zone in context.zones
        for handled in zone.memory.known
        if handled.role == "leftover" and context.now - handled.present_at < CARRIED_SECONDS
    }
    for zone in context.zones:
        for card, laid in zone.arrivals.items():
            if card in recent:
                zone.remember(laid, context.now).role = "leftover"
        zone.memory.old_backs = min(zone.memory.old_backs, zone.backs)

    left = [leftover for zone in context.zones for leftover in _leftovers_in(zone)]
    if left and _dealing_has_begun(context):
        context.say(mat_notes.left_over(cards=left))
    elif left:
        context.say(mat_notes.sweep_and_deal())


def _leftovers_in(zone: ZoneState) -> list[mat_notes.Leftover]:
    faces = [
        mat_notes.Leftover(zone=zone.number, card=handled.card, face_down=False)
        for handled in zone.present
        if handled.role == "leftover"
    ]
    back = mat_notes.Leftover(zone=zone.number, card=None, face_down=True)
    return faces + [back] * zone.memory.old_backs


def _only_just_dealt(context: StepContext) -> bool:
    """Whether a new fight, party or system is meant for the cards that are lying there."""
    before = context.memory.fight
    if before is None or before.started or before.swept or context.fight.round > before.round:
        return False
    dealt = [handled for zone in context.zones for handled in zone.playing]
    return not before.under_way or all(context.now - k.noticed_at < FRESH_SECONDS for k in dealt)


def _go_forward(context: StepContext, zone: ZoneState) -> None:
    held = held_in(context.fight, zone.number)  # Not empty after a Redo.
    may_return = zone.memory.flipped or not context.memory.swept
    for handled in zone.memory.known:
        if handled.card in held:
            handled.role = "dealt"
        elif handled.role == "undone" or (handled.role == "dealt" and zone.memory.bare):
            zone.forget(handled)
        elif handled in zone.present or (handled.role == "dealt" and may_return):
            handled.role = "leftover"
        else:
            zone.forget(handled)
    zone.memory.old_backs += zone.memory.flipped


def _go_back(zone: ZoneState, held: set[str]) -> None:
    for handled in zone.memory.known:
        handled.role = "dealt" if handled.role == "leftover" or handled.card in held else "undone"
    remembered = {handled.card for handled in zone.memory.known}
    zone.memory.known += [HandledCard(card) for card in sorted(held) if card not in remembered]
    zone.memory.old_backs = 0


def _begin_deal(context: StepContext) -> None:
    memory = context.memory
    memory.deals, memory.swept, memory.shown = context.fight.deals, False, False
    memory.stirred_at = memory.changed_at = context.now
    for zone in context.zones:
        old = zone.memory
        zone.memory = memory.zones[zone.number] = ZoneMemory(
            old.known, old_backs=old.old_backs, stirred_at=old.stirred_at, contents=old.contents
        )
        zone.match()


def _most(part: Sized, whole: Sized) -> bool:
    return 2 * len(part) > len(whole)


def _dealt(context: StepContext) -> list[ZoneState]:
    return [zone for zone in context.zones if zone.memory.is_dealt]


def _dealing_has_begun(context: StepContext) -> bool:
    return any(zone.memory.is_dealt or zone.new_backs for zone in context.zones)


def _notice_sweep(context: StepContext, bare: Sequence[ZoneState]) -> None:
    dealt, fight = _dealt(context), context.fight
    # A lone card that is lifted before its turn is more likely being exchanged than swept.
    enough = len(dealt) > 1 or fight.started
    if enough and _most([zone for zone in dealt if zone in bare], dealt):
        context.memory.swept = True
    if context.memory.swept:
        for zone in bare:
            zone.memory.bare, zone.memory.flipped = True, 0
        if not fight.swept and _was_a_round(context):
            context.attempt(commands.Sweep())


def _was_a_round(context: StepContext) -> bool:
    """A deal that is gathered up before it has got far is a false start."""
    due = [who for who in context.fight.visible if who.zone and who.is_dealt_in]
    return context.fight.shown or _most(_dealt(context), due)


def _forget_swept_leftovers(context: StepContext) -> None:
    """When the round was ended by Next, the sweep comes after it."""
    if _dealing_has_begun(context):
        return
    stale = [zone for zone in context.zones if zone.memory.known]
    if _most([zone for zone in stale if not zone.cards], stale):
        for zone in stale:
            zone.forget(*zone.absent)


def _old_cards(context: StepContext) -> set[str | None]:
    handled = (handled for zone in context.zones for handled in zone.memory.known)
    held = (card for zone in context.zones for card in held_in(context.fight, zone.number))
    return {*(each.card for each in handled), *held}


def _is_new_deal(context: StepContext) -> bool:
    dealt, old = _dealt(context), _old_cards(context)
    refilled = [s for s in dealt if s.memory.bare and (s.arrivals or s.doubts or s.new_backs)]
    # A shuffled deck may well deal some of the last round's cards again, but not only those.
    if not any(zone.new_backs or zone.arrivals.keys() - old for zone in refilled):
        return False
    if context.fight.system.dealt_once and context.fight.shown:
        occupied = [who for who in context.fight.visible if who.zone and who.condition != "out"]
        return _most(refilled, dealt) or _most(refilled, occupied)
    return len(refilled) >= min(NEW_DEAL_ZONES, len(dealt))


def _is_put_back(context: StepContext) -> bool:
    dealt, old = _dealt(context), _old_cards(context)
    mixed_up = all(zone.playing or zone.arrivals.keys() & old for zone in dealt)
    return mixed_up or _most([zone for zone in dealt if zone.playing], dealt)


def _start_new_deal(context: StepContext) -> None:
    if not _was_a_round(context):
        _take_back(context, _dealt(context))
    else:
        _take_back(context, [zone for zone in _dealt(context) if _came_early(context, zone)])
        once = context.fight.system.dealt_once
        if not context.attempt(commands.NewFight() if once else commands.NewRound()):
            return
        old = _old_cards(context)
        for zone in context.zones:
            if not zone.memory.bare:
                for card in zone.arrivals.keys() & old:  # The heap that the sweep left behind.
                    zone.remember(zone.arrivals[card], context.now)
            _go_forward(context, zone)
    _begin_deal(context)


def _came_early(context: StepContext, zone: ZoneState) -> bool:
    """Whether a card that was taken for a newcomer's was really the first of the new deal."""
    return not zone.memory.bare and all(
        handled.after_sweep and context.now - handled.noticed_at < SAME_DEAL_SECONDS
        for handled in zone.memory.known
    )


def _take_back(context: StepContext, zones: Sequence[ZoneState]) -> None:
    if zones:
        context.attempt(commands.See(zones=tuple(commands.Zone(zone=s.number) for s in zones)))
    for zone in zones:
        zone.forget(*(handled for handled in zone.memory.known if handled.role != "leftover"))
