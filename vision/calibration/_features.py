"""Finds the same spots of texture in two pictures."""

import cv2
import numpy as np

from vision.picture import Picture

CLEARLY_BEST = 0.8
"""The ratio test. It drops the features of a map's grid, which match one square along too."""


class Features:
    """At most so many of a grey picture's."""

    def __init__(self, grey: Picture, most: int) -> None:
        orb = cv2.ORB.create(most, nlevels=3, edgeThreshold=16, fastThreshold=10)
        keypoints, self._descriptors = orb.detectAndCompute(grey, None)
        self.points = np.array([each.pt for each in keypoints], np.float32).reshape(-1, 2)

    def match(self, other: "Features") -> tuple[Picture, Picture]:
        """Where the same features lie in this picture, and in the other."""
        if min(len(self.points), len(other.points)) < 2:
            return self.points[:0], other.points[:0]
        pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(self._descriptors, other._descriptors, k=2)
        clear = [best for best, second in pairs if best.distance < CLEARLY_BEST * second.distance]
        return self.points[[m.queryIdx for m in clear]], other.points[[m.trainIdx for m in clear]]
