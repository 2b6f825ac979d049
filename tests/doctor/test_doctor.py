import sys

import cv2
import numpy as np
import pytest

from firmware_host import screens
from firmware_host.devices import adalight
from firmware_host.devices.outputs import OUTPUTS
from firmware_host.doctor import Checkup, _checkup
from firmware_host.doctor._picture_check import judge
from firmware_host.settings import Settings
from tests.devices.standins.cameras import PiModule
from tests.devices.standins.epaper import Ssd1683
from tests.devices.standins.spi import Max7219Chain
from vision.scenes import Simulator

EVERYTHING = {
    "panel": {"model": Ssd1683.model},
    "leds": {"port": "auto"},
    "matrix": {"enabled": True},
    "hotspot": {"name": "Inn", "password": "secret mead"},
}
BUTTON_PINS = {"Next": 5, "Undo": 6, "Step in": 16}


@pytest.fixture(scope="module")
def mat():
    table = Simulator()
    for zone, card in ((1, "KS"), (3, "9H"), (10, "4C")):
        list(table.deal(card, zone))
    return list(table.wait(1))[-1].picture


def troubles(findings):
    """Speed is left out: it is the test machine's."""
    return {
        str(finding.subject): str(finding.text)
        for finding in findings
        if finding.verdict in ("warn", "FAULT") and finding.check != "speed"
    }


def checkup(bench, ask=None, **sections):
    return list(Checkup(Settings.model_validate(sections), bench.hardware, ask).findings())


def test_a_good_picture_passes(mat):
    findings = list(judge(mat))
    assert troubles(findings) == {}
    said = {str(finding.subject): str(finding.text) for finding in findings}
    assert said["Cards"].replace(" ▒", "") == "KS 9H 4C"  # The deck lies in the margin.
    assert " ms" in said["Speed"]


def with_glare(picture):
    return cv2.circle(picture.copy(), (520, 440), 90, (255, 255, 255), cv2.FILLED)


def with_a_marker_covered(picture):
    return cv2.rectangle(picture.copy(), (1000, 590), (1280, 720), (40, 40, 40), cv2.FILLED)


@pytest.mark.parametrize(
    ("spoil", "subject", "remedy"),
    [
        (lambda picture: picture // 5, "Light", "add a lamp"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 3), "Focus", "clean it"),
        (lambda picture: cv2.convertScaleAbs(picture, alpha=1.4), "Exposure", "clipping"),
        (with_glare, "Glare", "Move the lamp"),
        (with_a_marker_covered, "Markers", "3 of 4"),
        (lambda picture: cv2.resize(picture, (480, 270)), "Card size", "Bring the camera closer"),
        (np.zeros_like, "Cards", "Lay a few"),
    ],
)
def test_each_fault_of_the_picture_gets_its_remedy(mat, spoil, subject, remedy):
    assert remedy in troubles(judge(spoil(mat)))[subject]


@pytest.mark.parametrize(("width", "verdict"), [(800, "ok"), (480, "warn"), (280, "FAULT")])
def test_small_cards_are_a_fault_only_when_too_small_to_play(mat, width, verdict):
    small = cv2.resize(mat, (width, width * 9 // 16), interpolation=cv2.INTER_AREA)
    assert {each.check: each.verdict for each in judge(small)}["card_size"] == verdict


def test_a_whole_sound_table_is_driven_and_passes(bench, wled, mat, monkeypatch):
    monkeypatch.setattr(_checkup, "WARM_UP_S", 0.1)
    monkeypatch.setattr(_checkup, "FRAME_RATE", 0)
    monkeypatch.setitem(sys.modules, "picamera2", PiModule(mat).library())
    for kind in OUTPUTS:
        monkeypatch.setattr(kind, "TEST_S", 0.6)
    glass, bench.chips[1] = bench.fit_panel(Ssd1683), Max7219Chain()

    def obey(words):
        label = words.removeprefix("Press the ").removesuffix(" button.")
        bench.pins.pin(BUTTON_PINS[label]).drive_low()

    findings = checkup(bench, obey, **EVERYTHING)
    assert troubles(findings) == {}
    assert [str(finding.subject) for finding in findings if finding.verdict == "ok"][-3:] == [
        *BUTTON_PINS
    ]
    assert glass.picture() == screens.trial_pattern(glass.size)
    assert wled.frames[0] == [(153, 0, 0)] * 60
    assert any(state.state for state in bench.pins.pin(26).states)
    assert any(state.state for state in bench.pins.pin(12).states)
    assert "secret" not in str(findings)


def test_each_broken_part_is_named_with_its_remedy(bench, wled, monkeypatch):
    monkeypatch.setattr(adalight, "ANSWER_S", 0.05)
    monkeypatch.setattr(_checkup, "PRESS_WAIT_S", 0.01)
    for kind in OUTPUTS:
        monkeypatch.setattr(kind, "TEST_S", 0)
    bench.fit_panel(Ssd1683).plugged_in = wled.listening = False
    alarm = bench.root / "sys/class/hwmon/hwmon2/in0_lcrit_alarm"
    alarm.parent.mkdir(parents=True)
    alarm.write_text("1\n")
    remedies = {
        "Power": "power supply",
        "Camera": "Check its cable",
        "Panel": "Check its cable",
        "LED strip": "Update WLED",
        "Matrix": "do_spi",
        "Next": "wires to GPIO5",
        "Undo": "stuck down",
        "Step in": "wires to GPIO16",
    }
    found = troubles(checkup(bench, lambda _: bench.pins.pin(6).drive_low(), **EVERYTHING))
    assert found.keys() == remedies.keys()
    assert [part for part in found if remedies[part] not in found[part]] == []


@pytest.mark.parametrize(("dimming", "wanted"), [(1, 0), (10, 1)])
def test_the_command_reports_and_its_status_tells_of_faults(
    mat, tmp_path, cardmat, dimming, wanted
):
    cv2.imwrite(str(tmp_path / "mat.png"), mat // dimming)
    status, report, _ = cardmat(
        "doctor", "--camera", tmp_path / "mat.png", "--save", tmp_path / "a.jpg"
    )
    assert status == wanted
    assert "OpenCV" in report
    assert ("FAULT Light" in report) == bool(status)
    assert cv2.imread(str(tmp_path / "a.jpg")).shape == mat.shape


def test_bad_settings_stop_it_with_one_line(tmp_path, cardmat):
    (tmp_path / "settings.toml").write_text("[buzzer]\npin = 5\n")
    status, _, errors = cardmat("doctor", "--config", tmp_path / "settings.toml")
    [line] = errors.splitlines()
    assert status == 2
    assert "both use GPIO 5" in line
