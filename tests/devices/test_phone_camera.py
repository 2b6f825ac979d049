"""Which of a phone's frames the table gets."""

import cv2
import numpy as np

from firmware_host.devices import phone_camera
from firmware_host.devices.phone_camera import FrameInbox, PhoneCamera


def grey(level):
    return cv2.imencode(".jpg", np.full((64, 64, 3), level, np.uint8))[1].tobytes()


def test_a_frame_that_came_while_the_table_was_busy_is_not_passed_over(monkeypatch):
    # A wait for the next frame would outlast the phone's silence, and raise.
    monkeypatch.setattr(phone_camera, "MOVING_FOR_S", phone_camera.SILENT_S + 1)
    inbox = FrameInbox()
    inbox.put(grey(50))
    camera = PhoneCamera(inbox)
    camera.picture()
    inbox.put(grey(200), is_moving=True)
    camera.advance()  # Nobody takes it.
    camera.advance()
    assert camera.picture().mean() == 200
