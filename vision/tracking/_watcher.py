"""Watches the table: frames in, readings out, and the recogniser run as seldom as will do.

Each frame gets a motion check. Cells that move stay *unread* until they lie still, and then only
the part of the frame around them is read, so a hand at work in one zone holds up no other. A
*review* reads the whole mat now and then, for as long as anything happens on it and a little
after. That mends any slip, and waits for no calm: a dealer's hands are never all still.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Protocol

import cv2
import numpy as np

from vision.calibration import CARD_WIDTH, Plane
from vision.picture import Picture, Point
from vision.recognition import JOKERS, LENGTH, SMALLEST_CARD, Sighting, Survey
from vision.tracking._background import is_dark
from vision.tracking._cells import Cells, Grid, grow
from vision.tracking._framing import Calibration, Framer, ZoneMap
from vision.tracking._light import LightMeter
from vision.tracking._motion import SAME_VIEW, STEADY_SECONDS, Motion, MotionFrame
from vision.tracking._perspective import Perspective
from vision.tracking._reading import LaidCard, Presence, Reading, is_within
from vision.tracking._similarity import FAN, apart, kind, lie_alike
from vision.tracking._tracker import Tracker

MOTION_MARGIN = 3
"""Cells this near to movement are not yet still."""
REVIEW_SECONDS = 0.7
REVIEW_YIELDS_SECONDS = 1.0
"""A whole table is slow to review, so a card that has just landed goes first, for this long."""
SETTLING_SECONDS = STEADY_SECONDS + REVIEW_SECONDS + 0.1
"""Reviews go on this long after the last movement, so that one of them sees all steady."""
SEARCH_SECONDS = 0.3
"""Looking for cards of any size is slow: while hands move, it is tried only this often."""
NEW_SCENE = 0.35
"""When this share of the picture moves at a stroke, its scale may have changed too."""
CARDS_ACROSS = 32
"""Until all is calm, it looks for none smaller than this many to the picture's long side."""
CARD_REACH = 1.8
"""In card widths: a card that touches a cell lies wholly within this distance of it."""
SURELY_FOUND = 32
"""A card's width in pixels."""
MOVING_STEP = 3
"""Movement is reported at every third cell each way."""

_views = itertools.count()


class CardReader(Protocol):
    def survey(
        self, frame: Picture, plane: Plane | None, *, copies: int, smallest: float
    ) -> Survey: ...
    def back_at(self, frame: Picture, card: Sighting) -> Sighting | None: ...


class Watcher:
    """Give it every frame, in order."""

    def __init__(self, recogniser: CardReader) -> None:
        self.calibration = Calibration()
        """May be assigned from any thread."""
        self._recogniser = recogniser
        self._camera: _CameraWatcher | None = None

    def look_again(self) -> None:
        """Reads everything afresh, as when the recogniser has been taught a deck."""
        if self._camera:
            self._camera.look_again()

    def forget(self) -> None:
        """The next frame is another camera's."""
        self._camera = None

    def watch(self, frame: Picture, now: float) -> Reading:
        grid = Grid((frame.shape[1], frame.shape[0]))
        if self._camera is None or self._camera.grid != grid:
            self._camera = _CameraWatcher(self._recogniser, grid, frame, now)
        return self._camera.step(frame, now, self.calibration)


