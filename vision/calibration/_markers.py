"""Finds the mat by its four markers, and follows it when it is bumped.

A marker's printed size is known, so the markers measure the mat as well as place it: nobody has
to say how big it is. Once it is placed, only a small window round each marker is searched, until
the markers seen there no longer vouch for it.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.calibration._layout import (
    CARD_WIDTH,
    DICTIONARY,
    LOOSE_IDS,
    MARKER_INSET,
    MARKER_SIDE,
    PRINTED_IDS,
    STANDARD,
    Box,
    Layout,
)
from vision.calibration._plane import project
from vision.picture import Picture, Point

Points = NDArray[Any]
Markers = Mapping[int, Points]
"""Four corners for each marker id."""

STILL_MM = 1.5
"""A marker whose corners all lie this near their places has not moved."""
RELAID_MM = 10.0
"""A loose marker that has moved this far by itself marks a new corner."""
FIT_MM = 2.0
"""Allows for lens distortion, and for a mat taped together from sheets."""
LONE_FIT_MM = 0.5
"""A marker with no other to back it must have kept its shape, as a half-covered one has not."""
STANDARD_WITHIN = 0.03
"""A printed mat that measures within this share of the standard size is the standard mat."""
SEARCH_PIXELS = 1280
"""The long side to which a frame is shrunk, to search all of it."""
WINDOW_MARGIN = 0.4
"""Round a marker's expected place, as a share of its size."""

_UNIT_SQUARE = Box(0, 0, 1, 1).corners


@dataclass(frozen=True, eq=False)
class Placement:
    """Where a mat lies in the camera's picture."""

    layout: Layout
    homography: Points
    """From the mat's millimetres to the picture's pixels."""
    markers: Markers
    """In millimetres, as they were measured rather than as they were meant."""
    rough: bool = False
    """Placed by fewer than four markers, and to be measured again when all four show."""

    def to_pixels(self, millimetres: ArrayLike) -> Points:
        return project(self.homography, millimetres)

    def to_millimetres(self, pixels: ArrayLike) -> Points:
        return project(np.linalg.inv(self.homography), pixels)

    def to_mat(self, pixel: Point) -> Point:
        """In mat coordinates, where the zones' area runs from (0, 0) to (1, 1)."""
        (x, y), area = self.to_millimetres(pixel)[0], self.layout.zones
        return (x - area.left) / area.width, (y - area.top) / area.height

    @cached_property
    def zones_corners(self) -> Points:
        """The zones' area in pixels, clockwise from zone 1's outer corner."""
        return self.to_pixels(self.layout.zones.corners)

    @cached_property
    def card_width(self) -> float:
        """A poker card's short side in pixels, amid the zones."""
        square = Box.around(self.layout.zones.centre, CARD_WIDTH, CARD_WIDTH)
        return math.sqrt(cv2.contourArea(self.to_pixels(square.corners).astype(np.float32)))


