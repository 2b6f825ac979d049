"""A table that is shown drawn frames, faster than real time."""

from dataclasses import replace

from firmware_host.sight._decks import _cards_of
from vision import Recogniser
from vision.scenes import FRAME_RATE, Laid, lay, lay_in_zones


class Stepper:
    def __init__(self, table):
        self.table = table
        self.now = 0.0

    def show(self, frame, seconds=2):
        for _ in range(seconds * FRAME_RATE):
            self.now += 1 / FRAME_RATE
            self.table.see(frame, self.now)

    def deal(self, *cards):
        self.show(lay_in_zones(dict(enumerate(cards, 1)), zones=(3, 1)))


def laid_out(suit, without=()):
    places = ((130 + 170 * (index % 7), 200 + 300 * (index // 7)) for index in range(13))
    cards = map(Laid, _cards_of(suit, without), places)
    return lay(cards, size=(1280, 720), card_width=120)


def doubt(monkeypatch, card, other="8H"):
    """Makes the recogniser unsure of one card, as it would be of a worn one."""
    survey = Recogniser.survey

    def unsure(seen):
        return replace(seen, sure=False, likeliest=(card, other)) if seen.card == card else seen

    def doubtfully(*arguments, **options):
        found = survey(*arguments, **options)
        return replace(found, sightings=tuple(map(unsure, found.sightings)))

    monkeypatch.setattr(Recogniser, "survey", doubtfully)
