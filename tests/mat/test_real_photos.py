"""Real photographs as the camera, cut from one to the next: no markers, and tables of all kinds."""

from dataclasses import dataclass

import numpy as np
import pytest

from tests.mat.camera import SKIN, Watched, inpainted, lit, painted_out, under_a_sheet
from vision import Recogniser, load_photo

SEAT_SECONDS = 4


@dataclass(frozen=True)
class Deal:
    file: str
    cards: str
    """Zone by zone."""
    order: str
    """The seats, first to last."""
    part: tuple = np.s_[:, :]


TABLES = {
    "black leather, and a change of scale": (
        "2x2",
        Deal("arnabdotorg/test.jpg", "3H 9S 8S 7H", "2 3 4 1"),
        Deal("arnabdotorg/test2.jpg", "7D 10H 9H 4H", "2 3 1 4"),
    ),
    "pale wood": (
        "5x1",
        Deal("epfl-iapr/train_01.jpg", "9H 8C 2H 4C JS", "5 1 2 4 3", np.s_[900:1220, 510:1400]),
        Deal("epfl-iapr/train_12.jpg", "8H 6H 3H 7H 7C", "1 4 5 2 3", np.s_[900:1220, 510:1400]),
    ),
}


class Photo:
    def __init__(self, shared, deal):
        self.picture = load_photo(shared / "photos" / deal.file)[deal.part].copy()
        self.sightings = Recogniser().read(self.picture)
        self.swept = inpainted(self.picture, self.sightings)
        self.cards = {f"Seat {zone}": card for zone, card in enumerate(deal.cards.split(), 1)}
        self.order = ", ".join(f"Seat {zone}" for zone in deal.order.split())

    def is_shown(self, table, round_):
        assert (table.public["round"], table.cards, table.order) == (round_, self.cards, self.order)


@pytest.fixture(scope="module", params=TABLES)
def photos(request, shared):
    zones, *deals = TABLES[request.param]
    return zones, *(Photo(shared, deal) for deal in deals)


@pytest.fixture
def dealt(photos):
    """A table with no party that has taken in the first deal; and both deals."""
    zones, first, second = photos
    table = Watched("dnd", zones)
    table.show(first.picture, SEAT_SECONDS)
    first.is_shown(table, 1)
    return table, first, second


@pytest.mark.parametrize("paint", [None, SKIN], ids=["lifted", "under a hand"])
def test_a_card_painted_out_changes_nothing(dealt, paint):
    table, first, _ = dealt
    for sighting in first.sightings[:2]:
        table.show(painted_out(first.picture, [sighting], paint), 6)
        first.is_shown(table, 1)
        table.show(first.picture)
    assert table.coach == []


@pytest.mark.parametrize("level", [0, 0.04])
def test_a_dark_mat_is_not_a_swept_one(dealt, level):
    table, first, _ = dealt
    table.show(lit(first.picture, level), 6)
    assert table.reading.state == "dark"
    table.show(first.picture)
    first.is_shown(table, 1)
    assert not table.fight.swept


def test_a_covered_mat_is_not_a_swept_one(dealt):
    table, first, _ = dealt
    table.show(under_a_sheet(first.picture, first.sightings, (150, 60, 30)), 6)
    first.is_shown(table, 1)
    assert not table.fight.swept


def test_a_sweep_and_new_cards_start_one_round(dealt):
    table, first, second = dealt
    for number, (old, new) in enumerate([(first, second), (second, first)], 2):
        table.show(old.swept, 1.5)
        assert table.reading.state == "empty"
        old.is_shown(table, number - 1)
        table.show(new.picture, 2)
        new.is_shown(table, number)


def test_the_same_cards_put_back_resume_the_round(dealt):
    table, first, _ = dealt
    table.gm("next")
    acting = table.acting
    table.show(first.swept, 1.5)
    table.show(first.picture, 2)
    first.is_shown(table, 1)
    assert table.acting == acting


def test_a_restart_finds_the_same_cards_or_a_new_deal(dealt):
    table, first, second = dealt
    table.gm("next")
    for photo, number in (first, 1), (second, 2):
        table.restart()
        table.show(photo.picture, 2)
        photo.is_shown(table, number)
