import cv2
import numpy as np
from playwright.sync_api import expect

from tests.browser.phone import film_a_deal, go_past_the_warning, open_code, spare_phone
from tests.devices.standins.network_cameras import PASSWORD, USER, Http, network_camera
from tests.service.helpers import TRIO, serving
from vision.scenes import lay_in_zones

SENDING = "The table sees this"


def scan(code):
    expect(code).not_to_have_js_property("naturalWidth", 0)
    picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_COLOR)
    return cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]


def test_a_phone_is_paired_deals_a_round_and_comes_back_by_itself(browser, visit, tmp_path):
    film_a_deal(tmp_path / "deal.mjpeg")
    with (
        serving(party=TRIO) as service,
        spare_phone(browser.browser_type, tmp_path / "deal.mjpeg") as phone,
    ):
        gm, players = visit(service, "/gm#table", scale=2), visit(service, "/")
        gm.tap("A spare phone")
        open_code(phone, scan(gm(".pairing img")))
        expect(phone.locator("main")).to_contain_text("will warn")
        go_past_the_warning(phone)
        status = phone.get_by_role("status")
        expect(status).to_contain_text(SENDING)
        assert phone.url.startswith("https://")
        expect(gm(".pairing")).to_have_count(0)
        expect(players(".order .row")).to_contain_text(["Bo", "Orc", "Ana"])

        # While nothing moves it only says so.
        phone.wait_for_event("request", lambda request: request.url.endswith("/still"))

        phone.context.set_offline(True)
        expect(status).to_contain_text("does not answer")
        phone.context.set_offline(False)
        expect(status).to_contain_text(SENDING)

        phone.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")
        phone.wait_for_event("request", lambda request: request.url.endswith("/frame"))

        gm.tap("Change", "Unpair, and make a new code")
        expect(status).to_contain_text("not paired")
        gm.close()
        players.close()


def test_a_network_camera_is_chosen_by_its_address(visit, service):
    with network_camera(Http, lay_in_zones({1: "KS"})) as camera:
        camera.login = "Basic"
        gm = visit(service, "/gm#table")
        gm.tap("A network camera")
        gm.type("Its address", f"{USER}:wrong@{camera.place}/video")
        expect(gm(".chooser .problem")).to_contain_text("password")
        gm.tap("Change", "A network camera")
        gm.type("Its address", f"{USER}:{PASSWORD}@{camera.place}/video")
        expect(gm("live-picture")).to_be_visible()
        expect(gm(".chooser")).to_have_text(f"http://{camera.place}Change")
        assert PASSWORD not in gm.page.content()
        gm.close()
