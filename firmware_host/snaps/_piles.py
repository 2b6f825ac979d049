"""The cards of a picture on the table's plane: which lie together, and in what order they come.

Positions are complex numbers, x + yj, in millimetres from the point beneath the lens.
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
from vision.calibration import CARD_WIDTH, Plane
from vision.picture import Picture

FANNED = 0.12
"""Cards that overlap by this share of a card are one hand. Neighbours may clip a corner."""
ROW_GAP = 0.75 * CARD_WIDTH
"""A step down this large starts another row."""
STEEPEST_ROW = math.radians(25)
TOGETHER = 300.0
"""No two people sit this near each other."""


@dataclass(frozen=True)
class Pile:
    """A card by itself or a fan, from the bottom card to the top one."""

    cards: tuple[Sighting, ...]
    at: complex
    facing: float
    """Degrees clockwise from upright, from 0 to 180: a card's two ends are alike."""


def piles_of(sightings: Iterable[Sighting], plane: Plane) -> list[Pile]:
    """In zone order: rows from the far side, each from the left."""
    outlines = {card: np.array(plane.to_table(card.corners), np.float32) for card in sightings}
    groups: list[list[Sighting]] = []
    for card, outline in outlines.items():
        joined = [g for g in groups if any(_are_fanned(outline, outlines[each]) for each in g)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(each for group in joined for each in group), card])

    def pile_of(group: list[Sighting]) -> Pile:
        corners = np.array([outlines[card] for card in group]) @ (1, 1j)
        across = corners @ (-1, 1, 1, -1)
        facing = math.degrees(cmath.phase((across**2).sum())) / 2 % 180
        cards = sorted(group, key=lambda card: (card.indices, card.center))
        return Pile(tuple(cards), complex(corners.mean()), facing)

    piles = [pile_of(group) for group in groups]
    return [piles[at] for row in rows_of([pile.at for pile in piles]) for at in row]


def _are_fanned(one: Picture, other: Picture) -> bool:
    shared, _ = cv2.intersectConvexConvex(one, other)
    return shared >= FANNED * min(cv2.contourArea(one), cv2.contourArea(other))


def are_in_rows(points: Sequence[complex]) -> bool:
    """Whether they lie as a dealer lays them out, and not round a table."""
    return are_together(points) or (len(points) > 2 and len(rows_of(points)) == 1)


def are_together(points: Sequence[complex]) -> bool:
    reached, rest = [*points[:1]], [*points[1:]]
    for point in reached:
        reached += [other for other in rest if abs(other - point) < TOGETHER]
        rest = [other for other in rest if abs(other - point) >= TOGETHER]
    return not rest


def rows_of(points: Sequence[complex]) -> list[list[int]]:
    """The indices of the points, as rows."""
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
