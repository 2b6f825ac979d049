"""From a view of one card width to all that may be a card, looking closer wherever it must."""

from collections.abc import Sequence

from vision.recognition._casino import with_casino_suit
from vision.recognition._finder import CLOSE_UPS, find_corners, look_closer
from vision.recognition._pairing import Candidate, pair_up
from vision.recognition._pyramid import Pyramid
from vision.recognition._reader import Index, read_indices
from vision.recognition._suppression import suppress_indices


def find_candidates(
    pyramid: Pyramid, card_width: float, known: Sequence[Index] = (), zoom: float = 1
) -> list[Candidate]:
    """`known` were found before. A `zoom` above 1 allows for cards that are smaller than that."""
    indices = [*known, *read_indices(pyramid, find_corners(pyramid, card_width / zoom))]
    candidates = _with_fans_parted(pyramid, paired(indices), card_width)
    return [with_casino_suit(pyramid, candidate) for candidate in candidates]


def paired(indices: list[Index]) -> list[Candidate]:
    return pair_up(suppress_indices(indices)) if indices else []


def _with_fans_parted(
    pyramid: Pyramid, candidates: list[Candidate], card_width: float
) -> list[Candidate]:
    """From afar a fan's corners run together, and an index may be given its neighbour's pip."""
    fans = [candidate for candidate in candidates if candidate.suggests_a_fan]
    for window in CLOSE_UPS:
        if close := look_closer(pyramid, card_width, [fan.middle for fan in fans], window):
            known = [end for each in candidates for end in each.ends]
            candidates = paired(known + read_indices(pyramid, close))
        fans = [each for each in candidates if each.suggests_a_fan and each.is_shaky]
    return candidates
