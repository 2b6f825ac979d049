"""Suppresses duplicate indices. Each pass of the finder sees them again, some a little off."""

from dataclasses import replace

import numpy as np

from vision.recognition._finder import SAME_SPOT, gaps
from vision.recognition._reader import DISTINCT, LEGIBLE, Index

STRAY = 0.2
"""How far, in card widths, a corner in a fan may be misplaced: onto its neighbour's pip."""
DUPLICATE_REACH = 0.3
"""How far away a duplicate may be that reads the same."""


def suppress_indices(indices: list[Index]) -> list[Index]:
    indices = sorted(indices, key=_priority, reverse=True)
    widths = np.array([index.corner.width for index in indices])
    apart = gaps(np.array([index.corner.anchor for index in indices])) / widths[:, None]
    duplicates: set[int] = set()
    for first, second in np.argwhere(np.triu(apart < DUPLICATE_REACH, 1)).tolist():
        if first not in duplicates and apart[first, second] < _reach(
            indices[first], indices[second]
        ):
            duplicates.add(second)
            indices[first] = _clearer_of(indices[first], indices[second])
    return [index for number, index in enumerate(indices) if number not in duplicates]


def _clearer_of(index: Index, duplicate: Index) -> Index:
    """Of two that read the same, keeps the clearer scores and the better-placed corner."""
    clearer = duplicate.reading == index.reading and duplicate.clarity > index.clarity > LEGIBLE
    return replace(duplicate, corner=index.corner) if clearer else index


def _priority(index: Index) -> tuple[bool, bool, float]:
    """A close-up wins only for print: a back's pattern is clearer from afar."""
    is_close = index.has_mark and index.corner.is_close
    return index.is_legible, is_close, index.corner.strength + 3 * index.legibility


def _reach(better: Index, other: Index) -> float:
    """Within this distance, the two are one index."""
    this, that = better.corner, other.corner
    # Of two sizes, the card's other corner may yet show that the weaker is the true one.
    if not 0.7 < this.width / that.width < 1.4 or not this.is_same_way_up(that):
        return 0
    if not better.has_mark:  # The corners of a pile of backs lie very near each other.
        return 0
    if better.is_joker and other.is_joker:
        return STRAY
    if better.reading == other.reading:
        return DUPLICATE_REACH
    # One that is read distinctly as another rank is another card's, however tight the fan.
    differ = better.reading[0] != other.reading[0] and other.legibility > DISTINCT
    return SAME_SPOT if differ else STRAY
