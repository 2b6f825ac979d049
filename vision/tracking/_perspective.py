"""Learns the table's plane from the cards that a fixed camera has seen, deal after deal."""

import statistics
from collections.abc import Sequence

import numpy as np

from vision.calibration import Plane
from vision.picture import Point
from vision.recognition import Sighting
from vision.tracking._similarity import apart

MOST_LANDMARKS = 16
ELSEWHERE = 2.0
"""In card widths: a card this far from the others tells something new of the plane."""
MOVED = 0.25
"""If most cards are misshapen by this share, the camera has moved."""


class Perspective:
    def __init__(self, size: Point) -> None:
        self.plane: Plane | None = None
        self._size = size
        self._landmarks: list[Sighting] = []

    @property
    def is_settled(self) -> bool:
        """One face looks the same from two slants. A second, elsewhere, tells which it is."""
        return sum(bool(card.card) for card in self._landmarks) > 1

    @property
    def card_width(self) -> float | None:
        return statistics.median(s.width for s in self._landmarks) if self._landmarks else None

    def forget(self) -> None:
        self.plane, self._landmarks = None, []

    def fits(self, cards: Sequence[Sighting]) -> bool:
        if not (self.plane and self.is_settled and cards):
            return True
        faces = [card for card in cards if card.card] or cards
        return bool(np.median(self.plane.misfit([card.corners for card in faces])) < MOVED)

    def learn(self, cards: Sequence[Sighting]) -> None:
        """Faces take the place of backs, since much else can pass for a back."""
        faces = [card for card in (*self._landmarks, *cards) if card.card]
        landmarks: list[Sighting] = []
        for card in faces or (*self._landmarks, *cards):
            if all(apart(card, other) > ELSEWHERE for other in landmarks):
                landmarks.append(card)
        if (landmarks := landmarks[:MOST_LANDMARKS]) != self._landmarks:
            self._landmarks = landmarks
            self.plane = Plane.of_cards([card.corners for card in landmarks], self._size)
