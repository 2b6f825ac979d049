"""Reads a picture of which nothing is known: scouts for cards of any size, finds the table's
plane from those, and then searches the plane, where near cards and far ones are one size.
"""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from vision.calibration import CARD_WIDTH, Plane, stretch
from vision.recognition._casino import with_casino_suit
from vision.recognition._finder import FROM_AFAR, find_corners
from vision.recognition._geometry import ANCHOR, Floats
from vision.recognition._labels import Kind
from vision.recognition._pyramid import Pyramid
from vision.recognition._reader import Index, read_indices
from vision.recognition._scoring import Verdict, judge
from vision.recognition._search import find_candidates, paired
from vision.recognition._suppression import suppress_cards

SMALLEST_CARD = 18
"""In pixels. It cannot be read, but the GM can be told that it is there."""
QUICK, THOROUGH = 200_000, 1_700_000
"""The most pixels that the finder is shown at one size: once it has a sure card, and until then."""
ZOOM = 1.2
"""A plane from a few cards may be this far out, where it has none."""
MISFIT, SEARCHES = 0.2, 3
"""A plane on which a card is misshapen by this share is fitted and searched again."""


def scout(
    flat: Pyramid, letters: Mapping[str, str], smallest: float = SMALLEST_CARD
) -> tuple[Pyramid, list[Verdict]]:
    """The frame on the plane that its cards show, if any do; and all that may be a card there."""
    indices, verdicts = _at_any_size(flat, letters, smallest)
    if not (landmarks := _landmarks(verdicts)):
        return flat, judge(flat, paired(indices), letters)
    plane = Plane.of_cards([each.candidate.outline for each in landmarks], flat.size)
    whole = {end for each in landmarks if each.is_well_read for end in each.candidate.ends}
    for _ in range(SEARCHES):
        pyramid = flat.on(plane)
        moved = [(index, _onto(plane, index)) for index in indices if index.is_legible]
        known = [
            new for old, new in moved if new and (old in whole or new.corner.suits(CARD_WIDTH))
        ]
        verdicts = judge(pyramid, find_candidates(pyramid, CARD_WIDTH, known, ZOOM), letters)
        cards = [pyramid.to_pixels(each.candidate.outline) for each in _landmarks(verdicts)]
        if not cards:
            break
        searched, plane = plane, Plane.of_cards(cards, flat.size)
        if (searched.misfit(cards) - plane.misfit(cards)).max() < MISFIT:
            break
    return pyramid, verdicts


def _at_any_size(
    flat: Pyramid, letters: Mapping[str, str], smallest: float
) -> tuple[list[Index], list[Verdict]]:
    """Looks for ever smaller cards, which costs ever more."""
    indices: list[Index] = []
    verdicts: list[Verdict] = []
    area = math.prod(flat.size)
    finest = max(smallest, FROM_AFAR * math.sqrt(area / THOROUGH))
    for halvings in range(max(0, math.floor(math.log2(0.7 * min(flat.size) / finest))), -1, -1):
        width = finest * 2**halvings
        has_a_card = any(each.sure and each.kind == Kind.PLAIN for each in verdicts)
        if has_a_card and area * (FROM_AFAR / width) ** 2 > QUICK:
            break
        found = read_indices(flat, find_corners(flat, width))
        indices += found
        verdicts += judge(flat, [with_casino_suit(flat, card) for card in paired(found)], letters)
    return indices, verdicts


def _landmarks(verdicts: list[Verdict]) -> list[Verdict]:
    """The cards to fit a plane to. Faces lead, since much else can pass for a back."""
    cards = [
        each
        for each in suppress_cards(verdicts)
        if all(end.corner.suits(end.corner.width) for end in each.candidate.ends)
        or each.is_well_read
    ]
    faces = [each for each in cards if each.kind != Kind.BACK]
    backs = [each for each in cards if each.kind == Kind.BACK and each.sure]
    return [each for each in faces if each.sure] or faces or backs


def _onto(plane: Plane, index: Index) -> Index | None:
    """The same index, placed on the table; unless it lies beyond the horizon."""
    corner = index.corner
    if not plane.card_width_at(tuple(corner.anchor)):
        return None
    anchor, middle = np.array(plane.to_table([corner.anchor, corner.middle]))
    axes = np.linalg.solve(stretch(plane.homography, anchor)[0], corner.pose[:, :2])
    pose: Floats = np.column_stack([axes, anchor - axes @ ANCHOR])
    scale = float(np.sqrt(abs(np.linalg.det(axes)))) / corner.width
    width, factor = corner.width * scale, corner.factor * scale
    placed = replace(corner, anchor=anchor, pose=pose, middle=middle, width=width, factor=factor)
    return replace(index, corner=placed)
