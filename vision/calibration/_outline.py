"""Where the zones lie in the picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.picture import Picture, Point, Quad

WHOLE: Quad = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))


@dataclass(frozen=True)
class Outline:
    """Maps between mat coordinates and fractions of the frame's width and height."""

    corners: Quad = WHOLE

    def to_frame(self, places: Sequence[Point] | Picture) -> list[Point]:
        return _project(self._homography, places)

    def to_mat(self, fractions: Sequence[Point] | Picture) -> list[Point]:
        return _project(self._inverse, fractions)

    @cached_property
    def _homography(self) -> Picture:
        return cv2.getPerspectiveTransform(
            np.array(WHOLE, np.float32), np.array(self.corners, np.float32)
        )

    @cached_property
    def _inverse(self) -> Picture:
        return np.linalg.pinv(self._homography)


def _project(homography: Picture, points: Sequence[Point] | Picture) -> list[Point]:
    if len(points) == 0:
        return []
    column = np.array(points, np.float64).reshape(-1, 1, 2)
    return [(x, y) for x, y in cv2.perspectiveTransform(column, homography)[:, 0].tolist()]
