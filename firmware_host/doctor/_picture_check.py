"""Judges one picture: its light, clipping, glare, markers, size and focus, and a timed read."""

import statistics
import time
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from firmware_host.doctor._findings import Finding, Verdict
from firmware_host.wording import Words
from firmware_host.wording import picture_check as words
from vision import Recogniser, Sighting
from vision.calibration import MarkerTracker, Placement
from vision.picture import Picture

DIMMEST_WHITE = 80
"""Of 255, for the brightest two-hundredth of the picture: cards, or the markers' white."""
CLIPPED = 250
MOST_GLARE = 0.01
SATURATED, MOST_CLIPPED = 254, 0.4
"""Of a typical card. Beyond it the paper is past white, and thin or pale ink goes with it."""
LEAST_CARD_WIDTH, BEST_CARD_WIDTH = 35, 60
"""In pixels, for the farthest card. Between them, more cards are left unsure."""
WIDEST_EDGE, WIDEST_EDGE_PIXELS = 0.04, 3.6
"""From dark to light: as a share of a card's width, and the least that is asked of a lens."""
FOCUS_WINDOW = 1280
"""Pixels. Over the whole of a 4K picture, the gradients would take 150 MB."""
CARDS_ACROSS = 10
"""About how many card widths span the picture of a standard mat, for when none can be measured."""
LEAST_EDGE_CONTRAST = 40
SLOWEST_READ_MS = 400
"""For up to 1080p, and in proportion for more."""
READS = 3

Judgement = tuple[Verdict, Words | str]


def judge(picture: Picture) -> Iterator[Finding]:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    tracker, recogniser = MarkerTracker(), Recogniser()
    placement = tracker.track(picture)
    card_width = placement.card_width if placement else None
    sightings = recogniser.read(picture, card_width)
    if sightings and card_width is None:
        card_width = min(sighting.width for sighting in sightings)
    likely_width = card_width or grey.shape[1] / CARDS_ACROSS
    judgements = {
        "light": _light(grey),
        "exposure": _exposure(grey, sightings),
        "glare": _glare(grey, placement, sightings),
        "focus": _focus(_around(sightings, grey), likely_width),
        "markers": _markers(tracker.seen, placement, grey.shape),
        "card_size": _card_size(card_width),
        "cards": _cards(sightings),
        "speed": _speed(recogniser, picture, likely_width),
    }
    for check, (verdict, text) in judgements.items():
        yield Finding(verdict, words.SUBJECTS[check], text, check)


def _light(grey: Picture) -> Judgement:
    white = round(np.percentile(grey[::2, ::2], 99.5))
    is_dark = white < DIMMEST_WHITE
    return "FAULT" if is_dark else "ok", words.light(white=white, is_dark=is_dark)


def _exposure(grey: Picture, sightings: Sequence[Sighting]) -> Judgement:
    def clipped_share(sighting: Sighting) -> float:
        card = cv2.fillConvexPoly(np.zeros_like(grey), np.array(sighting.corners, np.int32), 1)
        return float(np.mean(grey[card > 0] >= SATURATED))

    faces = [sighting for sighting in sightings if sighting.card]
    if not faces:
        return "-", words.NO_CARDS
    share = statistics.median(map(clipped_share, faces))
    if share > MOST_CLIPPED:
        return "warn", words.clipping(percent=round(100 * share))
    return "ok", words.NO_CLIPPING


def _glare(grey: Picture, placement: Placement | None, sightings: Sequence[Sighting]) -> Judgement:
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
        return "warn", words.glare(percent=round(100 * share))
    return "ok", words.NO_GLARE


def edge_width(grey: Picture, card_width: float) -> float | None:
    """How many pixels the picture's boldest edges take to rise; None if it has no edges."""
    reach = np.ones((2 * round(card_width / 12) + 3,) * 2, np.uint8)
    rise = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_GRADIENT, reach)
    slope = cv2.magnitude(*(cv2.Sobel(grey, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (0, 1)))
    steepest = cv2.dilate(slope, reach)
    bold = (rise >= max(LEAST_EDGE_CONTRAST, 0.6 * rise.max())) & (steepest > 0)
    return float(np.median(rise[bold] / steepest[bold])) if bold.any() else None


def _around(sightings: Sequence[Sighting], grey: Picture) -> Picture:
    """The part of the picture that has the nearest card, or else its middle."""
    nearest = max(sightings, key=lambda sighting: sighting.width, default=None)
    size = np.array(grey.shape[::-1])
    centre = np.array(nearest.center) if nearest else size / 2
    left, top = np.minimum(centre - FOCUS_WINDOW / 2, size - FOCUS_WINDOW).clip(0).astype(int)
    return grey[top : top + FOCUS_WINDOW, left : left + FOCUS_WINDOW]


def _focus(grey: Picture, card_width: float) -> Judgement:
    width = edge_width(grey, card_width)
    if width is None:
        return "-", words.NO_CARDS
    is_blurred = width > max(WIDEST_EDGE * card_width, WIDEST_EDGE_PIXELS)
    return "warn" if is_blurred else "ok", words.focus(
        pixels=round(width, 1), is_blurred=is_blurred
    )


def _markers(seen: int, placement: Placement | None, shape: tuple[int, ...]) -> Judgement:
    if placement is None and not seen:
        return "warn", words.NO_MARKERS
    if placement is None or seen < 4:
        return "warn", words.markers(seen=seen, are_enough=False)
    corners = placement.zones_corners
    if (corners < 0).any() or (corners > shape[::-1]).any():
        return "warn", words.ZONE_OUT_OF_VIEW
    return "ok", words.markers(seen=seen, are_enough=True)


def _card_size(width: float | None) -> Judgement:
    if width is None:
        return "-", words.NO_CARDS
    is_small = width < BEST_CARD_WIDTH
    verdict: Verdict = "FAULT" if width < LEAST_CARD_WIDTH else "warn" if is_small else "ok"
    return verdict, words.card_size(pixels=round(width), is_small=is_small)


def _cards(sightings: Sequence[Sighting]) -> Judgement:
    if not sightings:
        return "warn", words.NO_CARDS
    read = " ".join((seen.card or "▒") + "?" * (not seen.sure) for seen in sightings)
    if all(seen.sure for seen in sightings):
        return "ok", read
    return "warn", words.unsure_cards(cards=read)


def _speed(recogniser: Recogniser, picture: Picture, card_width: float) -> Judgement:
    def timed_read() -> float:
        start = time.perf_counter()
        recogniser.read(picture, card_width)
        return 1000 * (time.perf_counter() - start)

    ms = statistics.median(timed_read() for _ in range(READS))
    is_slow = ms > SLOWEST_READ_MS * max(1, picture.size / (1920 * 1080 * 3))
    return "warn" if is_slow else "ok", words.speed(milliseconds=round(ms), is_slow=is_slow)
