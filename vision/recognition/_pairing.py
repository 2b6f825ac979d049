"""Joins the two index corners of each card."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.picture import Point
from vision.recognition._finder import gaps
from vision.recognition._geometry import ANCHOR, HALF_TURN, LENGTH, MIDDLE, OUTLINE, Floats, place
from vision.recognition._labels import JOKER_MARK, MARKS, STRANGE_LETTER
from vision.recognition._reader import CLEAR, Index

LOOSE = 0.55
"""How far apart, in card widths, two corners that read alike may put their card's middle."""
USUAL = 0.3
BLANK = 0.2
"""The same, for two with nothing in them, which may be of two backs in a pile."""
TIGHT = 0.1
"""The same, for two corners that clearly read differently: they are more likely two cards."""
OTHER_SUIT = 0.1
"""With less chance than this of one suit, two corners that differ in rank are two cards."""
FAINT = 0.45
"""A corner this weak, with none opposite, is often a chance shape."""
STRONG = 0.6
"""The finder is seldom this sure of a corner that is not there."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """What may be a card: one index corner, or two opposite ones. The clearer comes first."""

    ends: tuple[Index, ...]

    @cached_property
    def pose(self) -> Floats:
        near = self.ends[0].corner
        if len(self.ends) == 1:
            return near.pose
        far = self.ends[1].corner
        axes = (near.pose[:, :2] - far.pose[:, :2]) / 2
        # The two anchors are the surest points, so stretch the axes to pass through both.
        diagonal = 2 * (MIDDLE - ANCHOR)
        miss = far.anchor - near.anchor - axes @ diagonal
        axes = axes + np.outer(miss, diagonal) / (diagonal @ diagonal)
        return np.column_stack([axes, near.anchor - axes @ ANCHOR])

    @property
    def poses(self) -> list[Floats]:
        """The whole card as seen from each of its visible corners."""
        return [self.pose, self.pose @ HALF_TURN][: len(self.ends)]

    @cached_property
    def outline(self) -> Floats:
        return place(self.pose, OUTLINE)

    @cached_property
    def middle(self) -> Point:
        x, y = place(self.pose, MIDDLE).tolist()
        return x, y

    @cached_property
    def width(self) -> float:
        return sum(end.corner.width for end in self.ends) / len(self.ends)

    @property
    def strength(self) -> float:
        return max(end.corner.strength for end in self.ends)

    @property
    def found(self) -> float:
        """The strength of its corners together."""
        return sum(end.corner.strength for end in self.ends)

    @property
    def suggests_a_fan(self) -> bool:
        """It has a lone index, two that differ, or one that may hide another."""
        near, far = self.ends[0], self.ends[-1]
        alike = near.reading == far.reading or (near.is_joker and far.is_joker)
        smeared = near.corner.is_smeared or far.corner.is_smeared
        return (near.has_mark or far.has_mark) and (near is far or not alike or smeared)

    @property
    def is_shaky(self) -> bool:
        """Its best index was only faintly found, or only just read, or may still hide another."""
        near = self.ends[0]
        is_weak = self.strength < STRONG or near.legibility < CLEAR
        return near.has_mark and (is_weak or near.corner.is_smeared)

    def holds(self, point: Point | Floats, margin: float = 0) -> bool:
        if math.dist(point, self.middle) > 2 * self.width:
            return False
        x, y = np.linalg.solve(self.pose[:, :2], np.subtract(point, self.pose[:, 2]))
        return bool(margin < x < 1 - margin and margin < y < LENGTH - margin)


def pair_up(indices: list[Index]) -> list[Candidate]:
    corners = [index.corner for index in indices]
    strengths = [corner.strength for corner in corners]
    widths = np.array([corner.width for corner in corners])
    downs = np.array([corner.pose for corner in corners])[:, :, 1]
    downs /= np.linalg.norm(downs, axis=1, keepdims=True)
    apart = gaps(np.array([c.middle for c in corners])) / np.minimum.outer(widths, widths)
    opposite = (downs @ downs.T < -0.85) & (abs(np.log(np.divide.outer(widths, widths))) < 0.45)
    # Those that read alike pair first, or a shape in a Joker's picture could come between them.
    offers = sorted(
        (allowance < LOOSE, apart[a, b] / allowance - strengths[a] - strengths[b], a, b)
        for a, b in np.argwhere(np.triu(opposite & (apart < LOOSE))).tolist()
        if apart[a, b] < (allowance := _allowance(indices[a], indices[b]))
    )
    free, candidates = set(range(len(indices))), []
    for *_, a, b in offers:
        if {a, b} <= free:
            free -= {a, b}
            ends = sorted([indices[a], indices[b]], key=lambda end: -end.clarity)
            candidates.append(Candidate(tuple(ends)))
    return candidates + [Candidate((indices[alone],)) for alone in sorted(free)]


def _allowance(one: Index, other: Index) -> float:
    are_alike = one.is_legible and other.is_legible and one.reading == other.reading
    if are_alike or (one.is_joker and other.is_joker):
        return LOOSE
    ranks = {one.reading[0], other.reading[0]}
    # In a fan a neighbour's pip passes for the suit, and a blur is misread differently at each end.
    if len(ranks) == 2 and max(ranks) < JOKER_MARK and one.suits @ other.suits < OTHER_SUIT:
        return 0
    if len(ranks) == 2 and one.is_distinct and other.is_distinct:
        return USUAL if MARKS.index(STRANGE_LETTER) in ranks else TIGHT
    return USUAL if one.has_mark or other.has_mark else BLANK
