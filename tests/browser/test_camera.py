"""The parts of the pages that need a camera. Drawn cards pass through the real recogniser."""

import math

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.helpers import party, serving_a_picture
from tests.browser.mats import doodle_on_the_mat, suit_in_rows
from tests.service.helpers import until
from tests.sight.mats import doubt, laid_out
from tests.vision.recognition.number_cards import lay_numbers
from vision import Recogniser
from vision.scenes import lay_in_zones

ZONES = (3, 1)


def mat(*hands):
    return lay_in_zones(dict(enumerate(hands, 1)), ZONES)


@pytest.fixture
def service(tmp_path):
    with serving_a_picture(tmp_path, mat(), zones="3x1", party=party("Ana", "Bo")) as client:
        yield client


def expect_picture(locator):
    expect(locator).not_to_have_js_property("naturalWidth", 0)


def test_the_chaos_reveal(service, visit):
    service.do("set_rules", rules="chaos-2")
    players = visit(service, "/", motion=True)
    service.show(mat("back", "back"))
    expect(players(".deal.tense .card.back")).to_have_count(2)
    expect(players(".coach")).to_have_text("Turn the cards over")

    players.stop_the_clock()
    service.show(mat("8S", "4H"))
    expect(players(".deal.revealing").get_by_label("4 of hearts")).to_be_visible()
    expect(players(".order")).to_have_count(0)
    sliding = players.page.evaluate_handle(COUNT_SLIDES)
    players.page.clock.run_for(1600)
    expect(players(".order bdi")).to_have_text(["Bo", "Ana"])
    assert sorted(sliding.json_value()) == sorted(who.id for who in service.table.fight.combatants)


COUNT_SLIDES = """() => {
    const [slid, animate] = [[], Element.prototype.animate];
    Element.prototype.animate = function (...how) {
        slid.push(this.dataset.slide);
        return animate.apply(this, how);
    };
    return slid;
}"""


def corrections(service):
    return service.gm_state()["setup"]["deck"]["corrections"]


def test_a_doubtful_card_is_settled_in_one_tap_and_learned(service, visit, doubting_hearts):
    gm, players = visit(service, "/gm"), visit(service, "/")
    service.show(mat("8S", "4H"))
    expect(players.page.get_by_label("Unread card")).to_be_visible()
    expect_picture(gm(".doubt img"))
    gm.check()
    gm.tap("4 of diamonds")
    assert (service.state()["cards"], corrections(service)) == ({"Ana": "8S", "Bo": "4D"}, 1)
    gm.tap("Undo")
    assert corrections(service) == 0
    gm.tap("Redo")
    assert corrections(service) == 1
    gm.tap("table", "Deck", "Forget 1 correction")
    assert corrections(service) == 0


def test_a_correction_teaches_the_deck_only_if_the_camera_misread(service, visit):
    gm = visit(service, "/gm")
    service.show(mat("8S", "4H"))
    expect(gm.control("Start")).to_be_enabled()
    gm.tap("Card for Ana", "2 of spades")
    assert corrections(service) == 0
    gm.tap("Card for Bo", "The camera misread this", "4 of diamonds")
    assert (service.state()["cards"], corrections(service)) == ({"Ana": "2S", "Bo": "4D"}, 1)


def test_two_doubts_in_one_zone_are_told_apart(service, visit, doubting_hearts):
    service.do("edit", name="Bo", changes={"alert": True})
    gm = visit(service, "/gm")
    service.show(mat("8S", "4H 9H"))
    expect(gm(".doubt")).to_have_count(2)
    for rank in "49":
        prompt = gm(".doubt").filter(has=gm.page.get_by_label(f"{rank} of diamonds"))
        assert read_close_up(service, prompt.locator("img").get_attribute("src")) == f"{rank}H"
    gm.tap_quickly("9 of diamonds", apart_ms=300)
    expect(gm(".doubt")).to_have_count(1)
    expect(gm.control("4 of diamonds")).to_be_visible()
    assert service.state()["combatants"][1]["hand"] == ["9D"]


def read_close_up(service, path):
    """The card in its middle: a neighbour may show at the edge."""
    close_up = cv2.imdecode(np.frombuffer(service.get(path).body, np.uint8), cv2.IMREAD_COLOR)
    framed = cv2.copyMakeBorder(close_up, *[100] * 4, cv2.BORDER_REPLICATE)
    middle = np.divide(framed.shape[1::-1], 2)
    return min(Recogniser().read(framed), key=lambda seen: math.dist(seen.center, middle)).card


def test_a_stray_beside_a_full_hand_is_dismissed(service, visit, doubting_hearts):
    gm = visit(service, "/gm")
    service.show(mat("8S", "KC 4H"))
    gm.tap("Ignore it", "Start")
    expect(gm(".doubt")).to_have_count(0)
    assert (service.state()["cards"], corrections(service)) == ({"Ana": "8S", "Bo": "KC"}, 0)


def test_a_card_dealt_for_a_benny_is_taken_in_one_tap(service, visit):
    service.do("set_rules", rules="swade")
    gm = visit(service, "/gm")
    service.show(mat("8S", "4H"))
    expect(gm.control("Start")).to_be_enabled()
    service.show(mat("8S", "4H KC"))
    gm.tap("Bo: K♣ for a Benny")
    assert service.state()["order"] == [["Bo"], ["Ana"]]


