"""The geometry of a photo: which cards lie together, and the order in which they are read.

Positions are complex numbers, x + yj, so that one product both turns and scales.
"""

import cmath
import math
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import cv2
import numpy as np

from vision import Sighting

FANNED = 0.12
"""Cards that overlap by this share of a card are one hand. Neighbours may clip a corner."""
ROW_GAP = 0.75
"""In card widths: a step down this large starts another row."""
STEEPEST_ROW = math.radians(25)


@dataclass(frozen=True)
class Pile:
    """A card by itself or a fan, from the bottom card to the top one."""

    cards: tuple[Sighting, ...]

    @property
    def centre(self) -> complex:
        return sum(complex(*card.center) for card in self.cards) / len(self.cards)

    @property
    def card_width(self) -> float:
        return statistics.median(card.width for card in self.cards)


def piles_of(sightings: Iterable[Sighting]) -> list[Pile]:
    """In zone order: rows from the top, each from the left."""
    groups: list[list[Sighting]] = []
    for card in sightings:
        joined = [group for group in groups if any(_are_fanned(card, each) for each in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(each for group in joined for each in group), card])
    piles = [Pile(tuple(sorted(group, key=lambda c: (c.indices, c.center)))) for group in groups]
    width = statistics.median(pile.card_width for pile in piles) if piles else 1
    return [piles[at] for row in rows_of([pile.centre / width for pile in piles]) for at in row]


def _are_fanned(one: Sighting, other: Sighting) -> bool:
    a, b = (np.array(card.corners, np.float32) for card in (one, other))
    shared, _ = cv2.intersectConvexConvex(a, b)
    return shared >= FANNED * min(cv2.contourArea(a), cv2.contourArea(b))


def rows_of(points: Sequence[complex]) -> list[list[int]]:
    """The indices of points that are given in card widths, as rows."""
    level = cmath.rect(1, -_slant(points))
    levelled = [point * level for point in points]

    def split(row: list[int]) -> list[list[int]]:
        steps = [levelled[b].imag - levelled[a].imag for a, b in pairwise(row)]
        # Cards that stagger from one row down to the next leave no gap, but some share a column.
        apart = (levelled[b] - levelled[a] for a, b in combinations(row, 2))
        stacked = any(step.imag > max(2 * abs(step.real), ROW_GAP) for step in apart)
        if not stacked and max(steps, default=0) < ROW_GAP:
            return [sorted(row, key=lambda at: levelled[at].real)]
        cut = steps.index(max(steps)) + 1
        return split(row[:cut]) + split(row[cut:])

    return split(sorted(range(len(points)), key=lambda at: levelled[at].imag))


def _slant(points: Sequence[complex]) -> float:
    """The angle of the rows in a photo that was taken askew, from each point's next neighbour."""
    angles = []
    for point in points:
        steps = [other - point for other in points if other != point]
        onward = [step for step in steps if abs(cmath.phase(step)) < STEEPEST_ROW]
        if onward:
            angles.append(cmath.phase(min(onward, key=abs)))
    # A few chance pairs among scattered cards are no row.
    return statistics.median(angles) if angles and 2 * len(angles) >= len(points) else 0.0
