"""Where the mat and its zones lie in the picture: markers, layout and corners."""

from vision.calibration._layout import (
    CARD_HEIGHT,
    CARD_WIDTH,
    LOOSE_IDS,
    MARKER_INSET,
    MARKER_SIDE,
    MARKER_TILE,
    STANDARD,
    Box,
    Layout,
    marker_cells,
)
from vision.calibration._markers import MarkerTracker, Placement
from vision.calibration._outline import WHOLE, Outline

__all__ = [
    "CARD_HEIGHT",
    "CARD_WIDTH",
    "LOOSE_IDS",
    "MARKER_INSET",
    "MARKER_SIDE",
    "MARKER_TILE",
    "STANDARD",
    "WHOLE",
    "Box",
    "Layout",
    "MarkerTracker",
    "Outline",
    "Placement",
    "marker_cells",
]
