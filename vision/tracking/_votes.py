"""What one read of a card is worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from vision.recognition import Sighting
from vision.tracking._motion import STEADY_SECONDS, MotionFrame
from vision.tracking._similarity import apart

SURE_VOTES = 2.0
"""By how many sure reads of a still card one reading must lead all others."""
MOVING_VOTE = 1 / 3
"""What a read is worth while the card's place is moving: it may be passing in a hand."""
PARTIAL_VOTES = 0.05, 0.4, 1.0
"""What a read of part of a card is worth, by how many of these hold: it is clear; and its place is
steady, or a fan explains it. The hand that hides one index may hide half the other, and noise
makes a blurred one seem sure now and then."""
CLEAR = 0.995
"""The confidence with which a well printed index is read when all of it shows."""
CERTAIN, REST_SECONDS = 0.999, 0.075
"""Two indices that agree this well are two reads, once the card has lain longer than a repeated
frame would make it seem to."""
NEAR = 1.15
"""The scale of a card's outline within which a hand may be touching it."""


class Visibility(IntEnum):
    """How well a read could see a card. Half an index can look just like another."""

    HANDLED = 0
    """One index, and a hand about."""
    PART = 1
    """One index, and all is steady: the rest lies under a card or a mug, or out of the picture."""
    WHOLE = 2
    """Both indices, or its back."""


@dataclass(frozen=True)
class Vote:
    sighting: Sighting
    visibility: Visibility
    weight: float

    @property
    def is_firm(self) -> bool:
        return self.sighting.sure and self.visibility is Visibility.WHOLE


def vote_of(seen: Sighting, all_seen: Sequence[Sighting], current: MotionFrame) -> Vote:
    place, is_clear = current.under([seen]), seen.confidence >= CLEAR
    weight = 1.0 if current.is_still(place) else MOVING_VOTE
    if seen.indices == 2 and seen.confidence >= CERTAIN and current.is_still(place, REST_SECONDS):
        return Vote(seen, Visibility.WHOLE, SURE_VOTES)
    # A taught card with no index at all is matched by its picture.
    if seen.card is None or seen.indices == 2 or (seen.indices == 0 and is_clear):
        return Vote(seen, Visibility.WHOLE, weight)
    is_steady = current.is_still(current.under([seen], NEAR), STEADY_SECONDS)
    is_fanned = any(other.indices == 2 and apart(seen, other) < 1 for other in all_seen)
    trust = PARTIAL_VOTES[is_clear + (is_steady or is_fanned)]
    return Vote(seen, Visibility.PART if is_steady else Visibility.HANDLED, min(weight, trust))
