"""Files that stand in for a camera: an image that may be rewritten, and a video."""

import os
import time
from pathlib import Path

import cv2

from firmware_host.devices.camera import FRAME_RATE, Picture, Source
from firmware_host.devices.worker import DeviceError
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
            raise DeviceError(str(error)) from error

    def advance(self) -> None:
        time.sleep(1 / FRAME_RATE)

    def picture(self) -> Picture:
        try:
            self._load()
        except PhotoError as error:
            self._unreadable_since = self._unreadable_since or time.monotonic()
            if time.monotonic() - self._unreadable_since > REWRITE_S:
                raise DeviceError(str(error)) from error
        else:
            self._unreadable_since = None
        return self._picture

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
        if not path.is_file():
            raise DeviceError(f"There is no video at {path}. Check the name.")
        # FFmpeg would add a line of its own to ours about a bad file.
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
        # Left to itself, it starts a decoder for each core, and each holds frames of its own.
        self._video = cv2.VideoCapture(str(path), cv2.CAP_ANY, [cv2.CAP_PROP_N_THREADS, 1])
        found, self._picture = self._video.read()
        if not found:
            self._video.release()
            raise DeviceError(f"{path} is not a video that can be played. Try an MP4 or AVI file.")
        rate = self._video.get(cv2.CAP_PROP_FPS)
        self._rate = rate if 0 < rate <= 240 else FRAME_RATE
        self._frames_left = self._video.get(cv2.CAP_PROP_FRAME_COUNT) - 1
        self._due = time.monotonic()
        self._unconverted = False
        self._ended = False

    def advance(self) -> None:
        # A slow video, or one that has ended, still gives frames at the usual rate.
        time.sleep(1 / FRAME_RATE)
        while not self._ended and self._due + 1 / self._rate <= time.monotonic():
            self._due += 1 / self._rate
            self._frames_left -= 1
            self._unconverted = self._video.grab()
            self._ended = not self._unconverted
            # The last frame cannot be had once it is passed, and a file's length is only a guide.
            if self._frames_left < self._rate:
                self.picture()
            if time.monotonic() - self._due > LONGEST_LAG_S:
                self._due = time.monotonic()  # Too slow a machine plays it slowly.

    def picture(self) -> Picture:
        if self._unconverted:
            self._unconverted = False
            found, picture = self._video.retrieve()
            self._picture = picture if found else self._picture
        return self._picture

    def close(self) -> None:
        self._video.release()
