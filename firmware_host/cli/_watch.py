"""Carries frames from the camera to the table, and the table's wishes back."""

import logging
import threading
import time

from firmware_host.devices.camera import Camera
from firmware_host.table import ClosedError, Table

log = logging.getLogger(__name__)

FRAME_WAIT_S = 0.5
DEAD_AFTER_S = 1.5
"""A shorter silence is a camera adjusting itself, or an image file being rewritten."""


class Watch:
    """Always takes the newest frame, however long the last one took to read."""

    def __init__(self, table: Table, camera: Camera) -> None:
        self.warnings: tuple[str, ...] = ()
        self._table = table
        self._camera = camera
        self._seen_at = time.monotonic()
        self._focused = False

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                self._look()
            except ClosedError:
                return
            except Exception:  # The GM's phone must outlive any fault in reading the mat.
                if not self.warnings:
                    log.exception("Reading the mat failed")
                self.warnings = ("Reading the mat failed: see the log. Play goes on by phone.",)
                stop.wait(FRAME_WAIT_S)
            else:
                self.warnings = ()

    def _look(self) -> None:
        frame, now = self._camera.take(FRAME_WAIT_S), time.monotonic()
        if frame is None:
            if now - self._seen_at >= DEAD_AFTER_S:
                self._table.see_nothing()
                self._focused = False
            return
        reading = self._table.see(frame, now)
        self._seen_at = time.monotonic()
        if reading.remeter:
            self._camera.meter()
        if not self._focused and reading.card_width and not reading.moving:
            self._focused = True  # Markers or cards are in view, and no hand is.
            self._camera.focus()
