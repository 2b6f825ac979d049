"""A phone as the camera. It posts frames while things move, and says so while nothing does."""

import math
import threading
import time

from firmware_host.devices.camera import FRAME_RATE, Picture, Source, StillScene
from firmware_host.devices.jpeg import Jpeg
from firmware_host.devices.worker import DeviceError
from firmware_host.wording import camera_faults

SILENT_S = 6.0
"""The phone's page is heard from every two seconds, so this is three missed calls."""
STILL_AFTER_S = 0.3
"""A shorter gap is only the wait for the next frame, and must not pass for stillness."""
MOVING_FOR_S = 1.5
"""The same, after a frame in which the phone saw motion: 4K frames may come slowly."""
OFFER_EVERY_S = 0.02
"""A frame that came while the table was busy stays on offer: the next may be long in coming."""


class FrameInbox:
    """The newest frame that was posted. The web's threads fill it, and the camera's reads it."""

    def __init__(self) -> None:
        self._arrived = threading.Condition()
        self.newest: Jpeg | None = None
        self.heard_at = -math.inf
        self.patience = STILL_AFTER_S
        """How long the next frame is waited for, before the newest counts as a still table."""

    def put(self, data: bytes, *, is_moving: bool = False) -> None:
        """Raises BrokenFrameError, and changes nothing, unless the data is a picture."""
        newest = self.newest
        frame = newest if newest and newest.data == data else Jpeg(data, is_padded=False)
        with self._arrived:
            self.newest, self.heard_at = frame, time.monotonic()
            self.patience = MOVING_FOR_S if is_moving else STILL_AFTER_S
            self._arrived.notify_all()

    def confirm(self) -> bool:
        """Takes the phone's word that the newest frame still holds. False if it is too old to."""
        if self.is_fresh():
            self.heard_at = time.monotonic()
        return self.is_fresh()

    def is_fresh(self) -> bool:
        return time.monotonic() - self.heard_at < SILENT_S

    def wait_for_other_than(self, frame: Jpeg, timeout: float) -> Jpeg:
        """The newest frame, which is `frame` again if no other comes in time."""
        with self._arrived:
            self._arrived.wait_for(lambda: self.newest is not frame, timeout)
            return self.newest or frame


class PhoneCamera(Source):
    description = "a phone"

    def __init__(self, inbox: FrameInbox) -> None:
        if inbox.newest is None:
            raise DeviceError(camera_faults.no_phone_yet())
        self._inbox = inbox
        self._frame = inbox.newest
        self._taken: Jpeg | None = None
        self._is_still = True
        self._scene = StillScene()

    def advance(self) -> None:
        patience = 1 / FRAME_RATE if self._is_still else self._inbox.patience
        if self._frame is not self._taken:
            patience = OFFER_EVERY_S
        self._frame = self._inbox.wait_for_other_than(self._frame, patience)
        self._is_still = self._frame is self._taken
        if not self._inbox.is_fresh():
            raise DeviceError(camera_faults.phone_silent())

    def picture(self) -> Picture:
        self._taken = self._frame
        return self._scene.picture(lambda: self._frame.glimpse, lambda: self._frame.picture)
