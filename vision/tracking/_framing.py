"""Where the zones lie in the picture, and how that is known."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.calibration import WHOLE, MarkerTracker, Outline, Plane, SceneTracker
from vision.picture import Picture, Point, Quad
from vision.tracking._cells import Cells, Grid
from vision.tracking._reading import Framing

MARKER_SECONDS = 1.0
"""Looking for markers on a mat that has shown none is slow, and tried only this often."""
MARGIN: Quad = ((-0.15, -0.35), (1.15, -0.35), (1.15, 1.35), (-0.15, 1.35))
"""The zones with the mat's margin, in mat coordinates. Nothing beyond it is watched."""


@dataclass(frozen=True)
class Calibration:
    """What the GM has said of where the zones are, and of the cards."""

    corners: Quad | None = None
    """As fractions of the frame, for a mat that shows no markers."""
    scene: SceneTracker | None = None
    """Follows zones that were placed on a picture. It outranks both markers and corners."""
    areas: tuple[Quad, ...] = ()
    """Those zones, as upright boxes in mat coordinates. Nothing outside them is watched."""
    copies: int = 1
    """How many of one card may lie on the table: two, with two decks or four Jokers."""


@dataclass(frozen=True)
class ZoneMap:
    """The zones in frames of one size."""

    grid: Grid
    framing: Framing
    outline: Outline
    areas: tuple[Quad, ...]

    @property
    def zones(self) -> tuple[Quad, ...]:
        return self.areas or (WHOLE,)

    @cached_property
    def watched(self) -> Cells:
        # The zones are there twice, in case a steep view puts the margin beyond the horizon.
        return self.grid.within(map(self.to_pixels, self.areas or (MARGIN, WHOLE)))

    def to_pixels(self, places: Sequence[Point]) -> list[Point]:
        width, height = self.grid.size
        return [(x * width, y * height) for x, y in self.outline.to_frame(places)]

    def to_mat(self, pixels: Sequence[Point] | Picture) -> list[Point]:
        return self.outline.to_mat(np.divide(pixels, self.grid.size))


class Framer:
    """Follows the zones through the frames of one camera."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._markers = MarkerTracker()
        self._sought_at = -math.inf

    def zone_map(self, calibration: Calibration) -> ZoneMap:
        """As last seen."""
        framing: Framing
        if calibration.scene:
            framing, outline = "places", calibration.scene.outline
        elif placement := self._markers.placement:
            a, b, c, d = map(tuple, (placement.zones_corners / self._grid.size).tolist())
            framing, outline = "markers", Outline((a, b, c, d))
        elif calibration.corners:
            framing, outline = "corners", Outline(calibration.corners)
        else:
            framing, outline = "picture", Outline()
        return ZoneMap(self._grid, framing, outline, calibration.areas)

    def follow(self, calibration: Calibration, frame: Picture, now: float) -> None:
        if calibration.scene:
            calibration.scene.track(frame)
        elif self._markers.placement or now - self._sought_at >= MARKER_SECONDS:
            self._sought_at = now
            self._markers.track(frame)

    def seek_markers(self) -> None:
        """At the next frame, however lately they were sought."""
        self._sought_at = -math.inf

    @property
    def plane(self) -> Plane | None:
        placement = self._markers.placement
        return Plane(placement.homography) if placement else None

    @property
    def card_width(self) -> float | None:
        placement = self._markers.placement
        return placement.card_width if placement else None
