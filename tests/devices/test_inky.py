"""Pimoroni's real library, with a stand-in EEPROM, SPI bus and GPIO lines beneath it."""

import sys
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from firmware_host import screens
from firmware_host.devices.panel import PanelOutput, open_panel
from firmware_host.devices.worker import DeviceError
from tests.devices.helpers import eventually, fitted, problem_of

SETTINGS = fitted(panel={"model": "inky"})
DATA_PIN = 22


class Hat:
    """Answers for the board's EEPROM and pins, and keeps the data of each command."""

    def __init__(self, inky):
        self.inky = inky
        self.eeprom = None
        self.sent = {}
        self._levels = {}

    def identify_as(self, size, colour, variant):
        self.eeprom = self.inky.eeprom.EPDType(*size, colour, 12, variant).encode()

    def write_i2c_block_data(self, *_):
        if self.eeprom is None:
            raise OSError(121, "Remote I/O error")

    def read_i2c_block_data(self, *_):
        return self.eeprom

    def set_value(self, pin, level):
        self._levels[pin] = level.value

    def get_value(self, pin):
        return self.inky.inky.Value.INACTIVE

    def receive(self, data, link):
        if self._levels[DATA_PIN]:
            self.sent[self._command] += data
        else:
            [self._command] = data
            self.sent[self._command] = b""


@pytest.fixture
def hat(bench, monkeypatch):
    inky = pytest.importorskip("inky", reason="pip install --no-deps inky gpiod gpiodevice")
    hat = bench.chips[0] = Hat(inky)
    chip = mock.Mock(line_offset_from_id=lambda pin: pin, request_lines=lambda **_: hat)
    monkeypatch.setattr("smbus2.SMBus", lambda number: hat)
    monkeypatch.setattr("gpiodevice.find_chip_by_platform", lambda: chip)
    monkeypatch.setattr("gpiodevice.check_pins_available", lambda *_: True)
    for module in (inky.inky, inky.inky_ssd1683):
        monkeypatch.setattr(module, "time", SimpleNamespace(sleep=lambda _: None))
    return hat


@pytest.mark.parametrize(("colour", "variant"), [("black", 17), ("red", 18), ("black", 3)])
def test_a_what_is_sent_the_picture_in_black_and_no_colour(bench, hat, colour, variant):
    hat.identify_as((400, 300), colour, variant)
    panel = open_panel(SETTINGS, bench.hardware)
    picture = screens.trial_pattern(panel.size)
    panel.draw(picture)
    assert hat.sent[0x24] == picture.tobytes()
    assert not any(hat.sent[0x26])


@pytest.mark.parametrize(
    ("size", "colour", "variant"),
    [((600, 448), "7colour", 14), ((800, 480), "spectra6", 22), ((400, 300), "red/yellow", 24)],
)
def test_a_colour_board_is_given_only_black_and_white(bench, hat, size, colour, variant):
    hat.identify_as(size, colour, variant)
    panel = open_panel(SETTINGS, bench.hardware)
    board, picture = panel._board, screens.trial_pattern(size)
    with mock.patch.object(board, "show"):
        panel.draw(picture)
    assert (board.buf == np.where(picture, board.WHITE, board.BLACK)).all()


def test_a_missing_board_is_a_warning_until_it_is_there(bench, hat, running):
    display = running(PanelOutput(SETTINGS, bench.hardware))
    display.show(screens.off)
    assert "No Inky panel" in problem_of(display)
    hat.identify_as((400, 300), "black", 17)
    eventually(lambda: display.problem is None)
    assert hat.sent[0x24] == screens.off((400, 300)).tobytes()


def test_the_library_exiting_over_a_taken_pin_is_only_a_fault(bench, hat, monkeypatch):
    hat.identify_as((400, 300), "black", 17)
    monkeypatch.setattr("gpiodevice.check_pins_available", lambda *_: sys.exit("pin in use"))
    panel = open_panel(SETTINGS, bench.hardware)
    with pytest.raises(DeviceError, match="spi0-0cs"):
        panel.draw(screens.off(panel.size))


def test_a_missing_library_says_how_to_get_it(bench, monkeypatch):
    monkeypatch.setitem(sys.modules, "inky", None)
    with pytest.raises(DeviceError, match=r"cardmat\[inky\]"):
        open_panel(SETTINGS, bench.hardware)


def test_the_largest_board_names_the_pins_that_it_needs_from_us(bench, hat):
    hat.identify_as((1600, 1200), "spectra6", 21)
    with pytest.raises(DeviceError, match=r"status_led.pin \(GPIO 26\).*step_in_pin \(GPIO 16\)"):
        open_panel(SETTINGS, bench.hardware)
    moved = SETTINGS.overridden(buttons={"step_in_pin": 13}, status_led={"pin": 19})
    assert open_panel(moved, bench.hardware).size == (1600, 1200)
