"""Real videos. Played backwards, a deal is a sweep."""

import json

import pytest

from firmware_host.devices.file_cameras import video_frames
from vision import Recogniser
from vision.tracking import Presence, Watcher

pytestmark = pytest.mark.slow


def watch(shared, name, directions=(1,), part=slice(None)):
    labels = json.loads((shared / f"clips/{name}.json").read_text())
    pictures = [picture for picture, _ in video_frames(shared / f"clips/{name}.mp4")][part]
    played = [picture for step in directions for picture in pictures[::step]]
    watcher = Watcher(Recogniser())
    return [watcher.watch(picture, n / labels["fps"]) for n, picture in enumerate(played)]


def lying(reading):
    known = (laid for laid in reading.cards if laid.presence is not Presence.ARRIVING)
    return sorted(laid.card if laid.sure else "?" for laid in known)


def test_a_sweep_is_seen_through_a_webcams_colour_drift(shared):
    readings = watch(shared, "reedbluue", directions=(-1, 1))
    swept = readings[len(readings) // 2]
    assert [lying(each) for each in (readings[20], swept, readings[-1])] == [
        ["6S", "6S"],
        [],
        ["6S", "6S"],
    ]


@pytest.mark.parametrize(("name", "card"), [("michel-4c", "4C"), ("michel-1c", "AC")])
def test_a_passing_shadow_is_neither_movement_nor_a_card(shared, name, card):
    readings = watch(shared, name, part=slice(90))[5:]
    assert {tuple(lying(reading)) for reading in readings} == {(card,)}
    assert not any(reading.moving for reading in readings)
    assert sum(reading.looked for reading in readings) < 12


def test_a_casino_deck_is_read_untaught(shared):
    readings = watch(shared, "baccarat-1", part=slice(110))
    assert lying(readings[-1]) == ["3C", "3D", "7D", "7H", "AC"]
