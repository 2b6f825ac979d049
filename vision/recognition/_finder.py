"""Finds each visible index corner in a frame, and how its card lies."""

import math
from dataclasses import dataclass
from itertools import compress, repeat

import cv2
import numpy as np

from vision.calibration import WHOLE
from vision.picture import Picture, Point
from vision.recognition import _models
from vision.recognition._detail import detailed_boxes
from vision.recognition._geometry import ANCHOR, FINDER_STRIDE, FINDER_WIDTH, Floats, Window
from vision.recognition._pyramid import Pyramid

FAINTEST_CORNER = 0.2
MOST_CORNERS = 400
TILE, OVERLAP = 576, 48
"""A large view is shown to the finder in squares of this side, which bounds its memory."""
MOST_PIXELS = 12_000_000
"""In all of them together."""
FOCUS = {"finder": (18, 64), "magnifier": (42, 84)}
"""The card widths, in its own pixels, that each network was trained on."""
FROM_AFAR = 28
"""The card width at which it is first shown a frame. Its time goes by the square of this."""
SIDE_MULTIPLE = 16
NEIGHBOURS = np.ones((3, 3), np.uint8)
RING = np.nonzero(np.pad(np.zeros((3, 3)), 1, constant_values=1))
SMEARED = 0.3
"""The heat in the ring round a corner's peak that only one lone card in fifty exceeds."""
MOST_GAIN = 3.0
CLOSE_UPS = (
    Window(size=(144, 144), origin=(-1.29, -1.29), card_width=56),
    Window(size=(176, 176), origin=(-1.33, -1.33), card_width=66),
)
"""Round a card's middle, and large enough to part a tight fan. The second is a second opinion."""
MOST_CLOSE_UPS = 30
"""It bounds the time that a heap of cards can take."""
FAN_REACH = 0.9
"""In card widths, between middles: a card any further away lies apart from the fan."""


@dataclass(frozen=True, eq=False)
class Corner:
    anchor: Floats
    pose: Floats
    """True at this corner; under perspective it drifts toward the far end of the card."""
    middle: Floats
    width: float
    strength: float
    is_smeared: bool
    """Its mark is broad, as when two corners of a tight fan have run together."""
    factor: float
    """How far apart the finder's pixels were when it was found."""
    network: str

    @property
    def is_close(self) -> bool:
        return self.network == "magnifier"

    @property
    def is_in_focus(self) -> bool:
        return self.suits(self.width)

    def suits(self, card_width: float) -> bool:
        """Whether it was found at a size that suits such cards. At any other, poses are guesses."""
        least, most = FOCUS[self.network]
        return least < card_width / self.factor < most

    def is_same_way_up(self, other: "Corner") -> bool:
        return bool(self.pose[:, 1] @ other.pose[:, 1] > 0)


def find_corners(pyramid: Pyramid, card_width: float) -> list[Corner]:
    """Those of cards from two thirds of this width to twice it."""
    if len(pyramid.extent) < 3:
        return []
    first, span = pyramid.extent.min(axis=0), np.ptp(pyramid.extent, axis=0)
    factor = max(card_width / FROM_AFAR, math.sqrt(span.prod() / MOST_PIXELS))
    if span.min() < factor * FINDER_WIDTH / 2:
        return []
    tiles = np.maximum(np.ceil((span / factor - 2 * OVERLAP) / (TILE - 2 * OVERLAP)), 1)
    corners = [
        corner
        for tile in np.ndindex(*tiles.astype(int))
        for corner in _in_tile(pyramid, first + span / tiles * tile, span / tiles, factor)
    ]
    return sorted(corners, key=lambda corner: -corner.strength)[:MOST_CORNERS]


