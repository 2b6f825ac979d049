"""What the running service costs: processor time over a still mat, memory, and start-up.

    python -m tests.benchmarks.footprint

The camera is a 1080p picture of a mat with twelve cards: once as an image file, and once as a
video of it with sensor noise, in the motion JPEG that a webcam sends.
"""

import os
import sys
import tempfile
import time
from collections import deque
from contextlib import ExitStack
from pathlib import Path

import cv2

from firmware_host.cli._service import open_table
from firmware_host.store import Database
from tests.service.helpers import running, until
from vision.scenes import Rig, Simulator

SIZE = (1920, 1080)
HANDS = ("KS 4H", "QD 2C", "9H", "8S", "7D", "6C", "JS", "10H", "5D", "3S")
PARTY = {"combatant": [{"name": f"Hero {n}", "bonus_cards": int(n < 2)} for n in range(10)]}
SETTLE_S, STILL_S, PAGES = 6, 20, 30
MOST_MB, MOST_OF_A_CORE = 200, 0.05


def film(folder):
    scene = Simulator(seed=1, rig=Rig(size=SIZE))
    for zone, hand in enumerate(HANDS, 1):
        for card in hand.split():
            deque(scene.deal(card, zone), 0)
    deque(scene.wait(1), 0)
    video = cv2.VideoWriter(str(folder / "mat.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 15, SIZE)
    for picture, _ in scene.wait(2):
        video.write(picture)
    video.release()
    cv2.imwrite(str(folder / "mat.jpg"), picture)


def processor_s(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_mb(process):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


def measure(folder, camera):
    with Database(folder / f"{camera}-data") as database:
        open_table(database, party=PARTY)
    with (
        running(folder / f"{camera}-data", "--camera", folder / camera) as gm,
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
        film(folder)
        for camera in ("mat.jpg", "mat.avi"):
            share, megabytes = measure(folder, camera)
            print(f"{camera}: {share:.1%} of a core when still, {megabytes:.0f} MB at most")
            met &= share < MOST_OF_A_CORE and megabytes < MOST_MB
        for steps in (10, 1000, 5000):
            print(f"Opening a table after {steps} steps: {opening_ms(folder, steps):.0f} ms")
    return met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
