"""Buttons, the status LED and the buzzer on mock pins; and finding the real pins on a Pi."""

import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero import Button

from firmware_host.devices import buttons, status_led
from firmware_host.devices.buttons import Buttons
from firmware_host.devices.buzzer import BuzzerOutput
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.output import Scene
from firmware_host.devices.status_led import StatusLedOutput
from firmware_host.devices.worker import DeviceError
from firmware_host.settings import ButtonSettings
from tests.devices.helpers import eventually, fitted, problem_of
from tests.screens.helpers import view_of

NEXT, UNDO, STEP_IN, BUZZER, STATUS = 5, 6, 16, 12, 26


@pytest.fixture
def start_buttons(bench, running, monkeypatch):
    monkeypatch.setattr(buttons, "CHECK_EVERY_S", 0.01)

    def start(long_press_s=60):
        monkeypatch.setattr(buttons, "LONG_PRESS_S", long_press_s)
        box = SimpleNamespace(heard=[], now=0.0, looks=0)

        def clock():
            box.looks += 1
            return box.now

        hear = box.heard.append
        box.part = Buttons(ButtonSettings(), bench.hardware, hear, lambda: hear("long"), clock)
        running(box.part)
        eventually(lambda: box.looks or box.part.problem)
        return box

    return start


def test_each_button_sends_its_own_message(bench, start_buttons):
    box = start_buttons()
    for pin in (UNDO, NEXT, STEP_IN):
        bench.tap(pin)
    assert box.heard == ["undo", "next", "step_in"]


def test_a_chattering_contact_counts_once_and_a_quick_second_tap_counts(bench, start_buttons):
    box = start_buttons()
    for box.now in (0.0, 0.03, 0.1, 0.3):
        bench.tap(NEXT)
    assert box.heard == ["next", "next"]
    assert bench.pins.pin(NEXT).bounce <= 0.02


def test_a_long_press_is_not_also_a_short_one(bench, start_buttons):
    box = start_buttons(long_press_s=0.02)
    bench.pins.pin(NEXT).drive_low()
    eventually(lambda: box.heard)
    bench.pins.pin(NEXT).drive_high()
    assert box.heard == ["long"]


def test_a_stuck_button_is_a_warning_and_the_others_work(bench, start_buttons):
    box = start_buttons()
    bench.pins.pin(UNDO).drive_low()
    looks = box.looks
    eventually(lambda: box.looks > looks + 1)
    box.now += buttons.STUCK_S + 1
    assert "Undo button is stuck" in problem_of(box.part)
    bench.tap(NEXT)
    assert box.heard == ["next"]
    bench.pins.pin(UNDO).drive_high()
    eventually(lambda: box.part.problem is None)


def test_pins_held_by_another_are_tried_again(bench, start_buttons):
    with Button(STEP_IN, pin_factory=bench.pins):
        box = start_buttons()
        assert "Buttons: cannot claim the pins" in problem_of(box.part)
    eventually(lambda: box.part.problem is None)
    bench.tap(STEP_IN)
    assert box.heard == ["step_in"]


def levels(pin):
    return [state.state for state in pin.states]


def test_the_status_led_is_steady_when_well_and_blinks_when_not(bench, running, monkeypatch):
    monkeypatch.setattr(status_led, "BLINK_S", 0.005)
    led, pin = running(StatusLedOutput(fitted(), bench.hardware)), bench.pins.pin(STATUS)
    led.present(Scene(None))
    eventually(lambda: levels(pin) == [0, 1])
    led.present(Scene(None, is_well=False))
    eventually(lambda: levels(pin)[:6] == [0, 1, 0, 1, 0, 1])
    led.close()
    assert pin.state == 0


@pytest.fixture
def heard(bench, monkeypatch):
    """The pitch of each note that the buzzer's pin sounds."""
    pin, pitches = bench.pins.pin(BUZZER), []
    change = pin._change_state

    def listen(level):
        if level:
            pitches.append(pin.frequency)
        return change(level)

    monkeypatch.setattr(pin, "_change_state", listen)
    return pitches


def test_a_tune_is_played_once(bench, heard, running):
    buzzer = running(BuzzerOutput(fitted(), bench.hardware))
    buzzer.show([(523, 0.001), (0, 0.001), (784, 0.001)])
    eventually(lambda: len(heard) == 2 and not bench.pins.pin(BUZZER).state)
    buzzer.close()
    assert heard == [523, 784]


def test_a_muted_buzzer_is_silent(bench, heard, running):
    buzzer = running(BuzzerOutput(fitted(), bench.hardware))
    eventually(buzzer.tried.is_set)
    buzzer.present(Scene(view_of({}), cues=("dread",), muted=True))
    time.sleep(0.05)
    buzzer.present(Scene(view_of({}), cues=("lock in",)))
    eventually(lambda: len(heard) >= 2)
    assert heard == [880, 880]


LGPIO = '''
"""Like the real one, this makes a pipe in the working directory as it is imported."""
import os

os.mkfifo(".lgd-nfy0")
SET_PULL_NONE, RISING_EDGE, FALLING_EDGE, BOTH_EDGES = range(4)
imported_in, labels, handles = os.getcwd(), {}, []

class error(Exception):
    pass

def gpiochip_open(number):
    if number not in labels:
        raise error("can not open gpiochip")
    handles.append(number)
    return number

def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle}", labels[handle]]

def gpiochip_close(handle):
    handles.remove(handle)
'''


@pytest.fixture
def pi(bench, tmp_path, monkeypatch):
    """Hardware that must find its own pins, through gpiozero's real lgpio back end."""
    (tmp_path / "lgpio.py").write_text(LGPIO)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    (bench.root / "dev").mkdir()
    yield Hardware(root=bench.root)
    for name in ("lgpio", "gpiozero.pins.lgpio"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 4: "gpio-brcmstb@107d508500"}, 0),
        ({11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
    ],
)
def test_the_header_is_found_whatever_its_number(pi, labels, header):
    """github.com/gpiozero/gpiozero/issues/1166"""
    import lgpio

    lgpio.labels = labels
    for number in labels:
        (pi.root / f"dev/gpiochip{number}").touch()
    assert pi.pins().chip == header
    assert lgpio.handles == [header]


def test_lgpio_is_imported_where_it_can_make_its_pipe(pi, monkeypatch):
    """github.com/gpiozero/gpiozero/issues/1130"""
    here = Path.cwd()
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Root may write anywhere.
    with pytest.raises(DeviceError, match="no Raspberry Pi GPIO header"):
        pi.pins()
    assert Path(sys.modules["lgpio"].imported_in) != here == Path.cwd()


def test_chips_that_will_not_open_name_the_group(pi):
    (pi.root / "dev/gpiochip0").touch()
    with pytest.raises(DeviceError, match="group gpio"):
        pi.pins()
