"""Moving a Pi from its hotspot to the house's Wi-Fi, on a small phone."""

from playwright.sync_api import expect

from tests.browser.helpers import SMALL_PHONE
from tests.wifi.helpers import HOTSPOT, HOUSE, a_pi, radio  # noqa: F401


def test_a_wrong_password_and_then_the_right_one(radio, visit, monkeypatch):  # noqa: F811
    monkeypatch.setattr("firmware_host.wifi._wifi.FAREWELL_S", 1.5)
    with a_pi("hotspot") as service:
        gm = visit(service, "/gm#table", SMALL_PHONE)
        gm.tap("Wi-Fi")
        expect(gm(".sheet")).to_contain_text(HOTSPOT[1])
        gm.tap(HOUSE[0])
        gm.page.get_by_label("Country").select_option(label="Germany")
        gm.type("Password", "the wrong one")
        expect(gm(".sheet [role=alert]")).to_contain_text("refused that password")

        gm.tap(HOUSE[0])
        expect(gm.page.get_by_label("Country")).to_have_count(0)
        gm.type("Password", HOUSE[1])
        expect(gm.control("Use the table’s own Wi-Fi")).to_be_visible()
        gm.close()
    assert radio.summary(radio.active) == HOUSE
    assert radio.units_started == ["cardmat-country@DE.service"]
