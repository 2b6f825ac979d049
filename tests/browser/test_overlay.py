"""The overlay, as OBS would show it."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.crowd import LONG_NAMES, long_names
from tests.browser.helpers import deal, party
from tests.service.helpers import serving

OBS = {"width": 800, "height": 600}
CUT_OFF = """() => [...document.querySelectorAll(".names")]
    .filter((box) => box.scrollHeight > box.clientHeight + 2
        || box.scrollWidth > box.clientWidth + 2)
    .map((box) => box.textContent)"""


def opacity(screen):
    png = np.frombuffer(screen.page.screenshot(omit_background=True), np.uint8)
    return cv2.imdecode(png, cv2.IMREAD_UNCHANGED)[..., 3]


@pytest.mark.parametrize("layout", ["row", "column"])
def test_it_paints_only_its_tiles_and_cuts_no_name_short(service, visit, layout):
    overlay = visit(service, f"/overlay?layout={layout}", OBS)
    assert not opacity(overlay).any()
    service.do("set_party", party=long_names(8, "dnd"))
    deal(service, **{name: f"{9 - at}S" for at, name in enumerate(LONG_NAMES[:8])})
    expect(overlay(".now bdi, .next bdi")).to_have_text(LONG_NAMES[:2])
    overlay.page.evaluate("document.fonts.ready")
    assert overlay.page.evaluate(CUT_OFF) == []
    painted = opacity(overlay)
    assert painted[50, 200]
    assert not (painted[120:] if layout == "row" else painted[:, 400:]).any()


def test_it_shows_no_secret_is_blank_while_the_table_is_away_and_comes_back(visit, tmp_path):
    with serving(data=tmp_path) as service:
        service.do("set_party", party=party("Ana", "Bo", Lurker={"side": "foe", "hidden": True}))
        deal(service, Ana="KS", Bo="2S")
        overlay = visit(service, "/overlay", OBS)
        expect(overlay("bdi")).to_have_text(["Ana", "Bo"])
        expect(overlay("button, a, input")).to_have_count(0)
    expect(overlay(".tile")).to_have_count(0)
    with serving(data=tmp_path, port=int(service.url.rstrip("/").rpartition(":")[2])):
        expect(overlay("bdi")).to_have_text(["Ana", "Bo"])
        overlay.expect_failed_requests("ERR_")
        overlay.close()


def test_the_table_tab_gives_its_address_and_a_preview(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    deal(service, Ana="KS", Bo="2S")
    gm = visit(service, "/gm")
    gm.tap("table", "Overlay", "Column")
    assert gm(".overlay-address").input_value().endswith("/overlay?layout=column&lang=en")
    expect(gm.page.frame_locator("iframe").locator(".now bdi")).to_have_text("Ana")
