"""A camera above a table: things with places in millimetres go in, noisy frames come out.

Most of a frame is the same as the last, so the mat and all that rests on it are painted once and
kept. Only what moves is painted for each frame.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.calibration import STANDARD
from vision.picture import Picture, Point
from vision.scenes import _props
from vision.scenes._paint import paste, placement, wood
from vision.scenes._props import Sprite

_MAT_FILLS = 0.9
"""Of the picture's width or height, which leaves room for it to be bumped."""
_LENS_HEIGHT_MM = 520
_STILL_FRAMES = 5
"""A still table is shown in this many differently noisy frames, over and over."""


class Pose(NamedTuple):
    """Millimetres from the mat's top left corner, and degrees clockwise."""

    x: float
    y: float
    angle: float = 0
    breadth: float = 1
    """Falls to nothing as a card is turned over."""


class Placed(NamedTuple):
    sprite: Sprite
    pose: Pose
    smear: Point = (0, 0)
    """The millimetres that it moves while a frame is exposed."""


class Rig(NamedTuple):
    """The camera, and the mat that it looks at."""

    size: tuple[int, int] = (1280, 720)
    zones: tuple[int, int] = (5, 2)
    markers: bool = True
    pale: bool = False
    turn: float = 0
    """Degrees that the camera is turned about its lens; 180 mounts it the other way round."""
    tilt: float = 0
    """Degrees off vertical."""
    noise: float = 2.5
    """The sensor's, as a standard deviation in grey levels."""
    slant: float = 0
    """Degrees off vertical towards one end of the mat, as `tilt` is towards one side."""


class Light(NamedTuple):
    level: float = 1
    warmth: float = 0
    """From 0, daylight, to 1, a dimmed tungsten bulb."""


class Stage:
    def __init__(self, rig: Rig, dice: np.random.Generator) -> None:
        width, height = rig.size
        self.scale = round(_MAT_FILLS * min(width / STANDARD.width, height / STANDARD.height), 2)
        """Pixels to the millimetre, amid the mat."""
        self.light = Light()
        self.mat_pose = Pose(0, 0)
        """How far the mat has been bumped."""
        self._dice = dice
        self._lens = _lens(rig, self.scale)
        self._table = wood(rig.size)
        self._mat = _props.printed_mat(rig.zones, self.scale, rig.markers, rig.pale)
        self._noise = _noise((2 * height, width, 3), rig.noise, dice)
        self._painted_for: tuple[Light, Pose] | None = None
        self._bare = self._still = self._table
        self._resting: Sequence[Placed] = ()
        self._still_frames: list[Picture] = []

    @property
    def homography(self) -> Picture:
        """From the mat's millimetres to the picture's pixels."""
        x, y, angle, _ = self.mat_pose
        bump = np.vstack([cv2.getRotationMatrix2D(STANDARD.outline.centre, -angle, 1), (0, 0, 1)])
        bump[:2, 2] += (x, y)
        return np.asarray(self._lens @ bump)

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
            self._bare = self._lit(self._table)
            self._paint(self._bare, [Placed(self._mat, Pose(*STANDARD.outline.centre))])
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
            paste(picture, art, matrix, (smear[0] * self.scale, smear[1] * self.scale))

    def _lit(self, picture: Picture) -> Picture:
        level, warmth = self.light
        gains = (level * (1 - 0.35 * warmth), level * (1 - 0.12 * warmth), level, 1)
        return cv2.transform(picture, np.diag(gains[: picture.shape[2]]))

    def _exposed(self, picture: Picture) -> Picture:
        top = self._dice.integers(len(picture))
        noisy = cv2.add(picture, self._noise[top : top + len(picture)])
        noisy.flags.writeable = False
        return noisy


def _lens(rig: Rig, scale: float) -> Picture:
    centred = np.eye(3)
    centred[:2, 2] = np.negative(STANDARD.outline.centre)
    lean = cv2.Rodrigues(np.radians((-rig.tilt, rig.slant, 0)))[0]
    tilted = np.column_stack([lean[:, :2], (0, 0, 1)])
    tilted[2, :2] /= _LENS_HEIGHT_MM
    # The nearer end looks larger, so the camera stands back to keep it in the picture.
    tilted[:2] *= 1 - abs(tilted[2, 0]) * STANDARD.width / 2
    framed = np.vstack([cv2.getRotationMatrix2D((0, 0), -rig.turn, scale), (0, 0, 1)])
    framed[:2, 2] = np.divide(rig.size, 2)
    return np.asarray(framed @ tilted @ centred)


def _noise(shape: tuple[int, int, int], spread: float, dice: np.random.Generator) -> Picture:
    """Never negative, so that adding it is one quick step; its mean is the sensor's black level."""
    levels = np.sort(np.clip(dice.normal(2.5 * spread, spread, 256), 0, 255)).astype(np.uint8)
    return cv2.LUT(dice.integers(0, 256, shape, np.uint8), levels)
