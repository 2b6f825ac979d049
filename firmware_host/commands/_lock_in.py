"""Commands for a shared slot's secret actions. The log names an action only once it is shown."""

from random import Random
from typing import Literal

from firmware_host.commands._base import Action, Named, Text
from firmware_host.rules import Fight
from firmware_host.rules.internal import call_time, lock_in, lockers


class LockIn(Named):
    type: Literal["lock_in"] = "lock_in"
    action: Text

    def run(self, fight: Fight, dice: Random) -> Fight:
        return lock_in(fight, self.name, self.action)

    def describe(self, before: Fight, after: Fight) -> str:
        return ". ".join((f"{self.who(before)}: locked in", *_shown(after)))


class CallTime(Action):
    """Shows what has been locked in, without waiting for the rest."""

    type: Literal["call_time"] = "call_time"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return call_time(fight)

    def describe(self, before: Fight, after: Fight) -> str:
        return ". ".join(("Time is called", *_shown(after)))


def _shown(fight: Fight) -> list[str]:
    locks = ((who.name, who.turn.lock) for who in lockers(fight))
    return [f"{name}: {lock.action}" for name, lock in locks if lock and lock.shown and lock.action]
