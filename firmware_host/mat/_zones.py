"""The mat's numbered zones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from firmware_host.errors import UserError
from firmware_host.wording import aiming

Position = tuple[float, float]
"""Mat coordinates: (0, 0) is the top left of the zones and (1, 1) their bottom right."""

MOST_ZONES = 200


@dataclass(frozen=True)
class Zones:
    """A grid, numbered from 1, left to right and then top to bottom."""

    columns: int = 5
    rows: int = 2

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"(\d{1,3}) *[x×] *(\d{1,3})", text.strip().lower())
        if not match or not 1 <= int(match[1]) * int(match[2]) <= MOST_ZONES:
            raise UserError(aiming.not_a_grid(text=text, most=MOST_ZONES))
        return cls(int(match[1]), int(match[2]))

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"

    @property
    def numbers(self) -> Sequence[int]:
        return range(1, self.columns * self.rows + 1)

    def at(self, place: Position) -> int | None:
        """The zone that holds a place, or None in the margin."""
        x, y = place
        if not (0 <= x < 1 and 0 <= y < 1):
            return None
        return int(y * self.rows) * self.columns + int(x * self.columns) + 1

    def corners(self, zone: int) -> tuple[Position, Position, Position, Position]:
        """Clockwise from the zone's top left."""
        row, column = divmod(zone - 1, self.columns)
        left, right = column / self.columns, (column + 1) / self.columns
        top, bottom = row / self.rows, (row + 1) / self.rows
        return (left, top), (right, top), (right, bottom), (left, bottom)
