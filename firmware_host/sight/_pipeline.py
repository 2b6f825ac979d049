"""Runs the watcher on each frame, and keeps the close-ups that the GM may ask to see."""

import statistics
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from firmware_host.mat import Zones
from firmware_host.rules import Fight
from vision import Lesson, Recogniser, Sighting, TaughtDeck
from vision.calibration import Plane
from vision.picture import Picture
from vision.recognition import Survey
from vision.tracking import Calibration, Reading, Watcher

CLOSE_UP_REACH = 0.8
"""From a card's centre, as a share of its extent: the whole card, and a little table."""


@dataclass(frozen=True)
class CloseUp:
    """One card as it looked when it was read, whatever hand has come over it since."""

    picture: Picture
    sighting: Sighting


@dataclass(frozen=True)
class Observation:
    frame: Picture
    reading: Reading
    close_ups: Mapping[Sighting, CloseUp]
    calibration: Calibration
    """What the reading was made with."""

    def close_up(self, track: int) -> CloseUp | None:
        seen = next((laid.sighting for laid in self.reading.cards if laid.id == track), None)
        return self.close_ups.get(seen) if seen else None

    def cards_in(self, zones: Zones, zone: int | None) -> list[CloseUp]:
        """The face-up cards of a zone."""
        return [
            card
            for laid in self.reading.cards
            if zone and zones.at(laid.place) == zone
            if laid.sighting and (card := self.close_ups.get(laid.sighting))
        ]

    def outline_of(self, zones: Zones, zone: int, scale: float = 1) -> Picture:
        """A zone's four corners in the frame's pixels, after scaling it about its middle."""
        corners = np.array(zones.corners(zone))
        corners = corners * scale + corners.mean(axis=0) * (1 - scale)
        return np.multiply(self.reading.to_frame(corners.tolist()), self.frame.shape[1::-1])


def most_alike(fight: Fight) -> int:
    """The most copies of any one card that may lie on the table."""
    return fight.system.copies("RJ")


class Pipeline:
    """`process` runs on the camera's thread. The loop only leaves word for it, and never waits."""

    def __init__(self, recogniser: Recogniser) -> None:
        self.calibration = Calibration()
        """From the next frame on."""
        self._recogniser = recogniser
        self._watcher = Watcher(recogniser)
        self._deck = self._watched_with = recogniser.deck
        self._learning = threading.Lock()
        self._close_ups: dict[Sighting, CloseUp] = {}

    def process(self, frame: Picture, now: float) -> Observation:
        if (deck := self._learn_deck()) is not self._watched_with:
            self._watched_with = deck
            self._watcher.look_again()
        calibration = self._watcher.calibration = self.calibration
        reading = self._watcher.watch(frame, now)
        if reading.looked:
            self._close_ups = {
                laid.sighting: self._close_ups.get(laid.sighting) or _cut(frame, laid.sighting)
                for laid in reading.cards
                if laid.sighting and laid.card
            }
        return Observation(frame, reading, self._close_ups, calibration)

    def change_camera(self) -> None:
        """The next frame is another camera's. Call it on the thread that calls `process`."""
        self._watcher.forget()

    def use(self, deck: TaughtDeck) -> None:
        """From the next read on. Its templates are slow to build, so the reader builds them."""
        self._deck = deck

    def survey(self, picture: Picture, copies: int) -> tuple[Survey, Plane]:
        """The cards in a whole picture, and the plane that they lie on. Not for the loop."""
        self._learn_deck()
        survey = self._recogniser.survey(picture, copies=copies)
        size = picture.shape[1], picture.shape[0]
        width = statistics.median([seen.width for seen in survey.sightings] or [max(size)])
        return survey, survey.plane or Plane.overhead(width, size)

    def study(self, observation: Observation, cards: Sequence[str]) -> Lesson:
        return self._recogniser.study(observation.frame, cards)

    def _learn_deck(self) -> TaughtDeck | None:
        with self._learning:
            deck = self._deck
            if deck is not self._recogniser.deck:
                self._recogniser.deck = deck
            return deck


def _cut(frame: Picture, sighting: Sighting) -> CloseUp:
    centre, reach = (
        np.array(sighting.center),
        CLOSE_UP_REACH * np.ptp(sighting.corners, axis=0).max(),
    )
    last = np.subtract(frame.shape[1::-1], 1)
    left, top = np.clip(centre - reach, 0, last).astype(int).tolist()
    right, bottom = np.clip(centre + reach, 0, last).astype(int).tolist()
    a, b, c, d = ((x - left, y - top) for x, y in sighting.corners)
    picture = frame[top : bottom + 1, left : right + 1].copy()
    return CloseUp(picture, replace(sighting, corners=(a, b, c, d)))
