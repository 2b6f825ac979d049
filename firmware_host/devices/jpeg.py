"""A frame as cameras send it: compressed, and decoded no further than it is needed."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import cv2
import numpy as np
from PIL import Image, JpegImagePlugin

from firmware_host.devices.camera import Picture
from firmware_host.errors import UserError
from firmware_host.wording import Message, camera_faults
from vision.picture import from_pillow

MOST_MEGAPIXELS = 20
WHOLE_MEGAPIXELS = 13
"""A larger frame is decoded at half its width and height."""
LAYERED_MEGAPIXELS, MOST_SCANS = 9, 20
"""A JPEG in several scans is held whole by the decoder at any scale, and gone over for each."""
LEAST_SIDE = 16
MOST_SEGMENTS = 100
GLIMPSE_SCALE = 8
"""A JPEG decodes at an eighth of its size for a fraction of the cost."""

START, SCAN, EXIF = b"\xff\xd8", b"\xff\xda", b"Exif\0"
PROGRESSIVE = (0xC2, 0xC6, 0xCA, 0xCE)
METADATA = {*range(0xE1, 0xEE), 0xEF, 0xFE}
"""Every application segment but JFIF's and Adobe's, which say what the colours are; comments."""
SEGMENT = re.compile(rb"[^\xff]{0,64}\xff{1,64}([\xc0-\xfe])(..)", re.DOTALL)
ORIENTATION = re.compile(
    rb"\x01\x12\0\x03\0\0\0\x01\0([\1-\10])|\x12\x01\x03\0\x01\0\0\0([\1-\10])"
)
"""EXIF's entry for it, in either byte order."""
FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}
"""By orientation, the axis for `cv2.flip`. From 5 up, rows and columns are swapped first."""


class BrokenFrameError(UserError):
    def __init__(self, cause: Message | None = None) -> None:
        super().__init__(camera_faults.bad_frame(cause=cause or camera_faults.frame_broken()))


class Jpeg:
    def __init__(self, data: bytes, *, is_padded: bool = True) -> None:
        """Raises BrokenFrameError unless the data is one whole picture, at a bearable cost.

        OpenCV decodes in half of Pillow's time, but prints a warning for each frame that has
        stray bytes, as many cameras' do.
        """
        self.data = data
        self._is_padded = is_padded
        self._orientation, self._is_progressive = 1, False
        self._header, self._scan_at = self._read_header()
        with self._opened() as image:
            self.size = image.size
            self._refuse_if_costly(len(image.getbands()))
            image.draft("L", (image.width // GLIMPSE_SCALE, image.height // GLIMPSE_SCALE))
            self.glimpse: Picture = np.asarray(image.convert("L"))

    @cached_property
    def picture(self) -> Picture:
        picture = self._decode()
        if self._orientation >= 5:
            picture = cv2.transpose(picture)
        if self._orientation in FLIPS:
            cv2.flip(picture, FLIPS[self._orientation], picture)
        return picture

    def _decode(self) -> Picture:
        width, height = self.size
        is_halved = width * height > WHOLE_MEGAPIXELS * 10**6
        if not self._is_padded:
            scale = cv2.IMREAD_REDUCED_COLOR_2 if is_halved else cv2.IMREAD_COLOR
            picture = cv2.imdecode(np.frombuffer(self._bare(), np.uint8), scale)
            if picture is not None:
                return picture
        with self._opened() as image:
            if is_halved:
                image.draft(None, (width // 2, height // 2))
            return from_pillow(image)

    def _read_header(self) -> tuple[bytes, int]:
        """The header without its metadata, and where the pixels start.

        A library would parse the metadata, where one bad tag can raise anything or cost gigabytes.
        """
        kept, at = [START], len(START)
        for _ in range(MOST_SEGMENTS * self.data.startswith(START)):
            if not (found := SEGMENT.match(self.data, at)):
                break
            marker, start = found[1][0], found.start(1) - 1
            if self.data.startswith(SCAN, start):
                return b"".join(kept), start
            at = found.start(2) + int.from_bytes(found[2])
            self._is_progressive |= marker in PROGRESSIVE
            if marker not in METADATA:
                kept.append(self.data[start:at])
            elif self.data.startswith(EXIF, found.end()) and (
                entry := ORIENTATION.search(self.data, start, at)
            ):
                self._orientation = ord(entry[1] or entry[2])
        raise BrokenFrameError

    def _refuse_if_costly(self, channels: int) -> None:
        megapixels = self.size[0] * self.size[1] / 10**6
        if megapixels > MOST_MEGAPIXELS:
            raise BrokenFrameError(camera_faults.frame_too_large(megapixels=MOST_MEGAPIXELS))
        if min(self.size) < LEAST_SIDE:
            raise BrokenFrameError(camera_faults.frame_too_small(least=LEAST_SIDE))
        is_layered = self._is_progressive or self.data[self._scan_at + 4] < channels
        if is_layered and (
            megapixels > LAYERED_MEGAPIXELS or self.data.count(SCAN, self._scan_at) > MOST_SCANS
        ):
            raise BrokenFrameError(camera_faults.frame_too_costly())

    def _bare(self) -> bytes:
        return self._header + memoryview(self.data)[self._scan_at :]

    @contextmanager
    def _opened(self) -> Iterator[Image.Image]:
        try:
            with JpegImagePlugin.JpegImageFile(io.BytesIO(self._bare())) as image:
                yield image
        except (OSError, SyntaxError, ValueError, IndexError) as error:  # Pillow's, and a cut scan.
            raise BrokenFrameError from error
