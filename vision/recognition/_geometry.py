"""Card coordinates, shared by training and reading.

A card spans 0..1 across and 0..LENGTH down, with an index in the corner at the origin. A *pose* is
the 2 x 3 matrix that takes card coordinates to pixels.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.picture import Quad

Floats = NDArray[np.floating]

LENGTH = 1.4
OUTLINE = np.array([[0, 0], [1, 0], [1, LENGTH], [0, LENGTH]])
MIDDLE = np.array([0.5, LENGTH / 2])
ANCHOR = np.array([0.13, 0.21])
"""The spot that the finder marks. It is fixed, so that training art needs no index labels."""
HALF_TURN = np.array([[-1, 0, 1], [0, -1, LENGTH], [0, 0, 1]])

FINDER_STRIDE = 4
FINDER_WIDTH = 32
"""The card width, in pixels, that the finder likes best, and the unit of the lengths it gives."""


@dataclass(frozen=True)
class Window:
    """The part of a card that a network looks at."""

    size: tuple[int, int]
    origin: tuple[float, float]
    card_width: float

    @property
    def to_card(self) -> Floats:
        """The 3 x 3 matrix from this window's pixels to card coordinates."""
        step = 1 / self.card_width
        return np.array([[step, 0, self.origin[0]], [0, step, self.origin[1]], [0, 0, 1]])


INDEX_WINDOW = Window(size=(40, 56), origin=(-0.07, -0.06), card_width=84)
CARD_WINDOW = Window(size=(56, 72), origin=(-0.10, -0.07), card_width=46)


def place(pose: Floats, points: ArrayLike) -> Floats:
    """Where the given points of a card lie in the picture."""
    placed: Floats = np.asarray(points) @ pose[:2, :2].T + pose[:2, 2]
    return placed


def pose_of(corners: Quad) -> Floats:
    """The pose that best fits a card's corners in the picture."""
    fit = np.linalg.lstsq(np.c_[OUTLINE, np.ones(4)], np.array(corners), rcond=None)[0]
    return np.asarray(fit.T)