class _CameraWatcher:
    """All that is known from the frames of one camera."""

    def __init__(self, recogniser: CardReader, grid: Grid, frame: Picture, now: float) -> None:
        self.grid = grid
        self._recogniser = recogniser
        thumb = grid.thumbnail(frame)
        self._motion, self._light = Motion(grid, thumb, now), LightMeter(thumb, now)
        self._framer, self._tracker = Framer(grid), Tracker()
        self._zone_map, self._view = self._framer.zone_map(Calibration()), next(_views)
        self._perspective = Perspective(grid.size)
        self._too_small = False
        """As the last calm review found."""
        self._reviewed = thumb
        self._review_at = now + REVIEW_SECONDS
        self._moved_at, self._read_at = now, -math.inf
        self._last_cardless: MotionFrame | None = None
        """The last still frame that was read, if it showed no card."""

    def look_again(self) -> None:
        self._motion.mark_due(self._zone_map.watched)

    def step(self, frame: Picture, now: float, calibration: Calibration) -> Reading:
        self._reframe(self._framer.zone_map(calibration))
        self._tracker.copies = calibration.copies
        current = self._check_motion(frame, now)
        dark = is_dark(current.thumb, self._tracker.background)
        if dark:
            self.look_again()
        self._tracker.mark_occluded(self._motion.unread, current)
        looked = not dark and self._read_if_due(frame, current, calibration)
        zone_map, width = self._zone_map, self._framer.card_width or self._perspective.card_width
        known = self._plane if self._framer.plane or self._perspective.is_settled else None
        return Reading(
            time=now,
            cards=tuple(
                _laid(track.id, track.sighting, track.presence, track.on_top, zone_map)
                for track in self._tracker.tracks
            ),
            moving=() if dark else _places(self._motion.unread, zone_map),
            dark=dark,
            remeter=self._light.has_changed(current.thumb, now),
            looked=looked,
            framing=zone_map.framing,
            outline=zone_map.outline.corners,
            card_width=width,
            areas=zone_map.zones,
            view=self._view,
            too_small=self._too_small
            or any(track.sighting.too_small for track in self._tracker.having(Presence.SEEN)),
            may_miss_cards=(width or math.inf) < SURELY_FOUND or _is_too_steep(zone_map, known),
        )

    @property
    def _plane(self) -> Plane | None:
        return self._framer.plane or self._perspective.plane

    def _check_motion(self, frame: Picture, now: float) -> MotionFrame:
        current = self._motion.update(self.grid.thumbnail(frame), now, self._zone_map.watched)
        if current.moved.any():
            if now - self._moved_at > SETTLING_SECONDS:  # There is nothing to review as yet.
                self._review_at = now + REVIEW_SECONDS
            self._moved_at = now
        if current.moved.mean() > NEW_SCENE:
            self._perspective.forget()
            self._framer.seek_markers()
            self.look_again()
        return current

    def _reframe(self, zone_map: ZoneMap, *, bumped: bool = False) -> None:
        """Cards go with a mat that is bumped. Otherwise they stay, and their places jump."""
        old = self._zone_map
        if zone_map == old:
            return
        if bumped:
            self._tracker.carry(lambda pixels: zone_map.to_pixels(old.to_mat(pixels)))
        else:
            self._view = next(_views)
        self._zone_map = zone_map
        self.look_again()

    def _read_if_due(self, frame: Picture, current: MotionFrame, calibration: Calibration) -> bool:
        """Reads whatever wants reading in this frame, and says whether anything did."""
        wanted = self._wanted(current)
        if is_review := self._is_review(current, is_busy=bool(wanted.any())):
            wanted = self._zone_map.watched
        if not wanted.any():
            return False
        self._framer.follow(calibration, frame, current.time)
        zone_map = self._framer.zone_map(calibration)
        self._reframe(zone_map, bumped=zone_map.framing == self._zone_map.framing)
        if is_review:
            sightings = self._review(frame, current)
        else:
            sightings = self._recognise(frame, wanted, self._plane)
        known = _jokers(self._tracker.in_view())
        jokers = current.under(known)
        are_two = not all(lie_alike(one, other) for one in _jokers(sightings) for other in known)
        if are_two and (jokers & ~wanted).any():
            wanted = wanted | jokers  # Only side by side can two Jokers be told apart.
            sightings = self._recognise(frame, wanted, self._plane)
        self._add_backs_on_fans(frame, sightings, wanted, current)
        self._take(sightings, wanted, current)
        if is_review:
            self._reviewed = current.thumb
            self._tracker.learn_backgrounds(current)
        return True

    def _add_backs_on_fans(
        self, frame: Picture, sightings: list[Sighting], read: Cells, current: MotionFrame
    ) -> None:
        """Looks for a back wherever a card is missing from a fan in which none was found.

        Only the top back can be found: a face newly turned, or else the last that was.
        """
        tracked = [track.sighting for track in self._tracker.tracks]
        expected = self._tracker.expected(read, current)
        for track in sorted(expected, key=lambda track: (not track.sighting.card, -track.id)):
            card = track.sighting
            found = {kind(seen.card) for seen in _near(card, sightings)}
            is_missing = found.isdisjoint({kind(card.card), None})
            if is_missing and _near(card, tracked) and current.is_still(current.under([card])):
                places = dict.fromkeys((track.rested, card))
                backs = (self._recogniser.back_at(frame, place) for place in places)
                sightings += itertools.islice(filter(None, backs), 1)

    def _is_review(self, current: MotionFrame, *, is_busy: bool) -> bool:
        due = self._review_at
        if current.time < due + is_busy * REVIEW_YIELDS_SECONDS:
            return False
        self._review_at = current.time + REVIEW_SECONDS
        if due - self._moved_at <= SETTLING_SECONDS:
            return True
        # What creeps, or comes into focus, never moves. Nor does a shadow that leaves.
        detail = self._motion.new_detail(self._reviewed, current.thumb, SAME_VIEW)
        covered = current.under(track.sighting for track in self._tracker.having(Presence.COVERED))
        return bool((self._motion.stale() & (detail | covered) & self._zone_map.watched).any())

    def _wanted(self, current: MotionFrame) -> Cells:
        undecided = current.under(self._tracker.undecided())
        searched_lately = not self._plane and current.time - self._read_at < SEARCH_SECONDS
        if searched_lately and current.moved.any():
            return undecided
        return self._motion.unread & ~grow(current.moved, MOTION_MARGIN) | undecided

    def _review(self, frame: Picture, current: MotionFrame) -> list[Sighting]:
        """Reads all that is watched; and scouts afresh, unless the plane is beyond doubt."""
        watched, is_calm = self._zone_map.watched, current.time - self._moved_at > STEADY_SECONDS
        in_view = self._tracker.in_view()
        has_faces = any(card.card for card in in_view)
        # On a table that is empty and calm, the next cards may be of any size.
        is_known = self._perspective.is_settled and (bool(in_view) or not is_calm)
        plane = self._framer.plane or (self._perspective.plane if is_known else None)
        thorough = is_calm and not (self._framer.plane or self._perspective.is_settled or has_faces)
        sightings = self._recognise(frame, watched, plane, thorough=thorough)
        if is_calm:
            self._too_small = bool(
                (current.under(s for s in sightings if s.too_small) & watched).any()
            )
        if thorough:  # The next reads could not find such small cards by themselves.
            self._perspective.learn([seen for seen in sightings if seen.sure])
        return sightings

    def _recognise(
        self, frame: Picture, wanted: Cells, plane: Plane | None, *, thorough: bool = False
    ) -> list[Sighting]:
        """On a plane it reads only the part that is wanted. To find one, it needs the whole."""
        left = top = 0
        if plane:
            rim = cv2.convexHull(cv2.findNonZero(grow(wanted, 1).view(np.uint8))).reshape(-1, 2)
            box = plane.box_round((rim + 0.5) * self.grid.cell, CARD_REACH * CARD_WIDTH)
            (left, top), (right, bottom) = box.clip(0, self.grid.size).astype(int).tolist()
            frame, plane = frame[top:bottom, left:right], plane.cropped(left, top)
        smallest = max(SMALLEST_CARD, 0 if thorough else max(self.grid.size) / CARDS_ACROSS)
        copies = self._tracker.copies
        survey = self._recogniser.survey(frame, plane, copies=copies, smallest=smallest)
        return [_shifted(sighting, left, top) for sighting in survey.sightings]

    def _take(self, sightings: list[Sighting], read: Cells, current: MotionFrame) -> None:
        self._read_at = current.time
        earlier, self._last_cardless = self._last_cardless, None
        whole = next((seen for seen in sightings if seen.sure and seen.indices != 1), None)
        if earlier and whole and self._tracker.drop_tracks_on_background(earlier, whole, current):
            return  # Let this reading show the bare table; the next will show the card.
        self._tracker.update(sightings, read, current)
        self._tracker.keep_within(self._zone_map.watched, current)
        self._motion.mark_read(read)
        if not (sightings or current.moved.any() or self._tracker.having(Presence.SEEN)):
            self._last_cardless = current
        self._learn_plane()

    def _learn_plane(self) -> None:
        if not self._perspective.fits(cards := self._tracker.in_view()):
            self._perspective.forget()  # Reads on a wrong plane may never agree.
            self.look_again()
        else:
            self._perspective.learn(cards)


