"""Keeps the best of each index, which every look finds again, and some in the wrong spot."""

from dataclasses import replace

import numpy as np

from vision._finder import SAME_SPOT, gaps
from vision._reader import DISTINCT, LEGIBLE, Index

STRAY = 0.2
"""How far, in card widths, a corner in a fan may be misplaced: onto its neighbour's pip."""
ECHO = 0.3
"""How far away it may be, and its index still be read."""


def each_once(indices: list[Index]) -> list[Index]:
    indices = sorted(indices, key=_worth, reverse=True)
    widths = np.array([index.corner.width for index in indices])
    apart = gaps(np.array([index.corner.anchor for index in indices])) / widths[:, None]
    echoes: set[int] = set()
    for first, second in np.argwhere(np.triu(apart < ECHO, 1)).tolist():
        if first not in echoes and apart[first, second] < _reach(indices[first], indices[second]):
            echoes.add(second)
            indices[first] = _clearer_of(indices[first], indices[second])
    return [index for number, index in enumerate(indices) if number not in echoes]


def _clearer_of(index: Index, echo: Index) -> Index:
    """Where two looks read the same, the clearer reading counts, from the better place."""
    clearer = echo.reading == index.reading and echo.clarity > index.clarity > LEGIBLE
    return replace(echo, corner=index.corner) if clearer else index


def _worth(index: Index) -> tuple[bool, bool, float]:
    """A close look is better only for print: a back's pattern is clearer from afar."""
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
        return ECHO
    # One that is read distinctly as another rank is another card's, however tight the fan.
    differ = better.reading[0] != other.reading[0] and other.legibility > DISTINCT
    return SAME_SPOT if differ else STRAY
