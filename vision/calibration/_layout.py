"""Where everything lies on a mat, in millimetres from its top left corner.

The PDF, the tracker and the drawn tables all take their measures from here.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.picture import Point, Quad

CARD_WIDTH = 63.5
CARD_HEIGHT = 88.9

# Mats that have been printed must work for ever: never change the measures and ids below.
DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
PRINTED_IDS = (0, 1, 2, 3)
LOOSE_IDS = (4, 5, 6, 7)
MARKER_SIDE = 36.0
"""The black square."""
MARKER_TILE = 46.0
"""The white square around it, without which it cannot be found on a dark mat."""
MARKER_INSET = 27.0
"""From a marker's centre to the two nearest edges of the mat."""
SIDE_MARGIN = 10.0
TOP_MARGIN = 52.0
BOTTOM_MARGIN = 74.0
"""Deep enough for the deck and the discards, lying sideways."""

PILE_OFFSET = 110.0
ZONE_GAP = 15.0


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    @property
    def corners(self) -> Quad:
        right, bottom = self.left + self.width, self.top + self.height
        return (self.left, self.top), (right, self.top), (right, bottom), (self.left, bottom)

    def inset(self, x: float, y: float) -> "Box":
        return Box.around(self.centre, self.width - 2 * x, self.height - 2 * y)

    def grid(self, columns: int, rows: int) -> list["Box"]:
        """Equal cells, left to right and then top to bottom."""
        width, height = self.width / columns, self.height / rows
        return [
            Box(self.left + column * width, self.top + row * height, width, height)
            for row in range(rows)
            for column in range(columns)
        ]


@dataclass(frozen=True)
class Layout:
    width: float = 600.0
    height: float = 350.0
    printed: bool = True
    """False for four loose markers, with the zones between the top pair and the bottom pair."""

    @classmethod
    def for_grid(cls, columns: int, rows: int) -> "Layout":
        """The standard mat, or a larger one if a card would not fit in each of its zones."""
        width = columns * (CARD_WIDTH + ZONE_GAP) + 2 * SIDE_MARGIN
        height = rows * (CARD_HEIGHT + ZONE_GAP) + TOP_MARGIN + BOTTOM_MARGIN
        return cls(max(cls.width, width), max(cls.height, height))

    @property
    def outline(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def zones(self) -> Box:
        """The area that the zones share."""
        if not self.printed:
            half = MARKER_TILE / 2
            return self.outline.inset(MARKER_INSET - half, MARKER_INSET + half)
        width, height = self.width - 2 * SIDE_MARGIN, self.height - TOP_MARGIN - BOTTOM_MARGIN
        return Box(SIDE_MARGIN, TOP_MARGIN, width, height)

    @property
    def markers(self) -> dict[int, Box]:
        """Each marker's black square, by id, clockwise from the top left."""
        ids = PRINTED_IDS if self.printed else LOOSE_IDS
        centres = self.outline.inset(MARKER_INSET, MARKER_INSET).corners
        return {
            marker: Box.around(centre, MARKER_SIDE, MARKER_SIDE)
            for marker, centre in zip(ids, centres, strict=True)
        }

    @property
    def deck(self) -> Box:
        return self._pile(PILE_OFFSET)

    @property
    def discards(self) -> Box:
        return self._pile(self.width - PILE_OFFSET)

    def _pile(self, x: float) -> Box:
        return Box.around((x, self.height - BOTTOM_MARGIN / 2), CARD_HEIGHT, CARD_WIDTH)


STANDARD = Layout()


def marker_cells(marker: int) -> NDArray[np.bool_]:
    """The 6 x 6 cells of a marker's black square, upright; True is white."""
    return np.asarray(cv2.aruco.generateImageMarker(DICTIONARY, marker, 6)) > 0
