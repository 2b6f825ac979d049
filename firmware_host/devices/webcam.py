"""A webcam, through the system's own video interface."""

import math
import os
import queue
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from firmware_host.devices.camera import FRAME_RATE, FRAME_TIMEOUT_S, Picture, Source, StillScene
from firmware_host.devices.exposure import (
    GAMMA,
    SETTLING_FRAMES,
    STEP_FRAMES,
    CardExposure,
    Steps,
    frames,
    whole_flickers,
)
from firmware_host.devices.jpeg import GLIMPSE_SCALE, BrokenFrameError, Jpeg
from firmware_host.devices.worker import DeviceError
from firmware_host.settings import CameraSettings
from firmware_host.wording import Words, camera_choice, camera_faults, parts

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
END_OF_IMAGE = b"\xff\xd9"
"""Some webcams leave it out. A second one does no harm."""
LARGEST_UNCOMPRESSED = (1920, 1080)
"""USB 2 carries about five such frames a second."""
MOST_BAD_FRAMES = 10
"""Webcams send a broken JPEG now and then, above all as they start."""
MATCHING_TRIES = 5
SAME_BRIGHTNESS, SAME_COLOUR, SAME_SHARPNESS = 0.2, 0.1, 0.3
"""By what share the picture may differ, once a control is held, from when it was automatic."""


@dataclass(frozen=True)
class Backend:
    """OpenCV passes a control's value straight to the system, and each has a scale of its own."""

    api: int
    automatic_exposure: int = 1
    manual_exposure: int = 0
    scaled_exposure: Callable[[float, float], float] = lambda value, by: value + math.log2(by)


V4L2 = Backend(cv2.CAP_V4L2, 3, 1, lambda value, by: value * by)
BACKENDS = {"win32": Backend(cv2.CAP_DSHOW), "darwin": Backend(cv2.CAP_AVFOUNDATION)}

_refused_by_macos: queue.SimpleQueue[int] = queue.SimpleQueue()
"""The numbers of webcams that would not open, perhaps only for want of permission."""


def ask_for_permission() -> None:
    """Call often, on the main thread: only there can OpenCV bring up macOS's question."""
    while not _refused_by_macos.empty():
        cv2.VideoCapture(_refused_by_macos.get(), cv2.CAP_AVFOUNDATION).release()


def has_device_files() -> bool:
    """Windows and macOS know a webcam only by its number."""
    return sys.platform not in BACKENDS


def webcams(root: Path) -> list[Path]:
    """Each USB camera by a name that outlasts a replug, as /dev/videoN does not."""
    return sorted(root.glob("dev/v4l/by-id/*-video-index0"))


def connected_webcams(root: Path) -> dict[str, Words | str]:
    """A label for each source. OpenCV cannot list them, so without device files it is a guess."""
    if not has_device_files():
        return {str(number): camera_choice.numbered_webcam(number=number) for number in range(3)}
    return {
        str(path): path.name.removeprefix("usb-").removesuffix("-video-index0").replace("_", " ")
        for path in webcams(root)
    }


@dataclass
class _Uncompressed:
    picture: Picture

    @cached_property
    def glimpse(self) -> Picture:
        scale = 1 / GLIMPSE_SCALE
        grey = cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY)
        return cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


