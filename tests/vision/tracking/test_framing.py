"""Zones that were placed on a picture, and what happens when the view changes."""

import cv2
import numpy as np
import pytest

from tests.vision.tracking.eye import LEFT, RIGHT, SIZE, Eye, pair, table, under_a_hand
from vision.calibration import Keyframe, SceneTracker
from vision.scenes import Laid, lay
from vision.tracking import Calibration, Presence

LEFT_BOX = ((0.1, 0.2), (0.4, 0.2), (0.4, 0.8), (0.1, 0.8))


def test_all_that_lies_or_moves_outside_the_areas_is_ignored():
    eye = Eye()
    eye.watcher.calibration = Calibration(areas=(LEFT_BOX,))
    eye.show(pair(), 2.5)
    eye.crops.clear()
    eye.watch(under_a_hand(pair(), (RIGHT[0] + 30 * (n % 2), RIGHT[1])) for n in range(12))
    assert {reading.state for reading in eye.readings[-12:]} == {"cards"}
    assert (eye.crops, eye.cards()) == ([], ["KS"])
    assert eye.show(table(("9H", RIGHT))).state == "empty"


def test_the_zones_and_their_cards_follow_a_nudged_camera():
    speckles = np.random.default_rng(1).integers(40, 130, (45, 80, 3), np.uint8)
    cloth = cv2.resize(speckles, SIZE, interpolation=cv2.INTER_NEAREST)
    picture, eye = lay([Laid("KS", LEFT)], on=cloth), Eye()
    eye.watcher.calibration = Calibration(scene=SceneTracker(Keyframe.of(picture)))
    before = eye.show(picture)
    after = eye.show(np.roll(picture, (30, 90), axis=(0, 1)), 0.6)
    (then,), (now,) = before.cards, after.cards
    assert (after.framing, after.view, now.id) == ("places", before.view, then.id)
    assert now.place == pytest.approx(then.place, abs=0.01)


def test_new_corners_are_a_new_view_of_the_same_tracks():
    eye = Eye()
    before = eye.show(pair())
    eye.watcher.calibration = Calibration(((1, 1), (0, 1), (0, 0), (1, 0)))
    after = eye.show(pair())
    assert after.view > before.view
    assert [laid.id for laid in after.cards] == [laid.id for laid in before.cards]


def test_another_camera_is_a_new_view_with_nothing_remembered():
    eye = Eye()
    before = eye.show(pair())
    eye.watcher.forget()
    after = eye.show(table(("4D", (640, 200)), colour="oak"))
    assert after.view > before.view
    assert (eye.cards(), eye.cards(Presence.COVERED)) == (["4D"], [])
