import pytest

from firmware_host.errors import UserError
from firmware_host.mat import Zones


def test_zones_count_from_one_left_to_right_then_top_to_bottom():
    places = [(0, 0), (0.99, 0.49), (0.01, 0.5), (0.5, 0.99), (-0.01, 0.5), (0.5, 1)]
    assert [Zones().at(place) for place in places] == [1, 5, 6, 8, None, None]


def test_a_zones_corners():
    assert Zones(2, 2).corners(3) == ((0, 0.5), (0.5, 0.5), (0.5, 1), (0, 1))


@pytest.mark.parametrize("text", ["3x2", " 3 X 2 ", "3×2"])
def test_a_grid_as_people_type_it(text):
    assert str(Zones.parse(text)) == "3x2"


@pytest.mark.parametrize("text", ["", "5", "0x2", "5x2x1", "-1x2", "20x20", "9" * 5000 + "x1"])
def test_anything_else_is_refused(text):
    with pytest.raises(UserError, match="such as 5x2"):
        Zones.parse(text)
