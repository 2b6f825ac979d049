import cv2
import numpy as np
import pytest

from firmware_host.mat import Zones
from firmware_host.sight import Pipeline
from tests.service.helpers import TRIO, Client, serving
from tests.sight.mats import Stepper, doubt, laid_out
from tests.table.test_table import opened
from vision import Recogniser
from vision.scenes import Laid, Rig, Simulator, lay, lay_in_zones

COMMANDS = "/api/gm/commands"


@pytest.fixture
def gm():
    with serving(party=TRIO, zones="3x1") as client:
        client.mat = Stepper(client.table)
        yield client


def picture(answer):
    assert answer.status == 200
    return cv2.imdecode(np.frombuffer(answer.body, np.uint8), cv2.IMREAD_COLOR)


def corrections(gm):
    return gm.gm_state()["setup"]["deck"]["corrections"]


def test_a_paused_camera_counts_nothing_and_catches_up_afterwards(gm):
    gm.do("pause_camera", paused=True)
    gm.mat.deal("KS", "9H", "2C")
    assert (gm.state()["cards"], gm.state()["paused"]) == ({}, True)
    gm.do("pause_camera", paused=False)
    gm.mat.deal("KS", "9H", "2C")
    assert gm.state()["order"] == [["Ana"], ["Bo"], ["Orc"]]
    assert gm.gm_state()["log"][0]["by"] == "camera"


def test_dragged_corners_move_the_zones(gm):
    upside_down = [[1, 1], [0, 1], [0, 0], [1, 0]]
    gm.do("set_corners", corners=upside_down)
    gm.mat.deal("KS", "9H", "2C")
    assert gm.state()["cards"] == {"Ana": "2C", "Bo": "9H", "Orc": "KS"}
    setup = gm.gm_state()["setup"]
    assert (setup["calibration"], setup["outline"]) == ("corners", upside_down)


def test_the_live_picture_is_marked_unless_it_is_asked_for_plain(gm):
    assert gm.get("/api/gm/camera.jpg").status == 404
    gm.mat.deal("KS", "9H", "2C")
    marked, plain = (picture(gm.get(f"/api/gm/camera.jpg{ask}")) for ask in ("", "?plain=1"))
    assert marked.shape == plain.shape == (540, 960, 3)
    assert marked[50, 320].mean() > 200 > plain[50, 320].mean()  # Between zones 1 and 2.
    gm.table.see_nothing()
    assert gm.get("/api/gm/camera.jpg").status == 404


def test_someone_whose_zone_is_off_the_mat_is_named_and_dealt_to(gm):
    gm.do("set_zones", zones="2x1")
    gm.mat.show(lay_in_zones({1: "KS", 2: "9H"}, zones=(2, 1)))
    state = gm.gm_state()
    assert set(state["cards"]) == {"Ana", "Bo", "Orc"}
    assert "More hands than zones: Cardmat deals to Orc" in [n["text"] for n in state["coach"]]


def test_after_a_restart_a_correction_stands_and_new_cards_are_taken_in(tmp_path):
    with serving(party=TRIO, zones="3x1", data=tmp_path) as gm:
        Stepper(gm.table).deal("KS", "9H")
        gm.do("set_card", name="Bo", card="AD")
    with serving(data=tmp_path) as gm:
        Stepper(gm.table).deal("KS", "9H", "2C")
        assert gm.state()["cards"] == {"Ana": "KS", "Bo": "AD", "Orc": "2C"}


def test_a_doubtful_card_is_shown_to_the_gm_even_under_a_hand(gm, monkeypatch):
    doubt(monkeypatch, "9H")
    gm.mat.deal("KS", "9H", "2C")
    covered = lay_in_zones({1: "KS", 2: "9H", 3: "2C"}, zones=(3, 1))
    cv2.circle(covered, (640, 360), 140, (120, 150, 205), cv2.FILLED)
    gm.mat.show(covered)
    close_up = picture(gm.get("/api/gm/unsure/2.jpg"))
    assert gm.get("/api/gm/unsure/1.jpg").status == 404
    framed = cv2.copyMakeBorder(close_up, *[100] * 4, cv2.BORDER_REPLICATE)
    assert [seen.card for seen in Recogniser().read(framed)] == ["9H"]


def test_settling_a_doubt_teaches_the_deck_until_it_is_undone_or_forgotten(gm, monkeypatch):
    doubt(monkeypatch, "9H")
    gm.mat.deal("KS", "9H", "2C")
    for retraction in ("undo", "forget_corrections"):
        gm.do("set_card", name="Bo", card="9H")
        assert corrections(gm) == 1
        gm.do(retraction)
        assert corrections(gm) == 0


