"""Whose turn it is: Next, holding, stepping in, and rearranging the order."""

from dataclasses import replace

from firmware_host.rules._cards import JOKERS
from firmware_host.rules._effects import count_down, forget_expired
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Combatant, Fight, SortKey
from firmware_host.rules._hands import resolve
from firmware_host.rules._order import (
    last_calls,
    may_step_in,
    order_of,
    settle,
    stands_outside,
    to_come,
    turns_left,
    without_hidden,
)
from firmware_host.rules._rounds import end_round

RED_JOKER, BLACK_JOKER = JOKERS
LAST = 1000
"""Sorts after the place of any card or roll."""


def next_turn(fight: Fight) -> Fight:
    """Starts the first turn, or ends the current slot's. After the last, the round ends."""
    if not fight.shown:
        raise _no_order_yet(fight)
    fight = _carry_on(_finish(forget_expired(fight), fight.now))
    if fight.acting:
        return fight
    fight = end_round(fight)
    return _carry_on(fight) if fight.system.dealt_once and fight.shown else fight


def end_turn(fight: Fight, name: str) -> Fight:
    """Ends one combatant's turn, and leaves the rest of a shared slot acting."""
    who = fight.named(name)
    check_end_turn(fight, who)
    fight = forget_expired(fight)
    if not fight.started:
        fight = _start_with(fight, who)
    return _carry_on(_finish(fight, (who.name,)))


def hold(fight: Fight, name: str) -> Fight:
    """Puts off a turn, to step in later. It may be said before that turn has come."""
    who = fight.named(name)
    check_hold(fight, who)
    if not fight.started and _is_up(fight, who):
        fight = _start_with(fight, who)
        who = fight.named(name)
    fight = fight.with_turn(who, replace(who.turn, holding=True, has_held=True))
    return leave_turn(fight, who.name)


def step_in(fight: Fight, name: str | None = None) -> Fight:
    """A Joker or a holder interrupts the current turn, which then resumes.

    With no name: the red Joker, else the black, else the first holder; never a hidden foe.
    """
    who = fight.named(name) if name else first_to_step_in(fight)
    check_step_in(fight, who)
    return _interrupt(fight, who)


def act_now(fight: Fight, name: str) -> Fight:
    """Anyone with a turn to take, even a late arrival whose place has passed, takes it at once."""
    who = fight.named(name)
    check_act_now(fight, who)
    return _interrupt(fight, who)


def swap(fight: Fight, name: str, other: str) -> Fight:
    """Exchanges two places until the next deal. The cards, and whose turn it is, stay put."""
    one, two = fight.named(name), fight.named(other)
    if one is two:
        raise RuleError(f"{one.name} needs someone else to swap with.")
    return settle(_pin(_pin(fight, one, place_of(fight, two)), two, place_of(fight, one)))


def move(fight: Fight, name: str, *, before: str | None) -> Fight:
    """Moves someone to just before another, or with None to the end, until the next deal."""
    who = fight.named(name)
    place_of(fight, who)
    if before and fight.named(before) is who:
        raise RuleError(f"{who.name} needs someone else to go before.")
    places = [slot.place for slot in order_of(fight).slots]
    target = place_of(fight, fight.named(before)) if before else (LAST, 0)
    *rank, nudge = target
    ahead = [place[-1] for place in places if place[:-1] == target[:-1] and place < target]
    return settle(_pin(fight, who, (*rank, (max(ahead, default=nudge - 2) + nudge) / 2)))


def leave_turn(fight: Fight, name: str, *, over: bool = False) -> Fight:
    """Takes someone out of the turn in progress. If it was theirs alone, the next one begins."""
    if not fight.is_acting(name):
        return settle(fight)
    fight = _finish(fight, (name,)) if over else _without(fight, (name,))
    if not fight.acting and not to_come(fight, order := order_of(fight)):
        waiting = [who.name for who in last_calls(fight, order) if who.name != name]
        return _begin(fight, (waiting[0],)) if waiting else settle(fight)
    return _carry_on(fight)


def check_order_is_up(fight: Fight) -> None:
    if not fight.shown:
        raise RuleError("There is no order yet. Finish the deal first.")


def _no_order_yet(fight: Fight) -> RuleError:
    order = order_of(without_hidden(fight))
    if not order.waiting:
        return RuleError("Nobody is in the fight yet. Deal some cards, or add a combatant.")
    first, *others = order.waiting
    more = f"; others are short too ({len(others)})" if others else ""
    return RuleError(f"The deal is not complete. {order.hands[first].reason}{more}.")


def check_end_turn(fight: Fight, who: Combatant) -> None:
    check_order_is_up(fight)
    if not _is_up(fight, who):
        raise RuleError(f"It is not {who.name}'s turn.")


