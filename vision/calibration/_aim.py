"""Which way to move a camera that does not see the whole mat."""

from typing import Literal, NamedTuple

import cv2
import numpy as np

from vision.calibration._layout import LOOSE_IDS, PRINTED_IDS, STANDARD
from vision.calibration._markers import Markers, MarkerTracker
from vision.picture import Picture

Move = Literal["left", "right", "up", "down", "higher", "turn"]
"""The first four are towards that edge of the picture. "turn" is by a quarter."""

SLACK = 0.01
"""A marker this near the edge, as a share of the picture, is as good as out of it."""


class Aim(NamedTuple):
    markers: int
    """How many of the four are in view."""
    moves: tuple[Move, ...]
    """Empty when all four are in view, or when the missing ones are only covered."""


def aim(picture: Picture) -> Aim:
    """With no marker in view it says "higher", which is right if there is a mat at all."""
    found = MarkerTracker().search(picture)
    ids = max(PRINTED_IDS, LOOSE_IDS, key=lambda ids: len(found.keys() & ids))
    seen = {corner: found[marker] for corner, marker in enumerate(ids) if marker in found}
    if len(seen) == len(ids):
        return Aim(len(seen), ())
    # Loose markers may lie any distance apart, so one says nothing of the others.
    if not seen or ids == LOOSE_IDS:
        return Aim(len(seen), ("higher",))
    return Aim(len(seen), _moves(_all_markers(seen), np.array(picture.shape[1::-1])))


def _all_markers(seen: Markers) -> Picture:
    """The corners of all the standard mat's markers in the picture, going by those in view."""
    boxes = np.array([box.corners for box in STANDARD.markers.values()], np.float32)
    pixels = np.concatenate([*seen.values()]).astype(np.float32)
    placing, _ = cv2.estimateAffinePartial2D(boxes[[*seen]].reshape(-1, 2), pixels, None, cv2.LMEDS)
    return cv2.transform(boxes.reshape(1, -1, 2), placing)[0]  # type: ignore[no-any-return]


def _moves(corners: Picture, size: Picture) -> tuple[Move, ...]:
    room, needed = size * (1 - 2 * SLACK), np.ptp(corners, axis=0)
    if (needed > room).any():
        if (needed[0] > needed[1]) != (room[0] > room[1]):
            return ("turn",)
        return ("higher",)
    before, beyond = corners.min(axis=0) < SLACK * size, corners.max(axis=0) > (1 - SLACK) * size
    ways: dict[Move, bool] = {
        "left": before[0],
        "right": beyond[0],
        "up": before[1],
        "down": beyond[1],
    }
    return tuple(way for way, is_cut_off in ways.items() if is_cut_off)
