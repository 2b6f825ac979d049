import cv2
import numpy as np
import pytest

from tests.vision.calibration.battle_map import ROUND_THE_MAP, SIZE, nudge, seen, table
from vision.calibration import WHOLE, Keyframe, SceneTracker
from vision.scenes import lay

DEAL = ("KS", "7H", "2C", "QD", "9S")
NEXT_DEAL = ("3D", "AC", "JH", "5S", "8C")


@pytest.fixture
def tracker():
    return SceneTracker(Keyframe.of(table(*DEAL)))


def off_by(outline, homography):
    """In pixels, at the worst place. A card is 100 wide."""
    truth = cv2.perspectiveTransform(np.array([ROUND_THE_MAP], float), homography)[0]
    found = np.multiply(outline.to_frame(np.divide(ROUND_THE_MAP, SIZE)), SIZE)
    return np.linalg.norm(found - truth, axis=1).max()


@pytest.mark.parametrize("cards", [DEAL, NEXT_DEAL, ()])
@pytest.mark.parametrize(
    "knock", [nudge(20, 0), nudge(150, -60), nudge(degrees=8), nudge(-60, 30, -4, 1.08, 0.0001)]
)
def test_the_places_follow_a_nudged_camera(tracker, cards, knock):
    assert off_by(tracker.track(seen(table(*cards), knock)), knock) < 20


def test_they_follow_a_camera_that_sags_by_a_little_at_a_time(tracker):
    for down in range(0, 90, 3):
        outline = tracker.track(seen(table(*DEAL), nudge(0, down)))
    assert off_by(outline, nudge(0, 87)) < 15


@pytest.mark.parametrize("cards", [DEAL, NEXT_DEAL])
def test_a_map_that_is_slid_moves_no_place(tracker, cards):
    assert tracker.track(table(*cards, battle_map=(420, 200, 560, 280))).corners == WHOLE


def test_a_card_that_is_slid_over_bare_felt_moves_no_place():
    tracker = SceneTracker(Keyframe.of(lay([("KS", (300, 300), 0)])))
    assert tracker.track(lay([("KS", (500, 340), 0)])).corners == WHOLE


def test_after_a_new_map_a_nudge_is_still_followed(tracker):
    for _ in range(4):
        assert tracker.track(table(seed=1)).corners == WHOLE
    assert off_by(tracker.track(seen(table(seed=1), nudge(90, 40))), nudge(90, 40)) < 20


def test_darkness_and_a_lost_keyframe_move_nothing(tracker):
    assert tracker.track(np.zeros((720, 1280, 3), np.uint8)).corners == WHOLE
    assert SceneTracker(Keyframe(b"not a picture")).track(table(*DEAL)).corners == WHOLE
