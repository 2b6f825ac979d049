"""From a frame to all that may be a card, looking closer wherever it must."""

import math

from vision.recognition._casino import with_casino_suit
from vision.recognition._finder import CLOSE_UPS, find_corners, look_closer
from vision.recognition._pairing import Candidate, pair_up
from vision.recognition._pyramid import Pyramid
from vision.recognition._reader import Index, read_indices
from vision.recognition._scoring import judge
from vision.recognition._suppression import suppress_indices, usual_width

MOST_FANS = 30
"""Cards to look closer at. It bounds the time that a heap of them can take."""
FAR = 0.85
"""A photo is often taken at a slant, and its far cards are smaller than its usual ones."""
SMALLEST_CARD = 45
"""In pixels across. No smaller card has an index that can be read."""


def find_candidates(pyramid: Pyramid, card_width: float | None) -> list[Candidate]:
    if card_width is None:
        indices, card_width = _at_any_size(pyramid)
    elif not 0 < card_width < math.inf:
        raise ValueError(f"A card cannot be {card_width} pixels wide. Give a positive width.")
    else:
        indices = []
    if card_width is None:
        candidates = _paired(indices)
    else:
        smallest = card_width * (FAR if indices else 1)
        indices += read_indices(pyramid, find_corners(pyramid, smallest))
        candidates = _with_fans_parted(pyramid, _paired(indices), card_width)
    return [with_casino_suit(pyramid, candidate) for candidate in candidates]


def _at_any_size(pyramid: Pyramid) -> tuple[list[Index], float | None]:
    """Looks for ever smaller cards, which costs ever more, until some tell the deck's width."""
    indices: list[Index] = []
    width = min(pyramid.width, pyramid.height) / 2
    while width > SMALLEST_CARD:
        indices += read_indices(pyramid, find_corners(pyramid, width))
        if usual := usual_width(judge(pyramid, _paired(indices), {})):
            return [index for index in indices if index.corner.suits(usual)], usual
        width /= 2
    return indices, None


def _paired(indices: list[Index]) -> list[Candidate]:
    return pair_up(suppress_indices(indices)) if indices else []


def _with_fans_parted(
    pyramid: Pyramid, candidates: list[Candidate], card_width: float
) -> list[Candidate]:
    """From afar a fan's corners run together, and an index may be given its neighbour's pip."""
    fans = [candidate for candidate in candidates if candidate.suggests_a_fan]
    for window in CLOSE_UPS:
        fans = fans[:MOST_FANS]
        if close := look_closer(pyramid, card_width, [fan.middle for fan in fans], window):
            known = [end for each in candidates for end in each.ends]
            candidates = _paired(known + read_indices(pyramid, close))
        fans = [each for each in candidates if each.suggests_a_fan and each.is_shaky]
    return candidates
