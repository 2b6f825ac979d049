"""What a still 1080p mat costs in the camera's own thread, with frames taken as fast as they come.

python -m tests.benchmarks.cameras
"""

import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from unittest import mock

import cv2

from firmware_host.devices.camera import FRAME_RATE, Camera, StillScene
from firmware_host.devices.file_cameras import ImageFile
from firmware_host.devices.webcam import MJPG, Webcam
from vision.scenes.simulator import Rig, Simulator

SECONDS = 6


class Capture:
    """A webcam that costs nothing itself: the same JPEG, at the frame rate."""

    def __init__(self, jpeg):
        self.retrieve = lambda: (True, jpeg.reshape(1, -1))
        self.grab = lambda: time.sleep(1 / FRAME_RATE) or True
        self.get = lambda name: MJPG
        self.isOpened = self.set = self.release = lambda *_: True


def measure(name, open_source):
    with closing(Camera(open_source)) as camera:
        camera.start()
        camera.take(10)
        time.sleep(StillScene.SETTLE_S)
        start, spent, frames = time.monotonic(), time.process_time(), 0
        while time.monotonic() - start < SECONDS:
            frames += camera.take() is not None
        share = (time.process_time() - spent) / SECONDS
    print(f"{name:28} {frames / SECONDS:5.1f} frames a second, {share:5.1%} of a core")


def main():
    cv2.setNumThreads(1)
    table = Simulator(rig=Rig(size=(1920, 1080)))
    for zone, card in enumerate(("KS", "9H", "4D", "QC", "10S", "2H"), 1):
        list(table.deal(card, zone))
    picture = list(table.wait(1))[-1].picture
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "mat.jpg"
        path.write_bytes(jpeg)
        measure("image file", partial(ImageFile, path))
        with mock.patch.object(cv2, "VideoCapture", return_value=Capture(jpeg)):
            webcam = partial(Webcam, path, (1920, 1080))
            measure(f"webcam, {jpeg.size // 1000} kB a frame", webcam)
            with mock.patch.object(StillScene, "REFRESH_S", 0):
                measure("webcam, every frame decoded", webcam)


if __name__ == "__main__":
    main()
