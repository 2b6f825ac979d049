"""A game that is played through the real watcher and recogniser, and pictures to show it."""

import cv2
import numpy as np

from tests.mat.helpers import FRAME, Game
from vision import Recogniser
from vision.tracking import Watcher

SKIN = (125, 155, 205)


class Watched(Game):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.watcher = Watcher(Recogniser())
        self.states = []

    def see(self, picture, now):
        self.reading = self.watcher.watch(picture, now)
        self.states.append(self.reading.state)
        self.read(self.reading)

    def show(self, picture, seconds=0.6):
        """Cuts to a picture, as an image file does when it is replaced."""
        for _ in range(round(seconds / FRAME)):
            self.now += FRAME
            self.see(picture, self.now)

    def restart(self):
        super().restart()
        self.watcher = Watcher(Recogniser())


def mask_of(picture, sightings, scale=1.12):
    mask = np.zeros(picture.shape[:2], np.uint8)
    for sighting in sightings:
        corners = (np.array(sighting.corners) - sighting.center) * scale + sighting.center
        cv2.fillConvexPoly(mask, corners.astype(np.int32), 255)
    return mask


def painted_out(picture, sightings, colour=None):
    """The picture with those cards under flat paint: the table's own colour unless one is given."""
    mask = mask_of(picture, sightings) > 0
    result = picture.copy()
    result[mask] = colour or np.median(picture[~mask][::50], axis=0)
    return result


def inpainted(picture, sightings):
    """The picture with the table grown over those cards from around them."""
    size = picture.shape[1::-1]
    mask = mask_of(picture, sightings, 1.4)
    small = [cv2.resize(each, None, fx=0.2, fy=0.2) for each in (picture, mask)]
    table = cv2.resize(cv2.inpaint(*small, 3, cv2.INPAINT_TELEA), size)
    return np.where(mask[..., None] > 0, table, picture)


def under_a_sheet(picture, sightings, colour):
    corners = np.int32([corner for sighting in sightings for corner in sighting.corners])
    hull = cv2.convexHull(corners)
    sheet = cv2.fillConvexPoly(picture.copy(), hull, colour)
    return cv2.polylines(sheet, [hull], True, colour, round(sightings[0].width / 3))


def lit(picture, level):
    return cv2.convertScaleAbs(picture, alpha=level)
