"""Judges one picture: its light, clipping, glare, markers, size and focus, and a timed read.

The GM's page shows these too, so the advice must suit a phone over a bare table as well as a Pi.
"""

import statistics
import time
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from firmware_host.doctor._findings import Finding
from vision import Recogniser, Sighting
from vision.calibration import MarkerTracker, Placement
from vision.picture import Picture

DIMMEST_WHITE = 80
"""Of 255, for the brightest two-hundredth of the picture: cards, or the markers' white."""
CLIPPED = 250
MOST_GLARE = 0.01
SATURATED, MOST_CLIPPED = 254, 0.4
"""Of a typical card. Beyond it the paper is past white, and thin or pale ink goes with it."""
LEAST_CARD_WIDTH, BEST_CARD_WIDTH = 63, 90
"""In pixels. Between them a deal is still followed, with more cards left unsure."""
WIDEST_EDGE = 0.04
"""From dark to light, as a share of a card's width."""
CARDS_ACROSS = 10
"""About how many card widths span the picture of a standard mat, for when none can be measured."""
LEAST_EDGE_CONTRAST = 40
SLOWEST_READ_MS = 400
READS = 5


def judge(picture: Picture, size_setting: str | None = None) -> Iterator[Finding]:
    """`size_setting` names the setting that gives this camera more pixels, if it has one."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    tracker, recogniser = MarkerTracker(), Recogniser()
    placement = tracker.track(picture)
    card_width = placement.card_width if placement else None
    sightings = recogniser.read(picture, card_width)
    if sightings and card_width is None:
        card_width = statistics.median(sighting.width for sighting in sightings)
    yield _light(grey)
    yield _exposure(grey, sightings)
    yield _glare(grey, placement, sightings)
    yield _focus(grey, card_width or grey.shape[1] / CARDS_ACROSS)
    yield _markers(tracker.seen, placement, grey.shape)
    yield _card_size(card_width, size_setting)
    yield _cards(sightings)
    yield _speed(recogniser, picture, card_width or grey.shape[1] / CARDS_ACROSS)


def _light(grey: Picture) -> Finding:
    white = round(np.percentile(grey[::2, ::2], 99.5))
    if white < DIMMEST_WHITE:
        return Finding(
            "FAULT",
            "Light",
            f"Too dark: the brightest parts reach {white} of 255. Uncover the lens, add a lamp, "
            "and leave a few cards in view.",
        )
    return Finding("ok", "Light", f"The brightest parts reach {white} of 255.")


def _exposure(grey: Picture, sightings: Sequence[Sighting]) -> Finding:
    def clipped_share(sighting: Sighting) -> float:
        card = cv2.fillConvexPoly(np.zeros_like(grey), np.array(sighting.corners, np.int32), 1)
        return float(np.mean(grey[card > 0] >= SATURATED))

    faces = [sighting for sighting in sightings if sighting.card]
    if not faces:
        return Finding("-", "Exposure", "There is no card to judge it by.")
    share = statistics.median(map(clipped_share, faces))
    if share > MOST_CLIPPED:
        return Finding(
            "warn",
            "Exposure",
            f"The cards are clipping: {share:.0%} of each is burnt out to white. Lower the "
            "camera's exposure, or lay something pale in view, so that it does so itself.",
        )
    return Finding("ok", "Exposure", "The cards do not clip.")


def _glare(grey: Picture, placement: Placement | None, sightings: Sequence[Sighting]) -> Finding:
    """Only the mat between the cards counts here."""
    mat = np.full_like(grey, placement is None)
    if placement:
        cv2.fillConvexPoly(mat, placement.zones_corners.astype(np.int32), 1)
    for sighting in sightings:
        cv2.fillConvexPoly(mat, np.array(sighting.corners, np.int32), 0)
    speck = np.ones((max(grey.shape) // 60 + 1,) * 2, np.uint8)
    patches = cv2.morphologyEx((grey >= CLIPPED).astype(np.uint8) & mat, cv2.MORPH_OPEN, speck)
    share = cv2.countNonZero(patches) / max(1, cv2.countNonZero(mat))
    if share > MOST_GLARE:
        return Finding(
            "warn",
            "Glare",
            f"{share:.0%} of the table is burnt out to white. Move the lamp to one side, "
            "and deal on something dark and matte.",
        )
    return Finding("ok", "Glare", "None to speak of.")


def edge_width(grey: Picture, card_width: float) -> float | None:
    """How many pixels the picture's boldest edges take to rise; None if it has no edges."""
    reach = np.ones((2 * round(card_width / 12) + 3,) * 2, np.uint8)
    rise = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_GRADIENT, reach)
    slope = cv2.magnitude(*(cv2.Sobel(grey, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (0, 1)))
    steepest = cv2.dilate(slope, reach)
    bold = (rise >= max(LEAST_EDGE_CONTRAST, 0.6 * rise.max())) & (steepest > 0)
    return float(np.median(rise[bold] / steepest[bold])) if bold.any() else None


def _focus(grey: Picture, card_width: float) -> Finding:
    width = edge_width(grey, card_width)
    if width is None:
        return Finding("warn", "Focus", "There is nothing to judge it by. Lay a few cards down.")
    if width > WIDEST_EDGE * max(card_width, BEST_CARD_WIDTH):
        return Finding(
            "warn",
            "Focus",
            f"Blurred: edges are {width:.1f} px wide. Peel any film off the lens and clean it, "
            "steady the camera, and turn the lens if it focuses by hand.",
        )
    return Finding("ok", "Focus", f"Edges are {width:.1f} px wide.")


def _markers(seen: int, placement: Placement | None, shape: tuple[int, ...]) -> Finding:
    if placement is None and not seen:
        advice = "Print them with `cardmat mat`, or drag the mat's corners on the GM's phone."
        return Finding("warn", "Markers", f"None in view. {advice}")
    if placement is None or seen < 4:
        advice = "Uncover the others, shade any glare on them, or raise the camera."
        return Finding("warn", "Markers", f"{seen} of 4 in view. {advice}")
    corners = placement.zones_corners
    if (corners < 0).any() or (corners > shape[::-1]).any():
        return Finding(
            "warn", "Markers", "Part of a zone is out of view. Raise the camera a little."
        )
    return Finding("ok", "Markers", "All 4 in view.")


def _card_size(width: float | None, size_setting: str | None) -> Finding:
    if width is None:
        return Finding("warn", "Card size", "Unknown. Lay a few cards face up.")
    if width < BEST_CARD_WIDTH:
        otherwise = f", or raise {size_setting}" if size_setting else ""
        return Finding(
            "FAULT" if width < LEAST_CARD_WIDTH else "warn",
            "Card size",
            f"A card is {width:.0f} px wide, and reads best from {BEST_CARD_WIDTH}. Bring the "
            f"camera closer, until the playing area fills the picture{otherwise}.",
        )
    return Finding("ok", "Card size", f"A card is {width:.0f} px wide.")


def _cards(sightings: Sequence[Sighting]) -> Finding:
    if not sightings:
        return Finding("warn", "Cards", "None found. Lay a few face up, and check again.")
    read = " ".join((seen.card or "back") + "?" * (not seen.sure) for seen in sightings)
    if all(seen.sure for seen in sightings):
        return Finding("ok", "Cards", read)
    advice = "Mend anything above first. If these stay unsure, teach the deck on the GM's phone."
    return Finding("warn", "Cards", f"{read} ({advice})")


def _speed(recogniser: Recogniser, picture: Picture, card_width: float) -> Finding:
    def timed_read() -> float:
        start = time.perf_counter()
        recogniser.read(picture, card_width)
        return 1000 * (time.perf_counter() - start)

    ms = statistics.median(timed_read() for _ in range(READS))
    if ms > SLOWEST_READ_MS:
        advice = "Stop other programs, and on a Pi check the power supply and the cooler."
        return Finding("warn", "Speed", f"A read takes {ms:.0f} ms, which will feel slow. {advice}")
    return Finding("ok", "Speed", f"A read takes {ms:.0f} ms.")
