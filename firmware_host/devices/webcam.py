"""A USB webcam, through V4L2."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

import cv2

from firmware_host.devices.camera import FRAME_RATE, FRAME_TIMEOUT_S, Picture, Source, StillScene
from firmware_host.devices.hardware import no_permission
from firmware_host.devices.worker import DeviceError

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
MOST_BAD_FRAMES = 10
"""Webcams send a broken JPEG now and then, above all as they start."""


class BrokenFrameError(Exception):
    pass


def webcams(root: Path) -> list[Path]:
    """Each USB camera by a name that outlasts a replug, as /dev/videoN does not."""
    return sorted(root.glob("dev/v4l/by-id/*-video-index0"))


class Webcam(Source):
    def __init__(self, device: Path, size: tuple[int, int]) -> None:
        self.description = f"the webcam {device}"
        self._device = device
        if not device.exists():
            raise DeviceError(
                f"No camera at {device}. Check its cable, or choose the camera auto or none."
            )
        if not os.access(device, os.R_OK | os.W_OK):
            raise DeviceError(no_permission(str(device), "video"))
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(FRAME_TIMEOUT_S))
        self._capture = cv2.VideoCapture(str(device), cv2.CAP_V4L2)
        if not self._capture.isOpened():
            raise DeviceError(f"Cannot open the camera {device}. Stop any program that uses it.")
        # The format goes first: uncompressed, USB 2 carries about five large frames a second.
        self._capture.set(cv2.CAP_PROP_FOURCC, MJPG)
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        self._capture.set(cv2.CAP_PROP_FPS, FRAME_RATE)
        if int(self._capture.get(cv2.CAP_PROP_FOURCC)) == MJPG:
            # Take the JPEG as it comes, so that a still scene needs only a small decode.
            self._capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        self._scene = StillScene()

    def advance(self) -> None:
        if not self._capture.grab():
            raise DeviceError(
                f"The camera {self._device} sends no pictures. "
                "Check its cable, and that no other program uses it."
            )

    def picture(self) -> Picture:
        for _ in range(MOST_BAD_FRAMES):
            found, frame = self._capture.retrieve()
            if found and frame.ndim == 3:
                return frame
            if found:
                with suppress(BrokenFrameError):
                    return self._scene.picture(
                        partial(_decoded, frame, cv2.IMREAD_REDUCED_GRAYSCALE_8),
                        partial(_decoded, frame, cv2.IMREAD_COLOR),
                    )
            self.advance()
        raise DeviceError(
            f"The camera {self._device} sends broken pictures. "
            "Plug it straight into the Pi, or lower camera.webcam_size."
        )

    def close(self) -> None:
        self._capture.release()


def _decoded(jpeg: Picture, how: int) -> Picture:
    picture = cv2.imdecode(jpeg, how) if jpeg.size else None
    if picture is None:
        raise BrokenFrameError
    return picture
