"""Our drivers against strict stand-ins for the controllers, and against the maker's library."""

import random
import subprocess
import sys
import threading
from contextlib import closing
from types import SimpleNamespace
from unittest import mock

import pytest
from gpiozero import Device, OutputDevice
from PIL import Image

from firmware_host.devices import panel as panel_module
from firmware_host.devices.panel import PanelOutput, open_panel
from firmware_host.devices.worker import DeviceError
from tests.devices.helpers import eventually, fitted, problem_of
from tests.devices.standins.epaper import RefusedError, Ssd1683, Uc8179


@pytest.fixture(params=[Ssd1683, Uc8179])
def glass(request, bench):
    return bench.fit_panel(request.param)


def noise(size, seed):
    return Image.frombytes("1", size, random.Random(seed).randbytes(size[0] * size[1] // 8))


def painter(seed):
    return lambda size: noise(size, seed)


def driver(bench, **changes):
    settings = fitted(panel={"model": bench.panel.model, **changes})
    return closing(open_panel(settings, bench.hardware))


def display(bench, **changes):
    settings = fitted(panel={"model": bench.panel.model, **changes})
    return PanelOutput(settings, bench.hardware)


def shows(glass, seed):
    return eventually(lambda: glass.glass == noise(glass.size, seed).tobytes())


@pytest.mark.parametrize(
    ("changes", "refreshes"),
    [
        ({}, ["full", *["partial"] * 5, "fast", "partial"]),
        ({"partial_limit": 1, "fast_refresh": False}, ["full", "partial", "full", "partial"]),
        ({"partial_limit": 0}, ["full", "fast", "fast"]),
        ({"rewrite_after_partial": True}, ["full", "partial", "partial"]),
    ],
)
def test_every_refresh_decodes_to_the_picture_drawn(bench, glass, changes, refreshes):
    with driver(bench, **changes) as panel:
        for seed in range(len(refreshes)):
            panel.draw(noise(glass.size, seed))
            assert glass.picture().tobytes() == noise(glass.size, seed).tobytes()
    assert glass.refreshes == refreshes
    assert (glass.asleep, glass.powered) == (True, False)


def test_no_reset_comes_between_partial_refreshes(bench, glass):
    """github.com/esphome/esphome/issues/11581"""
    with driver(bench) as panel:
        panel.draw(noise(glass.size, 0))
        panel.draw(noise(glass.size, 1))
        before = len(glass.log)
        panel.draw(noise(glass.size, 2))
        assert ("reset",) not in glass.log[before:]


def test_no_voltage_is_left_on_between_refreshes(bench, glass):
    with driver(bench, partial_limit=2) as panel:
        for seed in range(5):
            panel.draw(noise(glass.size, seed))
            glass.pause(60)
            assert not glass.registers.get("driving")


@pytest.mark.parametrize("drawn", [0, 1])
def test_a_reset_that_was_stretched_is_made_again_and_the_picture_drawn_whole(bench, glass, drawn):
    with driver(bench, partial_limit=int(glass.size != (400, 300))) as panel:
        for seed in range(drawn):
            panel.draw(noise(glass.size, seed))
        glass.slow_resets = 3
        panel.draw(noise(glass.size, 9))
    assert (glass.slow_resets, glass.refreshes[-1]) == (0, "full")
    assert glass.glass == noise(glass.size, 9).tobytes()


def test_the_stand_in_garbles_a_partial_refresh_after_a_reset(bench):
    glass = bench.fit_panel(Ssd1683)
    with driver(bench) as panel:
        panel.draw(noise(glass.size, 0))
        panel._reset()
        panel._wait()
        panel._send(0x11, "03")
        panel.draw(noise(glass.size, 1))
        assert glass.glass != noise(glass.size, 1).tobytes()


def test_the_stand_in_refuses_writes_while_busy_or_asleep(bench, glass):
    with driver(bench) as panel:
        panel.draw(noise(glass.size, 0))
        panel._send(0x20 if glass.size == (400, 300) else 0x04)
        with pytest.raises(RefusedError, match="while busy"):
            panel._send(0x12)
        panel._wait()
        panel._deep_sleep()
        with pytest.raises(RefusedError, match="while asleep"):
            panel._send(0x12)
        panel._reset()
        panel._wait()
    glass.refusals.clear()


def test_a_stuck_busy_line_is_given_up_on(bench, glass):
    """github.com/waveshareteam/e-Paper/issues/30"""
    refresh = glass._refresh

    def stick(*args, **keywords):
        refresh(*args, **keywords)
        glass.stuck = True

    glass._refresh = stick
    with driver(bench) as panel, pytest.raises(DeviceError, match=r"stuck.*GPIO 24"):
        panel.draw(noise(glass.size, 0))
    assert 10 <= glass.now < 12
    assert not glass.powered


def test_an_unplugged_panel_is_a_warning_until_it_is_back(bench, glass, running):
    panel = running(display(bench))
    panel.show(painter(0))
    shows(glass, 0)
    eventually(lambda: not glass.is_busy)
    glass.plugged_in = False
    panel.show(painter(1))
    assert "does not answer" in problem_of(panel)
    glass.plug_in()
    shows(glass, 1)
    eventually(lambda: panel.problem is None)
    assert glass.refreshes == ["full", "full"]


def test_the_panel_sleeps_when_idle_and_wakes_with_a_full_refresh(bench, glass, running):
    panel = running(display(bench, sleep_after_minutes=0.001))
    panel.show(painter(0))
    shows(glass, 0)
    eventually(lambda: not glass.powered)
    panel.show(painter(1))
    shows(glass, 1)
    assert glass.refreshes == ["full", "full"]


def test_a_picture_left_for_a_day_is_drawn_again(bench, running, monkeypatch):
    monkeypatch.setattr(panel_module, "LONGEST_UNCHANGED_S", 0.2)
    glass = bench.fit_panel(Ssd1683)
    running(display(bench, sleep_after_minutes=0.001)).show(painter(0))
    eventually(lambda: len(glass.refreshes) >= 2)


def test_only_the_newest_picture_is_drawn_and_only_if_it_differs(bench, running):
    glass = bench.fit_panel(Ssd1683)
    panel, painted = display(bench), []

    def slow(size):
        for seed in range(1, 10):  # These all arrive during the first refresh.
            panel.show(lambda size, seed=seed: painted.append(seed) or noise(size, seed))
        return noise(size, 0)

    running(panel).show(slow)
    shows(glass, 9)
    panel.show(painter(9))
    panel.close()
    assert set(painted) == {9}
    assert glass.refreshes == ["full", "partial"]


def test_of_outputs_that_wait_their_turn_only_the_last_draws_though_it_is_stopped(bench, glass):
    first, skipped, last = (display(bench) for _ in range(3))
    may_draw = threading.Event()
    first.show(lambda size: may_draw.wait() and noise(size, 0))
    first.start()
    for seed, (old, new) in enumerate([(first, skipped), (skipped, last)], 1):
        old.stop()
        new.show(painter(seed))
        new.start(after=old)
    last.stop()
    may_draw.set()
    last.close()
    assert glass.glass == noise(glass.size, 2).tobytes()
    assert (len(glass.refreshes), glass.powered) == (2, False)


def test_a_panel_can_hang_upside_down(bench, glass, running):
    running(display(bench, upside_down=True)).show(painter(0))
    turned = noise(glass.size, 0).transpose(Image.Transpose.ROTATE_180).tobytes()
    eventually(lambda: glass.glass == turned)


def test_spi_switched_off_says_how_to_switch_it_on(bench, glass):
    bench.chips.clear()
    with pytest.raises(DeviceError, match="raspi-config nonint do_spi 0"):
        driver(bench)


def test_a_pin_held_by_another_is_named_and_the_rest_are_let_go(bench, glass):
    with OutputDevice(18, pin_factory=bench.pins), pytest.raises(DeviceError, match="GPIO18"):
        driver(bench)
    with driver(bench) as panel:
        panel.draw(noise(glass.size, 0))


@pytest.fixture
def vendor(bench, glass, monkeypatch):
    """Opens Waveshare's own driver for the fitted panel, on the same stand-in bus and pins."""
    epaper = pytest.importorskip("epaper", reason="pip install --no-deps waveshare-epaper")
    monkeypatch.setattr(Device, "pin_factory", bench.pins)
    on_a_pi = SimpleNamespace(communicate=lambda: ("Raspberry Pi", None))
    rpi = SimpleNamespace(GPIO=SimpleNamespace())

    def open_driver():
        with mock.patch.object(subprocess, "Popen", return_value=on_a_pi):
            module = epaper.epaper("epd4in2_V2" if glass.size == (400, 300) else "epd7in5_V2")
        module.epdconfig.delay_ms = lambda milliseconds: glass.pause(milliseconds / 1000)
        return module.EPD()

    # It claims its pins as it is imported, so each test needs an import of its own.
    with mock.patch.dict(sys.modules, {"RPi": rpi, "RPi.GPIO": rpi.GPIO}):
        yield open_driver
        for name, module in list(sys.modules.items()):
            if name.endswith("epdconfig"):
                module.module_exit(cleanup=True)
    vars(epaper).pop("e-Paper", None)


def test_we_send_what_the_makers_library_sends(bench, glass, vendor):
    pictures = [noise(glass.size, seed) for seed in range(5)]
    with driver(bench, partial_limit=2) as panel:
        for picture in pictures:
            panel.draw(picture)
    ours, glass.log = glass.log, []

    maker = vendor()
    frames = [maker.getbuffer(picture) for picture in pictures]
    small = glass.size == (400, 300)

    def partials(*some):
        if not small:
            maker.init_part()
        for frame in some:
            maker.display_Partial(frame, *([] if small else [0, 0, *glass.size]))

    maker.init()
    maker.display(frames[0])
    partials(frames[1], frames[2])
    maker.init_fast(*([maker.Seconds_1_5S] if small else []))
    (maker.display_Fast if small else maker.display)(frames[3])
    partials(frames[4])
    maker.sleep()

    assert glass.refreshes == ["full", "partial", "partial", "fast", "partial"] * 2
    assert glass.glass == pictures[4].tobytes()
    # The maker leaves the 7.5" panel's voltage on until it sleeps, against its own advice.
    switching = [(0x02, b""), (0x04, b"")]
    assert [sent for sent in ours if sent not in switching] == [
        sent for sent in glass.log if sent not in switching
    ]
