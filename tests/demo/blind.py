"""The demo with no pictures: the table is simply told what lies on the drawn mat.

A whole script then takes about a second, so every system's can be played through.
"""

import numpy as np

from vision.calibration import STANDARD
from vision.scenes import FRAME_RATE
from vision.tracking import LaidCard, Reading, Watcher

BLANK = np.zeros((8, 8, 3), np.uint8)


def blindfold(show, monkeypatch):
    mat, tracks, resting = show._group.mat, {}, {}
    monkeypatch.setattr(mat.stage, "frame", lambda *things: BLANK)

    def watch(self, picture, now):
        poses = {thing: thing.pose for thing in mat.cards()}
        is_moving = mat.has_hand_in or now - mat.cards_rested_at < 2 / FRAME_RATE
        if not is_moving:
            resting.clear()
            for thing, pose in poses.items():
                track = tracks.setdefault((thing, thing.zone, thing.face_down), len(tracks) + 1)
                card = None if thing.face_down else thing.card
                resting[track] = LaidCard(card, on_the_mat(pose), pose.angle % 180, id=track)
        return Reading(now, tuple(resting.values()), moving=((0.5, 0.5),) * is_moving)

    def see_every_third(frame, now, see=show._table.see):
        return round(now * FRAME_RATE) % 3 or see(frame, now)

    monkeypatch.setattr(Watcher, "watch", watch)
    monkeypatch.setattr(show._table, "see", see_every_third)
    return mat


def on_the_mat(pose):
    zones = STANDARD.zones
    return (pose.x - zones.left) / zones.width, (pose.y - zones.top) / zones.height
