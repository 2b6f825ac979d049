"""A frame at half, a quarter... of its size, so that what is cut from it is not aliased."""

import math

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition._geometry import Floats, Window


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
        matrix = pose @ window.to_card
        step = math.sqrt(abs(matrix[0, 0] * matrix[1, 1] - matrix[0, 1] * matrix[1, 0]))
        level = max(0, math.floor(math.log2(max(step, 1) * 1.1)))
        matrix[:, 2] += 0.5
        matrix /= 2**level
        matrix[:, 2] -= 0.5
        return cv2.warpAffine(
            self._level(level),
            matrix,
            window.size,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )

    def cut_all(self, poses: list[Floats], window: Window) -> Picture:
        return np.stack([self.cut(pose, window) for pose in poses])

    def _level(self, level: int) -> Picture:
        while len(self._levels) <= level:
            larger = self._levels[-1]
            # Even sides keep OpenCV on its fast path.
            even = larger[: max(2, len(larger) & ~1), : max(2, larger.shape[1] & ~1)]
            size = (max(1, even.shape[1] // 2), max(1, len(even) // 2))
            self._levels.append(cv2.resize(even, size, interpolation=cv2.INTER_AREA))
        return self._levels[level]
