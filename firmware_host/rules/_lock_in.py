"""In a shared slot, each player says in secret what they will do. Then all are shown, and bind.

The fight waits only for those who could hold a phone. The GM may lock a foe in meanwhile.
"""

from dataclasses import replace

from firmware_host.rules._errors import RuleError
from firmware_host.rules._fight import Combatant, Fight, Lock
from firmware_host.rules._turns import who_is_up
from firmware_host.rules._words import one_line


def lock_in(fight: Fight, name: str, action: str) -> Fight:
    """May be changed until it is shown."""
    who, action = fight.named(name), one_line(action, "An action")
    if who.name not in who_is_up(fight) or not lockers(fight):
        raise RuleError(f"There is no shared turn for {who.name} just now.")
    if locks_are_shown(fight):
        raise RuleError("The actions have been shown, and they bind.")
    if not _is_open(fight):
        fight = _with_locks(fight, {each.name: Lock(each.turn.taken) for each in lockers(fight)})
    locks = _locks(fight) | {who.name: Lock(who.turn.taken, action)}
    return settle_lock_in(_with_locks(fight, locks))


def call_time(fight: Fight) -> Fight:
    """Shows what has been locked in, without waiting for the rest."""
    if not _is_open(fight):
        raise RuleError("Nobody has locked in an action yet.")
    return _show(fight)


def settle_lock_in(fight: Fight) -> Fight:
    """Shows the actions once nobody is awaited, and drops them when their slot is over."""
    if not (locks := _locks(fight)):
        return fight
    in_progress = {*who_is_up(fight), *(name for names in fight.acting for name in names)}
    if not any(_is_current(fight.named(name)) for name in in_progress):
        return _with_locks(fight, {})
    # Before the first turn, an Ace or a correction can still take someone out of the slot.
    staying = in_progress | {who.name for who in fight.combatants if who.turn.begun}
    fight = _with_locks(fight, {name: lock for name, lock in locks.items() if name in staying})
    if not any(lock.action for lock in _locks(fight).values()):
        return _with_locks(fight, {})
    return _show(fight) if _is_open(fight) and not awaited(fight) else fight


def lockers(fight: Fight) -> list[Combatant]:
    """Who is in the lock-in, or could begin one. Empty outside a shared slot."""
    up = who_is_up(fight)
    if _is_open(fight):
        return [who for who in fight.combatants if who.turn.lock or who.name in up]
    return [fight.named(name) for name in up] if len(up) > 1 else []


def awaited(fight: Fight) -> list[str]:
    """The players who have yet to lock in."""
    up = () if locks_are_shown(fight) else who_is_up(fight)
    return [
        who.name
        for who in lockers(fight)
        if who.name in up and who.side != "foe" and not (who.turn.lock and who.turn.lock.action)
    ]


def locks_are_shown(fight: Fight) -> bool:
    return _is_open(fight) and any(lock.shown for lock in _locks(fight).values())


def _is_open(fight: Fight) -> bool:
    return any(_is_current(fight.named(name)) for name in who_is_up(fight))


def _is_current(who: Combatant) -> bool:
    return who.turn.lock is not None and who.turn.lock.turn == who.turn.taken


def _locks(fight: Fight) -> dict[str, Lock]:
    return {who.name: who.turn.lock for who in fight.combatants if who.turn.lock}


def _show(fight: Fight) -> Fight:
    locks = {who.name: who.turn.lock or Lock(who.turn.taken) for who in lockers(fight)}
    return _with_locks(fight, {name: replace(lock, shown=True) for name, lock in locks.items()})


def _with_locks(fight: Fight, locks: dict[str, Lock]) -> Fight:
    for who in fight.combatants:
        fight = fight.with_turn(who, replace(who.turn, lock=locks.get(who.name)))
    return fight
