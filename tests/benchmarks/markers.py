"""How well, and how cheaply, the markers place the real PDF under a simulated camera."""

import time
from dataclasses import replace

import cv2
import numpy as np

from tests.vision.camera_view import View, plain, printed, put, with_loose_markers
from vision.calibration import STANDARD, Layout, MarkerTracker

VIEWS = 50
LOOSE_ZONES = Layout(printed=False).zones


def random_view(dice, size, mat):
    """Any rotation, up to 30 degrees off vertical, as near as keeps the whole mat in view."""
    tilt, side, turn = dice.uniform(0, (30, 360, 360))
    for distance in range(450, 2000, 20):
        view = View(tilt, side, turn, distance, size, light=dice.uniform(0.3, 0.95))
        corners = view.pixels(mat, STANDARD.outline.inset(-25, -25).corners)
        if (corners > 0).all() and (corners < size).all():
            return view
    raise AssertionError("the mat never fits")


def error(placement, view, mat):
    """The furthest that a corner of the zones is from the truth, in millimetres."""
    zones = STANDARD.zones if placement.layout.printed else LOOSE_ZONES
    found = placement.to_millimetres(view.pixels(mat, zones.corners))
    return np.linalg.norm(found - placement.layout.zones.corners, axis=1).max()


def timed(tracker, frame, times):
    start = time.process_time()
    placement = tracker.track(frame)
    times.append(1000 * (time.process_time() - start))
    return placement


def measure(name, mat, size):
    dice = np.random.default_rng(1)
    placed, followed, finding, holding, moved = [], [], [], [], 0
    for _ in range(VIEWS):
        view, tracker = random_view(dice, size, mat), MarkerTracker()
        if not (placement := timed(tracker, view.of(mat), finding)):
            continue
        placed.append(error(placement, view, mat))
        # A card comes to lie across part of one marker.
        marker = list(STANDARD.markers.values())[dice.integers(4)]
        bearing = dice.uniform(0, 2 * np.pi)
        at = marker.centre + dice.uniform(30, 65) * np.array([np.cos(bearing), np.sin(bearing)])
        covered = put(mat, plain(63.5, 88.9, 245), at, dice.uniform(0, 180))
        moved += timed(tracker, view.of(covered), holding) is not placement
        view = replace(view, bump=tuple(dice.uniform((-15, -15, -2), (15, 15, 2))))
        followed.append(error(tracker.track(view.of(covered)), view, mat))
    print(
        f"{name}, {size[1]}p: found {len(placed)}/{VIEWS}, worst {max(placed):.1f} mm; "
        f"moved by a card {moved}; worst after a bump {max(followed):.1f} mm; "
        f"median {np.median(finding):.1f} ms to find, {np.median(holding):.1f} ms to hold"
    )


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for size in ((1920, 1080), (1280, 720)):
        measure("printed", printed()[0], size)
        measure("loose", with_loose_markers(600, 350), size)