def test_nothing_is_gone_without_while_every_card_lies_face_down(service, visit):
    service.do("set_rules", rules="chaos-2")
    gm = visit(service, "/gm")
    service.show(mat("back", "back"))
    expect(gm(".dealing h2")).to_have_text("2 of 2 dealt")
    expect(gm(".dealing button")).to_have_count(0)


def test_a_doubtful_card_may_be_none_of_the_guesses(service, visit, doubting_hearts):
    gm = visit(service, "/gm")
    service.show(mat("8S", "4H"))
    gm.tap("Other", "Jack of clubs")
    assert service.state()["cards"]["Bo"] == "JC"
    expect(gm(".doubt")).to_have_count(0)


@pytest.fixture
def doubting_hearts(monkeypatch):
    """No drawn card is reliably hard to read, so the real reading of two is made unsure."""
    doubt(monkeypatch, "4H", "4D")
    doubt(monkeypatch, "9H", "9D")


def test_corners_zones_and_gestures_are_set_on_the_table_tab(service, visit):
    gm = visit(service, "/gm#table")
    expect_picture(gm("live-picture img"))
    box = gm(".viewfinder").bounding_box()
    gm.control("Top left corner").drag_to(
        gm(".viewfinder"), target_position={"x": box["width"] / 5, "y": box["height"] / 4}
    )
    expect(gm.control("Use the whole picture")).to_be_visible()
    gm.tap("Rows: more", "Cards as controls", "Quarter turn", "Close", "Pause the camera")

    setup = service.gm_state()["setup"]
    assert setup["corners"][0] == pytest.approx([0.2, 0.25], abs=0.01)
    assert (setup["zones"], setup["paused"]) == ("3x2", True)
    assert setup["gestures"] == {"quarter_turn": False, "face_down": True, "hand_in": False}
    gm.tap("Use the whole picture", "Forget", "fight", "Resume")
    setup = service.gm_state()["setup"]
    assert (setup["corners"], setup["paused"]) == (None, False)


def test_a_suit_is_taught_without_dealing_it(service, visit):
    gm = visit(service, "/gm#table")
    gm.tap("Deck")
    gm.type("Name of another deck", "French")
    gm.tap("Teach it my deck", "Look at them")
    expect(gm(".toast.refusal")).to_contain_text("13")
    gm.expect_failed_requests("40[09]")

    service.show(suit_in_rows("S"))
    until(lambda: service.state()["mat"] == "cards")
    gm.tap("Look at them")
    expect_picture(gm(".lesson img").last)
    assert gm(".lesson").get_by_label("King of spades").bounding_box()["height"] > 40
    gm.tap("Yes, learn them")
    expect(gm(".sheet")).to_contain_text("Lay only the hearts")
    service.show(mat())
    until(lambda: service.state()["mat"] == "empty")
    gm.tap("Done: the mat is clear")

    state = service.gm_state()
    assert state["setup"]["deck"] == {"name": "French", "taught": ["S"], "corrections": 0}
    assert (state["paused"], state["cards"]) == (False, {})


def test_a_short_pack_is_taught_and_the_wrong_suit_is_questioned(service, visit):
    gm = visit(service, "/gm#table")
    gm.tap("Deck", "Teach it my deck", *(f"{rank} of spades" for rank in "2345"))
    service.show(laid_out("H", without="2345"))
    until(lambda: service.state()["mat"] == "cards")
    gm.tap("Look at them")
    expect(gm(".sheet .warning")).to_contain_text("These look like hearts, not spades")
    gm.tap("No, try again", "hearts", "Look at them")
    expect(gm(".lesson figure")).to_have_count(9)
    expect(gm(".sheet .warning")).to_have_count(0)
    gm.tap("Yes, learn them")
    until(lambda: service.gm_state()["setup"]["deck"]["taught"] == ["H"])


def test_ten_numbered_cards_are_one_lesson(service, visit):
    service.do("set_rules", rules="dragonbane")
    gm = visit(service, "/gm#table")
    gm.tap("Deck", "Teach it my deck")
    expect(gm(".sheet")).to_contain_text("in rows from 1 to 10")
    service.show(lay_numbers(range(1, 11), "one picture"))
    until(lambda: service.state()["mat"] != "empty")
    gm.tap("Look at them", "Yes, learn them")
    expect(gm(".sheet")).to_contain_text("It has seen the whole deck")


def test_closing_the_teaching_sheet_resumes_the_camera_once_the_mat_is_clear(service, visit):
    gm = visit(service, "/gm#table")
    until(lambda: service.state()["mat"] == "empty")
    gm.tap("Deck", "Teach it my deck")
    gm.page.go_back()
    until(lambda: not service.state()["paused"])

    gm.tap("Deck", "Teach it my deck")
    service.show(mat("AS", "2S"))
    until(lambda: service.state()["mat"] == "cards")
    gm.tap("Close")
    expect(gm(".toast")).to_contain_text("Clear the mat")
    service.show(mat())
    expect(gm(".mat-status")).to_have_text("Mat clear")
    assert (service.state()["paused"], service.state()["cards"]) == (False, {})


def test_a_doodle_becomes_a_portrait(tmp_path, visit):
    with serving_a_picture(tmp_path, doodle_on_the_mat("wizard"), party=party("Ana")) as service:
        gm, players = visit(service, "/gm#party"), visit(service, "/")
        until(lambda: service.gm_state()["setup"]["calibration"] == "markers")
        gm.tap("Edit Ana", "Colour and portrait", "Take the doodle", "Close")
        expect_picture(gm(".portrait"))
        expect_picture(players(".portrait"))
        gm.close()
        players.close()
