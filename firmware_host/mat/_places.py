"""Zones where people sit: a box round each place, anywhere in the picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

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
    x, y, width, height = place
    left, top, right, bottom = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    for other in places:
        # How far apart they are each way, where 1 is just touching.
        across = 2 * (other.x - x) / (width + other.width)
        down = 2 * (other.y - y) / (height + other.height)
        if not 0 < max(abs(across), abs(down)) < 1:
            continue
        if abs(across) >= abs(down):
            line = (x + other.x) / 2
            left, right = (left, min(right, line)) if across > 0 else (max(left, line), right)
        else:
            line = (y + other.y) / 2
            top, bottom = (top, min(bottom, line)) if down > 0 else (max(top, line), bottom)
    return _Box(left, top, right, bottom)
