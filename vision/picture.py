"""The types that every part of vision shares, and the way in from Pillow."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

Picture = NDArray[Any]
"""Rows of blue, green and red bytes, as OpenCV holds them."""
Point = tuple[float, float]
Quad = tuple[Point, Point, Point, Point]
"""Four corners, clockwise from the top left."""

STRIP_ROWS = 64


def from_pillow(image: Image.Image) -> Picture:
    """In strips, since Pillow holds two more copies of whatever it hands over."""
    picture = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, STRIP_ROWS):
        strip = picture[top : top + STRIP_ROWS]
        rgb = image.crop((0, top, image.width, top + len(strip))).convert("RGB")
        cv2.cvtColor(np.asarray(rgb), cv2.COLOR_RGB2BGR, strip)
    return picture
