"""Plays every frame of a long evening to the real service, and watches what the process holds.

The service stores to disk and records. Phones come, sleep with their streams open, and go.
"""

import ctypes
import gc
import sys
import tempfile
import time
from collections import deque
from contextlib import ExitStack
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import click
import cv2

from firmware_host.files.recorder import Recorder
from tests.evenings.group import play_fight
from tests.service.helpers import serving
from vision.scenes import CARDS, FRAME_RATE, Rig, Simulator

ROUNDS_A_FIGHT = 5
TALK_S = 170
"""Between the deals, which makes a round last about three minutes."""
PHONES = 6
PAGES = ("/", "/gm", "/api/state", "/api/gm/state", "/api/gm/camera.jpg", "/display.png")
RECORDING_LIMIT = 50 * 10**6
MOST_GROWTH_MB = 10
MOST_SPARE_FILES = 2
"""The recorder, or a connection that is closing, may have one open as the count is taken."""


class Held(NamedTuple):
    hours: float
    megabytes: float
    threads: int
    files: int


def measure(now):
    gc.collect()
    # The simulator shares this process, and the pages that it has freed would count as the table's.
    ctypes.CDLL(None).malloc_trim(0)
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    files = len(list(Path("/proc/self/fd").iterdir()))
    return Held(now / 3600, int(status["VmRSS"].split()[0]) / 1024, int(status["Threads"]), files)


def draw_everything_once():
    """The simulator keeps what it has drawn, which is no growth of the table's."""
    mat = Simulator()
    for card in CARDS:
        deque(mat.deal(card, 1), 0)
        deque(mat.sweep(), 0)
    doodles = (mat.lay_doodle(name, 2) for name in ("wizard", "goblin", "knight"))
    deque(chain(*doodles, mat.put_mug(3), mat.roll_die(4)), 0)


def play(hours, folder):
    """Gives what is held at the end of each fight, with its phones still connected."""
    now = 0
    draw_everything_once()
    with (
        Recorder(folder / "recording", RECORDING_LIMIT) as recorder,
        serving(data=folder / "data") as gm,
    ):
        gm.table.record(recorder)
        for seed in count():
            with ExitStack() as phones:
                for path in ["/api/events"] * PHONES + ["/api/gm/events"]:
                    phones.enter_context(gm.events(path))
                judge = play_fight(
                    gm.table, seed, ROUNDS_A_FIGHT, rig=Rig(), start=now, talk_s=TALK_S
                )
                assert all(gm.get(page).status == 200 for page in PAGES)
                mat, rounds = judge.simulator, len(judge.rounds)
                for frame in chain(mat.tidy(), mat.sweep(), mat.wait(3)):
                    gm.table.see(*frame)
                now = mat.now
                del judge, mat
                yield measure(now), rounds
            if now >= hours * 3600:
                return


def is_flat(samples):
    """Compares the last quarter of the evening with the second, once caches have filled."""
    quarter = max(len(samples) // 4, 1)
    early, late = (
        Held(*map(max, zip(*part, strict=True)))
        for part in (samples[quarter : 2 * quarter], samples[-quarter:])
    )
    click.echo(
        f"From the second quarter to the last: {late.megabytes - early.megabytes:+.1f} MB, "
        f"{late.threads - early.threads:+} threads, {late.files - early.files:+} open files"
    )
    return (
        late.megabytes <= early.megabytes + MOST_GROWTH_MB
        and late.threads <= early.threads
        and late.files <= early.files + MOST_SPARE_FILES
    )


@click.command(help=__doc__)
@click.option("--hours", default=4.0, type=click.FloatRange(min=0.5), show_default=True)
def main(hours):
    cv2.setNumThreads(1)
    began, samples, rounds = time.perf_counter(), [], 0
    click.echo("hours      MB  threads  files")
    with tempfile.TemporaryDirectory() as folder:
        for held, played in play(hours, Path(folder)):
            samples.append(held)
            rounds += played
            click.echo("{:5.2f} {:7.1f} {:8} {:6}".format(*held))
    frames = round(samples[-1].hours * 3600 * FRAME_RATE)
    click.echo(f"{frames} frames and {rounds} rounds in {time.perf_counter() - began:.0f} s")
    sys.exit(0 if is_flat(samples) else 1)


if __name__ == "__main__":
    main()
