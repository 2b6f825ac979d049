"""Counts a second face-down card where two without a border have merged into one shape."""

from dataclasses import replace

import cv2
import numpy as np

from vision.picture import Picture, Point
from vision.recognition._geometry import LENGTH, Floats, Window, place
from vision.recognition._labels import Kind
from vision.recognition._pairing import Candidate
from vision.recognition._pyramid import Pyramid
from vision.recognition._scoring import Verdict

SURROUNDINGS = Window(size=(72, 72), origin=(-1.8, -1.8), card_width=20)
"""So coarse that a back's pattern is one flat colour."""
LEAST_CONTRAST = 20
MOST_SHADING = 44
"""In Lab units. A white border differs from its pattern by more, and so parts two backs."""
TWO_CARDS = (1.08, 2.2)
"""The area, in cards, that two may cover."""
RECTANGULAR = 0.9
"""The share of its bounding rectangle that one card fills, even when seen at a slant."""


def hidden_backs(verdicts: list[Verdict], pyramid: Pyramid, card_width: float) -> list[Verdict]:
    backs = [verdict for verdict in verdicts if verdict.kind == Kind.BACK and verdict.sure]
    found = []
    for back in backs:
        middle = back.candidate.middle
        pose = np.column_stack([np.eye(2) * card_width, middle])
        shape = _shape_at_centre(pyramid.cut(pose, SURROUNDINGS))
        if shape is None or not _is_two_cards(shape):
            continue
        outline = place(pose @ SURROUNDINGS.to_card, shape).astype(np.float32)
        if sum(_holds(outline, other.candidate.middle) for other in backs) == 1:
            found.append(_moved(back, 2 * (outline.mean(axis=0) - middle)))
    return found


def _shape_at_centre(window: Picture) -> Picture | None:
    """The outline of all that has the centre's colour, if it stands out and ends in the window."""
    colours = cv2.cvtColor(cv2.blur(window, (3, 3)), cv2.COLOR_BGR2LAB).astype(np.float32)
    centre = len(window) // 2
    back = np.median(colours[centre - 6 : centre + 6, centre - 6 : centre + 6], axis=(0, 1))
    unlike = np.linalg.norm(colours - back, axis=2)
    contrast = np.median(unlike)
    if contrast < LEAST_CONTRAST:
        return None
    mask = (unlike < min(contrast / 2, MOST_SHADING)).astype(np.uint8)
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        if _holds(contour, (centre, centre)) and 0 < contour.min() <= contour.max() < len(mask) - 1:
            return np.asarray(contour).reshape(-1, 2)
    return None


def _is_two_cards(shape: Picture) -> bool:
    area, (_, (width, height), _) = cv2.contourArea(shape), cv2.minAreaRect(shape)
    cards = area / (LENGTH * SURROUNDINGS.card_width**2)
    return TWO_CARDS[0] < cards < TWO_CARDS[1] and area < RECTANGULAR * width * height


def _holds(outline: Picture, point: Point) -> bool:
    return cv2.pointPolygonTest(outline, point, measureDist=False) > 0


def _moved(back: Verdict, by: Floats) -> Verdict:
    end, pose = back.candidate.ends[0], back.candidate.pose.copy()
    pose[:, 2] += by
    return replace(
        back, candidate=Candidate((replace(end, corner=replace(end.corner, pose=pose)),))
    )
