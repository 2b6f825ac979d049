"""A frame as seen from straight above the table, at any size, without aliasing.

On a plane, places are millimetres on the table, and every card is one size. Without one they are
the frame's own pixels. Either way each window is cut from the frame itself, and resampled once.
"""

import math
from functools import cached_property
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.calibration import CARD_WIDTH, Plane, project, stretch
from vision.picture import Picture, Point
from vision.recognition._geometry import Floats, Window

WARP = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
BLOCK = 192
"""A large view is warped in squares of this side, since its far part needs more detail."""
FURTHEST_MM, STEEPEST, LEAST_PIXELS = 2800, math.radians(78), 12
"""The table is taken to end this far from the camera, at this slant, or with cards this small."""
SAMPLES = np.mgrid[0:1:25j, 0:1:25j].reshape(2, -1).T


class Pyramid:
    def __init__(self, frame: Picture, plane: Plane | None = None) -> None:
        self.plane = plane
        self.size: Point = frame.shape[1], frame.shape[0]
        self._levels = [frame]
        self._view = plane.homography if plane else np.eye(3)

    def on(self, plane: Plane) -> Self:
        other = type(self)(self._levels[0], plane)
        other._levels = self._levels
        return other

    def to_pixels(self, places: ArrayLike) -> Floats:
        return project(self._view, places)

    def axes_in_pixels(self, poses: Floats) -> Floats:
        """For each pose, the card's width and as much of its length, as the camera sees them."""
        return np.asarray(stretch(self._view, poses[:, :, 2]) @ poses[:, :, :2])

    def shows(self, places: ArrayLike) -> Picture:
        pixels = self.to_pixels(places)
        in_front = np.reshape(places, (-1, 2)) @ self._view[2, :2] + self._view[2, 2] > 0
        return np.asarray(in_front & ((pixels > -1) & (pixels < self.size)).all(axis=1))

    @cached_property
    def extent(self) -> Floats:
        """The convex outline of all that may hold a card. It may be empty."""
        pixels = SAMPLES * self.size - 0.5
        if not self.plane:
            return np.asarray(cv2.convexHull(pixels.astype(np.float32))[:, 0])
        places = np.array(self.plane.to_table(pixels))
        most, least = spans(stretch(self._view, places)).T
        in_front = places @ self._view[2, :2] + self._view[2, 2] > 0
        is_near = (np.hypot(*places.T) < FURTHEST_MM) & (most * CARD_WIDTH > LEAST_PIXELS)
        kept = places[in_front & is_near & (least > most * math.cos(STEEPEST))]
        return np.asarray(cv2.convexHull(kept.astype(np.float32))[:, 0]) if len(kept) else kept

    def overview(self, origin: Floats, size: tuple[int, int], step: float) -> Picture:
        """So many pixels from there on, each `step` from the last."""
        view = np.empty((size[1], size[0], 3), np.uint8)
        for top in range(0, size[1], BLOCK):
            for left in range(0, size[0], BLOCK):
                block = view[top : top + BLOCK, left : left + BLOCK]
                x, y = origin + np.multiply((left, top), step)
                self._warp(np.array([[[step, 0, x], [0, step, y], [0, 0, 1]]]), block[None])
        return view

    def cut(self, pose: Floats, window: Window) -> Picture:
        """That window of the card that lies at this pose, upright."""
        return np.asarray(self.cut_all([pose], window)[0])

    def cut_all(self, poses: list[Floats], window: Window) -> Picture:
        matrices = np.tile(np.eye(3), (len(poses), 1, 1))
        matrices[:, :2] = np.array(poses) @ window.to_card
        cuts = np.empty((len(poses), *window.size[::-1], 3), np.uint8)
        self._warp(matrices, cuts)
        return cuts

    def _warp(self, matrices: Floats, cuts: Picture) -> None:
        """Fills each cut. Its matrix takes its pixels to places."""
        height, width = cuts.shape[1:3]
        middles = matrices[:, :2] @ (width / 2, height / 2, 1)
        most, least = spans(stretch(self._view, middles) @ matrices[:, :2, :2]).T
        # At a slant, a little aliasing across the gaze is better than losing detail along it.
        steps = np.maximum(least, most / 2.2).clip(1, min(self.size))
        levels = np.log2(steps * 1.1).astype(int)
        matrices = self._view @ matrices
        matrices[:, :2] += matrices[:, 2:] / 2
        matrices[:, :2] /= 2.0 ** levels[:, None, None]
        matrices[:, :2] -= matrices[:, 2:] / 2
        for cut, matrix, level in zip(cuts, matrices, levels.tolist(), strict=True):
            source = self._level(level)
            cv2.warpPerspective(source, matrix, (width, height), cut, WARP, cv2.BORDER_REPLICATE)

    def _level(self, level: int) -> Picture:
        while len(self._levels) <= level:
            larger = self._levels[-1]
            # Even sides keep OpenCV on its fast path.
            even = larger[: max(2, len(larger) & ~1), : max(2, larger.shape[1] & ~1)]
            size = (max(1, even.shape[1] // 2), max(1, len(even) // 2))
            self._levels.append(cv2.resize(even, size, interpolation=cv2.INTER_AREA))
        return self._levels[level]


def spans(matrices: Floats) -> Floats:
    """The most and the least by which each 2 x 2 matrix stretches: its singular values."""
    a, b, c, d = matrices.reshape(-1, 4).T
    turning, mirroring = np.hypot(a + d, c - b) / 2, np.hypot(a - d, c + b) / 2
    return np.column_stack([turning + mirroring, abs(turning - mirroring)])