def check_hold(fight: Fight, who: Combatant) -> None:
    check_order_is_up(fight)
    if who.turn.holding:
        raise RuleError(f"{who.name} is already holding.")
    if who.turn.has_held and not fight.system.hold_carries_over:
        raise RuleError(f"{who.name} has already held this round. Act now, or press Next to pass.")
    if not turns_left(fight, who, resolve(fight, who)):
        raise RuleError(f"{who.name} has no turn left to hold this round.")


def check_step_in(fight: Fight, who: Combatant) -> None:
    check_act_now(fight, who)
    if not (who.turn.holding or stands_outside(who, resolve(fight, who))):
        raise RuleError(f"{who.name} has no Joker to use and is not holding.")


def check_act_now(fight: Fight, who: Combatant) -> None:
    check_order_is_up(fight)
    if fight.is_acting(who.name):
        raise RuleError(f"{who.name} is already taking their turn.")
    on_time = replace(who, turn=replace(who.turn, too_late=False))
    if not turns_left(fight, on_time, resolve(fight, who)):
        raise RuleError(f"{who.name} has no turn to take this round.")


def first_to_step_in(fight: Fight) -> Combatant:
    known = without_hidden(fight)
    check_order_is_up(known)
    for who in may_step_in(known, order_of(known)):
        return who
    raise RuleError("Nobody has a Joker to use or is holding.")


def place_of(fight: Fight, who: Combatant) -> SortKey:
    check_order_is_up(fight)
    if who.deal.place is None or not who.is_dealt_in:
        raise RuleError(f"{who.name} has no place in the order.")
    return who.deal.place


def _is_up(fight: Fight, who: Combatant) -> bool:
    if fight.started:
        return who.name in fight.now
    return not who.hidden and who.name in _first_slot(fight)


def _first_slot(fight: Fight) -> tuple[str, ...]:
    places = {
        who.name: who.deal.place
        for who in fight.visible
        if who.deal.place is not None and who.is_dealt_in and not who.turn.holding
    }
    first = min(places.values(), default=None)
    names = tuple(name for name, place in places.items() if place == first)
    return names if fight.system.chaos else names[:1]


def _start_with(fight: Fight, who: Combatant) -> Fight:
    """The table took the first slot that it was shown. A hidden foe ahead of it acts next."""
    return _begin(replace(fight, reached=who.deal.place), _first_slot(fight))


def _pin(fight: Fight, who: Combatant, place: SortKey) -> Fight:
    return fight.with_deal(who, replace(who.deal, place=place, moved=True))


def _interrupt(fight: Fight, who: Combatant) -> Fight:
    cards = [resolve(fight, fight.named(name)).card for name in (*fight.now, who.name)]
    fight = _begin(forget_expired(fight), (who.name,))
    if cards == [RED_JOKER, BLACK_JOKER]:
        *earlier, red, black = fight.acting
        return replace(fight, acting=(*earlier, black, red))
    return fight


def _carry_on(fight: Fight) -> Fight:
    """Begins the next turn of this round, unless one is in progress or none is left."""
    if fight.acting:
        return settle(fight)
    order = order_of(fight)
    for slot in to_come(fight, order):
        reached = max(slot.place, fight.reached or slot.place)
        return _begin(replace(fight, reached=reached), slot.names)
    for who in last_calls(fight, order):
        return _begin(fight, (who.name,))
    return settle(fight)


def _begin(fight: Fight, names: tuple[str, ...]) -> Fight:
    for who in fight.combatants:
        # The first turn closes everyone's choices; a newcomer's stay open until their own.
        if who.name in names or (who.deal.cards and not fight.started):
            fight = fight.with_deal(who, replace(who.deal, settled=True))
    for name in names:
        who = fight.named(name)
        if not who.turn.begun:
            who = count_down(who, "start")
        turn = replace(who.turn, begun=True, holding=False, too_late=False)
        fight = fight.updated(replace(who, turn=turn, hidden=False, tentative=False))
    return settle(replace(fight, acting=(*fight.acting, names), started=True, under_way=True))


def _finish(fight: Fight, names: tuple[str, ...]) -> Fight:
    for name in names:
        who = fight.named(name)
        if not who.turn.taken:
            who = count_down(who, "end")
        fight = fight.with_turn(who, replace(who.turn, taken=who.turn.taken + 1))
    return _without(fight, names)


def _without(fight: Fight, names: tuple[str, ...]) -> Fight:
    turns = (tuple(name for name in turn if name not in names) for turn in fight.acting)
    return replace(fight, acting=tuple(filter(None, turns)))
