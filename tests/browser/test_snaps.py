"""Playing with no camera but the GM's own phone, and the first start."""

import re

import cv2
import pytest
from playwright.sync_api import expect

from tests.browser.helpers import party, running_the_demo, serving_a_picture
from tests.service.helpers import serving, until
from tests.sight.mats import doubt
from tests.vision.calibration.battle_map import table
from tests.vision.camera_view import View, printed
from vision.scenes import Laid, lay, lay_in_zones

SMALL_PHONE = {"width": 320, "height": 568}


def photo(*hands):
    """Of hands in a row. Two that had half the picture each would lie as two seats do."""
    picture = lay_in_zones(dict(enumerate(hands, 1)), (max(3, len(hands)), 1))
    data = cv2.imencode(".jpg", cv2.resize(picture, None, fx=1.5, fy=1.5))[1].tobytes()
    return {"name": "IMG_0001.jpg", "mimeType": "image/jpeg", "buffer": data}


def snap(gm, file, label="Snap the table"):
    with gm.page.expect_file_chooser() as camera:
        gm.page.get_by_label(label).first.tap()
    camera.value.set_files(file)


def expect_names(gm, *names):
    expect(gm(".snapped-hand bdi")).to_have_text(list(names))


@pytest.fixture
def service():
    with serving(party=party("Ana", "Bo", Orc={"side": "foe"})) as client:
        yield client


def test_two_rounds_by_snaps(service, visit):
    gm, players = visit(service, "/gm", SMALL_PHONE), visit(service, "/")
    expect(gm(".first-start")).to_have_count(0)
    snap(gm, photo("7H", "KS", "2C"))
    expect_names(gm, "Ana", "Bo", "Orc")
    expect(gm.control("Deal round 1")).to_be_in_viewport(ratio=1)
    gm.check()
    gm.tap("Ana, in the photo", "Orc")
    expect_names(gm, "Orc", "Bo", "Ana")
    gm.tap("Deal round 1")
    expect(players(".order bdi")).to_have_text(["Bo", "Orc", "Ana"])

    snap(gm, photo("7H", "KS", "AD"))
    gm.tap("Correct round 1")
    assert service.state()["cards"] == {"Orc": "7H", "Bo": "KS", "Ana": "AD"}

    gm.tap("Start")
    snap(gm, photo("3D", "4D", "QD"))
    gm.tap("Deal round 2")
    state = service.state()
    assert (state["round"], state["cards"]) == (2, {"Orc": "3D", "Bo": "4D", "Ana": "QD"})

    gm.tap("Undo", "Back to the photo", "Bo’s hand", "Correct the 4 of diamonds", "5 of clubs")
    gm.tap("Deal round 2")
    assert service.state()["cards"] == {"Orc": "3D", "Bo": "5C", "Ana": "QD"}


def test_a_doubt_is_settled_and_a_stray_card_left_out(service, visit, monkeypatch):
    doubt(monkeypatch, "4H")
    gm = visit(service, "/gm", SMALL_PHONE)
    snap(gm, photo("AS", "9C", "4H", "2C"))
    expect(gm.control("Deal round 1")).to_be_disabled()
    gm.tap("8 of hearts", "Ana’s hand", "Leave it out")
    expect_names(gm, "Ana", "Bo", "Orc")
    gm.tap("Deal round 1")
    assert service.state()["cards"] == {"Ana": "9C", "Bo": "8H", "Orc": "2C"}


def test_a_correction_that_failed_is_never_dealt_as_the_old_card(service, visit):
    gm = visit(service, "/gm", SMALL_PHONE)
    snap(gm, photo("7H", "KS", "2C"))
    gm.page.route("**/photo/review", lambda route: route.abort())
    gm.tap("Bo’s hand", "Correct the King of spades", "5 of clubs", "Deal round 1")
    expect(gm(".sheet [role=alert]")).to_contain_text("has not been made")
    assert service.state()["cards"] == {}
    gm.page.unroute("**/photo/review")
    gm.tap("Deal round 1")
    until(lambda: service.state()["cards"] == {"Ana": "7H", "Bo": "5C", "Orc": "2C"})
    gm.expect_failed_requests("ERR_FAILED")


def test_the_page_asks_whose_a_hand_is_when_the_photo_does_not_show(service, visit):
    gm = visit(service, "/gm", SMALL_PHONE)
    picture = lay(
        [Laid("7H", (150, 150)), Laid("KS", (1100, 550))], size=(1280, 720), card_width=90
    )
    snap(gm, photo("7H") | {"buffer": cv2.imencode(".jpg", picture)[1].tobytes()})
    expect(gm.control("Deal round 1")).to_be_disabled()
    assert gm.flaws() == []
    gm.tap("Orc", "Ana", "Deal round 1")
    assert service.state()["cards"] == {"Orc": "7H", "Ana": "KS"}


