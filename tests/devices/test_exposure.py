"""Exposure, colour and focus, against stand-ins that meter as real cameras do."""

import sys
from contextlib import closing

import cv2
import numpy as np
import pytest

from firmware_host.devices.pi_camera import PiCamera
from firmware_host.devices.webcam import Webcam
from firmware_host.settings import CameraSettings
from tests.devices.standins import cameras as standins
from tests.devices.standins.cameras import AUTO_EXPOSURE, AUTO_WB, AUTOFOCUS, PiModule, UsbCamera

PAPER = 236
DARK, BLACK, WOOD = 59, 45, 160
SETTLE = 220


def table(mat, cards=0):
    scene = np.full((180, 320, 3), mat, np.uint8)
    for card in range(cards):
        scene[70:110, 20 + 50 * card : 50 + 50 * card] = PAPER
    return scene


class Rig:
    def __init__(self, device, source):
        self.device, self.source = device, source

    def wait(self, frames=SETTLE):
        for _ in range(frames):
            self.source.advance()

    def card_white(self):
        self.source._scene = type(self.source._scene)()
        picture = self.source.picture()
        return int(picture[picture.shape[0] // 2, picture.shape[1] * 35 // 320, 1])


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(standins, "FRAME_S", 0)


@pytest.fixture
def pi(monkeypatch):
    module = PiModule(table(DARK))
    module.lamp = 1e-4
    monkeypatch.setitem(sys.modules, "picamera2", module.library())
    with closing(PiCamera(50)) as source:
        yield Rig(module, source)


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    usb = UsbCamera(tmp_path, table(DARK))
    usb.lamp = 0.01
    usb.plug_in(0)
    monkeypatch.setattr(cv2, "VideoCapture", usb.capture)
    with closing(Webcam(usb.node, CameraSettings(webcam_size=(640, 360)))) as source:
        yield Rig(usb, source)


@pytest.fixture(params=["pi", "webcam"])
def rig(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("mat", [DARK, BLACK, WOOD])
@pytest.mark.parametrize("cards_at_start", [0, 1, 5])
def test_cards_are_bright_and_do_not_clip(rig, mat, cards_at_start):
    rig.device.scene = table(mat, cards_at_start)
    rig.wait()
    rig.device.scene = table(mat, 5)
    rig.wait(90)
    assert (135 if mat == WOOD else 160) <= rig.card_white() < 254


def test_an_arm_changes_nothing_nor_does_the_echo_of_our_own_step(rig):
    rig.device.scene = table(DARK, 2)
    rig.wait()
    held = dict(rig.device.controls)
    arm = table(DARK)
    arm[:, 100:180] = 150
    for scene in (arm, table(DARK), table(DARK, 5)):
        rig.device.scene = scene
        rig.source.meter()
        for _ in range(40):
            rig.wait(1)
            assert rig.device.controls == held


@pytest.mark.parametrize("change", [0.25, 4])
def test_new_light_is_metered_again(rig, change):
    rig.device.scene = table(DARK, 2)
    rig.wait()
    rig.device.lamp *= change
    rig.wait(15)
    rig.source.meter()
    rig.wait()
    assert 160 <= rig.card_white() < 254


def test_a_reflected_lamp_does_not_leave_the_cards_in_the_dark(rig, monkeypatch):
    def with_glare(scene, light, exposed=standins.exposed):
        picture = exposed(scene, light)
        picture[10:30, 250:280] = 255
        return picture

    monkeypatch.setattr(standins, "exposed", with_glare)
    rig.device.scene = table(DARK, 2)
    rig.wait(2 * SETTLE)
    assert 160 <= rig.card_white() < 254


def test_a_pi_camera_holds_its_colour_and_whole_flickers_without_copying_a_frame(pi):
    pi.device.scene = table(DARK, 2)
    pi.device.lamp = 0.25e-4
    pi.wait()
    controls = pi.device.controls
    assert (controls["AwbEnable"], controls["ColourGains"]) == (False, (1.8, 1.6))
    assert controls["ExposureTime"] in (10000, 20000, 30000)
    assert pi.device.copies == 0


@pytest.mark.parametrize("jumps", [False, True])
def test_a_webcam_holds_focus_and_colour_unless_that_spoils_them(webcam, jumps):
    usb = webcam.device
    usb.scene, usb.blurs_by_hand, usb.tints_by_hand = table(DARK, 3), jumps, jumps
    webcam.wait()
    webcam.source.focus()
    webcam.wait(70)
    assert [usb.controls[each] for each in (AUTO_EXPOSURE, AUTO_WB, AUTOFOCUS)] == [1, jumps, jumps]
    webcam.source.close()
    assert [usb.controls[each] for each in (AUTO_EXPOSURE, AUTO_WB, AUTOFOCUS)] == [3, 1, 1]


def test_a_webcam_is_held_at_whole_flickers(webcam):
    webcam.device.scene, webcam.device.lamp = table(DARK, 2), 0.003
    webcam.wait()
    assert webcam.device.controls[standins.EXPOSURE] in (200, 300)


def test_a_webcam_that_cannot_match_its_own_exposure_is_left_automatic(webcam):
    webcam.device.lamp = 1e-9  # Its own gain, which it gives up with the exposure, did the work.
    webcam.device.longest_exposure = 333
    webcam.wait()
    assert webcam.device.controls[AUTO_EXPOSURE] == 3
