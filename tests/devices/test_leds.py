"""The strip through real pyserial on a pseudo-terminal, and the matrix through real luma."""

import os
import termios
from contextlib import closing

import pytest
from PIL import Image

from firmware_host import screens
from firmware_host.devices import adalight as serial_board
from firmware_host.devices import matrix, strip
from firmware_host.devices.adalight import SerialBoard, adalight
from firmware_host.devices.matrix import MatrixOutput
from firmware_host.devices.strip import StripOutput
from firmware_host.devices.worker import DeviceError
from tests.devices.helpers import eventually, fitted, problem_of
from tests.devices.standins.spi import Max7219Chain

AUTO = fitted(leds={"port": "auto"})
WLED_GIVES_UP_S = 2.5


class Plain:
    is_resting = False

    def __init__(self, colour, count=60, moving=False):
        self._pixels, self._moving = bytes(colour) * count, moving

    def at(self, now):
        return self._pixels

    def is_moving(self, now):
        return self._moving


def shows(wled, colour):
    return eventually(lambda: wled.frames[-1:] == [[colour] * 60])


def test_the_header_counts_from_nought():
    assert adalight(bytes(180))[:6].hex(" ") == "41 64 61 00 3b 6e"
    assert adalight(bytes(900))[:6].hex(" ") == "41 64 61 01 2b 7f"


def test_no_pixel_can_be_taken_for_a_change_of_baud_rate():
    pixels = bytes(range(256)) * 3
    sent = adalight(pixels)[6:]
    assert not set(sent) & set(range(0xB0, 0xB8))
    assert max(abs(ours - theirs) for ours, theirs in zip(sent, pixels, strict=True)) == 4


@pytest.mark.parametrize("dtr_rts", [True, False])
def test_whole_frames_arrive_and_nothing_else(bench, wled, running, dtr_rts):
    display = running(
        StripOutput(fitted(leds={"port": str(wled.link), "dtr_rts": dtr_rts}), bench.hardware)
    )
    for colour in [(255, 0, 10), (13, 17, 19)]:  # Line endings and flow control, to a terminal.
        display.show(Plain(colour))
        shows(wled, colour)
    assert wled.stray == b""


def test_a_still_pattern_is_sent_again_before_wled_gives_up(bench, wled, running):
    running(StripOutput(AUTO, bench.hardware)).show(Plain((1, 2, 3)))
    eventually(lambda: len(wled.frames) >= 3)
    assert strip.RESEND_S < WLED_GIVES_UP_S / 2


def test_an_unplugged_board_is_a_warning_until_it_is_back(bench, wled, running):
    display = running(StripOutput(AUTO, bench.hardware))
    display.show(Plain((1, 2, 3)))
    shows(wled, (1, 2, 3))
    wled.unplug()
    display.show(Plain((4, 5, 6)))
    assert "No LED board" in problem_of(display)
    wled.plug_in()
    shows(wled, (4, 5, 6))
    eventually(lambda: display.problem is None)


def test_a_board_that_stops_reading_times_out(bench, wled, monkeypatch):
    monkeypatch.setattr(serial_board, "WRITE_TIMEOUT_S", 0.05)
    monkeypatch.setattr(serial_board, "ANSWER_S", 0.05)
    wled.reading = False
    with (
        closing(SerialBoard(AUTO.leds, bench.root)) as link,
        pytest.raises(DeviceError, match="stuck"),
    ):
        link.show(bytes(3 * 60000), is_resting=False)


def test_a_board_that_greets_but_does_not_listen_is_named(bench, wled, running, monkeypatch):
    """github.com/wled/WLED/issues/5501"""
    display = running(StripOutput(AUTO, bench.hardware))
    display.show(Plain((1, 2, 3), moving=True))
    shows(wled, (1, 2, 3))
    wled.listening = False
    wled.greet()
    assert "Update WLED" in problem_of(display)
    wled.listening = True
    wled.greet()
    eventually(lambda: display.problem is None)


def test_a_wrong_baud_rate_is_named_though_the_board_never_greets(
    bench, wled, running, monkeypatch
):
    monkeypatch.setattr(serial_board, "ANSWER_S", 0.05)
    monkeypatch.setattr(serial_board, "ASK_AGAIN_S", 0)
    wled.speed = termios.B230400
    display = running(StripOutput(AUTO, bench.hardware))
    display.show(Plain((1, 2, 3), moving=True))
    assert "match leds.baud" in problem_of(display)
    wled.speed = termios.B115200
    eventually(lambda: display.problem is None)


def test_the_strip_needs_nothing_of_the_pi(bench, wled, running):
    """github.com/jgarff/rpi_ws281x/issues/555: a driver that knows each board refuses new ones."""
    (bench.root / "proc/device-tree/model").write_text("Raspberry Pi 9 Model Z Rev 3.0\0")
    running(StripOutput(AUTO, bench.hardware)).show(Plain((1, 2, 3)))
    shows(wled, (1, 2, 3))
    assert bench.pins.pins == {}


def test_a_port_in_use_says_so(bench, wled):
    with (
        closing(SerialBoard(AUTO.leds, bench.root)),
        pytest.raises(DeviceError, match="Another program"),
    ):
        SerialBoard(AUTO.leds, bench.root)


def test_auto_will_not_guess_between_two_boards(bench, wled):
    wled.link.with_name("usb-Prusa_MK4").symlink_to(os.devnull)
    with pytest.raises(DeviceError, match=r"Choose .*WLED or .*Prusa"):
        SerialBoard(AUTO.leds, bench.root)


def lit_in(picture):
    return {(x, y) for x in range(32) for y in range(8) if picture.getpixel((x, y))}


@pytest.mark.parametrize("upside_down", [False, True])
def test_the_matrix_shows_the_sign_and_goes_dark_at_the_end(bench, running, upside_down):
    chain = bench.chips[1] = Max7219Chain()
    settings = fitted(matrix={"block_rotation": 0, "upside_down": upside_down})
    sign = screens.Sign("Ana", 32)
    picture = sign.at(0).transpose(Image.Transpose.ROTATE_180) if upside_down else sign.at(0)
    display = running(MatrixOutput(settings, bench.hardware))
    display.show(sign)
    eventually(lambda: chain.lit() == lit_in(picture) != set())
    display.close()
    assert chain.lit() == set()


def test_a_matrix_plugged_back_in_lights_up_again(bench, running, monkeypatch):
    monkeypatch.setattr(matrix, "RESEND_S", 0.02)
    chain = bench.chips[1] = Max7219Chain()
    running(MatrixOutput(fitted(), bench.hardware)).show(screens.Sign("Bo", 32))
    eventually(chain.lit)
    chain.power_cycle()
    eventually(chain.lit)