class Webcam(Source):
    """Holds its exposure, colour and focus where it allows, so that hands move none of them."""

    def __init__(self, device: Path | int, settings: CameraSettings) -> None:
        self.description = f"the webcam {device}"
        self._device = device
        self._backend = BACKENDS.get(sys.platform, V4L2)
        self._capture = _open(device, self._backend, settings.webcam_size)
        # In V4L2's units of 100 microseconds. DirectShow has only whole stops to choose from.
        is_tunable = settings.mains_hz and self._backend is V4L2
        self._flicker_period = 5000 / settings.mains_hz if is_tunable else 0
        self._raw: Picture | None = None
        self._frame: Jpeg | _Uncompressed | None = None
        self._scene = StillScene()
        self._is_compressed = _asks_for_jpegs(self._capture, self._backend)
        self._held_exposure = 0.0
        self._exposure = CardExposure(self, lambda: self._decoded().glimpse)
        self._focusing: Iterator[None] = iter(())

    def advance(self) -> None:
        self._grab()
        self._exposure.follow(self._scene.slowness)
        next(self._focusing, None)

    def picture(self) -> Picture:
        raw = self._retrieved() if self._is_compressed else None
        return self._scene.picture(
            lambda: self._decoded().glimpse,
            lambda: self._decoded().picture,
            0 if raw is None else raw.size,
        )

    def meter(self) -> None:
        self._exposure.meter()

    def focus(self) -> None:
        self._focusing = self._hold_focus()

    def close(self) -> None:
        # A webcam keeps its settings for the next program that opens it.
        self._meter_automatically()
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        self._capture.release()

    def hold(self) -> Steps:
        self._meter_automatically()
        yield from frames(SETTLING_FRAMES)
        yield from self._hold_unless_changed(cv2.CAP_PROP_AUTO_WB, _warmth, SAME_COLOUR)
        wanted = self._brightness()
        self._held_exposure = self._capture.get(cv2.CAP_PROP_EXPOSURE)
        if not self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, self._backend.manual_exposure):
            return False
        # Many report the last exposure that was set by hand, not the one in use: so search for it.
        for _ in range(MATCHING_TRIES):
            self._capture.set(cv2.CAP_PROP_EXPOSURE, round(self._held_exposure))
            yield from frames(STEP_FRAMES)
            shortfall = wanted / self._brightness()
            if abs(shortfall - 1) <= SAME_BRIGHTNESS:
                return True
            self._held_exposure = self._scaled_exposure(shortfall**GAMMA)
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, self._backend.automatic_exposure)
        return False

    def expose(self, share: float) -> None:
        exposure = whole_flickers(self._scaled_exposure(share), self._flicker_period)
        self._capture.set(cv2.CAP_PROP_EXPOSURE, round(exposure))

    def _scaled_exposure(self, by: float) -> float:
        return self._backend.scaled_exposure(self._held_exposure, by)

    def _meter_automatically(self) -> None:
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, self._backend.automatic_exposure)
        self._capture.set(cv2.CAP_PROP_AUTO_WB, 1)

    def _hold_focus(self) -> Iterator[None]:
        if self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1):
            yield from frames(SETTLING_FRAMES)
            yield from self._hold_unless_changed(cv2.CAP_PROP_AUTOFOCUS, _sharpness, SAME_SHARPNESS)

    def _hold_unless_changed(
        self, automatic: int, measure: Callable[[Picture], float], tolerance: float
    ) -> Iterator[None]:
        """Some webcams jump to a stored value when they stop adjusting. Those must go on."""
        before = measure(self._decoded().picture)
        if self._capture.set(automatic, 0):
            yield from frames(STEP_FRAMES)
            if abs(measure(self._decoded().picture) - before) > tolerance * before:
                self._capture.set(automatic, 1)

    def _brightness(self) -> float:
        return float(np.median(self._decoded().glimpse)) + 1

    def _grab(self) -> None:
        self._raw = self._frame = None
        if not self._capture.grab():
            raise DeviceError(camera_faults.webcam_silent(device=str(self._device)))

    def _decoded(self) -> Jpeg | _Uncompressed:
        for _ in range(MOST_BAD_FRAMES):
            with suppress(BrokenFrameError):
                self._frame = self._frame or _frame_of(self._retrieved())
                return self._frame
            self._grab()
        raise DeviceError(camera_faults.webcam_garbled(device=str(self._device)))

    def _retrieved(self) -> Picture | None:
        if self._raw is None:
            found, raw = self._capture.retrieve()
            self._raw = raw if found else None
        return self._raw


def _frame_of(raw: Picture | None) -> Jpeg | _Uncompressed:
    if raw is None:
        raise BrokenFrameError
    return _Uncompressed(raw) if raw.ndim == 3 else Jpeg(raw.tobytes() + END_OF_IMAGE)


def _open(device: Path | int, backend: Backend, size: tuple[int, int]) -> cv2.VideoCapture:
    if isinstance(device, Path):
        if not device.exists():
            raise DeviceError(camera_faults.no_webcam(device=str(device)))
        if not os.access(device, os.R_OK | os.W_OK):
            raise DeviceError(parts.no_permission(device=str(device), group="video"))
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(FRAME_TIMEOUT_S))
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # It warns at each retry.
    if isinstance(device, Path):
        capture = cv2.VideoCapture(str(device), backend.api)
    else:
        capture = cv2.VideoCapture(device, backend.api)
    if not capture.isOpened():
        if backend.api == cv2.CAP_AVFOUNDATION and isinstance(device, int):
            _refused_by_macos.put(device)
        asks = backend is not V4L2
        raise DeviceError(camera_faults.webcam_shut(device=str(device), asks_permission=asks))
    # V4L2 needs the format before the size, and DirectShow forgets it at each change of size or
    # rate. Each gives the nearest size that the webcam has.
    capture.set(cv2.CAP_PROP_FOURCC, MJPG)
    if backend is V4L2 and int(capture.get(cv2.CAP_PROP_FOURCC)) != MJPG:
        size = min(size, LARGEST_UNCOMPRESSED)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    capture.set(cv2.CAP_PROP_FPS, FRAME_RATE)
    if backend is not V4L2:
        capture.set(cv2.CAP_PROP_FOURCC, MJPG)
    return capture


def _asks_for_jpegs(capture: cv2.VideoCapture, backend: Backend) -> bool:
    """Takes each JPEG as it comes, if it can, so that a still scene needs only a small decode."""
    has_jpegs = backend is V4L2 and int(capture.get(cv2.CAP_PROP_FOURCC)) == MJPG
    return has_jpegs and capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)


def _warmth(picture: Picture) -> float:
    blue, _, red, _ = cv2.mean(picture)
    return (red + 1) / (blue + 1)


def _sharpness(picture: Picture) -> float:
    """The steepest edges, against the brightest parts, so that a change of exposure is no blur."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    steepest, brightest = (np.percentile(each[::2, ::2], 99.9) for each in (edges, grey))
    return float(steepest / (brightest + 1))
