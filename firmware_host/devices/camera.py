"""A camera, whatever its kind: the newest picture on request, and recovery from any fault."""

import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any

import cv2
from numpy.typing import NDArray

from firmware_host.devices.worker import DeviceError, Worker
from firmware_host.wording import Message, camera_faults

Picture = NDArray[Any]

FRAME_RATE = 15
LEAST_GAP_S = 0.75 / FRAME_RATE
"""Short of a whole period, so that a frame which comes a little early is not passed over."""
FRAME_TIMEOUT_S = 3
STUCK_S = 15.0
"""A source silent for this long is stuck inside its library, past its own time limits."""


class NoCameraError(DeviceError):
    """There is none to be had, as against one that is there and faulty."""


class Source(ABC):
    """One opened camera. Its methods are called from one thread, and raise DeviceError."""

    description: str
    is_live = True
    """False for a file, which has a picture at once and needs no time to settle."""
    caution: Message | None = None
    """What is amiss with its pictures, though they come."""

    @abstractmethod
    def advance(self) -> None:
        """Waits a bounded time for the next frame, and does not decode it."""

    @abstractmethod
    def picture(self) -> Picture:
        """That frame as blue, green and red bytes; or the last array again, if nothing changed."""

    def meter(self) -> None:  # noqa: B027 (most sources have nothing to adjust)
        """Sets the exposure afresh."""

    def focus(self) -> None:  # noqa: B027
        """Focuses once, then leaves the lens alone."""

    def close(self) -> None:  # noqa: B027
        """Lets go of the device."""


Opener = Callable[[], Source]


class Camera(Worker):
    """Drains a source, so that no frame grows stale in a queue, and decodes only those taken."""

    def __init__(self, open_source: Opener | None, *, is_optional: bool = False) -> None:
        """An optional camera is not missed until one has been found."""
        super().__init__("camera")
        self.caution: Message | None = None
        self.switches = 0
        """How often the source has been changed for another."""
        self._open_source, self._is_optional = open_source, is_optional
        self._delivered = threading.Condition()
        self._picture: Picture | None = None
        self._deliveries = 0
        self._takers = 0
        self._heard_at = time.monotonic()
        self._wants_metering = threading.Event()
        self._wants_focusing = threading.Event()

    @property
    def present(self) -> bool:
        """False for a table that is meant to have no camera."""
        return self._open_source is not None and not self._is_optional

    def switch(self, open_source: Opener | None, *, is_optional: bool = False) -> None:
        """Lets go of the source and opens another. No frame of the old one is taken after this."""
        with self._delivered:
            self._open_source, self._picture = open_source, None
            self._is_optional = is_optional
            self.switches += 1
        self._heard_at = time.monotonic()
        self.problem = self.caution = None
        self.on_change()
        self.retry()

    def reopen(self, open_source: Opener | None) -> None:
        """The same camera under other settings, so the cards in view are the same cards."""
        self._open_source = open_source
        self.retry()

    def take(self, timeout: float = 1.0) -> Picture | None:
        """The next frame, or None if none comes in time.

        It is read-only, and while the scene is still it is the very same array as last time.
        """
        with self._delivered:
            before = self._deliveries
            self._takers += 1
            self._delivered.wait_for(
                lambda: self._deliveries > before or self._stopping.is_set(), timeout
            )
            self._takers -= 1
            if self._deliveries > before:
                return self._picture
        if self.present and not self.problem and time.monotonic() - self._heard_at > STUCK_S:
            self._warn(camera_faults.stuck())
        return None

    def meter(self) -> None:
        """Asks for a new exposure, because the light has changed."""
        self._wants_metering.set()

    def focus(self) -> None:
        """Asks for one autofocus, because the mat has just been calibrated."""
        self._wants_focusing.set()

    def stop(self) -> None:
        super().stop()
        with self._delivered:
            self._delivered.notify_all()

    def _work(self) -> None:
        open_source = self._open_source
        if open_source is None:
            return

        def is_chosen() -> bool:
            return open_source is self._open_source

        with ExitStack() as opened:
            try:
                source = opened.enter_context(closing(open_source()))
                self._is_optional &= not is_chosen()
                self._drain(source, is_chosen)
            except DeviceError as error:  # Said at once, since a stalled source is slow to close.
                if is_chosen() and not (self._is_optional and isinstance(error, NoCameraError)):
                    self._is_optional = False
                    self._warn(error.message, error)

    def _drain(self, source: Source, is_chosen: Callable[[], bool]) -> None:
        due = 0.0
        while is_chosen() and not self._stopping.is_set():
            self._adjust(source)
            source.advance()
            self._heard_at = time.monotonic()
            # Only a whole picture shows that a fault is over.
            if (self._takers or self.problem) and self._heard_at >= due:
                due = self._heard_at + LEAST_GAP_S
                self._deliver(source.picture(), is_chosen)
                self.caution = source.caution if is_chosen() else None

    def _adjust(self, source: Source) -> None:
        if self._wants_metering.is_set():
            self._wants_metering.clear()
            source.meter()
        if self._wants_focusing.is_set():
            self._wants_focusing.clear()
            source.focus()

    def _deliver(self, picture: Picture, is_chosen: Callable[[], bool]) -> None:
        picture.flags.writeable = False
        self._working()
        with self._delivered:
            self._picture = picture if is_chosen() else None
            self._deliveries += 1
            self._delivered.notify_all()


