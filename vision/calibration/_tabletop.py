"""Tells how the camera has moved between two photos, by all that lies on the table.

An evenly seated table looks the same from the opposite side. Its grain, dice and sheets do not.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.calibration._features import Features
from vision.calibration._plane import Plane
from vision.picture import Picture, Point

STEP, MARGIN, LONGEST = 2.0, 350, 3000
"""In millimetres: a pixel of the view from above; how far beyond the cards it reaches; its side."""
PHOTO_SIDE = 1344
FEATURES = 2000
FIT = 25
"""In millimetres. Two photos' planes differ by a few parts in a hundred."""
CELL, LEAST_CELLS = 150, 15
"""A motion must hold in so many squares of this side. One sheet, slid along, fills fewer."""


class Motion(NamedTuple):
    """Takes a place x + yj of one photo to `turn * place + shift` of another."""

    turn: complex
    shift: complex


class Tabletop:
    """What lies round those places of a photo's plane. It keeps no picture."""

    def __init__(self, photo: Picture, plane: Plane, places: Sequence[Point]) -> None:
        self._origin = np.min(places, axis=0) - MARGIN
        size = np.minimum(np.ptp(places, axis=0) + 2 * MARGIN, LONGEST) // STEP
        shrink = 1 / max(1, round(max(photo.shape) / PHOTO_SIDE))
        small = cv2.resize(photo, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        steps = np.vstack([np.column_stack([np.eye(2) * STEP, self._origin]), (0, 0, 1)])
        view = cv2.warpPerspective(
            cv2.cvtColor(small, cv2.COLOR_BGR2GRAY),
            np.diag([shrink, shrink, 1]) @ plane.homography @ steps,
            size.astype(int).tolist(),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        self._features = Features(view, FEATURES)

    def motion_to(self, other: "Tabletop") -> Motion | None:
        """That of most of what both show, which may be a large map that was slid or turned."""
        before, after = self._features.match(other._features)
        if len(before) < LEAST_CELLS:
            return None
        before, after = before * STEP + self._origin, after * STEP + other._origin
        fit, agree = cv2.estimateAffinePartial2D(before, after, None, cv2.RANSAC, FIT)
        if len(np.unique(before[agree.ravel() > 0] // CELL, axis=0)) < LEAST_CELLS:
            return None
        return Motion(complex(*fit[:, 0]), complex(*fit[:, 2]))
