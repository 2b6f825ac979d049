"""What the builder is told to wire is what the code will drive."""

import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory

from firmware_host.settings import Settings

HARDWARE = Path(__file__).parents[2] / "hardware"
GUIDE = (HARDWARE / "README.md").read_text(encoding="utf-8")
EVERY_PART = Settings().overridden(panel={"model": "waveshare-4in2-v2"}, matrix={"enabled": True})
MISO = "GPIO 9"
"""Claimed by the SPI bus, though neither display answers on it."""


class Wire(NamedTuple):
    part: str
    terminal: str
    signal: str
    pin: str
    setting: str


WIRES = [
    Wire(*row)
    for row in re.findall(r"^\| (.+) \| (.+) \| (.+) \| (\d+) \| ?`?(.*?)`? ?\|$", GUIDE, re.M)
]


def test_the_table_has_the_default_pin_of_every_setting():
    in_code = {user: f"GPIO {pin}" for pin, user in EVERY_PART.pins_in_use() if "." in user}
    assert {wire.setting: wire.signal for wire in WIRES if wire.setting} == in_code


def test_the_table_has_every_pin_in_use_and_no_other():
    in_code = {f"GPIO {pin}" for pin, _ in EVERY_PART.pins_in_use()} - {MISO}
    assert {wire.signal for wire in WIRES if wire.signal.startswith("GPIO")} == in_code


@pytest.mark.parametrize(("part", "user"), [("E-paper", "SPI CE0"), ("Matrix", "SPI CE1")])
def test_each_display_has_its_own_chip_select(part, user):
    [pin] = [pin for pin, name in EVERY_PART.pins_in_use() if name == user]
    assert [w.signal for w in WIRES if (w.part, w.terminal) == (part, "CS")] == [f"GPIO {pin}"]


def test_each_header_pin_carries_the_signal_that_the_table_says():
    header = MockFactory(revision="c03111").board_info.headers["J8"].pins
    names = {"3V3": "3.3 V", "5V": "5 V", "GND": "Ground"}
    carried = [header[int(wire.pin)].name for wire in WIRES]
    assert [names.get(name, name.replace("GPIO", "GPIO ")) for name in carried] == [
        wire.signal for wire in WIRES
    ]


def test_the_diagram_shows_the_wires_of_the_table():
    titles = ElementTree.parse(HARDWARE / "wiring.svg").iterfind(".//{*}title")
    assert sorted(title.text for title in titles) == sorted(
        f"{wire.part}, {wire.terminal}: {wire.signal}, pin {wire.pin}" for wire in WIRES
    )


def test_the_diagram_is_what_its_script_draws():
    drawn = subprocess.check_output([sys.executable, "-Xutf8", HARDWARE / "draw_wiring.py"])
    assert drawn == (HARDWARE / "wiring.svg").read_bytes(), "run: make -C hardware pictures"


def test_the_prices_add_up():
    total, totals = 0, []
    for bold, price in re.findall(r"^\|[^|]+\| (\*\*)?(\d+)\** \|$", GUIDE, re.M):
        if bold:
            totals.append(int(price) - total)
        else:
            total += int(price)
    assert totals == [0, 0]
