"""Runs the scripts for ever. To the service it is a camera; to the page, a remote control."""

import time
from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple

from firmware_host.demo import dealer, scripts
from firmware_host.demo.troupe import Script, Troupe
from firmware_host.rules import SYSTEMS, find_system
from firmware_host.table import Table
from vision._sighting import Picture
from vision.scenes import FRAME_RATE, Frames

TOUR = ("dnd", "chaos-2")
"""Between them, these show everything."""


class _Wish(NamedTuple):
    system: str | None
    """None for the tour."""
    playing: bool = True
    is_seated: bool = False


class Show:
    def __init__(
        self, table: Table, system: str | None = None, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._table = table
        self._troupe = Troupe(table)
        self._wish = _Wish(system and find_system(system).name)
        self._sleep = sleep
        self._due = 0.0
        self.frames = self._play()
        """Endless. The script moves on only as they are taken."""

    def state(self) -> dict[str, object]:
        wish = self._wish
        return {
            "systems": list(SYSTEMS),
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

    def take(self, timeout: float = 1.0) -> Picture:
        """The next frame, when it is due. On a slow machine the play slows, and skips nothing."""
        picture = next(self.frames).picture
        self._sleep(max(0, self._due - time.monotonic()))
        self._due = time.monotonic() + 1 / FRAME_RATE
        return picture

    def meter(self) -> None:
        """A drawn table needs no exposure."""

    def focus(self) -> None:
        """Nor any focus."""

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
