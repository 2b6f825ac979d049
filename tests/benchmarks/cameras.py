"""What each kind of camera costs over a whole table that lies still, at 1080p and at 4K.

python -m tests.benchmarks.cameras
"""

import os
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

import cv2

from tests.benchmarks.footprint import WITH_A_WEBCAM, peak_mb, processor_s, write_jpegs
from tests.devices.standins.network_cameras import Http, network_camera
from tests.service.helpers import running, until
from vision.scenes import FULL_HD, LARGE_TABLE, SMALL_TABLE, UHD, Simulator, TrueTable

TABLES = {"1080p": (SMALL_TABLE, FULL_HD, 220), "4K": (LARGE_TABLE, UHD, 350)}
"""The table, the picture's size, and the most megabytes that the service may hold."""
HANDS = {1: "KS", 2: "4H", 3: "9C", 4: "QD", 5: "2S", 6: "7H"}
COLUMNS, ROWS = 5, 3  # Each hand of either table lies well within a zone of its own.
ZONES = "--zones", f"{COLUMNS}x{ROWS}"
MOST_OF_A_CORE, SETTLE_S, STILL_S, FRAME_S = 0.05, 10, 24, 1 / 15


def stream(server, jpegs):
    def play():
        for jpeg in cycle(jpegs):
            if server.closed:
                return
            yield jpeg
            time.sleep(FRAME_S)

    server.jpegs = play
    return f"http://{server.place}/video"


def be_a_phone(gm, jpegs, stop):
    """As its page does: frames until the table has settled, then only a word."""
    for jpeg in jpegs * 3:
        gm.post("/api/gm/frame", jpeg, {"Content-Type": "image/jpeg"})
        time.sleep(0.1)
    while not stop.wait(2):
        gm.post("/api/gm/frame/still", b"")


def measure(kind, film, data):
    jpegs, stop = [path.read_bytes() for path in sorted(film.iterdir())], threading.Event()
    with ExitStack() as stack:
        camera, how = kind, {}
        if kind == "webcam":
            camera, how = os.devnull, {"environment": {"FILM": str(film)}, "program": WITH_A_WEBCAM}
        elif kind == "MJPEG":
            camera = stream(stack.enter_context(network_camera(Http, None)), jpegs)
        gm = stack.enter_context(running(data, "--camera", camera, *ZONES, **how))
        if kind == "phone":
            phone = threading.Thread(target=be_a_phone, args=(gm, jpegs, stop))
            phone.start()
            stack.callback(phone.join)
            stack.callback(stop.set)
        until(lambda: gm.state()["mat"] != "no camera")
        time.sleep(SETTLE_S)
        before = processor_s(gm.process)
        time.sleep(STILL_S)
        share = (processor_s(gm.process) - before) / STILL_S
        assert gm.get("/api/gm/camera.jpg").status == 200
        return share, peak_mb(gm.process), len(gm.state()["cards"])


def main(folder, names):
    cv2.setNumThreads(1)
    met = True
    for name in names:
        table, size, most_mb = TABLES[name]
        scene = Simulator(1, TrueTable.at_random(1, table, size))
        scene.lay(HANDS)
        film = write_jpegs(folder / name, (picture for picture, _ in scene.wait(0.6)))
        for kind in ("phone", "webcam", "MJPEG"):
            share, megabytes, read = measure(kind, film, folder / f"{name} {kind}")
            print(f"{name} {kind}: {share:.1%} of a core, {megabytes:.0f} MB, {read} hands read")
            met &= share < MOST_OF_A_CORE and megabytes < most_mb
    return met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch), sys.argv[1:] or TABLES) else 1)
