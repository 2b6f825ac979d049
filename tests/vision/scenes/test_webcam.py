"""The simulated camera's own habits."""

import cv2
import numpy as np
import pytest

from vision.calibration import STANDARD
from vision.scenes import Frame, Rig, Simulator, Webcam

CLOTH = np.full((64, 64, 3), (60, 105, 40), np.uint8)
HALF_WHITE = np.where(np.arange(64)[:, None, None] < 16, np.uint8(235), CLOTH)


def cloth_after_cards_arrive(camera):
    frames = [Frame(CLOTH, 0), *(Frame(HALF_WHITE, n / 10) for n in range(1, 60))]
    return [picture[-1, -1] / CLOTH[-1, -1] for picture, _ in camera.film(frames)]


def test_automatic_exposure_darkens_the_cloth_by_degrees():
    gains = cloth_after_cards_arrive(Webcam(auto_white_balance=False))
    assert 1 == gains[0][1] > gains[1][1] > 0.85 > 0.7 > gains[-1][1]
    assert np.ptp(gains[-1]) < 0.03


def test_automatic_white_balance_changes_its_colour():
    blue, green, red = cloth_after_cards_arrive(Webcam(auto_exposure=False))[-1]
    assert red < blue < green > 1.5 * red


def test_dropped_frames_leave_the_others_their_times():
    frames = [Frame(CLOTH, n / 10) for n in range(500)]
    kept = [now for _, now in Webcam(dropped=0.2).film(frames)]
    assert len(kept) == pytest.approx(400, abs=30)
    assert set(kept) < {now for _, now in frames}


@pytest.mark.parametrize("slant", [-20, 20])
def test_a_slant_shrinks_one_end_of_the_mat_and_keeps_all_of_it_in_view(slant):
    stage = Simulator(rig=Rig(size=(320, 180), slant=slant)).stage
    ends = [[(x, y) for x in (0, STANDARD.width) for y in (0, STANDARD.height)]]
    corners = cv2.perspectiveTransform(np.array(ends, float), stage.homography)[0]
    near, far = sorted(np.linalg.norm(corners[::2] - corners[1::2], axis=1), reverse=True)
    assert near > 1.3 * far
    assert ((corners >= 0) & (corners <= (320, 180))).all()
