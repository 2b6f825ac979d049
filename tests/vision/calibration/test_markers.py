from dataclasses import replace

import numpy as np
import pytest

from tests.vision.camera_view import View, plain, printed, put, with_loose_markers
from vision.calibration import MarkerTracker

ZONES = ((10, 52), (590, 52), (590, 276), (10, 276))
MARKERS = ((27, 27), (573, 27), (573, 323), (27, 323))
ABOVE = View(size=(1280, 720))
TILTED = View(tilt=25, side=40, turn=172, distance=760, size=(1280, 720))
BUMP = (18, -9, 3)


@pytest.fixture
def mat():
    return printed()[0]


@pytest.fixture
def tracker():
    return MarkerTracker()


def off_by(placement, view, mat, zones=ZONES):
    """The furthest that a corner of the zones lies from the truth, in millimetres."""
    found = placement.to_millimetres(view.pixels(mat, zones))
    return np.linalg.norm(found - placement.layout.zones.corners, axis=1).max()


def covered(mat, *markers):
    for marker in markers:
        mat = put(mat, plain(70, 70, (110, 140, 190)), MARKERS[marker])
    return mat


@pytest.mark.parametrize("turn", [0, 37, 90, 180, 270])
@pytest.mark.parametrize(("tilt", "side"), [(0, 0), (30, 0), (30, 90), (30, 225)])
def test_the_mat_is_placed_however_the_camera_stands(tracker, mat, turn, tilt, side):
    view = View(tilt, side, turn, distance=840, size=(1280, 1280))
    placement = tracker.track(view.of(mat))
    assert (placement.layout.width, placement.layout.height) == (600, 350)
    assert off_by(placement, view, mat) < 1.5
    assert tracker.seen == 4


@pytest.mark.parametrize("size", [(1280, 720), (2304, 1296)])
def test_it_knows_how_wide_a_card_is(tracker, mat, size):
    view = View(size=size)
    left, right = view.pixels(mat, [(300, 164), (363.5, 164)])
    assert tracker.track(view.of(mat)).card_width == pytest.approx(right[0] - left[0], rel=0.01)


@pytest.mark.parametrize("options", [(), ("--pale",)])
def test_dim_light_is_enough(tracker, options):
    mat, view = printed(*options)[0], replace(TILTED, light=0.15)
    assert off_by(tracker.track(view.of(mat)), view, mat) < 1.5


@pytest.mark.parametrize("hidden", [(0,), (1, 3), (0, 1, 2), (0, 1, 2, 3)])
def test_covered_markers_change_nothing(tracker, mat, hidden):
    placement = tracker.track(TILTED.of(mat))
    assert tracker.track(TILTED.of(covered(mat, *hidden))) is placement
    assert tracker.seen == 4 - len(hidden)
    assert tracker.track(TILTED.of(mat)) is placement


@pytest.mark.parametrize("overlap", [1, 2, 3, 5])
def test_a_card_across_the_edge_of_the_last_marker_changes_nothing(tracker, mat, overlap):
    placement = tracker.track(ABOVE.of(mat))
    nibbled = put(covered(mat, 1, 2, 3), plain(63.5, 88.9, 250), (45 + 31.75 - overlap, 27), 2)
    assert tracker.track(ABOVE.of(nibbled)) is placement


@pytest.mark.parametrize("hidden", [(), (2,), (0, 3), (0, 1, 3)])
def test_a_bump_is_followed_by_whichever_markers_show(tracker, mat, hidden):
    tracker.track(TILTED.of(mat))
    bumped = replace(TILTED, bump=BUMP)
    placement = tracker.track(bumped.of(covered(mat, *hidden)))
    assert off_by(placement, bumped, mat) < (8 if len(hidden) == 3 else 2)
    assert off_by(tracker.track(bumped.of(mat)), bumped, mat) < 1


def test_a_knock_to_the_camera_is_followed(tracker, mat):
    tracker.track(TILTED.of(mat))
    knocked = replace(TILTED, tilt=17, turn=181, distance=700)
    assert off_by(tracker.track(knocked.of(covered(mat, 1))), knocked, mat) < 3


def test_three_markers_place_the_standard_mat_and_two_do_not(tracker, mat):
    assert tracker.track(TILTED.of(covered(mat, 0, 2))) is None
    assert off_by(tracker.track(TILTED.of(covered(mat, 0))), TILTED, mat) < 3


def test_a_mat_printed_at_another_size_is_measured_and_never_guessed(tracker):
    mat, view = printed("--size", "80x45")[0], View(tilt=15, distance=800)
    assert tracker.track(view.of(covered(mat, 0))) is None
    placement = tracker.track(view.of(mat))
    assert (placement.layout.width, placement.layout.height) == pytest.approx((800, 450), rel=0.02)
    assert off_by(placement, view, mat, ((10, 52), (790, 52), (790, 376), (10, 376))) < 2


def test_a_cheap_lens_is_not_taken_for_a_bump(tracker, mat):
    view = replace(ABOVE, barrel=0.06)
    placement = tracker.track(view.of(mat))
    assert placement is not None
    assert tracker.track(view.of(covered(mat, 0))) is placement


@pytest.mark.parametrize(("width", "height"), [(610, 355), (400, 400), (330, 520), (900, 400)])
def test_loose_markers_measure_a_mat_of_any_size(tracker, width, height):
    mat = with_loose_markers(width, height, angles=(4, -7, 90, 2))
    view = View(tilt=25, side=120, turn=185, distance=950)
    placement = tracker.track(view.of(mat))
    zones = ((4, 50), (width - 4, 50), (width - 4, height - 50), (4, height - 50))
    assert placement.layout.outline[2:] == pytest.approx((width, height), rel=0.03)
    assert off_by(placement, view, mat, zones) < 2

    hidden = covered(mat, 0)
    assert tracker.track(view.of(hidden)) is placement
    bumped = replace(view, bump=BUMP)
    assert off_by(tracker.track(bumped.of(hidden)), bumped, mat, zones) < 3


def test_moving_loose_markers_resizes_the_zones(tracker):
    tracker.track(ABOVE.of(with_loose_markers(600, 350)))
    narrower = put(plain(600, 350, (70, 30, 90)), with_loose_markers(500, 350), (250, 175))
    assert tracker.track(ABOVE.of(narrower)).layout.width == pytest.approx(500, rel=0.02)


@pytest.mark.parametrize("order", [(1, 0, 3, 2), (0, 1, 3, 2)])
def test_loose_markers_at_the_wrong_corners_place_nothing(tracker, order):
    assert tracker.track(ABOVE.of(with_loose_markers(600, 350, order=order))) is None
    assert tracker.seen == 4


def test_the_uncut_sheet_is_no_mat(tracker):
    assert tracker.track(ABOVE.of(printed("--markers")[0])) is None
    assert tracker.seen == 4


@pytest.mark.parametrize("shape", [(720, 1280, 3), (1, 1, 3), (2, 5000, 3)])
def test_another_camera_starts_afresh(tracker, mat, shape):
    assert tracker.track(View().of(mat))
    assert tracker.track(np.zeros(shape, np.uint8)) is None
