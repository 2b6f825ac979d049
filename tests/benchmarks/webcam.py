"""The `cardmat` command, with a stand-in for V4L2 that costs nothing itself.

Any camera device sends the JPEGs in the folder that FILM names, over and over.
"""

import os
import time
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np

from firmware_host.cli import main
from firmware_host.devices.camera import FRAME_RATE
from firmware_host.devices.webcam import MJPG


class Capture:
    def __init__(self, *_):
        frames = cycle(sorted(Path(os.environ["FILM"]).iterdir()))
        self.retrieve = lambda: (True, np.fromfile(next(frames), np.uint8).reshape(1, -1))
        self.grab = lambda: time.sleep(1 / FRAME_RATE) or True
        self.get = lambda name: MJPG
        self.isOpened = self.set = self.release = lambda *_: True


if __name__ == "__main__":
    cv2.VideoCapture = Capture
    main()
