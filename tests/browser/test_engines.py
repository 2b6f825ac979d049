"""The main jobs of both pages, in the engines of Safari and Firefox."""

import cv2
import pytest
from selenium.webdriver import Keys

from tests.browser.engines import Window, firefox, webkit
from tests.browser.helpers import party
from tests.service.helpers import PIN, until
from vision.scenes import lay_in_zones

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_an_evening(engine, service, tmp_path):
    service.do("set_party", party=party("Ana", "Bo", Orc={"side": "foe"}))
    service.do("set_player_phones", allowed=True)
    photo = tmp_path / "deal.jpg"
    cv2.imwrite(str(photo), lay_in_zones({1: "7H", 2: "KS", 3: "4C"}, (3, 1)))

    with engine() as driver:
        gm, ana = Window(driver, f"{service.url}/gm"), Window(driver, service.url)
        gm.find("#pin").send_keys(PIN, Keys.ENTER)
        ana.tap("I am…", "Ana")

        gm.find("input[type=file][capture]").send_keys(str(photo))
        gm.shows(".snapped-hand bdi", "Ana", "Bo", "Orc")
        gm.tap("Deal round 1")
        ana.shows(".order bdi", "Bo", "Ana", "Orc")

        gm.tap("Start", "Next")
        ana.shows(".cue", "Your turn")
        ana.tap("End my turn")
        ana.shows(".now .names bdi", "Orc")
        revision = service.gm_state()["revision"]
        gm.find(f".desk[data-revision='{revision}']")
        gm.tap("Undo", "Bo", "Effect", "Prone for 3")
        ana.shows(".now .names bdi", "Ana")
        ana.shows(".order .effect", "Prone3")

        gm.tap("More", "New round", "Type the cards")
        gm.tap("9 of spades", "Queen of diamonds", "King of hearts")
        ana.shows(".now .names bdi", "Orc")

        gm.tap("Party")
        gm.find(".text-form input").send_keys("Zoë", Keys.ENTER)
        until(lambda: "Zoë" in [who["name"] for who in service.state()["combatants"]])
        gm.tap("Log", "Table")
        ana.check()