class StillScene:
    """Saves decoding a frame when a glimpse of it shows nothing new."""

    GLIMPSE_WIDTH = 120
    CHANGE = 10
    """Grey levels, in any one pixel of the glimpse. Each is a mean of many, so noise is small."""
    DRIFT = 1.2
    """The light may brighten or dim by this much between fresh frames without being a change."""
    SETTLE_S = 2.0
    """Frames stay fresh this long after a change: agreement needs more than one look at a card."""
    SAMPLE_S = 0.4
    """Between glimpses of a still scene. No hand comes and goes as quickly."""
    REFRESH_S = 3.0
    NEW_LENGTH = 0.004
    """A hand changes a JPEG's length by more than this share, and noise by far less."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._glimpse: Picture | None = None
        self._picture: Picture | None = None
        self._length = 0
        self._changed_at = self._sampled_at = self._decoded_at = -math.inf

    @property
    def slowness(self) -> float:
        """How many times a 1080p frame's cost each look has, and so how much rarer looks are."""
        return 1 if self._picture is None else max(1, self._picture.size / (1920 * 1080 * 3))

    def picture(
        self, small_grey: Callable[[], Picture], decode: Callable[[], Picture], length: int = 0
    ) -> Picture:
        """`length` is the compressed frame's. It costs nothing, and says when a glimpse is due."""
        now = self._clock()
        is_settled = now - self._changed_at > self.SETTLE_S
        is_recent = now - self._decoded_at < self.REFRESH_S * self.slowness
        kept = self._picture if is_settled and is_recent else None
        seems_same = abs(length - self._length) < self.NEW_LENGTH * length
        gap = self.SAMPLE_S * (self.slowness if seems_same else 1)
        if kept is not None and now - self._sampled_at < gap:
            return kept
        glimpse, self._sampled_at, self._length = self._shrunk(small_grey()), now, length
        if self._differs(glimpse):
            self._changed_at = now
        elif kept is not None:
            return kept
        self._glimpse, self._picture, self._decoded_at = glimpse, decode(), now
        return self._picture

    def _differs(self, glimpse: Picture) -> bool:
        if self._glimpse is None or self._glimpse.shape != glimpse.shape:  # A phone can be turned.
            return True
        gain = (cv2.mean(self._glimpse)[0] + 1) / (cv2.mean(glimpse)[0] + 1)
        levelled = cv2.convertScaleAbs(glimpse, alpha=min(max(gain, 1 / self.DRIFT), self.DRIFT))
        return cv2.norm(levelled, self._glimpse, cv2.NORM_INF) > self.CHANGE

    def _shrunk(self, grey: Picture) -> Picture:
        scale = 1 / max(1, grey.shape[1] // self.GLIMPSE_WIDTH)
        return cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
