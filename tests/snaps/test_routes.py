"""Real pictures through the real service."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.cli.test_read import png_header
from tests.evenings.true_tables import party
from tests.service.helpers import PATIENCE_S, TRIO, Client, serving
from tests.snaps.helpers import hands_in
from tests.vision.camera_view import SCALE, View, printed
from vision import Recogniser, load_photo
from vision.recognition import Survey
from vision.scenes import LARGE_TABLE, Laid, Simulator, TrueTable, lay, lay_in_zones

DEAL_PHOTO = {"type": "deal_photo"}


def row(*hands):
    return lay_in_zones(dict(enumerate(hands, 1)), (len(hands), 1))


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def snap(gm, photo, kind="image/jpeg"):
    data = photo if isinstance(photo, bytes) else jpeg(photo)
    return gm.post("/api/gm/photo", data, {"Content-Type": kind})


@pytest.fixture
def gm():
    with serving(party=TRIO) as client:
        yield client


def test_a_photo_changes_nothing_until_it_is_dealt_and_one_undo_takes_it_back(gm):
    before = gm.gm_state()
    assert hands_in(snap(gm, row("7H", "KS", "2C")).json) == {"Ana": "7H", "Bo": "KS", "Orc": "2C"}
    assert gm.gm_state() == before
    assert gm.do("deal_photo")["order"] == [["Bo"], ["Ana"], ["Orc"]]
    first = gm.state()

    snap(gm, row("3D", "4D", "QD"))
    state = gm.do("deal_photo")
    assert (state["round"], state["cards"]) == (2, {"Ana": "3D", "Bo": "4D", "Orc": "QD"})
    gm.do("undo")
    assert gm.state() == first
    assert gm.do("deal_photo")["round"] == 2


def test_a_photo_is_dealt_once(gm):
    assert "no photo" in gm.post("/api/gm/commands", DEAL_PHOTO).json["error"]
    snap(gm, row("7H", "KS", "2C"))
    gm.do("deal_photo", request_id="a")
    assert gm.do("deal_photo", request_id="a")["round"] == 1
    assert "dealt already" in gm.post("/api/gm/commands", DEAL_PHOTO).json["error"]


def test_who_sits_where_outlasts_a_restart_and_follows_a_change_of_zone(tmp_path):
    with serving(party=TRIO, data=tmp_path) as gm:
        draft = snap(gm, row("7H", "KS", "2C")).json
        draft["hands"][0] |= {"name": "Orc", "is_named_by_gm": True}
        draft["hands"][2] |= {"name": None}
        gm.post("/api/gm/commands", gm.post("/api/gm/photo/review", draft).json["command"])
    with serving(data=tmp_path) as gm:
        snap(gm, row("3D", "4D", "QD"))
        assert gm.do("deal_photo")["cards"] == {"Orc": "3D", "Bo": "4D", "Ana": "QD"}
        gm.do("take_zone", name="Bo", zone=3)
        assert hands_in(snap(gm, row("5C", "6C", "7C")).json) == {
            "Orc": "5C",
            "Ana": "6C",
            "Bo": "7C",
        }


def test_the_markers_say_whose_a_hand_is_and_which_cards_are_discards(gm):
    lying = {"KS": (68, 108), "7H": (300, 108), "2C": (416, 220), "9D": (490, 313)}
    cards = [
        Laid(card, (x * SCALE, y * SCALE), 90 * (card == "9D")) for card, (x, y) in lying.items()
    ]
    mat = lay(cards, card_width=round(63.5 * SCALE), on=printed()[0])
    gm.do("edit", name="Bo", changes={"zone": 9})
    snap(gm, View(turn=180, tilt=15, distance=620).of(mat))
    assert gm.do("deal_photo")["cards"] == {"Ana": "KS", "Orc": "7H", "Bo": "2C"}


@pytest.mark.slow
def test_a_phones_largest_photo_taken_sideways(gm, tmp_path):
    upright = Image.fromarray(row("7H", "KS", "2C")[:, 160:1120, ::-1])
    exif = Image.Exif()
    exif[0x0112] = 6  # To be turned clockwise.
    file = io.BytesIO()
    upright.rotate(90, expand=True).resize((6144, 8160), Image.NEAREST).save(
        file, "JPEG", exif=exif
    )
    assert hands_in(snap(gm, file.getvalue()).json) == {"Ana": "7H", "Bo": "KS", "Orc": "2C"}
    (tmp_path / "large.jpg").write_bytes(file.getvalue())
    assert load_photo(tmp_path / "large.jpg").shape == (6144, 8160, 3)


def test_what_is_no_photo_is_refused_and_the_last_one_stands(gm):
    snap(gm, row("7H", "KS", "2C"))
    for data, kind, status, cause in [
        (b"", "image/jpeg", 400, "is empty"),
        (b"name,dex", "image/jpeg", 400, "is not an image"),
        (jpeg(row("KS"))[:9000], "image/jpeg", 400, "cut off"),
        (png_header(5000), "image/png", 413, "as a JPEG"),
        (png_header(60000), "image/png", 413, "50 megapixels"),
        (bytes(31 * 2**20), "image/jpeg", 413, "too large"),
        (jpeg(row("KS")), "text/plain", 415, "image/jpeg"),
    ]:
        answer = snap(gm, data, kind)
        assert (answer.status, cause in answer.json["error"]) == (status, True)
    assert gm.post("/api/gm/photo/review", {"hands": 3}).status == 400
    assert snap(Client(gm.url), row("KS")).status == 401
    assert gm.do("deal_photo")["cards"]["Bo"] == "KS"


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 2), (300, 400)])
def test_a_picture_of_nothing_deals_nothing(gm, shape):
    assert snap(gm, np.zeros((*shape, 3), np.uint8)).json["hands"] == []
    assert "No cards" in gm.post("/api/gm/commands", DEAL_PHOTO).json["error"]


@pytest.mark.parametrize(
    "view",
    [
        TrueTable(LARGE_TABLE, (800, 600), 500, "end"),
        TrueTable(LARGE_TABLE, (1920, 1080), 250, "end"),
    ],
    ids=["small", "steep"],
)
def test_cards_that_cannot_be_read_raise_an_alert_until_a_better_photo(gm, view):
    def alerts():
        return [alert["code"] for alert in gm.gm_state()["alerts"]]

    gm.do("set_party", party=party("swade"))
    far = Simulator(0, view)
    far.lay({1: "KS", 2: "7H", 3: "2C", 4: "9D", 5: "QH", 6: "4S"})
    answer = snap(gm, far.snap()).json
    assert ("nearer" in answer["trouble"], alerts()) == (True, ["cards_too_small"])
    snap(gm, row("7H", "KS", "2C"))
    assert alerts() == []


def test_a_photo_that_comes_while_one_is_read_is_refused_at_once(gm, monkeypatch):
    begun, go_on = threading.Event(), threading.Event()

    def slow_read(*_, **__):
        begun.set()
        go_on.wait(PATIENCE_S)
        return Survey((), None)

    monkeypatch.setattr(Recogniser, "survey", slow_read)
    with ThreadPoolExecutor(1) as beside:
        first = beside.submit(snap, gm, row("KS"))
        begun.wait(PATIENCE_S)
        second = snap(gm, row("KS"))
        go_on.set()
    assert (first.result().status, second.status) == (200, 429)


@pytest.mark.parametrize("query", ["", "?paper=a4", "?paper=letter", "?markers=1"])
def test_the_mat_is_a_download_for_the_tables_own_grid(gm, query):
    gm.do("set_zones", zones="4x3")
    answer = gm.get(f"/api/gm/mat.pdf{query}")
    assert (answer.status, answer.body[:5]) == (200, b"%PDF-")
