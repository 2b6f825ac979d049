"""Runs the state machine, and does what its events entail: sweeps, new rounds and leftovers."""

from collections.abc import Callable

from firmware_host import commands
from firmware_host.mat._context import Context, is_plain, real_cards, without, zones_of
from firmware_host.mat._evidence import gather_evidence, is_seating_by_cards, old_cards
from firmware_host.mat._machine import IN_DOUBT, Event, Evidence, Phase, most, transition
from firmware_host.mat._memory import Role
from firmware_host.rules import hand_of

FRESH_SECONDS = 60.0
"""A GM who deals and only then taps New fight, within this time, means those cards."""


def run_machine(context: Context) -> None:
    """Follows events until there is none: a first look may find a sweep and the next deal."""
    seen = gather_evidence(context, unwatched=context.is_first_look)
    for _ in Phase:
        if context.memory.phase in IN_DOUBT:
            _note_emptied(context, seen)
        happened = transition(context.memory.phase, seen)
        if happened is None:
            break
        event, phase = happened
        _EFFECTS[event](context, seen)
        context.update.record(phase=phase)
        seen = gather_evidence(context)


def _note_emptied(context: Context, seen: Evidence) -> None:
    update = context.update
    passed = {}
    for zone in sorted(seen.emptied - seen.bare):
        faces = (str(laid.card) for laid in filter(is_plain, context.zoned.cards_in(zone)))
        passed[zone] = tuple(dict.fromkeys((*context.memory.passed.get(zone, ()), *faces)))
    update.record(emptied=frozenset(seen.emptied), passed=passed)
    update.change(*update.handled_in(seen.bare, lies=False), gathered=True, angle=None)
    if not (seen.unexplained or seen.renewed & seen.fighting):
        update.record(unheaped=frozenset(seen.fighting - seen.dealt - {*context.busy_zones()}))
    elif context.is_first_look:
        update.record(unheaped=frozenset())


def _sweep(context: Context, seen: Evidence) -> None:
    _note_emptied(context, seen)
    if _was_a_round(context, seen):
        context.attempt(commands.Sweep())


def _was_a_round(context: Context, seen: Evidence) -> bool:
    """A deal that is gathered up before it has got far is a false start."""
    return seen.has_order or (
        most(seen.dealt, seen.fighting) and not is_seating_by_cards(context.fight)
    )


def _put_back(context: Context, seen: Evidence) -> None:
    context.update.record(emptied=frozenset())
    context.update.change(*context.update.handled(), late=False, gathered=False)


def _next_deal(context: Context, seen: Evidence) -> None:
    if not _was_a_round(context, seen):
        context.see(dict.fromkeys(zones_of(context.dealt()), ()))
        context.update.forget(*context.dealt())
        _begin_deal(context)
        return
    late = context.dealt(late=True)
    cards = [card.counts_as for card in late]
    context.see({zone: without(context.holder(zone).deal.cards, cards) for zone in zones_of(late)})
    context.update.forget(*late)
    _set_heaps_aside(context, seen)
    context.attempt(commands.NewFight() if seen.dealt_once else commands.NewRound())
    _retire_cards(context)
    _forget_swept_leftovers(context, seen)
    _deal_spares(context)


def _set_heaps_aside(context: Context, seen: Evidence) -> None:
    """A sweep may end in a heap. But before someone who had no card, it may be their new hand."""
    heap = set() if seen.ten_cards else old_cards(context)
    had_none = seen.fighting - zones_of(context.dealt())
    for zone in seen.zones - seen.emptied - context.memory.unheaped:
        for card in context.arrivals(zone).keys() & heap:
            if zone in had_none:
                context.update.doubt(context.arrivals(zone)[card].id, (card,))
            else:
                context.count(zone, card, role=Role.LEFTOVER)


def _deal_spares(context: Context) -> None:
    """The spare of a best of two may have come and gone before the deal was handled for one."""
    for zone in sorted(context.memory.passed.keys() & context.holders.keys()):
        cards, lying = context.memory.passed[zone], context.arrivals(zone).keys()
        hand = hand_of(context.fight, context.holder(zone).id, cards)
        if len(lying) < len(cards) == hand.due and lying == set(hand.in_use):
            context.see({zone: cards})


def _end_fight(context: Context, seen: Evidence) -> None:
    context.attempt(commands.EndFight())
    _retire_cards(context)
    _forget_swept_leftovers(context, seen)


def _gm_moved_on(context: Context, seen: Evidence) -> None:
    if _only_just_dealt(context):
        context.update.forget(*context.dealt())
    _retire_cards(context)


def _only_just_dealt(context: Context) -> bool:
    """Whether a new fight, party or system is meant for the cards that are lying there."""
    before, fight = context.before, context.fight
    played = before.started or before.swept or fight.round > before.round
    if played or fight.resting or context.is_first_look:
        return False
    ages = (context.zoned.now - card.counted_at for card in context.dealt(lies=True))
    return not before.under_way or max(ages, default=0) < FRESH_SECONDS


def _retire_cards(context: Context) -> None:
    """A deal is over. Its cards are leftovers, unless they are kept, held, or back by a Redo."""
    update = context.update
    for card in context.dealt() + update.handled(role=Role.UNDONE):
        if context.is_held(card):
            update.change(card, role=Role.DEALT, late=False)
        elif card.role is Role.UNDONE or card.zone in context.memory.emptied:
            update.forget(card)
        else:
            update.change(card, role=Role.LEFTOVER, late=False)
    _begin_deal(context)


def _gm_went_back(context: Context, seen: Evidence) -> None:
    update = context.update
    update.change(*context.dealt(), role=Role.UNDONE)
    for zone in sorted(seen.seated):
        for card in sorted(real_cards(context.holder(zone))):
            # If the GM corrected it at the last moment, it lies there under another name.
            leftovers = update.handled(zone=zone, role=Role.LEFTOVER)
            if handled := update.handled(zone=zone, counts_as=card) or leftovers:
                update.change(*handled, role=Role.DEALT)
            else:  # Face down, so that the backs of the deal that was undone end nobody's turn.
                update.add(zone, card, face_down=True)
    _begin_deal(context)
    update.record(shown=context.fight.shown)


def _came_back(context: Context, seen: Evidence) -> None:
    """The cards that this fight has not handled are another fight's."""
    update = context.update
    for zone in context.busy_zones():
        for laid in update.unhandled(zone):
            update.count(laid, role=Role.LEFTOVER, face_down=laid.card is None)
    update.record(returning=False)


def _begin_deal(context: Context) -> None:
    no_zones = dict.fromkeys(("emptied", "unheaped", "skipped", "held_back_by"), frozenset[int]())
    context.update.record(deals=context.fight.deals, shown=False, **no_zones)


def _forget_swept_leftovers(context: Context, seen: Evidence) -> None:
    """They are back in the deck, and may be dealt again."""
    context.update.forget(*context.update.handled(role=Role.LEFTOVER, lies=False))


_EFFECTS: dict[Event, Callable[[Context, Evidence], None]] = {
    Event.CAME_BACK: _came_back,
    Event.GM_MOVED_ON: _gm_moved_on,
    Event.GM_WENT_BACK: _gm_went_back,
    Event.CARD_DEALT: lambda context, seen: None,
    Event.PICKED_UP: _note_emptied,
    Event.SWEEP: _sweep,
    Event.LEFTOVERS_SWEPT: _forget_swept_leftovers,
    Event.PUT_BACK: _put_back,
    Event.NEXT_DEAL: _next_deal,
    Event.FIGHT_WON: _end_fight,
}
