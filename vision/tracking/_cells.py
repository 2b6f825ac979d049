"""The thumbnail on which all the cheap checks work. Its pixels are called cells."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.picture import Picture, Point

Cells = NDArray[np.bool_]
"""A yes or no for each cell."""

MOST_CELLS = 240 * 135
LEAST_CELL_PIXELS = 4
"""A smaller cell would show every tremor of the camera."""


@dataclass(frozen=True)
class Grid:
    """Square cells over frames of one size."""

    size: Point
    """The frame's width and height in pixels."""

    @cached_property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        width, height = self.size
        side = max(LEAST_CELL_PIXELS, math.sqrt(width * height / MOST_CELLS))
        return max(round(height / side), 1), max(round(width / side), 1)

    @cached_property
    def cell(self) -> Picture:
        """A cell's width and height in pixels."""
        return np.divide(self.size, self.shape[::-1])

    def thumbnail(self, frame: Picture) -> Picture:
        """Averages 16 pixels a cell: enough to quiet a sensor, at a fraction of the cost of all."""
        rows, columns = self.shape
        double = cv2.resize(frame, (2 * columns, 2 * rows), interpolation=cv2.INTER_LINEAR)
        return cv2.resize(double, (columns, rows), interpolation=cv2.INTER_AREA)

    def within(self, outlines: Iterable[Sequence[Point] | Picture], scale: float = 1.0) -> Cells:
        """The cells inside outlines in pixels, each scaled about its own centre."""
        mask = np.zeros(self.shape, np.uint8)
        for outline in outlines:
            corners = np.divide(outline, self.cell) - 0.5
            centre = corners.mean(axis=0)
            scaled = centre + (corners - centre) * scale
            cv2.fillConvexPoly(mask, np.rint(scaled).astype(np.int32), 1)
        return mask.view(np.bool_)


def grow(cells: Cells, by: int) -> Cells:
    return cv2.dilate(cells.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)).view(np.bool_)


def share(part: Cells, whole: Cells) -> float:
    """How much of `whole` lies in `part`."""
    return int(np.count_nonzero(part & whole)) / max(int(np.count_nonzero(whole)), 1)