class MarkerTracker:
    """Give it each settled frame of one camera."""

    def __init__(self) -> None:
        self.placement: Placement | None = None
        self.seen = 0
        """How many of the four markers the last frame showed."""
        self._shape: tuple[int, ...] = ()
        settings = cv2.aruco.DetectorParameters()
        settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 23
        # At the default, a marker is merged with the white square round it, and both are lost.
        settings.minMarkerDistanceRate = 0.03
        self._detector = cv2.aruco.ArucoDetector(DICTIONARY, settings)

    def track(self, frame: Picture) -> Placement | None:
        """Where the mat lies: the very same object until it moves, and None until it is found.

        Finding takes three markers of the standard mat, or all four of any other. Following takes
        one, and with none in sight the mat stays where it was.
        """
        if frame.shape[:2] != self._shape:
            self._shape, self.placement = frame.shape[:2], None
        known = self.placement
        if known:
            expected = [known.to_pixels(corners) for corners in known.markers.values()]
            seen = self._look_near(frame, expected)
            if _markers_confirm(known, seen):
                self.seen = len(seen)
                return known
        seen = self.search(frame)
        self.seen = max(len(seen.keys() & ids) for ids in (PRINTED_IDS, LOOSE_IDS))
        self.placement = _follow(known, seen) if known else _measure(seen)
        return self.placement

    def search(self, frame: Picture) -> Markers:
        """Every marker in the frame, in pixels."""
        return self._look_near(frame, self._look_everywhere(frame).values())

    def _look_everywhere(self, frame: Picture) -> Markers:
        shrink = math.ceil(max(frame.shape) / SEARCH_PIXELS)
        if min(frame.shape[:2]) < shrink:
            return {}
        small = cv2.resize(frame, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        return {marker: corners * shrink for marker, corners in self._detect(small).items()}

    def _look_near(self, frame: Picture, places: Iterable[Points]) -> Markers:
        seen = {}
        for place in places:
            margin = WINDOW_MARGIN * np.ptp(place, axis=0).max()
            left, top = np.maximum(place.min(axis=0) - margin, 0).astype(int)
            right, bottom = np.maximum(place.max(axis=0) + margin, 0).astype(int)
            window = frame[top:bottom, left:right]
            if window.size:
                for marker, corners in self._detect(window).items():
                    seen[marker] = np.add(corners, (left, top))
        return seen

    def _detect(self, picture: Picture) -> Markers:
        corners, ids, _ = self._detector.detectMarkers(picture)
        return {
            int(marker): found.reshape(4, 2)
            for marker, found in zip(np.ravel(ids) if corners else (), corners, strict=True)
            if marker in PRINTED_IDS + LOOSE_IDS
        }


def _shifts(known: Placement, seen: Markers) -> list[float]:
    """How far each of the mat's markers that is in sight lies from its place."""
    return [
        _furthest(known.to_millimetres(seen[marker]), place)
        for marker, place in known.markers.items()
        if marker in seen
    ]


def _markers_confirm(known: Placement, seen: Markers) -> bool:
    """Two unmoved markers pin a printed mat; loose ones can be moved singly."""
    unmoved = sum(shift <= STILL_MM for shift in _shifts(known, seen))
    return not known.rough and unmoved >= (2 if known.layout.printed else 4)


def _follow(known: Placement, seen: Markers) -> Placement:
    shifts = _shifts(known, seen)
    if not shifts:
        return _measure(seen) or known
    unmoved = sum(shift <= STILL_MM for shift in shifts)
    still = unmoved >= min(2, len(shifts)) and max(shifts) < RELAID_MM
    if len(shifts) == 4 and (known.rough or not still):
        return _measure({marker: seen[marker] for marker in known.markers}) or known
    if still or unmoved >= 2:
        return known
    moved = _slide(known, seen) or _fit(known.layout, known.markers, seen)
    if len(shifts) == 3:  # One may be misshapen by a card across its edge, and the others agree.
        for pair in combinations(known.markers.keys() & seen.keys(), 2):
            moved = moved or _slide(known, {marker: seen[marker] for marker in pair})
    return moved or known


def _slide(known: Placement, seen: Markers) -> Placement | None:
    """The mat has slid and turned on the table, under a camera that has kept still."""
    before, pixels = _pair(known.markers, seen)
    after = known.to_millimetres(pixels)
    old, new = ((points - points.mean(axis=0)) @ (1, 1j) for points in (before, after))
    angle = float(np.angle(np.vdot(old, new)))
    motion = np.eye(3)
    motion[:2, :2] = [[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]]
    motion[:2, 2] = after.mean(axis=0) - motion[:2, :2] @ before.mean(axis=0)
    allowed = LONE_FIT_MM if len(before) == 4 else STILL_MM
    if _furthest(project(motion, before), after) > allowed:
        return None
    return replace(known, homography=known.homography @ motion, rough=True)


def _fit(layout: Layout, places: Markers, seen: Markers) -> Placement | None:
    """Places a mat of known size by three of its markers, however the camera stands."""
    millimetres, pixels = _pair(places, seen)
    if len(pixels) < 3 * 4:
        return None
    homography, _ = cv2.findHomography(millimetres, pixels)
    if (
        homography is None
        or _furthest(project(np.linalg.inv(homography), pixels), millimetres) > FIT_MM
    ):
        return None
    return _as_measured(Placement(layout, homography, places, rough=True), seen)


def _measure(seen: Markers) -> Placement | None:
    """Works out which mat this is, how big, and where."""
    for ids in (PRINTED_IDS, LOOSE_IDS):
        if all(marker in seen for marker in ids):
            return _measure_four({marker: seen[marker] for marker in ids}, ids == PRINTED_IDS)
    places = {marker: np.array(box.corners) for marker, box in STANDARD.markers.items()}
    return _fit(STANDARD, places, seen)


def _measure_four(seen: Markers, printed: bool) -> Placement | None:
    centres = np.array([corners.mean(axis=0) for corners in seen.values()], np.float32)
    if not cv2.isContourConvex(centres) or cv2.contourArea(centres, oriented=True) < 0:
        return None  # Loose markers at the wrong corners would mirror or fold the zones.
    squares = project(_homography(centres, _UNIT_SQUARE), list(seen.values())).reshape(4, 4, 2)
    # A side or a diagonal (u, v) of known length gives: (u * width)^2 + (v * height)^2 = length^2.
    sides = squares - np.roll(squares, 1, axis=1)
    diagonals = (squares - np.roll(squares, 2, axis=1)) / math.sqrt(2)
    spans = np.concatenate([sides, diagonals]).reshape(-1, 2) / MARKER_SIDE
    squared = np.linalg.lstsq(spans**2, np.ones(len(spans)), rcond=None)[0]
    if squared.min() <= 0:
        return None
    width, height = (float(side) for side in np.sqrt(squared) + 2 * MARKER_INSET)
    layout = Layout(width, height, printed)
    if printed and np.allclose((width, height), (STANDARD.width, STANDARD.height), STANDARD_WITHIN):
        layout = STANDARD
    if min(layout.zones.width, layout.zones.height) < CARD_WIDTH:
        return None  # Such as the sheet of markers before it is cut up.
    homography = _homography([box.centre for box in layout.markers.values()], centres)
    return _as_measured(Placement(layout, homography, {}), seen)


def _as_measured(placement: Placement, seen: Markers) -> Placement:
    """Notes where the markers really are, so that a crooked one is not taken for a bump."""
    measured = {m: placement.to_millimetres(seen[m]) for m in placement.layout.markers if m in seen}
    return replace(placement, markers={**placement.markers, **measured})


def _pair(places: Markers, seen: Markers) -> tuple[Points, Points]:
    both = places.keys() & seen.keys()
    return (
        np.reshape([places[marker] for marker in both], (-1, 2)),
        np.reshape([seen[marker] for marker in both], (-1, 2)),
    )


def _homography(source: ArrayLike, target: ArrayLike) -> Points:
    return cv2.getPerspectiveTransform(np.array(source, np.float32), np.array(target, np.float32))


def _furthest(these: Points, those: Points) -> float:
    return float(np.linalg.norm(these - those, axis=1).max())