def test_a_settled_track_is_learned_and_follows_undo_and_redo(gm, monkeypatch):
    doubt(monkeypatch, "9H")
    gm.mat.deal("KS", "9H", "2C")
    (unread,) = gm.gm_state()["doubts"]
    gm.do("settle_doubt", track=unread["track"], card="9H")
    counts = [corrections(gm)]
    for command in ("undo", "redo", "undo", "new_fight", "undo", "redo"):
        gm.do(command)
        counts.append(corrections(gm))
    assert counts == [1, 0, 1, 0, 0, 0, 0]


def test_a_mistap_that_is_corrected_leaves_only_the_right_lesson(gm, monkeypatch):
    doubt(monkeypatch, "9H")
    gm.mat.deal("KS", "9H", "2C")
    taught = []
    monkeypatch.setattr(Pipeline, "use", lambda _, deck: taught.append(deck))
    gm.do("add_card", name="Bo", card="8H")
    gm.mat.deal("KS", "9H", "2C")
    gm.do("misread", name="Bo", card="9H", replaces="8H")
    gm.do("undo")
    assert [[each.card for each in deck._samples] for deck in taught] == [["8H"], ["9H"], ["8H"]]


def test_a_card_set_for_the_story_teaches_nothing_but_one_called_a_misreading_does(gm):
    gm.mat.deal("KS", "9S", "2C")
    gm.do("set_card", name="Bo", card="2S", replaces="9S")
    assert corrections(gm) == 0
    gm.do("misread", name="Ana", card="QS", replaces="KS")
    assert (corrections(gm), gm.state()["cards"]["Ana"]) == (1, "QS")
    gm.do("undo")
    assert (corrections(gm), gm.state()["cards"]["Ana"]) == (0, "KS")


@pytest.mark.parametrize("card", ["9H", None])
def test_settling_and_ignoring_are_steps_that_stay_undone(gm, monkeypatch, card):
    def after(command, **fields):
        gm.do(command, **fields)
        gm.mat.deal("KS", "9H", "2C")
        state = gm.gm_state()
        return state["cards"].get("Bo"), len(state["doubts"])

    doubt(monkeypatch, "9H")
    gm.mat.deal("KS", "9H", "2C")
    if card:
        monkeypatch.undo()  # As when the lesson has taken.
    track = gm.gm_state()["doubts"][0]["track"]
    assert after("settle_doubt", track=track, card=card) == (card, 0)
    assert after("undo") == (None, 1)
    assert after("redo") == (card, 0)
    assert after("undo") == (None, 1)
    assert gm.state()["cards"] == {"Ana": "KS", "Orc": "2C"}


def test_ignoring_is_undone_and_redone_across_restarts(tmp_path, monkeypatch):
    def doubts_after_a_restart(command, **fields):
        with opened(tmp_path, party=TRIO, zones=Zones(3, 1)) as table:
            mat = Stepper(table)
            mat.deal("KS", "9H", "2C")
            track = {"track": table.gm["doubts"][0]["track"]} if fields else {}
            table.do({"type": command, **fields, **track})
            mat.deal("KS", "9H", "2C")
            return len(table.gm["doubts"])

    doubt(monkeypatch, "9H")
    assert doubts_after_a_restart("settle_doubt", card=None) == 0
    assert [doubts_after_a_restart(command) for command in ("undo", "redo")] == [1, 0]


def test_a_deck_is_renamed_and_stays_in_use(gm):
    setup = gm.do("rename_deck", name="My deck", to="Pirates")["setup"]
    assert (setup["decks"], setup["deck"]["name"]) == (["Pirates"], "Pirates")
    gm.do("new_deck", name="Plain")
    assert (
        gm.post(COMMANDS, {"type": "rename_deck", "name": "Plain", "to": "pirates"}).status == 409
    )
    setup = gm.do("rename_deck", name="Pirates", to="Skulls")["setup"]
    assert (setup["decks"], setup["deck"]["name"]) == (["Plain", "Skulls"], "Plain")


def test_a_lesson_warns_when_the_cards_are_plainly_others(gm):
    gm.do("pause_camera", paused=True)
    Stepper(gm.table).show(laid_out("H", without=["K"]), 1)

    def warning(suit, without):
        return gm.do("study", suit=suit, without=[without])["setup"]["lesson"]["warning"]

    assert warning("H", "K") is None
    assert warning("S", "K")["text"].startswith("These look like hearts, not spades.")
    assert warning("H", "Q")["text"].startswith("The card labelled K♥ looks like the Q♥.")


