"""Where one deal ends and the next begins: sweeps, leftovers, and the GM's own changes of round."""

from collections.abc import Sequence, Sized

from firmware_host import commands
from firmware_host.mat._memory import Known, ZoneMemory
from firmware_host.mat._moment import Moment, Spot, held_in
from firmware_host.rules import card_label

NEW_DEAL_ZONES = 2
"""After a sweep, new cards in this many of the swept zones are a new deal."""
SAME_DEAL_SECONDS = 20.0
"""A card that came after the sweep, this shortly before the new round, was the first of it."""
FRESH_SECONDS = 60.0
"""A GM who deals and only then taps New fight, within this time, means those cards."""
CARRIED_SECONDS = 2.0
"""A leftover that turns up elsewhere within this time was moved, not shuffled and dealt."""


def follow_the_gm(moment: Moment) -> None:
    """Catches up with a round or a fight that was begun, or taken back, by phone or button."""
    was, now = moment.memory.deals, moment.fight.deals
    if was is None or was == now:
        moment.memory.deals = now
        return
    reuse = _only_just_dealt(moment)
    for spot in moment.spots:
        if now < was:
            _go_back(spot, held_in(moment.fight, spot.number))
        elif reuse:
            spot.forget(*(known for known in spot.memory.known if known.role != "leftover"))
        else:
            _go_forward(moment, spot)
    _begin_deal(moment)
    moment.memory.shown = moment.fight.shown


def reconcile(moment: Moment) -> None:
    """If most zones lost their cards while nobody watched, the mat was swept meanwhile."""
    changed = [
        spot
        for spot in moment.spots
        if not spot.playing and not (spot.memory.flipped and spot.backs)
    ]
    _notice_sweep(moment, changed)


def watch_for_sweep(moment: Moment) -> None:
    _notice_sweep(moment, [spot for spot in moment.spots if spot.is_bare])
    if not moment.memory.swept:
        _forget_swept_leftovers(moment)
    elif _is_new_deal(moment):
        _start_new_deal(moment)
    elif _is_put_back(moment):
        moment.memory.swept = False
        for spot in moment.spots:
            spot.memory.bare = False


def name_leftovers(moment: Moment) -> None:
    """Follows a leftover that is pushed elsewhere, and names those that lie among a new deal."""
    recent = {
        known.card
        for spot in moment.spots
        for known in spot.memory.known
        if known.role == "leftover" and moment.now - known.present_at < CARRIED_SECONDS
    }
    for spot in moment.spots:
        for card, laid in spot.arrivals.items():
            if card in recent:
                spot.remember(laid, moment.now).role = "leftover"
        spot.memory.old_backs = min(spot.memory.old_backs, spot.backs)

    left = [f"{card} (zone {spot.number})" for spot in moment.spots for card in _leftovers_in(spot)]
    if left and _dealing_has_begun(moment):
        moment.say(f"Left over, and not counted: {', '.join(left)}")
    elif left:
        moment.say("Sweep the mat, and deal")


def _leftovers_in(spot: Spot) -> list[str]:
    faces = [
        card_label(known.card) if known.card else "a card"
        for known in spot.present
        if known.role == "leftover"
    ]
    return faces + ["a face-down card"] * spot.memory.old_backs


def _only_just_dealt(moment: Moment) -> bool:
    """Whether a new fight, party or system is meant for the cards that are lying there."""
    before = moment.memory.fight
    if before is None or before.started or before.swept or moment.fight.round > before.round:
        return False
    dealt = [known for spot in moment.spots for known in spot.playing]
    return not before.under_way or all(moment.now - k.noticed_at < FRESH_SECONDS for k in dealt)


def _go_forward(moment: Moment, spot: Spot) -> None:
    held = held_in(moment.fight, spot.number)  # Not empty after a Redo.
    may_return = spot.memory.flipped or not moment.memory.swept
    for known in spot.memory.known:
        if known.card in held:
            known.role = "dealt"
        elif known.role == "undone" or (known.role == "dealt" and spot.memory.bare):
            spot.forget(known)
        elif known in spot.present or (known.role == "dealt" and may_return):
            known.role = "leftover"
        else:
            spot.forget(known)
    spot.memory.old_backs += spot.memory.flipped


def _go_back(spot: Spot, held: set[str]) -> None:
    for known in spot.memory.known:
        known.role = "dealt" if known.role == "leftover" or known.card in held else "undone"
    remembered = {known.card for known in spot.memory.known}
    spot.memory.known += [Known(card) for card in sorted(held) if card not in remembered]
    spot.memory.old_backs = 0


