"""A wooden table with a battle map in its middle, and a camera that can be nudged."""

from functools import cache

import cv2
import numpy as np

from vision.scenes import Laid, lay
from vision.scenes._paint import wood

SIZE = (1280, 720)
MAP = (360, 220, 560, 280)
"""Left, top, width and height."""
ROUND_THE_MAP = ((420, 100), (860, 110), (150, 370), (1130, 350), (640, 620))


@cache
def _drawn_map(seed, width, height):
    chance = np.random.default_rng(seed)
    paper = np.full((height, width, 3), (150, 190, 205), np.uint8)
    paper[::28], paper[:, ::28] = 110, 110
    for _ in range(width * height // 4000):
        at, ink = chance.integers(0, (width, height)), chance.integers(0, 160, 3).tolist()
        outline = (at + chance.integers(-30, 30, (4, 2))).astype(np.int32)
        cv2.polylines(paper, [outline], True, ink, 3)
    return paper


def table(*cards, places=ROUND_THE_MAP, battle_map=MAP, seed=0, others=()):
    """The cards lie at the places, in order; an empty string leaves one bare."""
    picture = wood(SIZE).copy()
    if battle_map:
        left, top, width, height = battle_map
        picture[top : top + height, left : left + width] = _drawn_map(seed, width, height)
    dealt = [Laid(card, at) for card, at in zip(cards, places, strict=False) if card]
    return lay([*dealt, *others], card_width=100, on=picture)


def nudge(right=0, down=0, degrees=0, zoom=1, tilt=0):
    """The homography of a camera that has been knocked."""
    matrix = np.vstack([cv2.getRotationMatrix2D((640, 360), degrees, zoom), (0, tilt, 1)])
    matrix[:2, 2] += (right, down)
    return matrix


def seen(picture, homography):
    return cv2.warpPerspective(picture, homography, SIZE, borderMode=cv2.BORDER_REPLICATE)
