"""A webcam, through the system's own video interface."""

import math
import os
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
from firmware_host.devices.hardware import no_permission
from firmware_host.devices.jpeg import GLIMPSE_SCALE, BrokenFrameError, Jpeg
from firmware_host.devices.worker import DeviceError
from firmware_host.settings import CameraSettings

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
END_OF_IMAGE = b"\xff\xd9"
"""Some webcams leave it out. A second one does no harm."""
MOST_BAD_FRAMES = 10
"""Webcams send a broken JPEG now and then, above all as they start."""
MATCHING_TRIES = 5
SAME_BRIGHTNESS, SAME_COLOUR, SAME_SHARPNESS = 0.2, 0.1, 0.3
"""By what share the picture may differ, once a control is held, from when it was automatic."""


@dataclass(frozen=True)
class Backend:
    """OpenCV passes a control's value straight to the system, and each has a scale of its own."""

    api: int
    advice: str
    automatic_exposure: int = 1
    manual_exposure: int = 0
    scaled_exposure: Callable[[float, float], float] = lambda value, by: value + math.log2(by)


V4L2 = Backend(cv2.CAP_V4L2, "Stop any program that uses it.", 3, 1, lambda value, by: value * by)
ALLOW_IT = "Plug it in, stop any program that uses it, and allow cameras in the privacy settings."
BACKENDS = {
    "win32": Backend(cv2.CAP_DSHOW, ALLOW_IT),
    "darwin": Backend(cv2.CAP_AVFOUNDATION, ALLOW_IT),
}


def has_device_files() -> bool:
    """Windows and macOS know a webcam only by its number."""
    return sys.platform not in BACKENDS


def webcams(root: Path) -> list[Path]:
    """Each USB camera by a name that outlasts a replug, as /dev/videoN does not."""
    return sorted(root.glob("dev/v4l/by-id/*-video-index0"))


def connected_webcams(root: Path) -> dict[str, str]:
    """A label for each source. OpenCV cannot list them, so without device files it is a guess."""
    if not has_device_files():
        return {"0": "Webcam 0, often the built-in one", "1": "Webcam 1", "2": "Webcam 2"}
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
        self._frame: Jpeg | _Uncompressed | None = None
        self._scene = StillScene()
        self._held_exposure = 0.0
        self._exposure = CardExposure(self, lambda: self._decoded().glimpse)
        self._focusing: Iterator[None] = iter(())

    def advance(self) -> None:
        self._grab()
        self._exposure.follow()
        next(self._focusing, None)

    def picture(self) -> Picture:
        return self._scene.picture(lambda: self._decoded().glimpse, lambda: self._decoded().picture)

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
        self._frame = None
        if not self._capture.grab():
            raise DeviceError(
                f"The camera {self._device} sends no pictures. "
                "Check its cable, and that no other program uses it."
            )

    def _decoded(self) -> Jpeg | _Uncompressed:
        for _ in range(MOST_BAD_FRAMES):
            with suppress(BrokenFrameError):
                self._frame = self._frame or self._retrieve()
                return self._frame
            self._grab()
        raise DeviceError(
            f"The camera {self._device} sends broken pictures. "
            "Plug it in without a hub, or lower camera.webcam_size."
        )

    def _retrieve(self) -> Jpeg | _Uncompressed:
        found, frame = self._capture.retrieve()
        if not found:
            raise BrokenFrameError
        return _Uncompressed(frame) if frame.ndim == 3 else Jpeg(frame.tobytes() + END_OF_IMAGE)


def _open(device: Path | int, backend: Backend, size: tuple[int, int]) -> cv2.VideoCapture:
    if isinstance(device, Path):
        if not device.exists():
            raise DeviceError(f"No camera at {device}. Check its cable, or choose another camera.")
        if not os.access(device, os.R_OK | os.W_OK):
            raise DeviceError(no_permission(str(device), "video"))
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(FRAME_TIMEOUT_S))
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # It warns at each retry.
    if isinstance(device, Path):
        capture = cv2.VideoCapture(str(device), backend.api)
    else:
        capture = cv2.VideoCapture(device, backend.api)
    if not capture.isOpened():
        raise DeviceError(f"Cannot open the webcam {device}. {backend.advice}")
    # Uncompressed, USB 2 carries about five large frames a second. V4L2 needs the format before
    # the size, and DirectShow forgets it at each change of size or rate.
    capture.set(cv2.CAP_PROP_FOURCC, MJPG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    capture.set(cv2.CAP_PROP_FPS, FRAME_RATE)
    if backend is not V4L2:
        capture.set(cv2.CAP_PROP_FOURCC, MJPG)
    elif int(capture.get(cv2.CAP_PROP_FOURCC)) == MJPG:
        # Take the JPEG as it comes, so that a still scene needs only a small decode.
        capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
    return capture


def _warmth(picture: Picture) -> float:
    blue, _, red, _ = cv2.mean(picture)
    return (red + 1) / (blue + 1)


def _sharpness(picture: Picture) -> float:
    """The steepest edges, against the brightest parts, so that a change of exposure is no blur."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    steepest, brightest = (np.percentile(each[::2, ::2], 99.9) for each in (edges, grey))
    return float(steepest / (brightest + 1))
