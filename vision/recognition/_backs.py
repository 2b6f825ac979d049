"""Tells a back from a plain rectangle. To the inspector, a fine pattern is one flat colour."""

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition._geometry import Floats, Window
from vision.recognition._pyramid import Pyramid

WINDOW = Window(size=(140, 180), origin=(-0.2, -0.2), card_width=100)
INSIDE = np.s_[45:135, 40:100]
PATTERN = 0.04
"""The least spread of its fine detail, as a share of its brightness."""
BORDER = 20
"""In grey levels: how much paler a border is than the print within it and the table beyond."""


def is_printed(pyramid: Pyramid, pose: Floats) -> bool:
    """Whether it has a pattern or, where that is too fine to see, a white border."""
    card = pyramid.cut(pose, WINDOW)
    grey = cv2.cvtColor(card, cv2.COLOR_BGR2GRAY)
    inside = card[INSIDE].min(axis=2).astype(np.float32)
    detail = cv2.GaussianBlur(inside, (0, 0), 0.8) - cv2.GaussianBlur(inside, (0, 0), 5)
    if detail.std() > PATTERN * (grey[INSIDE].mean() + 20):
        return True
    return sum(_has_border(np.rot90(grey, turns)) for turns in range(4)) >= 3


def _has_border(grey: Picture) -> bool:
    """Along its top."""
    rows = np.median(grey[:42, 45:-45], axis=1)
    return bool(rows.max() > max(rows[0], rows[-1]) + BORDER)
