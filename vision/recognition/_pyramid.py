"""A frame at half, a quarter... of its size, so that what is cut from it is not aliased."""

import math

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition._geometry import Floats, Window

WARP = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


class Pyramid:
    def __init__(self, frame: Picture) -> None:
        self._levels = [frame]
        self.height, self.width = frame.shape[:2]

    def shrunk(self, factor: float) -> Picture:
        level = max(0, math.floor(math.log2(factor)))
        scale = 2**level / factor
        return cv2.resize(self._level(level), None, fx=scale, fy=scale)

    def cut(self, pose: Floats, window: Window) -> Picture:
        """That window of the card that lies at this pose, upright."""
        return np.asarray(self.cut_all([pose], window)[0])

    def cut_all(self, poses: list[Floats], window: Window) -> Picture:
        matrices = np.array(poses) @ window.to_card
        steps = np.sqrt(abs(np.linalg.det(matrices[:, :, :2])))
        levels = np.log2(np.maximum(steps, 1) * 1.1).astype(int)
        matrices[:, :, 2] += 0.5
        matrices /= 2.0 ** levels[:, None, None]
        matrices[:, :, 2] -= 0.5
        cuts = np.empty((len(poses), *window.size[::-1], 3), np.uint8)
        for cut, matrix, level in zip(cuts, matrices, levels.tolist(), strict=True):
            cv2.warpAffine(self._level(level), matrix, window.size, cut, WARP, cv2.BORDER_REPLICATE)
        return cuts

    def _level(self, level: int) -> Picture:
        while len(self._levels) <= level:
            larger = self._levels[-1]
            # Even sides keep OpenCV on its fast path.
            even = larger[: max(2, len(larger) & ~1), : max(2, larger.shape[1] & ~1)]
            size = (max(1, even.shape[1] // 2), max(1, len(even) // 2))
            self._levels.append(cv2.resize(even, size, interpolation=cv2.INTER_AREA))
        return self._levels[level]
