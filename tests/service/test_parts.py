"""All the parts together, as the service opens them."""

import io
import threading

import pytest
from PIL import Image

from firmware_host import screens
from firmware_host.devices import buttons
from firmware_host.errors import UserError
from firmware_host.service._parts import open_parts
from firmware_host.wording import verbatim
from tests.devices.helpers import eventually, fitted
from tests.devices.standins.epaper import Ssd1683, Uc8179
from tests.devices.standins.spi import Max7219Chain
from tests.screens.gallery import FIVE, doodle
from tests.screens.helpers import NEXT, view_of

NEXT_PIN, BUZZER_PIN = 5, 12


def shown(parts):
    return Image.open(io.BytesIO(parts.display_png())).copy()


def ignore(press):
    pass


def test_a_laptop_needs_no_settings_and_still_has_the_panels_picture(bench):
    (bench.root / "proc/device-tree/model").unlink()
    threads = threading.active_count()
    with open_parts(fitted(), ignore, bench.hardware) as parts:
        parts.show(view_of(FIVE))
        assert shown(parts) == screens.panel(view_of(FIVE))
        assert (shown(parts).mode, shown(parts).size) == ("1", (400, 300))
        assert (parts.poll(), parts.has_buzzer) == ((), False)
        assert threading.active_count() <= threads + 1  # It waits for a camera to be chosen.


def test_every_missing_part_is_a_warning(bench):
    settings = fitted(
        camera={"source": "picamera"},
        panel={"model": Ssd1683.model},
        leds={"port": "auto"},
        matrix={"enabled": True},
    )
    with open_parts(settings, ignore, bench.hardware) as parts:
        parts.show(view_of({}))
        eventually(lambda: len(parts.poll()) == 4)
        fault = screens.Extras(camera_problem=parts.camera.problem)
        eventually(lambda: shown(parts) == screens.panel(view_of({}), extras=fault))
        for warning, part in zip(
            parts.poll(), ["Picamera2", "Panel", "LED", "Matrix"], strict=True
        ):
            assert part in str(warning)


def test_a_panel_that_hangs_delays_nothing_else(bench, wled):
    glass, chain = bench.fit_panel(Uc8179), bench.chips.setdefault(1, Max7219Chain())
    freed, pause = threading.Event(), glass.pause
    glass.pause = lambda seconds: freed.wait() and pause(seconds)
    settings = fitted(panel={"model": glass.model}, leds={"port": "auto"}, matrix={"enabled": True})
    with open_parts(settings, ignore, bench.hardware) as parts:
        for turn in range(1, 4):
            signs = chain.lit()
            view = view_of(FIVE, *[NEXT] * turn)
            parts.show(view)
            eventually(lambda: wled.frames and max(wled.frames[-1][6 * turn - 1]) == 153)  # noqa: B023
            eventually(lambda: chain.lit() not in (signs, set()))  # noqa: B023
        assert glass.refreshes == []
        freed.set()
        eventually(lambda: glass.picture() == screens.panel(view, glass.size))
    assert (glass.picture(), glass.refreshes[-1]) == (screens.off(glass.size), "full")
    assert chain.lit() == set()
    eventually(lambda: wled.frames[-1] == [(0, 0, 0)] * 60)


def test_a_service_that_fails_leaves_the_reason_on_the_panel(bench):
    glass = bench.fit_panel(Ssd1683)
    settings = fitted(panel={"model": glass.model})
    failure = verbatim(text="Port 80 is in use.")
    with pytest.raises(UserError), open_parts(settings, ignore, bench.hardware):
        raise UserError(failure)
    assert glass.picture() == screens.stopped(glass.size, failure)


def test_a_long_press_asks_for_the_join_code(bench, monkeypatch):
    monkeypatch.setattr(buttons, "LONG_PRESS_S", 0.02)
    presses = []
    with open_parts(fitted(), presses.append, bench.hardware):
        bench.hold(NEXT_PIN)
        eventually(lambda: presses)
        bench.pins.pin(NEXT_PIN).drive_high()
    assert presses == ["show_join_code"]


@pytest.mark.parametrize(("host", "wifi"), [("10.42.0.1", ("Inn", "mead")), ("10.0.0.7", None)])
def test_the_hotspot_is_named_only_while_it_is_the_way_in(bench, host, wifi):
    view = view_of({}, address=f"http://{host}")
    settings = fitted(hotspot={"name": "Inn", "password": "mead"})
    with open_parts(settings, ignore, bench.hardware) as parts:
        parts.show(view)
        assert shown(parts) == screens.panel(view, extras=screens.Extras(wifi=wifi))


def test_a_joker_sounds_the_buzzer(bench):
    pin = bench.pins.pin(BUZZER_PIN)
    with open_parts(fitted(), ignore, bench.hardware) as parts:
        parts.show(view_of(FIVE | {"Bo": ""}))
        parts.show(view_of(FIVE | {"Bo": "RJ"}))
        eventually(lambda: any(state.state for state in pin.states))


def test_a_portrait_is_looked_up_and_a_damaged_one_is_left_out(bench):
    file = io.BytesIO()
    doodle("").save(file, "PNG")
    view = view_of(FIVE, NEXT, sheets={"Ana": {"portrait": "ana"}, "Bo": {"portrait": "bo"}})
    files = {"ana": file.getvalue(), "bo": file.getvalue()[:200]}
    with open_parts(fitted(), ignore, bench.hardware, files.get) as parts:
        parts.show(view)
        only_ana = screens.Extras({"ana": doodle("")}.get)
        assert shown(parts) == screens.panel(view, extras=only_ana) != screens.panel(view)
