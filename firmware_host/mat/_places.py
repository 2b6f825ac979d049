"""Zones where people sit: a box round each place, anywhere in the picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from firmware_host.mat._zones import Position, Zones

MOST_COLUMNS = 5


class Place(NamedTuple):
    """A box's centre and its size, in mat coordinates."""

    x: float
    y: float
    width: float
    height: float


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Places(Zones):
    """Numbered as given. `columns` and `rows` say only how a display lays them out."""

    boxes: tuple[_Box, ...] = ()

    @classmethod
    def around(cls, places: Sequence[Place]) -> Self:
        rows = math.ceil(len(places) / MOST_COLUMNS)
        boxes = tuple(_box(place, places) for place in places)
        return cls(math.ceil(len(places) / rows), rows, boxes)

    @property
    def count(self) -> int:
        return len(self.boxes)

    def at(self, place: Position) -> int | None:
        x, y = place
        for zone, (left, top, right, bottom) in enumerate(self.boxes, 1):
            if left <= x < right and top <= y < bottom:
                return zone
        return None

    def corners(self, zone: int) -> tuple[Position, Position, Position, Position]:
        left, top, right, bottom = self.boxes[zone - 1]
        return (left, top), (right, top), (right, bottom), (left, bottom)


def _box(place: Place, places: Sequence[Place]) -> _Box:
    """The place's box, cut off half way to each neighbour that it would overlap."""
    centre, size = np.reshape(place, (2, 2))
    reach = np.array([size, size]) / 2  # To the left and up; to the right and down.
    for other_centre, other_size in np.reshape(places, (-1, 2, 2)):
        offset = other_centre - centre
        apart = 2 * abs(offset) / (size + other_size)  # 1 is just touching.
        axis = apart.argmax()
        if 0 < apart[axis] < 1:
            side = int(offset[axis] > 0)
            reach[side, axis] = min(reach[side, axis], abs(offset[axis]) / 2)
    return _Box(*np.concatenate([centre - reach[0], centre + reach[1]]).tolist())
