"""Commands for a shared slot's secret actions. The log names an action only once it is shown."""

from random import Random
from typing import Literal

from firmware_host.commands._base import Action, Named, Text
from firmware_host.rules import Fight, call_time, lock_in, lockers
from firmware_host.wording import Message, fight_log


class LockIn(Named):
    type: Literal["lock_in"] = "lock_in"
    action: Text

    def run(self, fight: Fight, dice: Random) -> Fight:
        return lock_in(fight, self.name, self.action)

    def describe(self, before: Fight, after: Fight) -> Message:
        return _with_those_shown(fight_log.locked_in(name=self.who(before).name), after)


class CallTime(Action):
    """Shows what has been locked in. The players who are not in act after that slot."""

    type: Literal["call_time"] = "call_time"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return call_time(fight)

    def describe(self, before: Fight, after: Fight) -> Message:
        return _with_those_shown(fight_log.time_called(), after)


def _with_those_shown(line: Message, fight: Fight) -> Message:
    locks = ((who.name, who.turn.lock) for who in lockers(fight))
    shown = (
        fight_log.about(name=name, text=lock.action)
        for name, lock in locks
        if lock and lock.shown and lock.action
    )
    return fight_log.sentences(parts=[line, *shown])
