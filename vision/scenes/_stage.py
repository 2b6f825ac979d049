"""A camera above a table: things with places in millimetres go in, noisy frames come out.

Most of a frame is the same as the last, so the mat and all that rests on it are painted once and
kept. Only what moves is painted for each frame.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.calibration import STANDARD, project
from vision.picture import Picture
from vision.scenes._paint import paste, placement
from vision.scenes._setting import Placed, Pose, Setting

_NOISE_ROWS = 1440
"""Beyond these it repeats, since fresh noise is slow."""
_STILL_FRAMES = 5
"""A still table is shown in this many differently noisy frames, over and over."""


class Light(NamedTuple):
    level: float = 1
    warmth: float = 0
    """From 0, daylight, to 1, a dimmed tungsten bulb."""


class Stage:
    def __init__(self, setting: Setting, dice: np.random.Generator) -> None:
        width, height = setting.size
        self.setting, self.scale = setting, setting.scale
        self.light = Light()
        self.mat_pose = Pose(0, 0)
        """How far the mat has been bumped."""
        self._dice = dice
        self._noise = _noise((2 * height, width, 3), setting.noise, dice)
        self._painted_for: tuple[Light, Pose] | None = None
        self._bare = self._still = setting.backdrop
        self._resting: Sequence[Placed] = ()
        self._still_frames: list[Picture] = []

    @property
    def homography(self) -> Picture:
        """From the mat's millimetres to the picture's pixels."""
        x, y, angle, _ = self.mat_pose
        bump = np.vstack([cv2.getRotationMatrix2D(STANDARD.outline.centre, -angle, 1), (0, 0, 1)])
        bump[:2, 2] += (x, y)
        return np.asarray(self.setting.lens @ bump)

    def frame(self, resting: Sequence[Placed], moving: Sequence[Placed] = ()) -> Picture:
        """A read-only picture. Later things cover earlier ones."""
        self._rest(tuple(resting))
        if moving:
            picture = self._still.copy()
            self._paint(picture, moving)
            return self._exposed(picture)
        frames = self._still_frames
        frames.append(frames.pop(0) if len(frames) == _STILL_FRAMES else self._exposed(self._still))
        return frames[-1]

    def _rest(self, things: Sequence[Placed]) -> None:
        if self._painted_for != (self.light, self.mat_pose):
            self._painted_for = (self.light, self.mat_pose)
            self._bare = self._lit(self.setting.backdrop)
            self._paint(self._bare, self.setting.fixed)
            self._still, self._resting, self._still_frames = self._bare.copy(), (), []
        if things == self._resting:
            return
        if things[: len(self._resting)] != self._resting:
            self._still, self._resting = self._bare.copy(), ()
        self._paint(self._still, things[len(self._resting) :])
        self._resting, self._still_frames = things, []

    def _paint(self, picture: Picture, things: Sequence[Placed]) -> None:
        homography = self.homography
        for sprite, pose, smear in things:
            art = self._lit(sprite.picture) if self.light != Light() else sprite.picture
            upright = placement(art, (-sprite.grip[0], -sprite.grip[1]), 0, 1 / sprite.scale)
            posed = np.vstack([cv2.getRotationMatrix2D((0, 0), -pose.angle, 1), (0, 0, 1)])
            posed[:2, 2] = pose.x, pose.y
            matrix = homography @ posed @ np.diag((pose.breadth, 1, 1)) @ upright
            ends = project(homography, np.add(pose[:2], [(0, 0), smear]))
            across, down = (ends[1] - ends[0]).tolist()
            paste(picture, art, matrix, (across, down), self.setting.blur)

    def _lit(self, picture: Picture) -> Picture:
        level, warmth = self.light
        gains = (level * (1 - 0.35 * warmth), level * (1 - 0.12 * warmth), level, 1)
        return cv2.transform(picture, np.diag(gains[: picture.shape[2]]))

    def _exposed(self, picture: Picture) -> Picture:
        top = self._dice.integers(len(picture))
        noisy = cv2.add(picture, self._noise[top : top + len(picture)])
        noisy.flags.writeable = False
        return noisy


def _noise(shape: tuple[int, int, int], spread: float, dice: np.random.Generator) -> Picture:
    """Never negative, so that adding it is one quick step; its mean is the sensor's black level."""
    levels = np.sort(np.clip(dice.normal(2.5 * spread, spread, 256), 0, 255)).astype(np.uint8)
    rows = cv2.LUT(
        dice.integers(0, 256, (min(shape[0], _NOISE_ROWS), *shape[1:]), np.uint8), levels
    )
    return np.resize(rows, shape)
