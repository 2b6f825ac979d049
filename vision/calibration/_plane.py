"""The table's plane: one mapping between the picture's pixels and millimetres on the table.

Every card is the same rectangle, so the cards in a picture show how the camera stands over them.
A pinhole camera is fitted to them. Where they say little, it stays near a phone's main lens.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.calibration._layout import CARD_HEIGHT, CARD_WIDTH
from vision.picture import Picture, Point, Quad

PHONE_FOCAL_LENGTH = 0.755
"""In long sides of the picture: a view 67 degrees across."""
USUAL = np.array([0, 0.2, 0, 0, 0])
SPREAD = np.array([0.35, 0.7, 0.35, 0.03, 0.06])
"""A camera's lean to the right and to the top, in radians; the logarithm of its focal length over
a phone's; and how far a crop has shifted its axis, in long sides."""
CARD_ERROR = 0.035
"""How far a found card's sides and angles are usually out."""
STEPS, NUDGE = 12, 1e-4
TOO_STEEP, TABLE_LENGTH = math.radians(74), 1300


@dataclass(frozen=True, eq=False)
class Plane:
    """Unless a mat gave it, its origin is beneath the lens, and its axes run as the picture's."""

    homography: Picture
    """From the table to the picture. Its third row gives the distance along the camera's gaze."""

    @classmethod
    def overhead(cls, card_width: float, size: Point) -> Self:
        """Seen from straight above, in a picture of that size, with cards so many pixels wide."""
        height = PHONE_FOCAL_LENGTH * max(size) * CARD_WIDTH / card_width
        return cls.under(size, height, (0, 0))

    @classmethod
    def under(cls, size: Point, height: float, lean: Point) -> Self:
        """Seen by a phone so many millimetres up, which leans so many radians right and forward."""
        return cls(_homographies(np.array([[*lean, 0, 0, 0, math.log(height)]]), size)[0])

    @classmethod
    def of_cards(cls, cards: Sequence[Quad | Picture], size: Point) -> Self:
        """The plane on which these lie, each with a short side first. A few may be no card."""
        corners = np.array(cards, float)
        return cls(_homographies(_fit(corners, size)[None], size)[0])

    def to_picture(self, places: Sequence[Point] | Picture) -> list[Point]:
        return as_points(project(self.homography, places))

    def to_table(self, pixels: Sequence[Point] | Picture) -> list[Point]:
        return as_points(project(self._inverse, pixels))

    def card_width_at(self, pixel: Point) -> float:
        """In pixels, of a card that faces the camera. Nothing, beyond the horizon."""
        if self._inverse[2] @ (*pixel, 1) <= 0:
            return 0
        steps = stretch(self.homography, self.to_table([pixel]))
        return float(np.linalg.norm(steps[0], 2) * CARD_WIDTH)

    def is_too_steep_at(self, pixel: Point) -> bool:
        """Whether a card that lay there would be too squashed to be found."""
        steps = stretch(self.homography, self.to_table([pixel]))[0]
        return bool(
            not self.card_width_at(pixel) or np.linalg.cond(steps) > 1 / math.cos(TOO_STEEP)
        )

    def is_seen_from_too_low(self, size: Point) -> bool:
        """Whether a picture of that size has such a place within a table's length of the lens."""
        turns = np.linspace(0, 2 * math.pi, 36, endpoint=False)
        ring = TABLE_LENGTH * np.column_stack([np.cos(turns), np.sin(turns)])
        in_front = ring[ring @ self.homography[2, :2] + self.homography[2, 2] > 0]
        shown = (
            (x, y) for x, y in self.to_picture(in_front) if 0 < x < size[0] and 0 < y < size[1]
        )
        return any(map(self.is_too_steep_at, shown))

    def box_round(self, pixels: Picture, millimetres: float) -> Picture:
        """The first and last pixel of a box that holds all of the table so near to those."""
        steps = np.linalg.norm(stretch(self.homography, project(self._inverse, pixels)), axis=2)
        reach = steps * millimetres
        return np.array([(pixels - reach).min(axis=0), (pixels + reach).max(axis=0)])

    def misfit(self, cards: Sequence[Quad | Picture]) -> Picture:
        """For each, by what share its shape on this plane differs from a card's."""
        return np.asarray(abs(_errors(self._inverse[None], np.array(cards, float))[0]).max(axis=1))

    def cropped(self, left: int, top: int) -> Self:
        """For the part of the picture that starts there."""
        return type(self)(np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ self.homography)

    @cached_property
    def _inverse(self) -> Picture:
        return np.linalg.inv(self.homography)


