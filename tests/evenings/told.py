"""The simulated table without pictures: it tells the mat what a good tracker would report.

That tests the mat and the rules some ten times faster, and nothing of the vision.
"""

import math
from itertools import count

from firmware_host.sight import Observation
from vision.calibration import STANDARD
from vision.scenes import FRAME_RATE, Frame, Simulator
from vision.tracking import LaidCard, Presence, Reading

HAND_MM = 60
"""A hand this near hides a card, and the place where one lay."""
FRAMES_TO_BELIEVE = 2


class ToldSimulator(Simulator):
    """Each frame's picture is a Reading."""

    def __init__(self, *args):
        super().__init__(*args)
        self._ids, self._tracks, self._looks = count(1), {}, {}

    def _frame(self, moving):
        self.now += 1 / FRAME_RATE
        hands = [placed.pose for placed in moving]

        def is_hidden(pose):
            return any(math.dist(pose[:2], hand[:2]) < HAND_MM for hand in hands)

        lying = {(t.pose, None if t.face_down else t.card) for t in self._things if t.card}
        for key in sorted(lying - self._tracks.keys(), key=str):
            self._tracks[key], self._looks[key] = next(self._ids), 0
        cards = []
        for (pose, card), track in list(self._tracks.items()):
            hidden, key = is_hidden(pose), (pose, card)
            self._looks[key] += not hidden
            believed = self._looks[key] >= FRAMES_TO_BELIEVE
            if key not in lying and not (hidden and believed):
                del self._tracks[key]
            elif self._looks[key]:
                seen = Presence.COVERED if hidden else Presence.SEEN
                presence = seen if believed else Presence.ARRIVING
                angle = pose.angle % 180
                cards.append(LaidCard(card, _place(pose), angle, presence=presence, id=track))
        stirring = [*map(_place, hands), *[(0.5, 0.01)] * self.restless]
        dark = self.stage.light.level < 0.1
        return Frame(Reading(self.now, tuple(cards), tuple(stirring), dark), self.now)


def tell(table):
    """Makes a table take Readings in place of pictures."""
    pipeline = table._pipeline
    pipeline.process = lambda reading, now: Observation(None, reading, {}, pipeline.calibration)
    return table


def _place(pose):
    box = STANDARD.zones
    return (pose.x - box.left) / box.width, (pose.y - box.top) / box.height