@lru_cache(maxsize=1)
def _is_too_steep(zone_map: ZoneMap, plane: Plane | None) -> bool:
    middles = zone_map.to_pixels(np.mean(zone_map.zones, axis=1).tolist())
    return plane is not None and any(map(plane.is_too_steep_at, middles))


def _jokers(sightings: Sequence[Sighting]) -> list[Sighting]:
    return [seen for seen in sightings if seen.card in JOKERS]


def _near(card: Sighting, others: Sequence[Sighting]) -> list[Sighting]:
    """Those that may be in a fan with it. A far larger one means that the camera has moved."""
    alike = (other for other in others if other.width < 2 * card.width)
    return [other for other in alike if other is not card and apart(other, card) < FAN]


def _places(cells: Cells, zone_map: ZoneMap) -> tuple[Point, ...]:
    rows, columns = np.nonzero(grow(cells, 1)[1::MOVING_STEP, 1::MOVING_STEP])
    pixels = (np.column_stack([columns, rows]) + 0.5) * MOVING_STEP * zone_map.grid.cell
    return tuple(place for place in zone_map.to_mat(pixels) if is_within(zone_map.zones, place))


@lru_cache(maxsize=128)
def _laid(
    id: int, sighting: Sighting, presence: Presence, on_top: bool, zone_map: ZoneMap
) -> LaidCard:
    (x, y), *corners = zone_map.to_mat([sighting.center, *sighting.corners])
    angle = _angle(corners)
    card, sure, likeliest = sighting.card, sighting.sure, sighting.likeliest
    return LaidCard(card, (x, y), angle, sure, presence, likeliest, sighting, on_top, id)


def _angle(corners: Sequence[Point]) -> float:
    """Mat coordinates stretch one way more than the other. The card's own shape says how much."""
    (a, b), (c, d) = np.subtract([corners[1], corners[3]], corners[0]).T / (1, LENGTH)
    return math.degrees(math.atan2(c / math.hypot(c, d), a / math.hypot(a, b))) % 180


def _shifted(sighting: Sighting, right: float, down: float) -> Sighting:
    a, b, c, d = ((x + right, y + down) for x, y in sighting.corners)
    return replace(sighting, corners=(a, b, c, d))
