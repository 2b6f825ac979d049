"""In a shared slot, each player says in secret what they will do. Then all are shown, and bind.

The fight waits only for those who could hold a phone. The GM may lock a foe in meanwhile.
"""

from dataclasses import replace

from firmware_host.rules._combatant import Combatant, Lock
from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Fight, per_fight
from firmware_host.rules._order import followers
from firmware_host.rules._turns import not_acting, who_is_up, with_choices_closed
from firmware_host.rules._typed import one_line
from firmware_host.wording import bad_input, refusals


def lock_in(fight: Fight, name: str, action: str) -> Fight:
    """May be changed until it is shown."""
    who, action = fight.named(name), one_line(action, bad_input.an_action())
    if locks_are_shown(fight):
        raise RuleError(refusals.actions_bind())
    if who.id not in _up(fight) or not lockers(fight):
        raise RuleError(refusals.no_shared_turn(name=who.name))
    if not _is_open(fight):
        fight = _with_locks(fight, {each.id: Lock(each.turn.taken) for each in lockers(fight)})
    locks = _locks(fight) | {who.id: Lock(who.turn.taken, action)}
    return settle_lock_in(_with_locks(fight, locks))


def call_time(fight: Fight) -> Fight:
    """Shows what has been locked in. The players who are not in have seen it, and act after it."""
    if not _is_open(fight):
        raise RuleError(refusals.nobody_locked_in())
    late, fight = awaited(fight), _show(fight)
    for who in late:
        fight = _put_behind(fight, fight.named(who.id))
    return fight


def settle_lock_in(fight: Fight) -> Fight:
    """Shows the actions once nobody is awaited, and drops them when their slot is over."""
    if not (locks := _locks(fight)):
        return fight
    in_progress = {*_up(fight), *(each for ids in fight.acting for each in ids)}
    if not any(_is_current(fight.named(each)) for each in in_progress):
        return _with_locks(fight, {})
    # One who leaves the slot with their turn still to take, as by holding, is not shown.
    staying = in_progress | {each for each in locks if not _is_current(fight.named(each))}
    fight = _with_locks(fight, {each: lock for each, lock in locks.items() if each in staying})
    if not any(lock.action for lock in _locks(fight).values()):
        return _with_locks(fight, {})
    return _show(fight) if _is_open(fight) and not awaited(fight) else fight


def lockers(fight: Fight) -> list[Combatant]:
    """Who is in the lock-in, or could begin one. Empty outside a shared slot."""
    up = _up(fight)
    if _is_open(fight):
        return [who for who in fight.combatants if who.turn.lock or who.id in up]
    return [*map(fight.named, up)] if len(up) > 1 else []


def awaited(fight: Fight) -> list[Combatant]:
    """The players who have yet to lock in."""
    up = () if locks_are_shown(fight) else _up(fight)
    return [
        who
        for who in lockers(fight)
        if who.id in up and who.side != "foe" and not (who.turn.lock and who.turn.lock.action)
    ]


def locks_are_shown(fight: Fight) -> bool:
    return _is_open(fight) and any(lock.shown for lock in _locks(fight).values())


def check_nobody_is_bound(fight: Fight) -> None:
    if bound(fight):
        raise RuleError(refusals.actions_bind())


def check_still_bound(before: Fight, after: Fight) -> None:
    """Until the shown actions are played out, nobody gets in ahead of them or beside them."""
    still = (after.find(who.id) for who in bound(before))
    ids = {who.id for who in still if who and who.condition != "out" and _is_current(who)}
    if ids and not ids <= set(_up(after)) <= set(_up(before)):
        raise RuleError(refusals.actions_bind())


@per_fight
def bound(fight: Fight) -> list[Combatant]:
    """Those who are up, and whose action has been shown."""
    if not any(lock.shown for lock in _locks(fight).values()):
        return []
    up = (who for who in map(fight.named, _up(fight)) if _is_current(who))
    return [who for who in up if who.turn.lock and who.turn.lock.shown and who.turn.lock.action]


def _up(fight: Fight) -> list[str]:
    """To act with one's own summons is no tie."""
    return [each for each in who_is_up(fight) if not fight.named(each).deal.follows]


def _is_open(fight: Fight) -> bool:
    return any(_is_current(fight.named(each)) for each in _up(fight))


def _is_current(who: Combatant) -> bool:
    return who.turn.lock is not None and who.turn.lock.turn == who.turn.taken


def _locks(fight: Fight) -> dict[str, Lock]:
    return {who.id: who.turn.lock for who in fight.combatants if who.turn.lock}


def _show(fight: Fight) -> Fight:
    locks = {who.id: who.turn.lock or Lock(who.turn.taken) for who in lockers(fight)}
    fight = _with_locks(fight, {each: replace(lock, shown=True) for each, lock in locks.items()})
    return fight if fight.started else with_choices_closed(fight)


def _put_behind(fight: Fight, who: Combatant) -> Fight:
    """Their turn is still to come, in a slot straight after this one."""
    turn = replace(who.turn, lock=Lock(None, shown=True))
    if key := who.deal.places[turn.taken].key:
        turn = replace(turn, behind=(*turn.behind, key))
    with_them = (each.id for each in followers(fight, who) if not each.turn.free)
    return not_acting(fight.with_turn(who, turn), (who.id, *with_them))


def _with_locks(fight: Fight, locks: dict[str, Lock]) -> Fight:
    for who in fight.combatants:
        if who.turn.lock != locks.get(who.id):
            fight = fight.with_turn(who, replace(who.turn, lock=locks.get(who.id)))
    return fight
