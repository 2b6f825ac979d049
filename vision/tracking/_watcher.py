"""Watches the table: frames in, readings out, and the recogniser run as seldom as will do.

Each frame gets a motion check. Cells that change stay *unread* until they lie still, and then
only the part of the frame around them is read, so a hand at work in one zone holds up no other.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Protocol

import numpy as np

from vision.calibration import WHOLE, MarkerTracker, Outline, Placement
from vision.picture import Picture, Point, Quad
from vision.recognition import Sighting
from vision.tracking._background import is_dark
from vision.tracking._motion import (
    COLUMNS,
    ROWS,
    Cells,
    LightMeter,
    Motion,
    cells_within,
    grow,
    no_cells,
    thumbnail,
)
from vision.tracking._reading import Framing, LaidCard, Presence, Reading
from vision.tracking._tracker import MotionFrame, Tracker, bearing

MOTION_MARGIN = 3
"""Cells this near to movement are not yet still."""
FORCED_READ_SECONDS = 0.6
"""A place that never lies still, as under a shaky camera, is read this often regardless."""
SECOND_LOOK_SECONDS = 1.0
"""When all has been calm this long, the whole mat is read once, to mend any slip."""
SEARCH_SECONDS = 0.3
"""Looking for cards of any size is slow: while hands move, it is tried only this often."""
MARKER_SECONDS = 1.0
"""So is looking for markers on a mat that has shown none."""
NEW_SCENE = 0.35
"""When this share of the picture changes at a stroke, its scale may have changed too."""
NEW_SCALE = 1.25
"""Cards this many times wider or narrower than expected mean that it has."""
CARD_REACH = 1.9
"""In card widths: a card that touches a cell lies wholly within this distance of it."""
MARGIN: Quad = ((-0.15, -0.35), (1.15, -0.35), (1.15, 1.35), (-0.15, 1.35))
"""The zones with the mat's margin, in mat coordinates. Nothing beyond it is watched."""
MOVING_STEP = 3
"""Movement is reported at every third cell each way."""


class CardReader(Protocol):
    def read(self, frame: Picture, card_width: float | None = None) -> Sequence[Sighting]: ...