def project(homography: Picture, points: ArrayLike) -> Picture:
    rows = np.asarray(points, float).reshape(-1, 2) @ homography[:, :2].T + homography[:, 2]
    return np.asarray(rows[:, :2] / rows[:, 2:])


def stretch(homography: Picture, points: ArrayLike) -> Picture:
    """At each point, the 2 x 2 matrix by which the homography maps a small step."""
    rows = np.asarray(points, float).reshape(-1, 2) @ homography[:, :2].T + homography[:, 2]
    depths = rows[:, 2, None, None]
    bent = homography[:2, :2] - rows[:, :2, None] / depths * homography[2, :2]
    return np.asarray(bent / depths)


def as_points(rows: Picture) -> list[Point]:
    return [(x, y) for x, y in rows.tolist()]


def _fit(cards: Picture, size: Point) -> Picture:
    """Gauss-Newton, with outliers weighed down. A slant looks alike from two sides: both start."""
    axes = _sides(cards) / (CARD_WIDTH, CARD_HEIGHT)
    (least, most), directions = np.linalg.eigh(np.median(axes @ axes.transpose(0, 2, 1), axis=0))
    slant = math.acos(math.sqrt(max(least / most, 0.05)))
    lean = directions[:, 0] * (1, -1) * slant
    height = PHONE_FOCAL_LENGTH * max(size) / math.sqrt(most)
    cameras = np.array(
        [[*(lean * way), 0, 0, 0, math.log(height * math.cos(slant * way))] for way in (1, -1, 0)]
    )
    nudges = np.vstack([np.zeros(6), np.eye(6) * NUDGE])
    for _ in range(STEPS):
        tried = (cameras[:, None] + nudges).reshape(-1, 6)
        errors = _errors(np.linalg.inv(_homographies(tried, size)), cards) / CARD_ERROR
        errors = errors.reshape(len(cameras), len(nudges), len(cards), -1)
        surprises = ((tried[:, :5] - USUAL) / SPREAD).reshape(len(cameras), len(nudges), -1)
        misses = 1 + (errors[:, 0] ** 2).sum(axis=2) / 9
        costs = 9 * np.log(misses).sum(axis=1) + (surprises[:, 0] ** 2).sum(axis=1)
        weighed = errors / np.sqrt(misses)[:, None, :, None]
        residuals = np.dstack([weighed.reshape(len(cameras), len(nudges), -1), surprises])
        slopes = (residuals[:, 1:] - residuals[:, :1]) / NUDGE
        normal = slopes @ slopes.transpose(0, 2, 1) + np.eye(6)
        step = np.linalg.solve(normal, slopes @ residuals[:, 0, :, None])[..., 0]
        best, cameras = cameras[costs.argmin()], cameras - step.clip(-0.3, 0.3)
    return np.asarray(best)


def _homographies(cameras: Picture, size: Point) -> Picture:
    """Each row is a camera, as in SPREAD, and then the logarithm of its height."""
    right, forward, zoom, across, down, height = cameras.T
    turns = -np.column_stack([forward, right, np.zeros_like(right)])
    poses = np.array([cv2.Rodrigues(turn)[0] for turn in turns])
    poses[:, :, 2] *= np.exp(height)[:, None]
    lenses = np.tile(np.eye(3), (len(cameras), 1, 1))
    lenses[:, 0, 0] = lenses[:, 1, 1] = PHONE_FOCAL_LENGTH * max(size) * np.exp(zoom)
    lenses[:, :2, 2] = np.subtract(size, 1) / 2 + np.column_stack([across, down]) * max(size)
    return np.asarray(lenses @ poses)


def _errors(to_table: Picture, cards: Picture) -> Picture:
    """For each mapping and each card: the error of its width, of its length and of its angle."""
    rows = cards @ to_table[:, None, :, :2].swapaxes(2, 3) + to_table[:, None, None, :, 2]
    # What lies beyond the horizon comes out huge, and not mirrored.
    sides = _sides(rows[..., :2] / np.maximum(rows[..., 2:], 1e-6))
    lengths = np.linalg.norm(sides, axis=-2) + 1e-9
    askew = (sides[..., 0] * sides[..., 1]).sum(axis=-1) / lengths.prod(axis=-1)
    return np.dstack([np.log(lengths / (CARD_WIDTH, CARD_HEIGHT)), askew])


def _sides(cards: Picture) -> Picture:
    """Each card's short side and long side, as the columns of a matrix."""
    return np.asarray(cards.swapaxes(-1, -2) @ np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2)
