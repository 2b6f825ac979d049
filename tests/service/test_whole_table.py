"""The real service, from a camera's frames, through a button, to decoded e-ink and LEDs."""

import io
import sys

from PIL import Image

from firmware_host import screens
from firmware_host.devices import buttons
from firmware_host.settings import Settings
from tests.devices.helpers import eventually
from tests.devices.standins.cameras import MODULE_2, PiModule
from tests.devices.standins.epaper import Ssd1683
from tests.service.helpers import serving
from vision.scenes import Rig, Simulator

NEXT_PIN, UNDO_PIN = 5, 6
PARTY = {
    "combatant": [
        {"name": "Ana", "colour": "#00ff00"},
        {"name": "Bo", "colour": "#0000ff"},
        {"name": "Orc", "colour": "#ff0000", "side": "foe"},
    ]
}
SETTINGS = {
    "camera": {"source": "auto"},
    "panel": {"model": Ssd1683.model},
    "leds": {"port": "auto", "brightness": 1},
}


def last_picture(*actions):
    return [frame for action in actions for frame in action][-1].picture


def test_cards_dealt_and_a_button_pressed_reach_the_panel_and_the_strip(bench, wled, monkeypatch):
    table = Simulator(rig=Rig(size=(1640, 1232)))
    lens = PiModule(last_picture(table.wait(0.1)), MODULE_2)
    monkeypatch.setitem(sys.modules, "picamera2", lens.library())
    monkeypatch.setattr(buttons, "DOUBLE_PRESS_S", 0)
    monkeypatch.setattr(buttons, "LONG_PRESS_S", 60)
    glass = bench.fit_panel(Ssd1683)

    def fully_lit():
        """Each zone with an LED at full brightness, and its colour."""
        frame = wled.frames[-1] if wled.frames else []
        return {led // 6 + 1: light for led, light in enumerate(frame) if 255 in light}

    def panel_is_current():
        served = Image.open(io.BytesIO(service.get("/display.png").body))
        return glass.glass == served.tobytes() == screens.panel(service.state()).tobytes()

    settings = Settings.model_validate(SETTINGS)
    with serving(party=PARTY, settings=settings, hardware=bench.hardware) as service:
        eventually(lambda: service.state()["mat"] == "empty")
        lens.scene = last_picture(
            table.deal("4C", 1), table.deal("KS", 2), table.deal("9H", 3), table.wait(1)
        )
        eventually(lambda: service.state()["order"] == [["Bo"], ["Orc"], ["Ana"]])
        eventually(panel_is_current)
        assert fully_lit() == {}
        pictures = {glass.glass}

        for name, zone, light in (("Bo", 2, (0, 0, 255)), ("Orc", 3, (255, 0, 0))):
            bench.tap(NEXT_PIN)
            eventually(lambda: service.state()["now"] == [name])  # noqa: B023
            eventually(lambda: fully_lit() == {zone: light})  # noqa: B023
            eventually(panel_is_current)
            pictures.add(glass.glass)
        assert len(pictures) == 3

        # With the strip unplugged the GM is told, and play goes on.
        wled.unplug()
        eventually(lambda: any("LED board" in line for line in service.gm_state()["warnings"]))
        bench.tap(UNDO_PIN)
        eventually(lambda: service.state()["now"] == ["Bo"])
        eventually(panel_is_current)
        wled.plug_in()
        eventually(lambda: fully_lit() == {2: (0, 0, 255)})
        eventually(lambda: service.gm_state()["warnings"] == [])

    assert glass.glass == screens.off(glass.size).tobytes()
    assert (glass.powered, lens.in_use) == (False, False)
    eventually(lambda: wled.frames[-1] == [(0, 0, 0)] * 60)
