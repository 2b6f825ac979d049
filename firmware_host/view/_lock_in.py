"""A shared slot's lock-in. The GM is told no more of it than the players are."""

from typing import TypedDict

from firmware_host.rules import Combatant, Fight
from firmware_host.rules.internal import awaited, lockers, locks_are_shown
from firmware_host.wording.lock_in import actions_bind, still_to_lock_in


class LockView(TypedDict):
    name: str
    locked: bool
    action: str | None
    """None until it is shown."""


class LockInView(TypedDict):
    shown: bool
    waiting: list[str]
    members: list[LockView]
    """The players in the slot, and any foe whom the GM has locked in."""


def lock_in(fight: Fight) -> LockInView | None:
    if not (members := lockers(fight)):
        return None
    return {
        "shown": locks_are_shown(fight),
        "waiting": awaited(fight),
        "members": [_member(who) for who in members if who.side != "foe" or _has_locked(who)],
    }


def progress(fight: Fight) -> str:
    """For the banner. Empty until someone locks in."""
    if locks_are_shown(fight):
        return actions_bind().text
    has_begun = any(map(_has_locked, lockers(fight)))
    return still_to_lock_in(names=awaited(fight)).text if has_begun else ""


def _has_locked(who: Combatant) -> bool:
    return bool(who.turn.lock and who.turn.lock.action)


def _member(who: Combatant) -> LockView:
    lock = who.turn.lock
    action = lock.action if lock and lock.shown else ""
    return {"name": who.name, "locked": _has_locked(who), "action": action or None}
