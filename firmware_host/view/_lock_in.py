"""A shared slot's lock-in. The GM is told no more of it than the players are."""

from typing import TypedDict

from firmware_host.rules import Combatant, Fight
from firmware_host.rules.internal import awaited, lockers, locks_are_shown


class LockView(TypedDict):
    name: str
    locked: bool
    action: str | None
    """None until it is shown."""


class LockInView(TypedDict):
    shown: bool
    waiting: list[str]
    members: list[LockView]


def lock_in(fight: Fight) -> LockInView | None:
    if not (members := lockers(fight)):
        return None
    return {
        "shown": locks_are_shown(fight),
        "waiting": awaited(fight),
        "members": [_member(who) for who in members],
    }


def _member(who: Combatant) -> LockView:
    lock = who.turn.lock
    if lock is None or not lock.action:
        return {"name": who.name, "locked": False, "action": None}
    return {"name": who.name, "locked": True, "action": lock.action if lock.shown else None}
