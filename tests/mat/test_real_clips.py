"""Real videos through the whole table. Played backwards, a deal is a sweep."""

import json
from itertools import groupby

import pytest

from firmware_host.devices.file_cameras import video_frames
from tests.mat.camera import Watched

pytestmark = pytest.mark.slow


def play(shared, name, game, directions=(1,)):
    """For each direction, the public view after each frame."""
    period = 1 / json.loads((shared / f"clips/{name}.json").read_text())["fps"]
    pictures = [picture for picture, _ in video_frames(shared / f"clips/{name}.mp4")]

    def show(picture):
        game.now += period
        game.see(picture, game.now)
        return game.public

    return [[show(picture) for picture in pictures[::step]] for step in directions]


def changes(views, *keys):
    return [value for value, _ in groupby([view[key] for key in keys] for view in views)]


def test_taking_the_cards_away_shows_no_order_that_was_held_back(shared):
    dealing, sweeping = play(shared, "sueca", Watched(zones="5x2"), directions=(1, -1))
    assert [note["text"] for note in dealing[-1]["coach"]] == ["Seat 9: one card too many"]
    assert changes(dealing + sweeping, "round", "complete") == [[1, False]]


def test_a_card_on_a_line_keeps_its_seat(shared):
    dealing, sweeping = play(shared, "sueca", Watched(zones="2x3"), directions=(1, -1))
    seats = {name for view in dealing + sweeping for name in view["cards"]}
    assert (len(seats), list(dealing[-1]["cards"].values()).count("9S")) == (4, 1)
    assert changes(dealing + sweeping, "round", "complete") == [[1, False], [1, True]]


def test_no_order_is_made_of_a_swept_card_and_a_new_one(shared):
    sweeping, dealing = play(shared, "reedbluue", Watched(zones="1x2", Ana={}, Bo={}), (-1, 1))
    assert changes(sweeping + dealing, "round", "complete") == [[1, False]]


def test_changing_light_does_not_keep_the_order_waiting(shared):
    (views,) = play(shared, "michel-4c", Watched())
    assert [view["complete"] for view in views].index(True) < 3.5 * 15
