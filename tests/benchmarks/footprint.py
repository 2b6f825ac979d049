"""What the running service costs: processor time over a still mat, memory, and start-up.

    python -m tests.benchmarks.footprint

Each camera sees twelve cards, most at 1080p, and thirty pages are open. The service is then
kept busy with commands and pictures, for the most memory that it ever holds.
"""

import os
import sys
import tempfile
import time
from collections import deque
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np

from firmware_host.devices.camera import FRAME_RATE
from firmware_host.service import open_table
from firmware_host.store import Database
from tests.service.helpers import CARDMAT, running, until
from vision.scenes import Rig, Simulator

SIZE = (1920, 1080)
HANDS = ("KS 4H", "QD 2C", "9H", "8S", "7D", "6C", "JS", "10H", "5D", "3S")
PARTY = {"combatant": [{"name": f"Hero {n}", "bonus_cards": int(n < 2)} for n in range(10)]}
SETTLE_S, STILL_S, PAGES = 6, 20, 30
MOST_MB, MOST_OF_A_CORE = 200, 0.05
WITH_A_WEBCAM = (sys.executable, "-m", "tests.benchmarks.webcam")


def film(rig):
    """Two seconds of a still mat, and of the sensor's noise."""
    scene = Simulator(seed=1, rig=rig)
    for zone, hand in enumerate(HANDS, 1):
        for card in hand.split():
            deque(scene.deal(card, zone), 0)
    deque(scene.wait(1), 0)
    return [picture for picture, _ in scene.wait(2)]


def drifting(pictures, seconds):
    """Each colour of the light swings by a fifth either way, every eight seconds."""
    for number, picture in enumerate(islice(cycle(pictures), seconds * FRAME_RATE)):
        gains = 0.85 * (1 + 0.2 * np.sin(2 * np.pi * number / FRAME_RATE / 8 + np.arange(3)))
        yield cv2.transform(picture, np.diag(gains))


def write_jpegs(folder, pictures):
    folder.mkdir()
    for number, picture in enumerate(pictures):
        cv2.imwrite(str(folder / f"{number:03}.jpg"), picture, [cv2.IMWRITE_JPEG_QUALITY, 80])
    return folder


def write_video(path, size, pictures):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FRAME_RATE, size)
    for picture in pictures:
        video.write(picture)
    video.release()
    return path


def make_cameras(folder):
    """By name: what `--camera` is given, and the JPEGs that the stand-in webcam sends, if any."""
    pictures, small = film(Rig(size=SIZE)), Rig()
    still = write_jpegs(folder / "still", pictures)
    playing = write_video(folder / "drift.mp4", small.size, drifting(film(small), 45))
    drift = write_jpegs(folder / "drift", drifting(pictures, 8))
    cv2.imwrite(str(folder / "bare.jpg"), film(Rig(size=SIZE, markers=False))[0])
    return {
        "webcam": (os.devnull, still),
        "webcam, drifting light": (os.devnull, drift),
        "image": (still / "000.jpg", None),
        "image with no markers": (folder / "bare.jpg", None),
        "video, once it has ended": (write_video(folder / "mat.mp4", SIZE, pictures), None),
        "720p video playing, drifting light": (playing, None),
    }


def processor_s(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_mb(process):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


def measure(data, camera, jpegs):
    with Database(data) as database:
        open_table(database, party=PARTY)
    environment, program = {"FILM": str(jpegs)}, WITH_A_WEBCAM if jpegs else CARDMAT
    with (
        running(data, "--camera", camera, environment=environment, program=program) as gm,
        ExitStack() as pages,
    ):
        for _ in range(PAGES):
            pages.enter_context(gm.events())
        until(lambda: gm.state()["complete"])
        time.sleep(SETTLE_S)
        before = processor_s(gm.process)
        time.sleep(STILL_S)
        share = (processor_s(gm.process) - before) / STILL_S
        for _ in range(50):
            gm.do("add_effect", name="Hero 1", label="Bless", rounds=3)
            gm.do("undo")
            for path in ("/api/gm/camera.jpg", "/display.png", "/"):
                assert gm.get(path).status == 200
        return share, peak_mb(gm.process)


def opening_ms(folder, steps):
    """From a closed file to the first view, after that many steps have been played."""
    with Database(folder / f"{steps}-steps") as database:
        table = open_table(database, party=PARTY)
        for _ in range(steps):
            table.do({"type": "next" if table.public["complete"] else "deal_for_me"})
    times = []
    for _ in range(5):
        began = time.process_time()
        with Database(folder / f"{steps}-steps") as database:
            open_table(database)
            times.append(1000 * (time.process_time() - began))
    return min(times)


def main():
    cv2.setNumThreads(1)
    met = True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind, camera in make_cameras(folder).items():
            share, megabytes = measure(folder / kind, *camera)
            print(f"{kind}: {share:.1%} of a core when still, {megabytes:.0f} MB at most")
            met &= share < MOST_OF_A_CORE and megabytes < MOST_MB
        for steps in (10, 1000, 5000):
            print(f"Opening a table after {steps} steps: {opening_ms(folder, steps):.0f} ms")
    return met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
