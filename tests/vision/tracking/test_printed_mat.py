"""The real PDF, with cards on it, through the real watcher and recogniser."""

from dataclasses import replace
from itertools import count

import pytest

from firmware_host.mat import Zones
from tests.vision.camera_view import SCALE, View, plain, printed, put, with_loose_markers
from vision import Recogniser
from vision.calibration import MarkerTracker
from vision.scenes import Laid, lay
from vision.tracking import Watcher

# Places are measured off the print. Several cards lie so near a line that a mat left where it
# was before the bump would give them to the neighbouring zone, or to none.
DEAL = {
    1: [("KS", 62, 110, 4)],
    2: [("9H", 228, 108, -6)],
    4: [("AD", 398, 110, -7), ("5C", 416, 108, 0), ("QH", 434, 110, 7)],
    5: [("7S", 545, 150, 0)],
    6: [("10D", 70, 216, 90)],
    8: [("3C", 300, 262, 10)],
    9: [("JD", 460, 228, -3)],
    None: [("2H", 180, 292, 90)],
}
FRAMES_TO_SETTLE = 10


def dealt(mat):
    cards = [card for hand in DEAL.values() for card in hand]
    laid = [Laid(card, (x * SCALE, y * SCALE), angle) for card, x, y, angle in cards]
    return lay(laid, card_width=round(63.5 * SCALE), on=mat)


@pytest.fixture
def watch():
    watcher, ticks = Watcher(Recogniser()), count()

    def zones_of_cards(frame):
        for _ in range(FRAMES_TO_SETTLE):
            reading = watcher.watch(frame, next(ticks) / 5)
        assert reading.framing == "markers"
        return {laid.card: Zones().at(laid.place) for laid in reading.cards if laid.sure}

    return zones_of_cards


@pytest.mark.parametrize(
    ("mat", "view"),
    [
        (lambda: printed()[0], View(tilt=30, turn=180, distance=680)),
        (lambda: printed()[0], View(tilt=28, side=90, turn=6, distance=740)),
        (
            lambda: printed("--pale")[0],
            View(tilt=15, side=45, turn=90, size=(1296, 2304), distance=420),
        ),
        (lambda: with_loose_markers(600, 326), View(tilt=20, side=200, distance=640)),
    ],
    ids=["from behind", "from the side", "pale and sideways", "loose markers"],
)
def test_each_card_goes_to_its_zone_before_and_after_a_bump(watch, mat, view):
    table = dealt(mat())
    truth = {card: zone for zone, hand in DEAL.items() for card, *_ in hand}
    assert watch(view.of(table)) == truth

    mug_on_a_marker = put(table, plain(70, 70, (110, 140, 190)), (573, 27))
    assert watch(replace(view, bump=(24, 18, 2)).of(mug_on_a_marker)) == truth


@pytest.mark.parametrize("options", [(), ("--pale",)])
def test_nothing_printed_on_the_mat_passes_for_a_card(options):
    frame = View().of(printed(*options)[0])
    assert Recogniser().read(frame, MarkerTracker().track(frame).card_width) == ()
