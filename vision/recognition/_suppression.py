"""Drops what was found twice: an index by two passes of the finder, or a card within a card."""

import math
import statistics

import numpy as np

from vision.recognition._finder import gaps
from vision.recognition._labels import JOKER_MARK, Kind
from vision.recognition._pairing import STRONG
from vision.recognition._reader import DISTINCT, LEGIBLE, Index
from vision.recognition._scoring import SETTLED, Verdict

SAME_SPOT, STRAY, SAME_READING = 0.11, 0.16, 0.3
"""In card widths: how near a better index another is its double, if it reads as another rank,
if it cannot be read, and if it reads the same."""
TIGHTEST_FAN = 0.085
"""In card widths, between two indices that the magnifier can part."""
SAME_CARD = 0.15
"""In card widths, between middles."""
LONE, IN_A_FAN = 0.4, 2.0
"""The least strength of a card's corners, unless a stronger lies within so many card widths."""


def suppress_indices(indices: list[Index]) -> list[Index]:
    indices = sorted(indices, key=_index_priority, reverse=True)
    widths = np.array([index.corner.width for index in indices])
    apart = gaps(np.array([index.corner.anchor for index in indices])) / widths[:, None]
    doubles: set[int] = set()
    for first, second in np.argwhere(np.triu(apart < SAME_READING, 1)).tolist():
        if first not in doubles and apart[first, second] < _reach(indices[first], indices[second]):
            doubles.add(second)
    return [index for number, index in enumerate(indices) if number not in doubles]


def _index_priority(index: Index) -> tuple[bool, bool, bool, float]:
    """A close-up wins only for print: a back's pattern is clearer from afar."""
    corner = index.corner
    is_close = index.has_mark and corner.is_close
    return index.is_legible, is_close, corner.is_in_focus, corner.strength + 3 * index.legibility


def _reach(better: Index, other: Index) -> float:
    """Within this distance, the two are one corner. Nothing else decides that."""
    this, that = better.corner, other.corner
    # Of two sizes, the card's other corner may yet show that the weaker is the true one.
    if not 0.7 < this.width / that.width < 1.4 or not this.is_same_way_up(that):
        return 0
    if not better.has_mark:  # The corners of a pile of backs lie very near each other.
        return SAME_SPOT
    if better.is_joker and other.is_joker:
        return STRAY
    if better.reading == other.reading:
        return SAME_READING
    if better.reading[0] == other.reading[0]:
        return STRAY
    # One that is plainly there, and of another rank, is another card's, however tight the fan.
    if this.is_close and that.is_close and that.strength > STRONG and other.has_mark:
        return TIGHTEST_FAN
    return SAME_SPOT if other.is_distinct else STRAY


def suppress_cards(verdicts: list[Verdict]) -> list[Verdict]:
    """Drops what is no card, or is only part of a better-read card."""
    kept: list[Verdict] = []
    for card in sorted(verdicts, key=_priority, reverse=True):
        if card.kind != Kind.NOTHING and not any(_suppresses(better, card) for better in kept):
            kept.append(card)
    return [card for card in kept if any(_vouches_for(other, card) for other in kept)]


def _vouches_for(other: Verdict, card: Verdict) -> bool:
    """Print on a chip or a sheet can read as an index. So a card, or its fan, needs corners."""
    least = LONE if other.kind == Kind.BACK or other.confidence > SETTLED else STRONG
    apart = math.dist(other.candidate.middle, card.candidate.middle) / card.candidate.width
    return (other.is_taught or other.candidate.found > least) and apart < IN_A_FAN


def usual_width(verdicts: list[Verdict]) -> float | None:
    widths = [v.candidate.width for v in verdicts if v.is_well_read]
    return statistics.median(widths) if widths else None


def _priority(card: Verdict) -> tuple[bool, bool, float]:
    return card.is_well_read, card.sure, card.candidate.found + card.confidence


def _suppresses(better: Verdict, card: Verdict) -> bool:
    """Whether `card` is a duplicate of the better one, or only a detail of its artwork."""
    top, other = better.candidate, card.candidate
    wider = max(top.width, other.width)
    apart = math.dist(top.middle, other.middle) / wider
    if apart > 1.5:
        return False
    if better.kind == card.kind and _is_its_own_corner(better, card, apart):
        return True
    # The sizes of a fan's cards are guesses, but an index beyond a card is no part of its picture.
    near = other.ends[0]
    is_beyond = other.width < top.width and not top.holds(near.corner.anchor)
    if card.sure and card.kind == better.kind == Kind.PLAIN and (len(top.ends) == 1 or is_beyond):
        return False
    unlike = wider > 1.4 * min(top.width, other.width)
    if unlike and (top.holds(other.middle) or other.holds(top.middle)):
        return True
    if card.sure and card.kind == Kind.BACK:
        return apart < SAME_CARD
    # In a fan, each card's corner lies within the outline of a neighbour.
    is_lettered = near.corner.strength > STRONG and near.marks[:JOKER_MARK].sum() > DISTINCT
    if card.sure or is_lettered or (card.confidence > LEGIBLE and near.is_distinct):
        return False
    return apart < SAME_CARD or all(top.holds(end.corner.anchor, -0.05) for end in other.ends)


def _is_its_own_corner(better: Verdict, card: Verdict, apart: float) -> bool:
    """A corner that matches a neighbouring card is mostly that card's, with its pose misjudged."""
    top, other = better.candidate, card.candidate
    if card.kind == Kind.PLAIN:
        if card.likeliest[0] == better.likeliest[0]:
            return apart < 0.5 or not card.is_well_read
        # Framed too large, an index takes in the pip of the next card in its fan.
        this, that = top.ends[0].corner, other.ends[0].corner
        is_one_spot = math.dist(this.anchor, that.anchor) < STRAY * max(this.width, that.width)
        return is_one_spot and card.likeliest[0][:-1] == better.likeliest[0][:-1]
    if card.kind == Kind.BACK:
        return len(other.ends) == 1
    # A false Joker ruins a round, so a second must lie clear of the first, or in a fan with it.
    sticks_out = not top.holds(other.ends[-1].corner.anchor, -0.1)
    is_clear = sticks_out and (len(top.ends) == 2 or apart > 1)
    is_fanned = any(_side_by_side(end, other.ends[-1]) for end in top.ends)
    return not (card.sure and (is_clear or is_fanned))


def _side_by_side(one: Index, other: Index) -> bool:
    """Two Jokers' corners, the same way up. One word may be found twice, but along its length."""
    this, that = one.corner, other.corner
    across, down = abs(np.linalg.solve(this.pose[:, :2], that.anchor - this.anchor))
    is_beside = this.is_same_way_up(that) and down < SAME_CARD < across
    return one.is_joker and other.is_joker and is_beside
