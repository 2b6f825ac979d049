"""From a view of one card width to all that may be a card, looking closer wherever it must."""

from collections.abc import Sequence

from vision.recognition._casino import with_casino_suit
from vision.recognition._finder import CLOSE_UPS, find_corners, look_closer
from vision.recognition._pairing import Candidate, pair_up
from vision.recognition._pyramid import Pyramid
from vision.recognition._reader import Index, read_indices
from vision.recognition._suppression import suppress_indices

FAINT_CARD = (0.3, 0.85)
"""Corners of this strength together may be a card's, or may be nothing."""
CARD_SIZED = 1.33


def find_candidates(
    pyramid: Pyramid, card_width: float, known: Sequence[Index] = (), zoom: float = 1
) -> list[Candidate]:
    """`known` were found before. A `zoom` above 1 allows for cards that are smaller than that."""
    indices = [*known, *read_indices(pyramid, find_corners(pyramid, card_width / zoom))]
    candidates = _magnified(pyramid, paired(indices), card_width)
    return [with_casino_suit(pyramid, candidate) for candidate in candidates]


def paired(indices: list[Index]) -> list[Candidate]:
    return pair_up(suppress_indices(indices)) if indices else []


def _magnified(pyramid: Pyramid, candidates: list[Candidate], card_width: float) -> list[Candidate]:
    """From afar a fan's corners run together, and a steep card's can hardly be made out."""
    unclear = [each for each in candidates if each.suggests_a_fan]
    unclear += [each for each in candidates if _is_faint_card(each, card_width)]
    for window in CLOSE_UPS:
        if close := look_closer(pyramid, card_width, [each.middle for each in unclear], window):
            known = [end for each in candidates for end in each.ends]
            candidates = paired(known + read_indices(pyramid, close))
        unclear = [each for each in candidates if each.suggests_a_fan and each.is_shaky]
    return candidates


def _is_faint_card(candidate: Candidate, card_width: float) -> bool:
    is_card_sized = 1 / CARD_SIZED < candidate.width / card_width < CARD_SIZED
    return is_card_sized and FAINT_CARD[0] < candidate.found < FAINT_CARD[1]
