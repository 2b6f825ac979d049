from playwright.sync_api import expect

from firmware_host import screens
from tests.devices.standins.ddp import NetworkWled
from tests.devices.standins.epaper import Ssd1683
from tests.service.helpers import TRIO, serving, until

SMALL_PHONE = {"width": 320, "height": 568}


def test_a_strip_and_a_panel_are_set_up_from_the_phone(visit, bench):
    def lit():
        return wled.frames and [at for at, led in enumerate(wled.frames[-1], 1) if max(led) == 153]

    glass = bench.fit_panel(Ssd1683)
    with NetworkWled(60) as wled, serving(party=TRIO, hardware=bench.hardware) as service:
        gm = visit(service, "/gm#table", SMALL_PHONE)
        gm.tap("Lights and displays")
        gm.select("WLED board", "Wi-Fi")
        gm.type("Its address", wled.host)
        gm.tap("Test the strip")
        until(lambda: [(153, 0, 0)] * 60 in wled.frames)

        gm.tap("Who sits where", "Share evenly")
        expect(gm.page.get_by_label("GM: first LED")).to_have_value("41")
        gm.page.get_by_label("Ana: last LED").fill("25")
        until(lambda: lit() == list(range(1, 26)))
        gm.tap("Save")
        expect(gm(".toast")).to_contain_text("share LED 21")
        gm.expect_failed_requests("400")
        gm.page.get_by_label("Bo: first LED").fill("26")
        gm.tap("Save")
        leds = service.get("/api/gm/parts").json["leds"]
        assert (leds["segments"], leds["others"]) == ([[1, 25], [26, 40]], [41, 60])

        gm.select("Model", "Waveshare 4.2″ V2")
        gm.tap("Test the panel", "60 Hz")
        until(lambda: glass.picture() == screens.trial_pattern(glass.size))
        assert service.get("/api/gm/parts").json["camera"] == {"mains_hz": 60}
        assert gm.flaws() == []
        gm.close()
