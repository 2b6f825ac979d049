"""Zones where people sit: a box round each place, anywhere on the table."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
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
    """Their numbers may have gaps. `columns` and `rows` say only how a display lays them out."""

    boxes: Mapping[int, _Box] = field(default_factory=dict, hash=False)

    @classmethod
    def around(cls, places: Mapping[int, Place]) -> Self:
        rows = math.ceil(max(places) / MOST_COLUMNS)
        boxes = {zone: _box(places[zone], places.values()) for zone in sorted(places)}
        return cls(math.ceil(max(places) / rows), rows, boxes)

    @property
    def numbers(self) -> Sequence[int]:
        return tuple(self.boxes)

    def at(self, place: Position) -> int | None:
        x, y = place
        for zone, (left, top, right, bottom) in self.boxes.items():
            if left <= x < right and top <= y < bottom:
                return zone
        return None

    def corners(self, zone: int) -> tuple[Position, Position, Position, Position]:
        left, top, right, bottom = self.boxes[zone]
        return (left, top), (right, top), (right, bottom), (left, bottom)


def _box(place: Place, places: Collection[Place]) -> _Box:
    """The place's box, cut off half way to each neighbour that it would overlap."""
    centre, size = np.reshape(place, (2, 2))
    reach = np.array([size, size]) / 2  # To the left and up; to the right and down.
    for other_centre, other_size in np.reshape([*places], (-1, 2, 2)):
        offset = other_centre - centre
        apart = 2 * abs(offset) / (size + other_size)  # 1 is just touching.
        axis = apart.argmax()
        if 0 < apart[axis] < 1:
            side = int(offset[axis] > 0)
            reach[side, axis] = min(reach[side, axis], abs(offset[axis]) / 2)
    return _Box(*np.concatenate([centre - reach[0], centre + reach[1]]).tolist())
