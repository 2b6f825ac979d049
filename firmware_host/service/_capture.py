"""The capture loop: gives the table each frame, and tells the camera to meter or focus."""

import logging
import threading
import time
from collections.abc import Callable

from firmware_host.devices.camera import Camera, Picture
from firmware_host.table import ClosedError, Table
from firmware_host.wording import Message, equipment

log = logging.getLogger(__name__)

FRAME_WAIT_S = 0.5
DEAD_AFTER_S = 1.5
"""A shorter silence is a camera adjusting itself, or an image file being rewritten."""
IDLE_SHARE, LONGEST_IDLE_S = 0.1, 0.5
"""A camera repeats its picture until something moves, and the table needs it only to keep time.
So it idles for this share of the stillness so far, and a rule that waits is no later than that."""
CALM_S, DOZE_S = 2.0, 0.14
"""Noise and drifting light make every frame new. Once the table has been calm, the loop sleeps
between frames: a hand is in view for longer than that before its card lies still."""


class CaptureLoop:
    """Always takes the newest frame, however long the last one took to read."""

    def __init__(
        self, table: Table, camera: Camera, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.warnings: tuple[Message, ...] = ()
        self._table = table
        self._camera = camera
        self._clock = clock
        self._seen_at = self._busy_at = clock()
        self._frame: Picture | None = None
        self._focused = False
        self._switches = camera.switches

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                self._capture(stop)
            except ClosedError:
                return
            except Exception:  # The GM's phone must outlive any fault in reading the mat.
                if not self.warnings:
                    log.exception("Reading the mat failed")
                self.warnings = (equipment.reading_failed(),)
                stop.wait(FRAME_WAIT_S)
            else:
                self.warnings = ()

    def _capture(self, stop: threading.Event) -> None:
        frame, now = self._camera.take(FRAME_WAIT_S), self._clock()
        if self._camera.switches != self._switches:
            self._switches, self._focused = self._camera.switches, False
            self._table.change_camera()
            return  # That frame may be either camera's.
        if frame is None:
            if now - self._seen_at >= DEAD_AFTER_S:
                self._table.see_nothing()
                self._focused = False
            return
        idle = min(IDLE_SHARE * (now - self._busy_at), LONGEST_IDLE_S)
        is_repeat = frame is self._frame
        if is_repeat and now - self._seen_at < idle:
            return
        reading = self._table.see(frame, now)
        self._frame, self._seen_at = frame, self._clock()
        if reading.looked or reading.moving:
            self._busy_at = self._seen_at
        if reading.remeter:
            self._camera.meter()
        if not self._focused and reading.card_width and not reading.moving:
            self._focused = True  # Markers or cards are in view, and no hand is.
            self._camera.focus()
        if not is_repeat and now - self._busy_at > CALM_S:
            stop.wait(DOZE_S)