def test_a_deck_is_taught_a_suit_at_a_time_and_kept_by_name(tmp_path):
    with serving(data=tmp_path) as gm:
        mat = Stepper(gm.table)
        gm.do("pause_camera", paused=True)
        gm.do("new_deck", name="Pirates")
        mat.show(laid_out("jokers"), 1)
        assert gm.post(COMMANDS, {"type": "study", "suit": "H"}).status == 409
        gm.do("study", suit="jokers")
        gm.do("confirm_lesson")
        mat.show(laid_out("H"), 1)
        setup = gm.do("study", suit="H")["setup"]
        assert (len(setup["lesson"]["cards"]), setup["deck"]["taught"]) == (13, ["jokers"])
        assert picture(gm.get("/api/gm/lesson.jpg")).size
        assert gm.do("confirm_lesson")["setup"]["lesson"] is None
    with serving(data=tmp_path) as gm:
        assert gm.gm_state()["setup"]["deck"]["taught"] == ["H", "jokers"]
        assert gm.do("use_deck", name="My deck")["setup"]["deck"]["taught"] == []
        assert gm.do("delete_deck", name="My deck")["setup"]["decks"] == ["Pirates"]
        assert gm.gm_state()["setup"]["deck"]["taught"] == ["H", "jokers"]


def test_a_doodle_becomes_a_portrait_that_is_saved_with_the_party(tmp_path):
    scene = Simulator(seed=1, rig=Rig())
    with serving(party=TRIO, data=tmp_path) as gm:
        for frame in (*scene.lay_doodle("wizard", 1), *scene.wait(1)):
            gm.table.see(*frame)
        bare = gm.post(COMMANDS, {"type": "take_portrait", "name": "Orc"})
        assert "No index card" in bare.json["error"]
        key = gm.do("take_portrait", name="Ana")["combatants"][0]["portrait"]
        gm.do("save_party", name="Tuesday")
        assert gm.do("remove_portrait", name="Ana")["combatants"][0]["portrait"] is None
    with serving(data=tmp_path) as gm:
        gm.do("load_party", name="Tuesday")
        for name, card in {"Ana": "KS", "Bo": "9H"}.items():
            gm.do("set_card", name=name, card=card)
        assert gm.state()["combatants"][0]["portrait"] == key
        assert picture(Client(gm.url).get(f"/portraits/{key}.png")).shape == (256, 256, 3)
        panel = gm.get("/display.png").body
        gm.do("remove_portrait", name="Ana")
        assert gm.get("/display.png").body != panel


def test_cards_that_lie_there_at_a_change_of_campaign_deal_nothing(gm):
    gm.mat.deal("KS", "9H", "2C")
    monday = gm.do("next")
    gm.do("new_campaign", name="Friday")
    gm.do("set_party", party=TRIO)
    gm.mat.deal("KS", "9H", "2C")
    assert gm.state()["cards"] == {}
    gm.mat.deal()
    gm.mat.deal("3D", "4D", "QD")
    assert gm.state()["cards"] == {"Ana": "3D", "Bo": "4D", "Orc": "QD"}

    gm.do("open_campaign", name=monday["setup"]["campaign"])
    gm.mat.deal("3D", "4D", "QD")
    back = gm.gm_state()
    assert [back[key] for key in ("cards", "now", "undo")] == [
        monday[key] for key in ("cards", "now", "undo")
    ]
    gm.mat.deal()
    gm.mat.deal("5C", "3D", "7C")
    assert (gm.state()["round"], gm.state()["order"]) == (2, [["Orc"], ["Ana"], ["Bo"]])


def test_undo_takes_a_lesson_back_after_a_restart(tmp_path):
    with serving(party=TRIO, zones="3x1", data=tmp_path) as gm:
        Stepper(gm.table).deal("KS", "9H", "2C")
        gm.do("misread", name="Ana", card="QS", replaces="KS")
    with serving(data=tmp_path) as gm:
        counts = [corrections(gm)]
        for command in ("undo", "redo", "undo", "undo"):
            gm.do(command)
            counts.append(corrections(gm))
        assert counts == [1, 0, 1, 0, 0]


def test_cards_too_small_to_read_raise_an_alert_and_deal_nothing_wrong(gm):
    def alerts():
        return [alert["code"] for alert in gm.gm_state()["alerts"]]

    cards = map(Laid, ("KS", "9H", "2C"), ((100, 180), (320, 180), (540, 180)))
    gm.mat.show(lay(cards, size=(640, 360), card_width=22), 3)
    assert alerts() == ["cards_too_small"]
    assert gm.state()["cards"].items() <= {"Ana": "KS", "Bo": "9H", "Orc": "2C"}.items()
    gm.mat.deal("KS", "9H", "2C")
    assert alerts() == []
