"""A bench of stand-in parts, for the tests of the drivers and of all that uses them."""

import sys
import time
from contextlib import ExitStack, closing

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware_host.devices import strip, worker
from firmware_host.devices.hardware import Hardware
from tests.devices.helpers import eventually
from tests.devices.standins.spi import spidev_module
from tests.devices.standins.wled import Wled


class Bench:
    """A Pi with nothing attached, to which a test fits stand-in parts."""

    def __init__(self, root):
        self.root = root
        self.pins = MockFactory(pin_class=MockPWMPin)
        self.chips = {}
        self.panel = None
        self.hardware = Hardware(self.pins, root, self._pause, self._clock)
        (root / "proc/device-tree").mkdir(parents=True)
        (root / "proc/device-tree/model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")

    def fit_panel(self, controller):
        self.panel = self.chips[0] = controller()
        self.panel.wire_to(self.pins)
        return self.panel

    def hold(self, pin):
        """Presses a button, once something is listening to it."""
        switch = self.pins.pin(pin)
        eventually(lambda: any(map(_hears_presses, self.pins._reservations.get(switch.info, ()))))
        switch.drive_low()

    def tap(self, pin):
        self.hold(pin)
        self.pins.pin(pin).drive_high()

    def _clock(self):
        return self.panel.now

    def _pause(self, seconds):
        if self.panel:
            self.panel.pause(seconds)
        time.sleep(0)


def _hears_presses(owner):
    return getattr(owner(), "when_pressed", None) is not None


@pytest.fixture
def bench(tmp_path, monkeypatch, short_waits):
    bench = Bench(tmp_path / "pi")
    monkeypatch.setitem(sys.modules, "spidev", spidev_module(bench.chips))
    monkeypatch.setitem(sys.modules, "picamera2", None)
    yield bench
    bench.pins.close()
    # A worker would turn a refusal into a warning, so look again here.
    assert not (bench.panel and bench.panel.refusals)


@pytest.fixture
def wled(bench):
    board = Wled(bench.root / "dev/serial/by-id/usb-Espressif_WLED")
    board.plug_in()
    yield board
    board.unplug()


@pytest.fixture
def running(short_waits):
    """Starts a worker, and closes it after the test. Name this fixture after the parts it uses."""
    with ExitStack() as workers:

        def run(part):
            part.start()
            return workers.enter_context(closing(part))

        yield run


@pytest.fixture
def short_waits(monkeypatch):
    monkeypatch.setattr(worker, "FIRST_RETRY_S", 0.01)
    monkeypatch.setattr(worker, "LONGEST_RETRY_S", 0.05)
    monkeypatch.setattr(strip, "BOOT_S", 0)
