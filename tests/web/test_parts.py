"""Parts chosen on the Table tab, through the real service."""

import sys

import pytest

from firmware_host import screens
from firmware_host.devices.panel import PanelOutput
from firmware_host.settings import with_choices
from tests.devices.helpers import fitted
from tests.devices.standins.cameras import PiModule
from tests.devices.standins.ddp import NetworkWled
from tests.devices.standins.epaper import Ssd1683
from tests.devices.test_cameras import BLUE, plain
from tests.service.helpers import TRIO, Client, serving, until

ROUTE = "/api/gm/parts"
DARK = (0, 0, 0)


@pytest.fixture
def gm(bench, tmp_path):
    with serving(party=TRIO, hardware=bench.hardware, folder=tmp_path) as gm:
        yield gm


def test_a_panel_is_chosen_tested_turned_and_given_up_with_no_restart(bench, gm, monkeypatch):
    monkeypatch.setattr(PanelOutput, "TEST_S", 0.5)
    glass, order = bench.fit_panel(Ssd1683), screens.panel(gm.state())
    assert gm.post(f"{ROUTE}/test", {"part": "panel"}).status == 409
    gm.post(ROUTE, {"panel": {"model": glass.model}})
    until(lambda: glass.picture() == order)
    assert "border" in gm.post(f"{ROUTE}/test", {"part": "panel"}).json["text"]
    until(lambda: glass.picture() == screens.trial_pattern(glass.size))
    until(lambda: glass.picture() == order)
    for is_turned in (True, False, True):
        gm.post(ROUTE, {"panel": {"upside_down": is_turned}})
    until(lambda: glass.picture() == order.rotate(180))
    assert gm.get(ROUTE).json["problems"]["panel"] is None
    gm.post(ROUTE, {"panel": {"model": "none"}})
    until(lambda: glass.picture() == screens.off(glass.size).rotate(180) and not glass.powered)


def test_the_light_is_in_front_of_whoever_is_up_and_the_choice_is_kept(gm, tmp_path):
    def brightest():
        return wled.frames and [at for at, led in enumerate(wled.frames[-1], 1) if max(led) == 153]

    with NetworkWled(24) as wled:
        gm.post(ROUTE, {"leds": {"host": wled.host, "count": 24}})
        gm.post(ROUTE, {"leds": {"segments": [[20, 19], [3, 4]], "others": [10, 11]}})
        for name, card in (("Ana", "KS"), ("Bo", "9H"), ("Orc", "4C")):
            gm.do("set_card", name=name, card=card)
        for lit in ([19, 20], [3, 4], [10, 11]):
            gm.do("next")
            until(lambda: brightest() == lit)  # noqa: B023
        gm.post(f"{ROUTE}/test", {"part": "leds", "stretch": [5, 7]})
        until(lambda: brightest() == [5, 6, 7])
        in_file = fitted(table={"data": tmp_path}, leds={"count": 99, "baud": 230400})
        leds = with_choices(in_file).leds
        assert (leds.host, leds.count, leds.others, leds.baud) == (wled.host, 24, (10, 11), 230400)
        assert with_choices(in_file, leds="auto").leds.host == ""
        gm.post(ROUTE, {"leds": {"host": ""}})


def test_a_dead_strip_is_an_alert_until_it_is_given_up(gm):
    with NetworkWled(60) as wled:
        wled.stop()
        gm.post(ROUTE, {"leds": {"host": wled.host}})
        [alert] = until(lambda: gm.gm_state()["alerts"])
        assert (alert["code"], wled.host in alert["text"]) == ("device_fault", True)
        gm.post(ROUTE, {"leds": {"host": ""}})
        until(lambda: not gm.gm_state()["alerts"])


def test_the_mains_frequency_reaches_a_running_camera(bench, monkeypatch):
    module = PiModule(plain(BLUE))
    monkeypatch.setitem(sys.modules, "picamera2", module.library())
    with serving(settings=fitted(camera={"source": "auto"}), hardware=bench.hardware) as gm:
        until(lambda: module.controls.get("AeFlickerPeriod") == 10000)
        gm.post(ROUTE, {"camera": {"mains_hz": 60}})
        until(lambda: module.controls.get("AeFlickerPeriod") == 8333)


def test_a_bad_choice_is_refused_with_its_cause_and_changes_nothing(gm, tmp_path):
    before = gm.get(ROUTE).json
    for changes, cause in (
        ({"leds": {"count": 0}}, "leds.count"),
        ({"leds": {"count": 9, "segments": [[1, 10]]}}, "LED 10"),
        ({"leds": {"host": "my strip"}}, "WLED address"),
        ({"leds": {"port": str(tmp_path / "file")}}, "leds.port"),
        ({"panel": {"model": ["inky"]}}, "panel.model"),
        ({"camera": {"source": "mat.jpg"}}, "camera.source"),
        ({"table": {"data": "elsewhere"}}, "table.data"),
        ({"nothing": {}}, "nothing"),
        ([], "wled.local"),
    ):
        answer = gm.post(ROUTE, changes)
        assert (answer.status, cause in answer.json["error"]) == (400, True), changes
    assert (gm.get(ROUTE).json, list(tmp_path.glob("parts.*"))) == (before, [])
    assert Client(gm.url).post(ROUTE, {"camera": {"mains_hz": 60}}).status == 401


def test_a_choice_that_the_file_has_since_ruled_out_is_left_out(gm, tmp_path):
    gm.post(ROUTE, {"panel": {"model": "inky"}, "camera": {"mains_hz": 60}})
    settings = with_choices(fitted(table={"data": tmp_path}, buzzer={"pin": 22}))
    assert (settings.panel.model, settings.camera.mains_hz) == ("none", 60)
