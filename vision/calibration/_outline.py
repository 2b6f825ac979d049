"""Where the zones lie in the picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.calibration._plane import as_points, project
from vision.picture import Picture, Point, Quad

WHOLE: Quad = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))


@dataclass(frozen=True)
class Outline:
    """Maps between mat coordinates and fractions of the frame's width and height."""

    corners: Quad = WHOLE

    def to_frame(self, places: Sequence[Point] | Picture) -> list[Point]:
        return as_points(project(self._homography, places))

    def to_mat(self, fractions: Sequence[Point] | Picture) -> list[Point]:
        return as_points(project(self._inverse, fractions))

    @cached_property
    def _homography(self) -> Picture:
        return cv2.getPerspectiveTransform(
            np.array(WHOLE, np.float32), np.array(self.corners, np.float32)
        )

    @cached_property
    def _inverse(self) -> Picture:
        return np.linalg.pinv(self._homography)
