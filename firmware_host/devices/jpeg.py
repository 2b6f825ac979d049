"""A frame as cameras send it: compressed, and decoded no further than it is needed."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import numpy as np
from PIL import Image, ImageOps, JpegImagePlugin

from firmware_host.devices.camera import Picture
from vision.picture import from_pillow

MOST_MEGAPIXELS = 20
LEAST_SIDE = 16
GLIMPSE_SCALE = 8
"""A JPEG decodes at an eighth of its size for a fraction of the cost."""


class BrokenFrameError(Exception):
    """The text completes "The frame ..."."""


class Jpeg:
    """Pillow decodes it, since OpenCV prints a warning for each frame that a webcam has padded."""

    def __init__(self, data: bytes) -> None:
        """Raises BrokenFrameError unless the data is one whole picture."""
        self.data = data
        with self._opened() as image:
            image.draft("L", (image.width // GLIMPSE_SCALE, image.height // GLIMPSE_SCALE))
            self.glimpse: Picture = np.asarray(image.convert("L"))

    @cached_property
    def picture(self) -> Picture:
        with self._opened() as image:
            ImageOps.exif_transpose(image, in_place=True)
            return from_pillow(image)

    @contextmanager
    def _opened(self) -> Iterator[Image.Image]:
        try:
            with JpegImagePlugin.JpegImageFile(io.BytesIO(self.data)) as image:
                if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                    raise BrokenFrameError(f"has more than {MOST_MEGAPIXELS} megapixels")
                if min(image.size) < LEAST_SIDE:
                    raise BrokenFrameError(f"is under {LEAST_SIDE} pixels across")
                yield image
        except (OSError, SyntaxError, ValueError) as error:  # Pillow's words for a broken file.
            raise BrokenFrameError("is not a whole JPEG picture") from error
