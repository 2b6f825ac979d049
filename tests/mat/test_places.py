from itertools import combinations
from random import Random

import pytest

from firmware_host.mat._places import Place, Places


def test_only_what_lies_near_a_place_is_in_a_zone():
    zones = Places.around({1: Place(0.1, 0.5, 0.2, 0.3), 3: Place(0.9, 0.1, 0.2, 0.3)})
    positions = [(0.15, 0.6), (0.85, 0.02), (0.5, 0.5), (0.1, 0.9)]
    assert [zones.at(position) for position in positions] == [1, 3, None, None]


@pytest.mark.parametrize("seed", range(20))
def test_crowded_places_share_no_ground_and_each_holds_its_own_centre(seed):
    dice = Random(seed)
    sizes = (dice.uniform(0.15, 0.3) for _ in range(12))
    places = [Place(dice.random(), dice.random(), size, 1.7 * size) for size in sizes]
    zones = Places.around(dict(enumerate(places, 1)))
    assert [zones.at(place[:2]) for place in places] == list(range(1, 13))
    for one, other in combinations(zones.boxes.values(), 2):
        across = min(one.right, other.right) - max(one.left, other.left)
        down = min(one.bottom, other.bottom) - max(one.top, other.top)
        assert min(across, down) <= 1e-9


@pytest.mark.parametrize(("count", "grid"), [(1, "1x1"), (5, "5x1"), (7, "4x2"), (12, "4x3")])
def test_a_display_lays_them_out_as_the_nearest_grid(count, grid):
    places = {at + 1: Place(at / count, 0.5, 0.1, 0.1) for at in range(count)}
    assert str(Places.around(places)) == grid
