from dataclasses import replace

import pytest

from tests.vision.camera_view import View, plain, printed, put
from vision.calibration import aim

ABOVE = View(size=(1280, 720), distance=520)


@pytest.mark.parametrize(
    ("view", "moves"),
    [
        (ABOVE, ()),
        (replace(ABOVE, bump=(-100, 0, 0)), ("left",)),
        (replace(ABOVE, bump=(100, 0, 0)), ("right",)),
        (replace(ABOVE, bump=(0, -60, 0)), ("up",)),
        (replace(ABOVE, bump=(100, 60, 0)), ("right", "down")),
        (replace(ABOVE, bump=(100, 0, 0), turn=180), ("left",)),
        (replace(ABOVE, distance=380), ("higher",)),
        (replace(ABOVE, distance=380, bump=(60, 50, 0)), ("higher",)),
        (replace(ABOVE, turn=90, bump=(150, 0, 0)), ("turn",)),
    ],
)
def test_it_says_which_way_to_move_the_camera(view, moves):
    assert aim(view.of(printed()[0])).moves == moves


def test_a_covered_marker_is_no_reason_to_move():
    mat = put(printed()[0], plain(70, 70, (110, 140, 190)), (27, 27))
    assert aim(ABOVE.of(mat)) == (3, ())
