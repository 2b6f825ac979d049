"""Files that stand in for a camera: an image that may be rewritten, and a video."""

import os
import time
from collections.abc import Generator
from pathlib import Path
from typing import NamedTuple

import cv2

from firmware_host.devices.camera import FRAME_RATE, Picture, Source
from firmware_host.devices.worker import DeviceError
from firmware_host.wording import camera_faults
from vision import PhotoError, load_photo

VIDEO_SUFFIXES = frozenset(
    {".avi", ".h264", ".m4v", ".mjpeg", ".mjpg", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".webm"}
)
REWRITE_S = 2.0
"""How long a file may be missing or half written before that counts as a fault."""
TIMESTAMP_STEP_NS = 20_000_000
LONGEST_LAG_S = 0.5


class ImageFile(Source):
    """Shows whatever the file holds now. An unchanged file costs one `stat` a frame."""

    is_live = False

    def __init__(self, path: Path) -> None:
        self.description = f"the image {path}"
        self._path = path
        self._stamp: tuple[int, ...] | None = None
        self._unreadable_since: float | None = None
        try:
            self._load()
        except PhotoError as error:
            raise self._fault(error) from error

    def advance(self) -> None:
        time.sleep(1 / FRAME_RATE)

    def picture(self) -> Picture:
        try:
            self._load()
        except PhotoError as error:
            self._unreadable_since = self._unreadable_since or time.monotonic()
            if time.monotonic() - self._unreadable_since > REWRITE_S:
                raise self._fault(error) from error
        else:
            self._unreadable_since = None
        return self._picture

    def _fault(self, error: PhotoError) -> DeviceError:
        return DeviceError(camera_faults.bad_image(path=str(self._path), cause=error.code))

    def _load(self) -> None:
        stamp = self._read_stamp()
        if stamp is None or stamp != self._stamp:
            self._picture = load_photo(self._path)
            self._stamp = stamp

    def _read_stamp(self) -> tuple[int, ...] | None:
        """What changes whenever the file does; None when that cannot be told."""
        try:
            status = self._path.stat()
        except OSError:
            return None
        # File times are coarse, so a second write this soon might not move them.
        if abs(time.time_ns() - status.st_ctime_ns) < TIMESTAMP_STEP_NS:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class VideoFile(Source):
    """Plays once, in real time, then stays on the last frame. A loop would deal false rounds."""

    is_live = False

    def __init__(self, path: Path) -> None:
        self.description = f"the video {path}"
        self._frames = video_frames(path)
        self._picture, _ = next(self._frames)
        self._next = next(self._frames, None)
        self._began = time.monotonic()

    def advance(self) -> None:
        # A slow video, or one that has ended, still gives frames at the usual rate.
        time.sleep(1 / FRAME_RATE)
        while self._next and (late := time.monotonic() - self._began - self._next.at) >= 0:
            self._picture, self._next = self._next.picture, next(self._frames, None)
            if late > LONGEST_LAG_S:
                self._began += late  # Too slow a machine plays it slowly.
                break

    def picture(self) -> Picture:
        return self._picture

    def close(self) -> None:
        self._frames.close()


class VideoFrame(NamedTuple):
    picture: Picture
    at: float
    """Seconds since the video began."""


def video_frames(path: Path) -> Generator[VideoFrame, None, None]:
    """At least one frame, each at its own time: a phone's frames are not evenly spaced."""
    if not path.is_file():
        raise DeviceError(camera_faults.no_file(path=str(path)))
    # FFmpeg would add a line of its own to ours about a bad file.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # Left to itself, it starts a decoder for each core, and each holds frames of its own.
    video = cv2.VideoCapture(str(path), cv2.CAP_ANY, [cv2.CAP_PROP_N_THREADS, 1])
    try:
        found, picture = video.read()
        if not found:
            require_ffmpeg()  # Without it, a system's own decoders play a few kinds.
            raise DeviceError(camera_faults.bad_video(path=str(path)))
        rate = video.get(cv2.CAP_PROP_FPS)
        period = 1 / (rate if 0 < rate <= 240 else FRAME_RATE)
        at, stamp = 0.0, video.get(cv2.CAP_PROP_POS_MSEC)
        while found:
            yield VideoFrame(picture, at)
            found, picture = video.read()
            before, stamp = stamp, video.get(cv2.CAP_PROP_POS_MSEC)
            # A raw stream has no timestamps, and those of joined files start again.
            at += (stamp - before) / 1000 if stamp > before else period
    finally:
        video.release()


def require_ffmpeg() -> None:
    """OpenCV's wheels for Intel Macs and for Windows on Arm come without it."""
    if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
        raise DeviceError(camera_faults.no_ffmpeg())