class Watcher:
    """Give it every frame of one camera, in order."""

    def __init__(self, recogniser: CardReader) -> None:
        self.corners: Quad | None = None
        """The zones' corners as fractions of the frame, for a mat that shows no markers."""
        self._recogniser = recogniser
        self._motion, self._light = Motion(), LightMeter()
        self._markers, self._tracker = MarkerTracker(), Tracker()
        self._size: Point = (1.0, 1.0)
        self._outline, self._watched = Outline(), ~no_cells()
        self._learnt_width: float | None = None
        self._moved_at = self._read_at = self._sought_markers_at = -math.inf
        self._read_all_at = -math.inf
        self._second_look_due = True
        self._relit = False
        """The table's colours are known only as they looked in another light."""
        self._last_cardless: Picture | None = None
        """The last still thumbnail, if it showed no card."""

    def look_again(self) -> None:
        """Reads everything afresh, as when the recogniser has been taught a deck."""
        self._motion.mark_due(~no_cells())

    def watch(self, frame: Picture, now: float) -> Reading:
        current = self._check_motion(frame, now)
        remeter = self._light.has_changed(current.thumb, now)
        dark = is_dark(current.thumb, self._tracker.background)
        if dark:
            self.look_again()
        self._tracker.mark_occluded(self._motion.unread, current)
        wanted = no_cells() if dark else self._wanted(current)
        if looked := bool(wanted.any()):
            self._find_mat(frame, now)
            self._read(frame, wanted, current)
        elif not dark and self._second_look_due and now - self._moved_at >= SECOND_LOOK_SECONDS:
            self._look_twice(frame, current)
            looked = True
        return Reading(
            time=now,
            cards=tuple(
                _laid(
                    track.id,
                    track.sighting,
                    track.presence,
                    track.on_top,
                    self._outline,
                    self._size,
                )
                for track in self._tracker.tracks
            ),
            moving=() if dark else self._places(self._motion.unread),
            dark=dark,
            remeter=remeter,
            looked=looked,
            framing=self._framing,
            outline=self._outline.corners,
            card_width=self._card_width,
        )

    @property
    def _framing(self) -> Framing:
        return "markers" if self._markers.placement else "corners" if self.corners else "picture"

    @property
    def _card_width(self) -> float | None:
        placement = self._markers.placement
        return placement.card_width if placement else self._learnt_width

    def _check_motion(self, frame: Picture, now: float) -> MotionFrame:
        size = float(frame.shape[1]), float(frame.shape[0])
        if size != self._size:
            x_scale, y_scale = size[0] / self._size[0], size[1] / self._size[1]
            self._tracker.carry(lambda points: [(x * x_scale, y * y_scale) for x, y in points])
            self._size, self._markers = size, MarkerTracker()
            self._start_afresh()
        if not self._markers.placement:
            self._set_outline(Outline(self.corners or WHOLE))
        thumb = thumbnail(frame)
        moved = self._motion.changes(thumb) & self._watched
        if moved.any():
            self._moved_at, self._second_look_due = now, True
            if moved.mean() > NEW_SCENE:
                self._start_afresh()
            self._relit |= bool(moved[self._watched].all())
        return MotionFrame(thumb, size, moved, now)

    def _start_afresh(self) -> None:
        self._learnt_width, self._sought_markers_at = None, -math.inf
        self.look_again()

    def _set_outline(self, outline: Outline) -> None:
        if outline != self._outline:
            self._outline = outline
            areas = [outline.to_frame(MARGIN), outline.corners]
            self._watched = cells_within(areas, (1.0, 1.0))
            self.look_again()

    def _wanted(self, current: MotionFrame) -> Cells:
        """The cells to read in this frame."""
        self._motion.unread &= self._watched
        unread = self._motion.unread
        undecided = current.under(self._tracker.undecided())
        if not current.moved.any() or current.time - self._read_all_at >= FORCED_READ_SECONDS:
            self._read_all_at = current.time
            return unread | undecided
        if self._card_width is None and current.time - self._read_at < SEARCH_SECONDS:
            return undecided
        return unread & ~grow(current.moved, MOTION_MARGIN) | undecided

    def _find_mat(self, frame: Picture, now: float) -> None:
        before = self._markers.placement
        if before is None and now - self._sought_markers_at < MARKER_SECONDS:
            return
        self._sought_markers_at = now
        placement = self._markers.track(frame)
        if placement is None or placement is before:
            return
        old, new = self._outline, self._outline_of(placement)
        if before:
            self._tracker.carry(
                lambda points: _in_pixels(
                    new, old.to_mat(np.divide(points, self._size)), self._size
                )
            )
        self._set_outline(new)

    def _outline_of(self, placement: Placement) -> Outline:
        a, b, c, d = ((x, y) for x, y in (placement.zones_corners / self._size).tolist())
        return Outline((a, b, c, d))

    def _read(self, frame: Picture, wanted: Cells, current: MotionFrame) -> None:
        self._read_at = current.time
        sightings = self._recognise(frame, wanted, self._card_width)
        earlier, self._last_cardless = self._last_cardless, None
        sure = next((sighting for sighting in sightings if sighting.sure), None)
        if (
            earlier is not None
            and sure
            and self._tracker.drop_tracks_on_background(earlier, sure, current)
        ):
            return  # Let this reading show the bare table; the next will show the card.
        self._tracker.update(sightings, wanted, current)
        if self._relit and sure and not current.moved.any():
            self._relit = False
            self._tracker.update_backgrounds(current)
        self._motion.mark_read(wanted & ~current.moved)
        self._motion.mark_due(current.under(self._tracker.missed()) & self._motion.unread)
        if not sure and not current.moved.any() and not self._tracker.having(Presence.SEEN):
            self._last_cardless = current.thumb
        self._learn_width()

    def _look_twice(self, frame: Picture, current: MotionFrame) -> None:
        self._second_look_due, self._sought_markers_at = False, -math.inf
        self._find_mat(frame, current.time)
        if not any(track.settled for track in self._tracker.having(Presence.SEEN)):
            self._learnt_width = None
        self._read(frame, self._watched, current)
        self._tracker.update_backgrounds(current)

    def _recognise(self, frame: Picture, wanted: Cells, width: float | None) -> list[Sighting]:
        left = top = 0
        if width is not None:
            rows, columns = np.nonzero(wanted)
            if not rows.size:
                return []
            cell, reach = np.divide(self._size, (COLUMNS, ROWS)), CARD_REACH * width
            left, top = np.maximum(cell * (columns.min(), rows.min()) - reach, 0).astype(int)
            right, bottom = (cell * (columns.max() + 1, rows.max() + 1) + reach).astype(int)
            frame = frame[top:bottom, left:right]
        return [
            _shifted(sighting, float(left), float(top))
            for sighting in self._recogniser.read(frame, width)
            if sighting.card is not None or sighting.sure
        ]

    def _learn_width(self) -> None:
        """Waits until the reads agree, so that they are all made in the same way."""
        widths = [t.sighting.width for t in self._tracker.having(Presence.SEEN) if t.settled]
        if not widths or self._tracker.undecided() or self._markers.placement:
            return
        width, before = statistics.median(widths), self._learnt_width
        if before is None:
            self._learnt_width = width
        elif not 1 / NEW_SCALE < width / before < NEW_SCALE:
            self._learnt_width = width
            self.look_again()

    def _places(self, cells: Cells) -> tuple[Point, ...]:
        if not cells.any():
            return ()
        rows, columns = np.nonzero(grow(cells, 1)[1::MOVING_STEP, 1::MOVING_STEP])
        fractions = (np.column_stack([columns, rows]) + 0.5) * MOVING_STEP / (COLUMNS, ROWS)
        return tuple(
            (x, y) for x, y in self._outline.to_mat(fractions) if 0 <= x < 1 and 0 <= y < 1
        )


@lru_cache(maxsize=128)
def _laid(
    id: int, sighting: Sighting, presence: Presence, on_top: bool, outline: Outline, size: Point
) -> LaidCard:
    ((x, y),) = outline.to_mat(np.divide([sighting.center], size))
    across = bearing(*_in_pixels(outline, [(x, y), (x + 0.01, y)], size))
    angle = (bearing(*sighting.corners[:2]) - across) % 180
    return LaidCard(
        sighting.card,
        (x, y),
        angle,
        sighting.sure,
        presence,
        sighting.likeliest,
        sighting,
        on_top,
        id,
    )


def _in_pixels(outline: Outline, places: Sequence[Point], size: Point) -> list[Point]:
    return [(x * size[0], y * size[1]) for x, y in outline.to_frame(places)]


def _shifted(sighting: Sighting, right: float, down: float) -> Sighting:
    a, b, c, d = ((x + right, y + down) for x, y in sighting.corners)
    return replace(sighting, corners=(a, b, c, d))
