from itertools import chain, pairwise

import cv2
import numpy as np
import pytest

from vision.calibration import STANDARD, MarkerTracker
from vision.scenes import FRAME_RATE, Rig, Simulator

ZONES = STANDARD.zones.grid(5, 2)


def last_picture(*actions):
    for frame in chain(*actions):
        picture = frame.picture
    return picture


def in_pixels(table, point):
    return cv2.perspectiveTransform(np.array([[point]]), table.stage.homography)[0, 0]


def paper_in(table, picture, zone):
    """The share of a zone's middle that is white."""
    x, y = in_pixels(table, ZONES[zone - 1].centre).astype(int)
    return (picture[y - 50 : y + 50, x - 50 : x + 50].min(axis=2) > 200).mean()


def test_a_seed_gives_the_same_frames_and_another_seed_does_not():
    tables = [Simulator(seed) for seed in (1, 1, 2)]
    first, again, other = (last_picture(t.deal("KS", 1), t.roll_die(1)) for t in tables)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_frames_show_what_the_truth_says():
    table = Simulator()
    picture = last_picture(
        table.deal("2S", 1),
        table.deal("3S", 2, face_down=True),
        table.deal("4S", 3, face_down=True),
        table.deal("5S", 4),
        table.flip("4S"),
        table.move("2S", 9),
        table.discard("5S"),
        table.wait(0.1),
    )
    truth = {(thing.card, thing.zone, thing.face_down) for thing in table.cards()}
    assert truth == {("2S", 9, False), ("3S", 2, True), ("4S", 3, False)}
    assert [zone for zone in range(1, 11) if paper_in(table, picture, zone) > 0.5] == [3, 9]


def test_a_sweep_takes_all_but_what_it_is_told_to_leave():
    table = Simulator()
    last_picture(*(table.deal(f"{zone}S", zone) for zone in (2, 3, 8)))
    picture = last_picture(table.sweep(leaving=("3S",)), table.wait(0.1))
    assert [zone for zone in range(1, 11) if paper_in(table, picture, zone) > 0.5] == [3]


def test_a_big_fan_stays_in_its_zone_and_shows_every_index():
    table = Simulator()
    last_picture(*(table.deal(f"{rank}H", 3) for rank in range(2, 7)))
    xs = [thing.pose.x for thing in table.cards(3)]
    assert ZONES[2].left < xs[0] < xs[-1] < ZONES[2].left + ZONES[2].width
    assert min(np.diff(xs)) > 13


def test_time_runs_at_the_frame_rate_and_notes_when_the_last_card_rested():
    table = Simulator(start=100)
    dealing = [frame.now for frame in table.deal("KS", 1)]
    waiting = [frame.now for frame in table.wait(1)]
    assert np.diff([100, *dealing, *waiting]) == pytest.approx(1 / FRAME_RATE)
    assert table.cards_rested_at == dealing[-1]


def test_a_still_table_differs_from_frame_to_frame_by_the_sensors_noise():
    one, two, *_ = (frame.picture.astype(int) for frame in Simulator(rig=Rig(noise=4)).wait(0.3))
    felt = (one - two)[200:500, 200:1000]
    assert felt.std() / np.sqrt(2) == pytest.approx(4, rel=0.2)


def test_a_resting_hand_hides_a_card_until_it_is_taken_away():
    table = Simulator()
    covered = last_picture(table.deal("2S", 3), table.cover(3, 0.3))
    assert paper_in(table, covered, 3) < 0.1 < paper_in(table, last_picture(table.wait(0.1)), 3)


def test_light_falls_on_cards_and_mat_alike():
    table = Simulator(rig=Rig(noise=0))
    bright = last_picture(table.deal("KS", 1), table.wait(0.1))
    assert np.abs(last_picture(table.light(0.5)) - bright / 2).max() <= 3


@pytest.mark.parametrize("rig", [Rig(), Rig(turn=180, tilt=10)])
def test_the_markers_give_the_mats_true_place_after_a_bump(rig):
    table = Simulator(seed=3, rig=rig)
    before = in_pixels(table, ZONES[0].centre)
    found = MarkerTracker().track(last_picture(table.bump())).to_pixels(ZONES[0].centre)[0]
    assert found == pytest.approx(in_pixels(table, ZONES[0].centre), abs=2)
    assert found != pytest.approx(before, abs=4)


def test_cards_are_picked_up_and_put_down_elsewhere():
    table = Simulator()
    picture = last_picture(table.deal("2S", 1), table.pick_up("2S"), table.wait(0.5))
    assert (table.cards(), paper_in(table, picture, 1)) == ([], 0)
    picture = last_picture(table.put_down("2S", 3), table.wait(0.5))
    assert [thing.zone for thing in table.cards()] == [3]
    assert paper_in(table, picture, 3) > 0.5


def test_a_card_on_the_line_is_nudged_across_it():
    table, edge = Simulator(), ZONES[1].left
    last_picture(table.deal("2S", 1, on_the_line=True))
    (card,) = table.cards(1)
    assert table.is_on_a_line(card)
    assert card.pose.x < edge
    last_picture(table.nudge("2S", 5))
    assert card.pose.x > edge


def test_a_restless_hand_moves_in_every_frame():
    table = Simulator(rig=Rig(noise=0))
    table.restless = True
    pictures = [frame.picture for frame in table.wait(1)]
    assert all(cv2.absdiff(*pair).max() > 50 for pair in pairwise(pictures))
