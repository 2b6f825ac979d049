"""Finds each visible index corner in a frame, and how its card lies."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision import _models
from vision._geometry import ANCHOR, FINDER_STRIDE, FINDER_WIDTH, Floats
from vision._pyramid import Pyramid

FAINTEST_CORNER = 0.2
MOST_CORNERS = 400
SMALLEST_CARD = 45
"""In pixels across. No smaller card has an index that can be read."""
LARGEST_SEARCH = 1100
"""The longest side, in pixels, that the finder is given. It bounds time and memory."""
SEARCH_STEP = math.sqrt(2)
SIDE_MULTIPLE = 16
NEIGHBOURS = np.ones((3, 3), np.uint8)
MOST_GAIN = 3.0
SAME_SPOT = 0.11
"""Two corners nearer than this, in card widths, are one."""


@dataclass(frozen=True, eq=False)
class Corner:
    anchor: Floats
    pose: Floats
    """True at this corner; under perspective it drifts toward the far end of the card."""
    middle: Floats
    width: float
    strength: float


def find_corners(pyramid: Pyramid, card_width: float | None) -> list[Corner]:
    """The strongest first. With no card width, every size is tried."""
    longest, shortest = max(pyramid.width, pyramid.height), min(pyramid.width, pyramid.height)
    least = longest / LARGEST_SEARCH
    if card_width is not None:
        factors = [max(card_width / FINDER_WIDTH, least)]
    else:
        factors = [max(SMALLEST_CARD * SEARCH_STEP / FINDER_WIDTH, least)]
        while factors[-1] * FINDER_WIDTH * SEARCH_STEP < shortest:
            factors.append(factors[-1] * SEARCH_STEP)
    found = [corner for factor in factors for corner in _search(pyramid, factor)]
    return _distinct(sorted(found, key=lambda corner: -corner.strength)[:MOST_CORNERS])


def _search(pyramid: Pyramid, factor: float) -> list[Corner]:
    if min(pyramid.width, pyramid.height) < factor * FINDER_WIDTH / 2:
        return []
    small = pyramid.shrunk(factor)
    small = cv2.convertScaleAbs(small, alpha=min(MOST_GAIN, 245 / max(1, int(small.max()))))
    below, right = (-side % SIDE_MULTIPLE for side in small.shape[:2])
    small = cv2.copyMakeBorder(small, 0, below, 0, right, cv2.BORDER_REPLICATE)
    maps = _models.run("finder", small[None])[0][0]
    heat, faintest = maps[0], math.log(FAINTEST_CORNER / (1 - FAINTEST_CORNER))
    peaks = np.flatnonzero((heat > faintest) & (heat == cv2.dilate(heat, NEIGHBOURS)))
    rows, columns = np.divmod(peaks, heat.shape[1])
    cells = maps[:, rows, columns].T.astype(float)
    anchors = (cells[:, 1:3] + np.c_[columns, rows] + 0.5) * FINDER_STRIDE * factor - 0.5
    lengths = cells[:, 3:].reshape(-1, 3, 2) * FINDER_WIDTH * factor
    axes = lengths[:, :2].transpose(0, 2, 1)
    poses = np.dstack([axes, anchors - axes @ ANCHOR])
    widths = np.sqrt(np.maximum(np.linalg.det(axes), 0))
    strengths = 1 / (1 + np.exp(-cells[:, 0]))
    found = zip(
        anchors, poses, anchors + lengths[:, 2], widths.tolist(), strengths.tolist(), strict=True
    )
    # The finder shrinks a pose toward nothing when it cannot tell which way the card lies.
    return [Corner(*parts) for parts in found if parts[3] > factor * FINDER_WIDTH * 0.45]


def _distinct(corners: list[Corner]) -> list[Corner]:
    """Drops the weaker sightings of a corner that was found at several sizes."""
    if not corners:
        return []
    anchors = np.array([corner.anchor for corner in corners])
    middles = np.array([corner.middle for corner in corners])
    widths = np.array([corner.width for corner in corners])
    same = (gaps(anchors) < SAME_SPOT * widths) & (gaps(middles) < 0.4 * widths)
    dropped = np.zeros(len(corners), bool)
    for index in range(len(corners)):
        if not dropped[index]:
            dropped[index + 1 :] |= same[index, index + 1 :]
    return [corner for corner, gone in zip(corners, dropped, strict=True) if not gone]


def gaps(points: Floats) -> Floats:
    """The distance between every two points."""
    return np.asarray(np.hypot(*(points[:, None] - points).transpose(2, 0, 1)))
