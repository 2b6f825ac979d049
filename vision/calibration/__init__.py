"""Where the mat and its zones lie in the picture: markers, layout, corners and aim."""

from vision.calibration._aim import Aim, aim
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
from vision.calibration._plane import Plane, project, stretch
from vision.calibration._scene import Keyframe, SceneTracker
from vision.calibration._tabletop import Motion, Tabletop

__all__ = [
    "CARD_HEIGHT",
    "CARD_WIDTH",
    "LOOSE_IDS",
    "MARKER_INSET",
    "MARKER_SIDE",
    "MARKER_TILE",
    "STANDARD",
    "WHOLE",
    "Aim",
    "Box",
    "Keyframe",
    "Layout",
    "MarkerTracker",
    "Motion",
    "Outline",
    "Placement",
    "Plane",
    "SceneTracker",
    "Tabletop",
    "aim",
    "marker_cells",
    "project",
    "stretch",
]
