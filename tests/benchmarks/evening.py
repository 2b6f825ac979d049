"""Plays every frame of a long evening to the real service, and watches what its process holds.

The service stores to disk. Some phones follow it all evening; others come, sleep with
their streams open, and go.
"""

import sys
import tempfile
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import click
import cv2

from firmware_host.service._heap import TRIM_EVERY_S
from tests.benchmarks.remote import remote_table
from tests.evenings.group import play_fight
from vision.scenes import FRAME_RATE, Rig

ROUNDS_A_FIGHT = 5
TALK_S = 170
"""Between the deals, which makes a round last about three minutes."""
PHONES = 6
STREAMS = ["/api/events"] * PHONES + ["/api/gm/events"]
PAGES = ("/", "/gm", "/api/state", "/api/gm/state", "/api/gm/camera.jpg", "/display.png")
MOST_GROWTH_MB = 3
"""The Undo history grows until it has its thousand steps."""
MOST_SPARE_FILES = 2
"""The recorder, or a connection that is closing, may have one open as the count is taken."""


class Held(NamedTuple):
    hours: float
    megabytes: float
    """Its own. The libraries' pages come and go at the kernel's whim, and would hide a leak."""
    threads: int
    files: int
    peak: float


def measure(pid, now):
    process = Path(f"/proc/{pid}")
    status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
    megabytes, peak = (int(status[key].split()[0]) * 1024 / 1e6 for key in ("RssAnon", "VmHWM"))
    files = len(list(process.glob("fd/*")))
    return Held(now / 3600, megabytes, int(status["Threads"]), files, peak)


def follow(gm, path):
    with gm.events(path) as views:
        deque(views, 0)


def play(hours, folder, rig, records):
    """Gives what is held at the end of each fight, with its phones still connected."""
    now = 0
    with (
        ThreadPoolExecutor(len(STREAMS)) as awake,
        remote_table(folder, rig.size, records) as (table, gm),
    ):
        for path in STREAMS:
            awake.submit(follow, gm, path)
        for seed in count():
            with ExitStack() as phones:
                for path in STREAMS:
                    phones.enter_context(gm.events(path))
                judge = play_fight(table, seed, ROUNDS_A_FIGHT, rig=rig, start=now, talk_s=TALK_S)
                assert all(gm.get(page).status == 200 for page in PAGES)
                mat = judge.simulator
                for frame in chain(mat.tidy(), mat.sweep(), mat.wait(3)):
                    table.see(*frame)
                now = mat.now
                time.sleep(2 * TRIM_EVERY_S)  # Time flies only for the frames.
                yield measure(table.pid, now), judge.rounds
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
@click.option("--height", default=720, show_default=True, help="The camera's, in pixels.")
@click.option("--record/--no-record", default=True, show_default=True)
def main(hours, height, record):
    cv2.setNumThreads(1)
    began, samples, rounds = time.perf_counter(), [], []
    click.echo("hours      MB  threads  files    peak")
    with tempfile.TemporaryDirectory() as folder:
        for held, played in play(hours, Path(folder), Rig((height * 16 // 9, height)), record):
            samples.append(held)
            rounds += [each.faults for each in played]
            click.echo("{:5.2f} {:7.1f} {:8} {:6} {:7.1f}".format(*held))
    frames = round(samples[-1].hours * 3600 * FRAME_RATE)
    click.echo(f"{frames} frames and {len(rounds)} rounds in {time.perf_counter() - began:.0f} s")
    for faults in filter(None, rounds):
        click.echo(f"A round went wrong: {faults}")
    sys.exit(0 if is_flat(samples) else 1)


if __name__ == "__main__":
    main()
