"""Runs the scripts for ever, and lets a visitor steer them from another thread."""

import threading
import time
from itertools import cycle
from typing import NamedTuple

from firmware_host.demo import _dealer as dealer
from firmware_host.demo import _scripts as scripts
from firmware_host.demo._group import Group, Script
from firmware_host.rules import SYSTEMS
from firmware_host.rules.internal import find_system
from firmware_host.table import Table
from vision.scenes import FRAME_RATE, Frames

TOUR = ("dnd", "chaos-2")
"""Between them, these show everything."""


class _Request(NamedTuple):
    system: str | None
    """None for the tour."""
    playing: bool = True
    is_seated: bool = False


class ScriptPlayer:
    def __init__(self, table: Table, system: str | None = None) -> None:
        self._table = table
        self._request = _Request(system and find_system(system).name)
        self._group = Group(table)
        self._frames = self._play()

    def state(self) -> dict[str, object]:
        request = self._request
        return {
            "systems": list(SYSTEMS),
            "titles": {name: system.title for name, system in SYSTEMS.items()},
            "system": (request.playing and request.system) or self._table.fight.rules,
            "playing": request.playing,
            "caption": self._group.caption,
        }

    def steer(self, system: str | None, playing: bool | None) -> None:
        """A system starts its script afresh; `playing` hands the fight to the visitor, or back."""
        if system is not None:
            self._request = _Request(find_system(system).name, playing is not False)
        elif playing is not None and playing != self._request.playing:
            self._request = _Request(self._request.system, playing, is_seated=True)

    def run(self, stop: threading.Event) -> None:
        """Plays in real time. On a slow machine the play slows, and skips nothing."""
        while not stop.is_set():
            due = time.monotonic() + 1 / FRAME_RATE
            self.step()
            stop.wait(due - time.monotonic())

    def step(self) -> None:
        """Shows the table one more frame."""
        self._table.see(*next(self._frames))

    def _play(self) -> Frames:
        while True:
            request, self._group.visitor_has_tapped = self._request, False
            for action in (
                self._tour(request.system) if request.playing else self._hand_over(request)
            ):
                yield from action
                if self._request is request and request.playing and self._group.visitor_has_tapped:
                    self.steer(None, playing=False)
                if self._request is not request:
                    break

    def _tour(self, system: str | None) -> Script:
        tour = (system,) if system else TOUR
        for rules in cycle(tour):
            self._group.caption = f"A new fight, playing {SYSTEMS[rules].title}."
            yield from self._group.seat(rules, keep_portraits=rules != tour[0])
            yield from scripts.fight(self._group, rules)

    def _hand_over(self, request: _Request) -> Script:
        if request.system and not request.is_seated:
            yield from self._group.seat(request.system, keep_portraits=True)
        yield from dealer.serve(self._group)
