"""The loop between the camera and the table, on a clock that only the frames move."""

import threading
from types import SimpleNamespace

import pytest

from firmware_host.devices.camera import FRAME_RATE
from firmware_host.service._capture import DOZE_S, CaptureLoop
from firmware_host.store import Database
from firmware_host.table import Table
from vision.scenes import lay_in_zones
from vision.tracking import Reading

STILL_S = 20


@pytest.fixture(scope="module")
def looks():
    """The time of each look at two still scenes, and what the players saw after it."""
    scenes = [lay_in_zones({1: "4H", 2: "KS"}), lay_in_zones({1: "4H", 2: "KS", 3: "9C"})]
    frames = [scene for scene in scenes for _ in range(STILL_S * FRAME_RATE)]
    count, stop, looks = len(frames), threading.Event(), {}

    def take(timeout):
        if len(frames) == 1:
            stop.set()
        return frames.pop(0)

    def see(frame, now):
        reading = table.see(frame, now)
        looks[now] = table.public
        return reading

    with Database() as database:
        table, camera = Table(database), SimpleNamespace(take=take, focus=lambda: None, switches=0)
        capture = CaptureLoop(
            SimpleNamespace(see=see), camera, lambda: (count - len(frames)) / FRAME_RATE
        )
        capture.run(stop)
    assert capture.warnings == ()
    return looks


@pytest.mark.slow
def test_a_repeated_picture_is_seldom_looked_at(looks):
    assert 15 <= sum(10 < time <= STILL_S for time in looks) <= 20


def test_a_rule_that_waits_is_hardly_late(looks):
    assert 3 < min(time for time, view in looks.items() if view["complete"]) < 3.6


def test_a_new_card_is_read_at_once_after_a_doze(looks):
    read_at = min(time for time, view in looks.items() if "Seat 3" in view["cards"])
    assert STILL_S < read_at < STILL_S + 0.3


def run_over(frames, switch_at=None):
    """What the loop asks of the table, the camera and the clock, frame by frame."""
    asked, taken = [], []
    camera = SimpleNamespace(switches=0, focus=lambda: asked.append("focus"))
    stop = SimpleNamespace(is_set=lambda: len(taken) == len(frames), wait=asked.append)

    def take(timeout):
        camera.switches += len(taken) == switch_at
        taken.append(frames[len(taken)])
        return taken[-1]

    camera.take = take
    table = SimpleNamespace(
        see=lambda frame, now: Reading(now, card_width=100, moving=frame["moving"]),
        change_camera=lambda: asked.append("change"),
    )
    CaptureLoop(table, camera, lambda: len(taken) / 2).run(stop)
    return asked


def test_another_camera_is_watched_afresh_and_focused():
    frames = [{"moving": ()} for _ in range(4)]
    assert run_over(frames, switch_at=2) == ["focus", "change", "focus"]


def test_it_dozes_between_the_frames_of_a_calm_table_until_something_moves():
    frames = [{"moving": ((0, 0),) * (n == 6)} for n in range(9)]
    assert run_over(frames) == ["focus", DOZE_S, DOZE_S]