def _begin_deal(moment: Moment) -> None:
    memory = moment.memory
    memory.deals, memory.swept, memory.shown = moment.fight.deals, False, False
    memory.stirred_at = memory.changed_at = moment.now
    for spot in moment.spots:
        old = spot.memory
        spot.memory = memory.zones[spot.number] = ZoneMemory(
            old.known, old_backs=old.old_backs, stirred_at=old.stirred_at, contents=old.contents
        )
        spot.match()


def _most(part: Sized, whole: Sized) -> bool:
    return 2 * len(part) > len(whole)


def _dealt(moment: Moment) -> list[Spot]:
    return [spot for spot in moment.spots if spot.memory.is_dealt]


def _dealing_has_begun(moment: Moment) -> bool:
    return any(spot.memory.is_dealt or spot.new_backs for spot in moment.spots)


def _notice_sweep(moment: Moment, bare: Sequence[Spot]) -> None:
    dealt, fight = _dealt(moment), moment.fight
    # A lone card that is lifted before its turn is more likely being exchanged than swept.
    enough = len(dealt) > 1 or fight.started
    if enough and _most([spot for spot in dealt if spot in bare], dealt):
        moment.memory.swept = True
    if moment.memory.swept:
        for spot in bare:
            spot.memory.bare, spot.memory.flipped = True, 0
        if not fight.swept and _was_a_round(moment):
            moment.attempt(commands.Sweep())


def _was_a_round(moment: Moment) -> bool:
    """A deal that is gathered up before it has got far is a false start."""
    due = [who for who in moment.fight.visible if who.zone and who.is_dealt_in]
    return moment.fight.shown or _most(_dealt(moment), due)


def _forget_swept_leftovers(moment: Moment) -> None:
    """When the round was ended by Next, the sweep comes after it."""
    if _dealing_has_begun(moment):
        return
    stale = [spot for spot in moment.spots if spot.memory.known]
    if _most([spot for spot in stale if not spot.cards], stale):
        for spot in stale:
            spot.forget(*spot.absent)


def _old_cards(moment: Moment) -> set[str | None]:
    known = (known for spot in moment.spots for known in spot.memory.known)
    held = (card for spot in moment.spots for card in held_in(moment.fight, spot.number))
    return {*(each.card for each in known), *held}


def _is_new_deal(moment: Moment) -> bool:
    dealt, old = _dealt(moment), _old_cards(moment)
    refilled = [s for s in dealt if s.memory.bare and (s.arrivals or s.doubts or s.new_backs)]
    # A shuffled deck may well deal some of the last round's cards again, but not only those.
    if not any(spot.new_backs or spot.arrivals.keys() - old for spot in refilled):
        return False
    if moment.fight.system.dealt_once and moment.fight.shown:
        occupied = [who for who in moment.fight.visible if who.zone and who.condition != "out"]
        return _most(refilled, dealt) or _most(refilled, occupied)
    return len(refilled) >= min(NEW_DEAL_ZONES, len(dealt))


def _is_put_back(moment: Moment) -> bool:
    dealt, old = _dealt(moment), _old_cards(moment)
    mixed_up = all(spot.playing or spot.arrivals.keys() & old for spot in dealt)
    return mixed_up or _most([spot for spot in dealt if spot.playing], dealt)


def _start_new_deal(moment: Moment) -> None:
    if not _was_a_round(moment):
        _take_back(moment, _dealt(moment))
    else:
        _take_back(moment, [spot for spot in _dealt(moment) if _came_early(moment, spot)])
        once = moment.fight.system.dealt_once
        if not moment.attempt(commands.NewFight() if once else commands.NewRound()):
            return
        old = _old_cards(moment)
        for spot in moment.spots:
            if not spot.memory.bare:
                for card in spot.arrivals.keys() & old:  # The heap that the sweep left behind.
                    spot.remember(spot.arrivals[card], moment.now)
            _go_forward(moment, spot)
    _begin_deal(moment)


def _came_early(moment: Moment, spot: Spot) -> bool:
    """Whether a card that was taken for a newcomer's was really the first of the new deal."""
    return not spot.memory.bare and all(
        known.after_sweep and moment.now - known.noticed_at < SAME_DEAL_SECONDS
        for known in spot.memory.known
    )


def _take_back(moment: Moment, spots: Sequence[Spot]) -> None:
    if spots:
        moment.attempt(commands.See(zones=tuple(commands.Zone(zone=s.number) for s in spots)))
    for spot in spots:
        spot.forget(*(known for known in spot.memory.known if known.role != "leftover"))
