"""Whether two sightings show the same card, or lie in the same place."""

import cmath
import math

from vision.recognition import JOKERS, LENGTH, Sighting

SAME_PLACE, AT_REST = 0.35, 0.1
"""In card widths: how far a card may shift and be the same card, and be lying still."""
SAME_ANGLE = 25.0
FAN = 0.7
"""In card widths: cards this near each other overlap as in a fan."""


def kind(card: str | None) -> str | None:
    """What a read says for certain. A Joker's colour is a guess, and differs from read to read."""
    return JOKERS[0] if card in JOKERS else card


def apart(this: Sighting, that: Sighting) -> float:
    """In card widths on the table, by the larger of the two: a slant squashes the picture."""
    (x, y), (to_x, to_y) = this.center, that.center
    return min(_in_widths(card, to_x - x, to_y - y) for card in (this, that))


def _in_widths(card: Sighting, x: float, y: float) -> float:
    (left, top), right, _, below = card.corners
    a, c = right[0] - left, right[1] - top
    b, d = (below[0] - left) / LENGTH, (below[1] - top) / LENGTH
    return math.hypot(d * x - b * y, a * y - c * x) / max(abs(a * d - b * c), 1.0)


def lie_alike(this: Sighting, that: Sighting) -> bool:
    turn = (_bearing(this) - _bearing(that)) % 180
    return apart(this, that) <= SAME_PLACE and not SAME_ANGLE < turn < 180 - SAME_ANGLE


def _bearing(card: Sighting) -> float:
    """In degrees, of both short sides: in perspective they differ, and either may come first."""
    a, b, c, d = (complex(*corner) for corner in card.corners)
    return math.degrees(cmath.phase(b - a + c - d))
