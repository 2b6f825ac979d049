"""Follows a nudged camera with no markers, by matching the table's texture against a keyframe.

What moves on a table is usually not the camera: a map is slid, or the cards are swept. So a
motion is believed only if it spans the picture, and nothing of any size has stayed where it was.
"""

from dataclasses import dataclass
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.calibration._features import Features
from vision.calibration._outline import WHOLE, Outline
from vision.picture import Picture, Quad

Points = NDArray[Any]

KEYFRAME_WIDTH = 480
"""Distances below are in pixels of a picture this wide."""
FEATURES = 600
STILL = 2.5
FIT = 2.5
LEAST_MATCHES = 12
LEAST_SPAN = 0.3
"""Of the picture's width. One card, or a hand, spans less."""
CELL = 60
UNMOVED_CELLS = 4
"""Features that stayed put in this many cells prove a still camera. A clock overlay fills fewer."""
STALE = 0.3
"""The keyframe is replaced once less than this share of its features can be found."""
LOST_CHECKS = 3
"""A keyframe that matches nothing this often running shows another table, and is replaced."""


@dataclass(frozen=True)
class Keyframe:
    """A small grey picture of the table, and where the zones lay in it."""

    jpeg: bytes
    corners: Quad = WHOLE

    @classmethod
    def of(cls, frame: Picture, corners: Quad = WHOLE) -> Self:
        return cls(cv2.imencode(".jpg", _small(frame))[1].tobytes(), corners)


class SceneTracker:
    """Give it the settled frames of one camera."""

    def __init__(self, keyframe: Keyframe) -> None:
        self.outline = Outline(keyframe.corners)
        self._misses = 0
        self._use(keyframe)

    def track(self, frame: Picture) -> Outline:
        """Where the zones lie. With nothing to go by, they stay where they were."""
        small = _small(frame)
        before, after = self._features.match(Features(small, FEATURES))
        unmoved = np.linalg.norm(after - before, axis=1) <= STILL
        motion = _camera_motion(before, after, unmoved)
        if motion is not None:
            corners = np.multiply(self.outline.corners, self._size)[None]
            moved = cv2.perspectiveTransform(corners, motion)[0] / small.shape[::-1]
            a, b, c, d = map(tuple, moved.tolist())
            self.outline = Outline((a, b, c, d))
        is_stale = unmoved.sum() < max(STALE * len(self._features.points), 1)
        self._misses = self._misses + 1 if is_stale else 0
        if motion is not None or self._misses >= LOST_CHECKS:
            self._misses = 0
            self._use(Keyframe.of(small, self.outline.corners))
        return self.outline

    def _use(self, keyframe: Keyframe) -> None:
        self.keyframe = keyframe
        data = np.frombuffer(keyframe.jpeg, np.uint8)
        grey = cv2.imdecode(data, cv2.IMREAD_GRAYSCALE) if data.size else None
        if grey is None:  # A lost picture matches nothing, and so is soon replaced.
            grey = np.zeros((KEYFRAME_WIDTH, KEYFRAME_WIDTH), np.uint8)
        self._size = grey.shape[::-1]
        self._features = Features(grey, FEATURES)


def _camera_motion(before: Points, after: Points, unmoved: Points) -> Points | None:
    """The homography by which the whole picture has moved, if it has."""
    if np.count_nonzero(~unmoved) < LEAST_MATCHES:
        return None
    rigid, _ = cv2.estimateAffinePartial2D(before[~unmoved], after[~unmoved], None, cv2.RANSAC, FIT)
    if rigid is None:
        return None
    motion = np.vstack([rigid, (0, 0, 1)])
    agree = _agreeing(motion, before, after)
    # A tilt needs a homography, which is only safe when the features surround an area.
    tilted, _ = cv2.findHomography(before, after, cv2.RANSAC, FIT)
    if tilted is not None and (more := _agreeing(tilted, before, after)).sum() > 1.2 * agree.sum():
        motion, agree = tilted, more
    moved = before[agree & ~unmoved]
    if len(moved) < LEAST_MATCHES or np.ptp(moved, axis=0).max() < LEAST_SPAN * KEYFRAME_WIDTH:
        return None
    stayed = np.unique(before[unmoved & ~agree] // CELL, axis=0)
    return motion if len(stayed) < UNMOVED_CELLS and 2 * len(moved) > agree.sum() else None


def _agreeing(motion: Points, before: Points, after: Points) -> Points:
    expected = cv2.perspectiveTransform(before[None], motion)[0]
    return np.asarray(np.linalg.norm(expected - after, axis=1) <= FIT)


def _small(frame: Picture) -> Picture:
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY) if frame.ndim == 3 else frame
    size = KEYFRAME_WIDTH, max(1, round(KEYFRAME_WIDTH * len(grey) / grey.shape[1]))
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
