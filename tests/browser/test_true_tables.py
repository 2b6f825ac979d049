"""Three rounds at a table of true size, from a chair: by snaps, and by a propped phone."""

import base64
import math
from urllib.parse import urlsplit

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.browser.helpers import HOST, SMALL_PHONE
from tests.browser.test_snaps import snap
from tests.evenings.true_tables import SEATS, party
from tests.service.helpers import serving, until
from vision.scenes import FULL_HD, SMALL_TABLE, SNAP, Simulator, TrueTable

DEALS = (
    {1: "KS", 2: "7H", 3: "2C", 4: "9D", 5: "QH", 6: "4S"},
    {1: "3D", 3: "JC", 4: "6S", 6: "10H"},
    {1: "5C", 2: "AH", 3: "8D", 4: "KD", 5: "2S", 6: "JH"},
)
# The camera is a canvas, so that the test says when the table changes.
CANVAS_CAMERA = """
const canvas = Object.assign(document.createElement("canvas"), { width: 1920, height: 1080 });
let picture = null;
setInterval(() => picture && canvas.getContext("2d").drawImage(picture, 0, 0), 200);
window.show = async (jpeg) => {
    const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
    picture = await createImageBitmap(new Blob([bytes]));
};
navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
"""


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def name_at(scene, share):
    pixel = np.multiply(share, scene.rig.size)
    return SEATS[min(SEATS, key=lambda seat: math.dist(scene.pixel_of(seat), pixel))]


def finish_the_round(gm, service, hands):
    until(lambda: service.state()["cards"] == {SEATS[seat]: card for seat, card in hands.items()})
    if len(hands) < len(SEATS):
        service.do("go_without")
    gm.tap("Start")


def test_three_rounds_by_snaps(visit):
    view, sway = TrueTable(SMALL_TABLE, SNAP, 750, "side", seed=2), np.random.default_rng(0)
    scene = Simulator(2, view)
    with serving(party=party("swade")) as service:
        gm = visit(service, "/gm", SMALL_PHONE)
        for number, (hands, rise) in enumerate(zip(DEALS, (0, 120, -100), strict=True), 1):
            scene.lay(hands)
            photo = jpeg(scene.snap(view.swayed(sway, rise)))
            with gm.page.expect_response("**/api/gm/photo") as answer:
                snap(gm, {"name": "IMG.jpg", "mimeType": "image/jpeg", "buffer": photo})
            assert int(answer.value.request.header_value("content-length")) == len(photo)
            for at, hand in enumerate(answer.value.json()["hands"] if number == 1 else ()):
                gm(".snapped-hand").nth(at).tap()
                gm.settle()
                gm.tap(name_at(scene, hand["centre"]))
                expect(gm.control("Deal round 1")).to_be_enabled()
            gm.tap(f"Deal round {number}")
            finish_the_round(gm, service, hands)
        assert service.state()["round"] == 3
        gm.close()


def test_three_rounds_by_a_propped_phone(browser, visit):
    scene = Simulator(2, TrueTable(SMALL_TABLE, FULL_HD, 700, "side", seed=2))
    with (
        serving(party=party("swade")) as service,
        browser.new_context(ignore_https_errors=True) as context,
    ):
        service.post("/api/gm/camera", {"source": "phone"})
        pairing = urlsplit(service.get("/api/gm/camera").json["pairing_url"])
        phone = context.new_page()
        phone.add_init_script(CANVAS_CAMERA)
        phone.goto(
            f"https://{HOST}:{pairing.port}/camera#{pairing.fragment}",
            wait_until="domcontentloaded",
        )

        def show(hands):
            scene.lay(hands)
            phone.evaluate("(jpeg) => show(jpeg)", base64.b64encode(jpeg(scene.snap())).decode())
            until(lambda: service.state()["mat"] == ("cards" if hands else "empty"))

        gm = visit(service, "/gm#table")
        show(DEALS[0])
        gm.tap("Find the places")
        places = service.gm_state()["setup"]["places"]
        assert len(places) == len(SEATS)
        until(lambda: len(service.state()["cards"]) == len(SEATS))
        for at, place in enumerate(places):
            gm(".tag.place").nth(at).tap()
            gm.settle()
            gm.tap(name_at(scene, place["at"]))
        gm.tap("fight")
        for hands in DEALS:
            if hands is not DEALS[0]:
                show({})
                show(hands)
            finish_the_round(gm, service, hands)
        assert service.state()["round"] == 3
        gm.close()
