"""Runs the scripts for ever, and lets a visitor steer them from another thread."""

import threading
import time
from itertools import cycle
from typing import NamedTuple

from firmware_host.demo import dealer, scripts
from firmware_host.demo.troupe import Script, Troupe
from firmware_host.rules import SYSTEMS
from firmware_host.rules._systems import find_system
from firmware_host.table import Table
from vision.scenes import FRAME_RATE, Frames

TOUR = ("dnd", "chaos-2")
"""Between them, these show everything."""


class _Wish(NamedTuple):
    system: str | None
    """None for the tour."""
    playing: bool = True
    is_seated: bool = False


class Show:
    def __init__(self, table: Table, system: str | None = None) -> None:
        self._table = table
        self._wish = _Wish(system and find_system(system).name)
        self._troupe = Troupe(table)
        self._frames = self._play()

    def state(self) -> dict[str, object]:
        wish = self._wish
        return {
            "systems": list(SYSTEMS),
            "titles": {name: system.title for name, system in SYSTEMS.items()},
            "system": (wish.playing and wish.system) or self._table.fight.rules,
            "playing": wish.playing,
            "caption": self._troupe.caption,
        }

    def steer(self, system: str | None, playing: bool | None) -> None:
        """A system starts its script afresh; `playing` hands the fight to the visitor, or back."""
        if system is not None:
            self._wish = _Wish(find_system(system).name, playing is not False)
        elif playing is not None and playing != self._wish.playing:
            self._wish = _Wish(self._wish.system, playing, is_seated=True)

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
            wish, self._troupe.visitor_has_tapped = self._wish, False
            for action in self._tour(wish.system) if wish.playing else self._hand_over(wish):
                yield from action
                if self._wish is wish and wish.playing and self._troupe.visitor_has_tapped:
                    self.steer(None, playing=False)
                if self._wish is not wish:
                    break

    def _tour(self, system: str | None) -> Script:
        tour = (system,) if system else TOUR
        for rules in cycle(tour):
            self._troupe.caption = f"A new fight, playing {SYSTEMS[rules].title}."
            yield from self._troupe.seat(rules, keep_portraits=rules != tour[0])
            yield from scripts.fight(self._troupe, rules)

    def _hand_over(self, wish: _Wish) -> Script:
        if wish.system and not wish.is_seated:
            yield from self._troupe.seat(wish.system, keep_portraits=True)
        yield from dealer.serve(self._troupe)
