"""A shared slot's lock-in. The GM is told no more of it than the players are."""

from collections.abc import Iterable
from typing import TypedDict

from firmware_host.rules import Combatant, Fight, awaited, lockers, locks_are_shown
from firmware_host.wording import Words
from firmware_host.wording.lock_in import actions_bind, lock_in_now, still_to_lock_in


class LockView(TypedDict):
    id: str
    name: str
    locked: bool
    action: str | None
    """None until it is shown."""


class LockInView(TypedDict):
    shown: bool
    waiting: list[str]
    waiting_ids: list[str]
    members: list[LockView]
    """The players in the slot, and any foe whom the GM has locked in."""


def lock_in(fight: Fight) -> LockInView | None:
    if not (members := lockers(fight)):
        return None
    return {
        "shown": locks_are_shown(fight),
        "waiting": [who.name for who in awaited(fight)],
        "waiting_ids": [who.id for who in awaited(fight)],
        "members": [_member(who) for who in members if who.side != "foe" or _has_locked(who)],
    }


def banner(fight: Fight, up: Iterable[str]) -> Words | str:
    if locks_are_shown(fight):
        return actions_bind()
    if any(map(_has_locked, lockers(fight))):
        return still_to_lock_in(names=[who.name for who in awaited(fight)])
    return lock_in_now() if sum(not fight.named(each).deal.follows for each in up) > 1 else ""


def _has_locked(who: Combatant) -> bool:
    return bool(who.turn.lock and who.turn.lock.action)


def _member(who: Combatant) -> LockView:
    lock = who.turn.lock
    action = lock.action if lock and lock.shown else ""
    return {"id": who.id, "name": who.name, "locked": _has_locked(who), "action": action or None}
