"""Compares two pictures of print, whatever the lamp and however loosely each was framed."""

import contextlib

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition._geometry import Floats
from vision.recognition._pyramid import WARP

Area = tuple[slice, slice]
DETAIL = (5, 5)
"""In pixels: about one stroke of a digit."""
BLANK = 0.25
"""Print that varies less than this, against the whole area's, is mostly grain."""


def ink(window: Picture, area: Area) -> Floats:
    """How much of each colour the print takes from the paper, which leaves the lamp out of it."""
    soft = cv2.GaussianBlur(window.astype(np.float32), (0, 0), 0.9)
    paper = np.percentile(soft[area].reshape(-1, 3), 90, axis=0)
    return np.asarray(np.clip(1 - soft / np.maximum(paper, 1), 0, 1), np.float32)


def mismatch(seen: Floats, known: Floats, area: Area) -> float:
    """0 for the same print and about 1 for unrelated ones."""
    return 1 - float(centred(seen[area]) @ centred(_lined_up(seen, known, area)))


def worst_mismatch(seen: Floats, known: Floats, area: Area) -> float:
    """The same, in the detail where they differ most: ten cards may share all but a number."""
    greys = seen[area].mean(axis=2), _lined_up(seen, known, area, slanted=True).mean(axis=2)
    one, other = (grey / (grey.std() + 1e-9) for grey in greys)
    return float(np.max(_variance(one - other) / (_variance(one) + _variance(other) + BLANK)))


def centred(values: Floats) -> Floats:
    return unit(values - values.mean())


def unit(values: Floats) -> Floats:
    return np.asarray(values.ravel() / (np.linalg.norm(values) + 1e-9))


def _variance(grey: Floats) -> Floats:
    return np.asarray(cv2.blur(grey * grey, DETAIL) - cv2.blur(grey, DETAIL) ** 2)


def _lined_up(seen: Floats, known: Floats, area: Area, *, slanted: bool = False) -> Floats:
    """The part of `known` that best fits that area of `seen`."""
    warp = np.array([[1, 0, area[1].start], [0, 1, area[0].start], [0, 0, 1]], np.float32)
    grey, known_grey = seen[area].mean(axis=2), known.mean(axis=2)
    stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 1e-3)
    with contextlib.suppress(cv2.error):  # Unlike pictures do not converge.
        for motion in (cv2.MOTION_TRANSLATION, cv2.MOTION_AFFINE):
            warp[:2] = cv2.findTransformECC(grey, known_grey, warp[:2].copy(), motion, stop)[1]
        if slanted:
            motion = cv2.MOTION_HOMOGRAPHY
            warp[:] = cv2.findTransformECC(grey, known_grey, warp.copy(), motion, stop)[1]
    size, border = grey.shape[::-1], cv2.BORDER_REPLICATE
    return np.asarray(cv2.warpPerspective(known, warp, size, None, WARP, border), np.float32)
