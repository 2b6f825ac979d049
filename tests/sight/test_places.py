"""Cards where people sit, from pictures to the order."""

import cv2
import pytest

from firmware_host.errors import UserError
from tests.service.helpers import TRIO
from tests.sight.mats import Stepper
from tests.table.test_table import opened
from tests.vision.calibration.battle_map import nudge, seen, table
from vision.scenes import Laid

pytestmark = pytest.mark.slow

PLACES = ((150, 370), (860, 110), (640, 620))
"""Bo's, Ana's and the Orc's: zones are numbered from the top."""


def with_places(folder=None):
    return opened(folder, party=TRIO)


def deal(*cards, **options):
    return table(*cards, places=PLACES, **options)


def find_places(game):
    camera = Stepper(game)
    camera.show(deal("KS", "7H", "2C"))
    game.do({"type": "find_places"})
    camera.show(deal("KS", "7H", "2C"), 4)
    return camera


def test_zones_form_round_the_cards_and_the_map_is_ignored():
    with with_places() as game:
        camera = find_places(game)
        assert game.public["cards"] == {"Ana": "7H", "Bo": "KS", "Orc": "2C"}
        assert (game.gm["setup"]["zones"], game.public["zones"]) == ("5x2", [3, 1])
        before = game.public
        camera.show(deal("KS", "7H", "2C", others=[Laid("AS", (600, 340))]), 7)
        assert game.public == before


def test_a_nudge_moves_the_zones_and_a_restart_keeps_them(tmp_path):
    knock = nudge(230, -20, 2)
    with with_places(tmp_path) as game:
        camera = find_places(game)
        camera.show(seen(deal("KS", "7H", "2C"), knock), 4)
        assert (game.public["round"], game.public["cards"]["Bo"]) == (1, "KS")
        places = game.gm["setup"]["places"]
        assert places[1]["at"] == pytest.approx((380 / 1280, 367 / 720), abs=0.02)
    with with_places(tmp_path) as game:
        assert game.gm["setup"]["places"] == places
        game.do({"type": "new_round"})
        camera = Stepper(game)
        camera.show(seen(deal(), knock))
        camera.show(seen(deal("3D", "4D", "QD"), knock), 4)
        assert game.public["cards"] == {"Ana": "4D", "Bo": "3D", "Orc": "QD"}


def test_a_place_is_dragged_and_the_grid_comes_back():
    with with_places() as game:
        camera = find_places(game)
        game.do({"type": "move_place", "zone": 3, "to": [0.88, 0.8]})
        camera.show(deal())
        camera.show(table("3D", "4D", "QD", places=(*PLACES[:2], (1130, 580))), 4)
        assert game.public["cards"] == {"Ana": "4D", "Bo": "3D", "Orc": "QD"}
        with pytest.raises(UserError, match="no place 4"):
            game.do({"type": "move_place", "zone": 4, "to": [0.5, 0.5]})
        game.do({"type": "clear_places"})
        assert (game.gm["setup"]["places"], game.public["zones"]) == ([], [5, 2])


def test_finding_places_takes_cards():
    with with_places() as game:
        Stepper(game).show(deal(), 1)
        with pytest.raises(UserError, match="sees no cards"):
            game.do({"type": "find_places"})


def test_saying_who_sits_where_gives_them_the_card_that_lies_there():
    with with_places() as game:
        camera = find_places(game)
        game.do({"type": "take_zone", "name": "Orc", "zone": 1})
        camera.show(deal("KS", "7H", "2C"), 4)
        assert game.public["cards"] == {"Orc": "7H", "Bo": "KS", "Ana": "2C"}
        assert (game.public["phase"], game.public["round"]) == ("provisional", 1)


def test_miniatures_that_never_rest_hold_nothing_up():
    with with_places() as game:
        camera = find_places(game)
        for step in range(20):
            picture = cv2.circle(
                deal("KS", "7H", "2C"), (450 + 15 * step, 365), 18, (0, 0, 200), -1
            )
            assert game.see(picture, camera.now + (step + 1) / 10).state == "cards"


@pytest.mark.parametrize("has_begun", [False, True])
def test_people_keep_their_seats_and_cards_when_the_places_are_found_again(has_begun):
    moved = ((150, 250), (860, 300), (640, 620))  # Bo's now comes first, reading from the top.
    with with_places() as game:
        camera = find_places(game)
        if has_begun:
            game.do({"type": "next"})
        game.do({"type": "pause_camera", "paused": True})
        camera.show(table("KS", "7H", "2C", places=moved))
        game.do({"type": "find_places"})
        game.do({"type": "pause_camera", "paused": False})
        camera.show(table("KS", "7H", "2C", places=moved), 4)
        assert game.public["cards"] == {"Ana": "7H", "Bo": "KS", "Orc": "2C"}
        camera.show(table())
        camera.show(table("3D", "4D", "QD", places=moved), 4)
        assert game.public["cards"] == {"Ana": "4D", "Bo": "3D", "Orc": "QD"}


def test_someone_with_no_card_keeps_their_place_when_they_are_found_again():
    with with_places() as game:
        camera = find_places(game)
        camera.show(table())
        camera.show(table("3D", "QD", places=PLACES[::2]))
        game.do({"type": "find_places"})
        camera.show(deal("3D", "4D", "QD"), 4)
        assert game.public["cards"] == {"Ana": "4D", "Bo": "3D", "Orc": "QD"}


def test_a_stray_cards_place_is_removed_and_a_missing_one_added():
    with with_places() as game:
        camera = Stepper(game)
        camera.show(table("KS", "7H", "AS", places=(*PLACES[:2], (1130, 580))))
        game.do({"type": "find_places"})
        game.do({"type": "remove_place", "zone": 3})
        game.do({"type": "add_place", "at": [PLACES[2][0] / 1280, PLACES[2][1] / 720]})
        camera.show(deal("KS", "7H", "2C", others=[Laid("AS", (1130, 580))]), 5)
        assert game.public["cards"] == {"Ana": "7H", "Bo": "KS", "Orc": "2C"}


def test_each_campaign_has_its_own_places():
    with with_places() as game:
        find_places(game)
        setup = game.gm["setup"]
        assert game.do({"type": "new_campaign", "name": "Friday"})["setup"]["places"] == []
        back = game.do({"type": "open_campaign", "name": setup["campaign"]})
        assert back["setup"]["places"] == setup["places"]