def test_a_file_that_is_no_photo_is_refused_and_a_card_may_be_missing(service, visit):
    gm = visit(service, "/gm")
    snap(gm, {"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"Ana, Bo"})
    expect(gm(".sheet")).to_contain_text("not an image")
    gm.expect_failed_requests("400")
    snap(gm, photo("9C", "2C"), "Snap again")
    gm.tap("Someone else?", "Ana", "Done")
    expect_names(gm, "Bo", "Orc")
    gm.tap("Deal round 1")
    assert service.state()["cards"] == {"Bo": "9C", "Orc": "2C"}


def test_the_first_start_leads_to_a_snapped_deal(visit):
    with serving() as service:
        gm = visit(service, "/gm", SMALL_PHONE)
        gm.tap("Skip", "Continue", "Savage Worlds (SWADE)", "Continue")
        gm.type("Add a name", "Ana")
        gm.page.get_by_role("textbox", name="Add a name").fill("Orc")
        gm.tap("Continue")
        expect(gm(".first-start h2")).to_have_text("Deal")
        gm.tap("Back", "Orc is a foe")
        gm.check()
        gm.page.reload()
        gm.tap("Continue")
        snap(gm, photo("7H", "KS"))
        gm.tap("Deal round 1")
        expect(gm(".order bdi")).to_have_text(["Orc", "Ana"])
        expect(gm(".first-start")).to_have_count(0)
        assert service.gm_state()["alerts"] == []
        assert (service.state()["rules"], service.table.fight.named("Orc").side) == ("swade", "foe")
        gm.close()


def test_the_first_start_judges_the_picture_and_finds_places_to_name_and_drag(tmp_path, visit):
    with serving_a_picture(tmp_path, table()) as service:
        until(lambda: service.state()["mat"] != "no camera")
        gm = visit(service, "/gm")
        expect(gm(".findings")).to_contain_text("Good: Light")
        gm.tap("Continue")
        service.show(table("KS", "7H", "2C"))
        until(lambda: service.state()["mat"] == "cards")
        gm.tap("Find the places")
        expect(gm(".tag")).to_have_text(["Seat 1", "Seat 2", "Seat 3"])
        gm.tap("Place 3: Seat 3")
        gm.type("A new name for Seat 3", "Ana")
        until(lambda: service.state()["cards"].get("Ana") == "2C")

        box = gm(".viewfinder").bounding_box()
        lower = {"x": box["width"] / 8, "y": box["height"] * 0.75}
        gm.control("Place 3: Ana").drag_to(gm(".viewfinder"), target_position=lower)
        until(lambda: service.gm_state()["setup"]["places"][2]["at"][1] > 0.65)
        expect(gm(".sheet")).to_have_count(0)
        gm.tap("Continue", "Continue")
        gm.type("Add a name", "Bo")
        expect(gm(".tag")).to_have_text(["Bo", "Seat 2", "Ana"])

        gm.tap("Skip the set-up", "table", "Place 2: Seat 2", "Remove this place")
        expect(gm(".tag")).to_have_text(["Bo", "Ana"])
        gm.tap("Add a place", "The new place", "Use a grid", "Keep it")
        expect(gm(".tag")).to_have_text(["Bo", "2", "Ana"])
        gm.close()


def test_the_picture_says_which_way_to_move_and_corners_cannot_cross(tmp_path, visit):
    with serving_a_picture(tmp_path, View(bump=(140, 0, 0)).of(printed()[0])) as service:
        gm = visit(service, "/gm#table")
        expect(gm(".aim")).to_contain_text("Move the camera towards the right")
        corner, opposite = gm.control("Top left corner"), gm.control("Bottom right corner")
        corner.drag_to(opposite)
        expect(gm(".toast.refusal p")).to_have_text(re.compile("^The corners would cross"))
        gm.expect_failed_requests("400")
        assert service.gm_state()["setup"]["corners"] is None
        gm.close()


def test_the_demo_takes_a_visitors_photo(visit):
    with running_the_demo() as demo:
        gm = visit(demo, "/gm")
        snap(gm, photo("7H", "KS"))
        gm.tap("Deal round 1")
        until(lambda: demo.state()["cards"] == {"Seat 1": "7H", "Seat 2": "KS"})
        assert (demo.get("/api/demo").json["playing"], demo.state()["paused"]) == (False, True)
        gm.close()
