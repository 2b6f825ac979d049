"""Reads a picture of which nothing is known: scouts for cards of any size, finds the table's
plane from those, and then searches the plane, where near cards and far ones are one size.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import product

import numpy as np

from vision.calibration import CARD_WIDTH, Plane, project, stretch
from vision.picture import Point
from vision.recognition._casino import with_casino_suit
from vision.recognition._finder import FROM_AFAR, find_corners
from vision.recognition._geometry import ANCHOR, Floats
from vision.recognition._labels import Kind
from vision.recognition._pairing import Candidate
from vision.recognition._pyramid import Pyramid
from vision.recognition._reader import Index, read_indices
from vision.recognition._scoring import Verdict, judge
from vision.recognition._search import find_candidates, paired
from vision.recognition._suppression import suppress_cards

SMALLEST_CARD = 18
"""In pixels. It cannot be read, but the GM can be told that it is there."""
TAUGHT_CARD = 45
QUICK, THOROUGH = 200_000, 1_700_000
"""The most pixels that the finder is shown at one size: once it has read a card, and until then."""
FROM_A_CHAIR = 520, (0, math.radians(52))
"""A height and a lean. Seen steeply, cards are found on this plane when on no overhead one."""
CLOSE_BY = 1 / 11
"""A card this wide, in long sides of the picture, is nearer than any is from a chair."""
ZOOM = 1.2
"""A plane from a few cards may be this far out, where it has none."""
MISFIT, SEARCHES = 0.15, 3
"""A plane on which a card is misshapen by this share is fitted and searched again."""


def scout(
    flat: Pyramid, letters: Mapping[str, str], smallest: float = SMALLEST_CARD
) -> tuple[Pyramid, list[Verdict]]:
    """The frame on the plane that its cards show, if any do; and all that may be a card there."""
    indices, verdicts = _at_any_size(flat, letters, smallest)
    if not (landmarks := _landmarks(verdicts)):
        # A taught deck's cards may have nothing but their shape, which needs pixels to judge.
        least = TAUGHT_CARD / FROM_AFAR
        return flat, [each for each in verdicts if each.candidate.ends[0].corner.factor > least]
    indices = [index for index in indices if index.is_legible]
    plane = Plane.of_cards([each.candidate.outline for each in landmarks], flat.size)
    whole = {end for each in landmarks if each.is_well_read for end in each.candidate.ends}
    for _ in range(SEARCHES):
        pyramid, to_table = flat.on(plane), np.linalg.inv(plane.homography)
        moved = [
            (i, _moved(i, to_table)) for i in indices if to_table[2] @ (*i.corner.anchor, 1) > 0
        ]
        known = [new for old, new in moved if old in whole or new.corner.suits(CARD_WIDTH)]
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
    """The indices and the verdicts of each look, in the frame's pixels."""
    indices: list[Index] = []
    verdicts: list[Verdict] = []

    def look(view: Pyramid, width: float) -> None:
        found = read_indices(view, find_corners(view, width))
        if view.plane:
            found = [_moved(index, view.plane.homography) for index in found]
        indices.extend(found)
        cards = [with_casino_suit(flat, card) for card in paired(found)]
        verdicts.extend(judge(flat, cards, letters))

    quick, slow = _widths(flat.size, smallest)
    for width in quick:
        look(flat, width)
    if not _fix_the_plane([each.candidate for each in verdicts if _is_beyond_doubt(each)], flat):
        look(flat.on(Plane.under(flat.size, *FROM_A_CHAIR)), CARD_WIDTH)
    for width in slow:
        if not any(map(_is_beyond_doubt, verdicts)):
            look(flat, width)
    return indices, verdicts


def _widths(size: Point, smallest: float) -> tuple[list[float], list[float]]:
    """The card widths that are quick to look for, and those that are not. Both largest first."""
    quick, finest = (FROM_AFAR * math.sqrt(math.prod(size) / most) for most in (QUICK, THOROUGH))
    finest = max(smallest, finest)
    halvings = max(0, math.floor(math.log2(0.7 * min(size) / finest)))
    widths = [finest * 2**each for each in range(halvings, -1, -1)]
    return [each for each in widths if each >= quick], [each for each in widths if each < quick]


def _fix_the_plane(cards: list[Candidate], flat: Pyramid) -> bool:
    """The nearest hand says little of the slant, and would leave the rest of a table unfound."""
    return any(
        one.width > CLOSE_BY * max(flat.size) or math.dist(one.middle, other.middle) > 3 * one.width
        for one, other in product(cards, repeat=2)
    )


def _is_beyond_doubt(card: Verdict) -> bool:
    is_whole_joker = card.sure and card.kind == Kind.JOKER and len(card.candidate.ends) == 2
    return card.is_well_read or is_whole_joker


def _landmarks(verdicts: list[Verdict]) -> list[Verdict]:
    """The cards to fit a plane to. Faces lead, since much else can pass for a back."""
    in_focus = [
        each
        for each in verdicts
        if _is_beyond_doubt(each) or all(end.corner.is_in_focus for end in each.candidate.ends)
        if each.has_shape
    ]
    cards = suppress_cards(in_focus)
    whole = [each for each in cards if len(each.candidate.ends) == 2]
    faces = [each for each in cards if each.sure and each.kind != Kind.BACK]
    # A far card may not be read as yet, but its shape says the most about the slant.
    unread = [each for each in whole if each.kind == Kind.PLAIN and not each.sure]
    return (faces or [each for each in whole if each.sure]) + unread


def _moved(index: Index, homography: Floats) -> Index:
    corner = index.corner
    anchor, middle = project(homography, [corner.anchor, corner.middle])
    steps = stretch(homography, corner.anchor)[0]
    axes, scale = steps @ corner.pose[:, :2], math.sqrt(abs(np.linalg.det(steps)))
    pose = np.column_stack([axes, anchor - axes @ ANCHOR])
    width, factor = corner.width * scale, corner.factor * scale
    placed = replace(corner, anchor=anchor, pose=pose, middle=middle, width=width, factor=factor)
    return replace(index, corner=placed)
