"""Runs the scripts for ever, and lets a visitor steer them from another thread."""

import threading
import time
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

from firmware_host.demo import _scripts as scripts
from firmware_host.demo._dealer import serve
from firmware_host.demo._group import Group, Script
from firmware_host.rules import SYSTEMS, Rules, System, find_system
from firmware_host.table import Table
from vision.scenes import FRAME_RATE, Frames

TOUR = ("dnd", "chaos-2")
"""Between them, these show everything."""


@dataclass(eq=False)
class _Choice:
    """The systems to play in turn. Each choice is seated once, whoever then plays it."""

    tour: tuple[System, ...]
    is_seated: bool = False


class _Request(NamedTuple):
    choice: _Choice
    playing: bool = True


class ScriptPlayer:
    def __init__(self, table: Table, rules: Rules | None = None) -> None:
        self._table = table
        tour = tuple(map(find_system, (rules,) if rules else TOUR))
        self._systems = {**SYSTEMS, **{system.name: system for system in tour}}
        self._request = _Request(_Choice(tour))
        self._group = Group(table)
        self._frames = self._play()

    def state(self) -> dict[str, object]:
        choice, playing = self._request
        return {
            "systems": list(self._systems),
            "titles": {name: system.worded_title for name, system in self._systems.items()},
            "system": (self._table.fight.system if choice.is_seated else choice.tour[0]).name,
            "playing": playing,
            "caption": self._group.caption,
        }

    def steer(self, system: str | None, playing: bool | None) -> None:
        """A system starts its script afresh; `playing` hands the fight to the visitor, or back."""
        choice, is_playing = self._request
        if system is not None:
            chosen = self._systems.get(system) or find_system(system)
            self._request = _Request(_Choice((chosen,)), playing is not False)
        elif playing is not None and playing != is_playing:
            self._request = _Request(_Choice(choice.tour) if playing else choice, playing)

    def run(self, stop: threading.Event) -> None:
        """Plays in real time. On a slow machine the play slows, and skips nothing."""
        while not stop.is_set():
            due = time.monotonic() + 1 / FRAME_RATE
            self.step()
            stop.wait(due - time.monotonic())

    def step(self) -> None:
        """Shows the table one more frame."""
        choice = self._request.choice
        if not choice.is_seated:  # Even in the middle of an action, or a visitor would get ahead.
            self._group.seat(choice.tour[0], keep_portraits=not self._request.playing)
            self._group.visitor_has_tapped, choice.is_seated = False, True
        self._table.see(*next(self._frames))

    def _play(self) -> Frames:
        group = self._group
        while True:
            request = self._request
            if not request.choice.is_seated:
                yield from group.mat.wait(1 / FRAME_RATE)
                continue
            for action in self._tour(request.choice.tour) if request.playing else serve(group):
                yield from action
                if self._request is request and request.playing and group.visitor_has_tapped:
                    self.steer(None, playing=False)
                if self._request is not request:
                    break

    def _tour(self, tour: tuple[System, ...]) -> Script:
        for following in cycle((*tour[1:], tour[0])):
            yield from self._group.get_ready()
            yield from scripts.fight(self._group)
            self._group.seat(following, keep_portraits=following is not tour[0])
