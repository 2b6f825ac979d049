"""A watcher that is shown drawn tables, ten frames a second."""

from dataclasses import replace
from itertools import cycle

import cv2
import numpy as np

from tests.mat.camera import SKIN
from vision import Recogniser, Sighting
from vision.recognition import Survey
from vision.scenes import Laid, lay
from vision.tracking import Presence, Watcher

SIZE = (1280, 720)
LEFT, RIGHT = (300, 360), (980, 360)
TABLES = {
    "green": (60, 105, 40),
    "black": (7, 6, 6),
    "white": (225, 228, 230),
    "oak": (70, 110, 160),
}


class Eye:
    def __init__(self, reader=None):
        self.reader, self.crops = reader or Recogniser(), []
        self.watcher, self.now, self.readings = Watcher(self), 0.0, []

    def survey(self, frame, plane, **how):
        self.crops.append(frame.shape[:2])
        return self.reader.survey(frame, plane, **how)

    def back_at(self, frame, card):
        return Recogniser().back_at(frame, card)

    def watch(self, pictures):
        for picture in pictures:
            self.now += 0.1
            self.readings.append(self.watcher.watch(picture, self.now))
        return self.readings[-1]

    def show(self, picture, seconds=0.4):
        return self.watch([picture] * round(seconds * 10))

    def cards(self, presence=Presence.SEEN):
        return sorted(laid.card or "back" for laid in self.laid(presence))

    def laid(self, presence=Presence.SEEN):
        return [laid for laid in self.readings[-1].cards if laid.presence is presence]


class Script:
    """Gives its answers in turn, each a card at one place; "?" marks an unsure one."""

    def __init__(self, *answers, indices=2, or_else=()):
        self.answers, self.indices, self.or_else = cycle(answers), indices, or_else

    def survey(self, frame, plane, **how):
        answer = next(self.answers)
        corners = ((0, 0), (120, 0), (120, 168), (0, 168))
        card = answer.strip("?")
        sure, likeliest = "?" not in answer, (card, *self.or_else)
        seen = Sighting(card, sure, 0.9, corners, likeliest, self.indices)
        return Survey((seen,) if card else (), plane)


class OneColourAlone:
    """As with a deck whose Jokers are both coloured, or both plain. Show it only Jokers."""

    def __init__(self, guess):
        self.guess = guess

    def survey(self, frame, plane, **how):
        seen = Recogniser().survey(frame, plane, **how).sightings
        return Survey((replace(seen[0], card=self.guess),) if len(seen) == 1 else seen, plane)


def table(*cards, colour="green", width=120):
    cloth = np.full((SIZE[1], SIZE[0], 3), TABLES[colour], np.uint8)
    return lay([Laid(*card) for card in cards], size=SIZE, card_width=width, on=cloth)


def pair(**how):
    return table(("KS", LEFT), ("9H", RIGHT), **how)


def under_a_hand(picture, centre):
    x, y = centre
    hand = cv2.ellipse(picture.copy(), centre, (110, 150), 0, 0, 360, SKIN, -1)
    for finger in range(x - 75, x + 76, 50):
        cv2.line(hand, (finger, y), (finger, y + 220), SKIN, 30)
    return hand