def _in_tile(pyramid: Pyramid, first: Floats, span: Floats, factor: float) -> list[Corner]:
    """It sees a little of its neighbours too, so that a card on the seam is seen whole."""
    seen = first - OVERLAP * factor + (span + 2 * OVERLAP * factor) * np.array(WHOLE)
    area, outline = cv2.intersectConvexConvex(seen.astype(np.float32), pyramid.extent)
    if area <= 0:
        return []
    origin = outline.reshape(-1, 2).min(axis=0) + factor / 2
    width, height = np.ceil(np.ptp(outline.reshape(-1, 2), axis=0) / factor).astype(int).tolist()
    view = pyramid.overview(origin, (width, height), factor)
    found = [
        corner
        for down, across in detailed_boxes(view)
        for offset in [np.multiply((across.start, down.start), factor)]
        for corner in _corners_in("finder", view[down, across], factor, origin + offset)
    ]
    anchors = np.array([corner.anchor for corner in found]).reshape(-1, 2)
    is_its_own = ((anchors >= first) & (anchors < first + span)).all(axis=1)
    return list(compress(found, is_its_own & pyramid.shows(anchors)))


def look_closer(
    pyramid: Pyramid, card_width: float, middles: list[Point], window: Window
) -> list[Corner]:
    """The corners of the cards that lie about these places, as the magnifier finds them."""
    places: list[Point] = []
    for middle in middles:
        if all(math.dist(middle, place) > card_width / 2 for place in places):
            places.append(middle)
        if len(places) == MOST_CLOSE_UPS:
            break
    found = []
    for place in places:
        pose = np.column_stack([np.eye(2) * card_width, place])
        factor = card_width / window.card_width
        origin = (pose @ window.to_card)[:, 2]
        corners = _corners_in("magnifier", pyramid.cut(pose, window), factor, origin)
        found += [c for c in corners if math.dist(c.middle, place) < FAN_REACH * card_width]
    return found


def _corners_in(network: str, small: Picture, factor: float, origin: Floats) -> list[Corner]:
    """The first pixel of `small` lies at `origin`, and each is `factor` from the last."""
    small = cv2.convertScaleAbs(small, alpha=min(MOST_GAIN, 245 / max(1, int(small.max()))))
    below, right = (-side % SIDE_MULTIPLE for side in small.shape[:2])
    small = cv2.copyMakeBorder(small, 0, below, 0, right, cv2.BORDER_REPLICATE)
    maps = _models.run(network, small[None])[0][0]
    heat = maps[0]
    peaks = np.flatnonzero(
        (heat > _logit(FAINTEST_CORNER)) & (heat == cv2.dilate(heat, NEIGHBOURS))
    )
    peaks = peaks[np.argsort(-heat.ravel()[peaks])[:MOST_CORNERS]]
    rows, columns = np.divmod(peaks, heat.shape[1])
    padded = cv2.copyMakeBorder(heat, 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=(-math.inf,))
    rings = padded[rows[:, None] + RING[0], columns[:, None] + RING[1]]
    smears = (rings.max(axis=1) > _logit(SMEARED)).tolist()
    cells = maps[:, rows, columns].T.astype(float)
    anchors = (cells[:, 1:3] + np.c_[columns, rows] + 0.5) * FINDER_STRIDE - 0.5
    anchors = origin + anchors * factor
    lengths = cells[:, 3:].reshape(-1, 3, 2) * FINDER_WIDTH * factor
    axes = lengths[:, :2].transpose(0, 2, 1)
    poses = np.dstack([axes, anchors - axes @ ANCHOR])
    widths = np.sqrt(np.maximum(np.linalg.det(axes), 0))
    strengths = 1 / (1 + np.exp(-cells[:, 0]))
    middles = anchors + lengths[:, 2]
    fields = anchors, poses, middles, widths.tolist(), strengths.tolist(), smears
    found = map(Corner, *fields, repeat(factor), repeat(network))
    # The finder shrinks a pose toward nothing when it cannot tell which way the card lies.
    return [corner for corner in found if corner.width > factor * FINDER_WIDTH * 0.45]


def _logit(probability: float) -> float:
    return math.log(probability / (1 - probability))


def gaps(points: Floats) -> Floats:
    """The distance between every two points."""
    return np.asarray(np.hypot(*(points[:, None] - points).transpose(2, 0, 1)))
