"""The watcher, on drawn pictures: through the real recogniser, or one that says what it is told."""

from itertools import chain

import cv2
import numpy as np
import pytest

from tests.mat.camera import lit
from tests.vision.tracking.eye import (
    LEFT,
    RIGHT,
    SIZE,
    TABLES,
    Eye,
    OneColourAlone,
    Script,
    pair,
    table,
    under_a_hand,
)
from vision.scenes import Laid, Rig, Simulator, lay
from vision.tracking import Calibration, Presence


class TestAgreement:
    def test_one_read_is_a_glimpse_and_two_are_a_card(self):
        eye = Eye(Script("KS"))
        eye.show(table(), 0.1)
        assert (eye.cards(Presence.ARRIVING), eye.cards()) == (["KS"], [])
        eye.show(table(), 0.1)
        assert eye.cards() == ["KS"]

    def test_a_glimpse_that_is_not_repeated_is_forgotten(self):
        eye = Eye(Script("KS", "", "", ""))
        assert eye.show(table()).cards == ()

    @pytest.mark.parametrize("answers", [("KS", "KC"), ("KS?", "KC?"), ("KS", "KC?", "KS?", "KC?")])
    def test_reads_that_do_not_agree_make_a_doubt(self, answers):
        eye = Eye(Script(*answers))
        eye.show(table(), 0.5)
        (laid,) = eye.laid()
        assert (laid.sure, set(laid.likeliest)) == (False, {"KS", "KC"})

    @pytest.mark.parametrize(
        ("script", "then"),
        [
            (Script("4D", indices=1, or_else=["4H"]), ["4H"]),
            (Script("RJ", indices=1), ["4H"]),
            (Script("4D", or_else=["4H"]), ["4D"]),
        ],
        ids=["half a heart", "half a rank", "exchanged"],
    )
    def test_a_half_covered_card_is_not_taken_for_a_new_one(self, script, then):
        eye, card = Eye(Script("4H")), table(("4H", (60, 84)))
        eye.show(card)
        eye.reader = script
        cards = eye.show(under_a_hand(card, (60, 184)), 2).cards
        assert [laid.card for laid in cards if laid.sure] == then

    def test_a_doubt_is_not_read_for_ever(self):
        eye = Eye(Script("KS?"))
        eye.show(table(), 10)
        assert len(eye.crops) < 8

    def test_a_joker_may_change_colour_between_reads(self):
        eye = Eye(Script("RJ", "BJ"))
        (laid,) = eye.show(table()).cards
        assert laid.sure

    def test_two_jokers_read_apart_are_one_of_each_colour(self):
        eye = Eye()
        eye.show(table(("RJ", LEFT)))
        eye.show(table(("RJ", LEFT), ("RJ", RIGHT)), 0.6)
        assert eye.cards() == ["BJ", "RJ"]

    @pytest.mark.parametrize("guess", ["RJ", "BJ"])
    @pytest.mark.parametrize("jokers", [("RJ", "BJ"), ("BJ", "RJ")])
    def test_the_second_joker_puts_right_the_colour_guessed_for_the_first(self, jokers, guess):
        eye = Eye(OneColourAlone(guess))
        first, second = zip(jokers, (LEFT, RIGHT), strict=True)
        eye.show(table(first))
        assert eye.cards() == [guess]
        eye.show(table(first, second))
        assert tuple(laid.card for laid in eye.laid()) == jokers

    def test_a_card_dealt_beside_a_lone_joker_costs_no_second_read(self):
        eye = Eye()
        eye.show(table(("RJ", LEFT)))
        eye.show(table(("RJ", LEFT), ("9H", (520, 360))))
        assert eye.cards() == ["9H", "RJ"]
        assert len(eye.crops) == sum(reading.looked for reading in eye.readings)

    def test_a_card_counts_two_frames_after_the_one_in_which_it_lands(self):
        eye = Eye()
        eye.show(table(("KS", LEFT)))
        eye.show(pair(), 0.3)
        assert eye.cards() == ["9H", "KS"]

    def test_a_card_that_slides_by_is_not_dealt(self):
        eye = Eye()
        eye.show(table(("KS", LEFT)))
        for x in range(600, 1100, 25):
            eye.show(table(("KS", LEFT), ("9H", (x, 360))), 0.1)
            assert eye.cards() == ["KS"]

    def test_a_card_exchanged_in_the_very_same_place_is_noticed(self):
        eye = Eye()
        eye.show(table(("9H", LEFT)))
        assert [laid.card for laid in eye.show(table(("9D", LEFT))).cards] == ["9D"]

    def test_a_quarter_turn_is_measured(self):
        eye = Eye()
        eye.show(table(("KS", LEFT, 10)))
        (laid,) = eye.show(table(("KS", LEFT, 100))).cards
        assert laid.angle == pytest.approx(100, abs=8)


class TestWhenAndWhereItReads:
    @pytest.mark.parametrize(("noise", "flicker"), [(0, 0), (10, 0), (3, 0.04)])
    def test_a_still_mat_is_not_read_again(self, noise, flicker):
        dice = np.random.default_rng(1)
        frames = [
            cv2.add(lit(pair(), 1 + flicker * sign), dice.normal(0, noise, (720, 1280, 3)), dtype=0)
            for sign in (0, 1, -1, 1, -1)
        ]
        eye = Eye()
        eye.watch(frames * 6)
        eye.crops.clear()
        reading = eye.watch(frames * 10)
        assert (eye.crops, reading.state, eye.cards()) == ([], "cards", ["9H", "KS"])

    def test_only_the_part_that_changed_is_read(self):
        eye = Eye()
        eye.show(table(("KS", LEFT)), 2)
        eye.crops.clear()
        eye.show(pair())
        assert max(width for _, width in eye.crops) < SIZE[0] / 2

    def test_a_hand_that_has_only_passed_over_needs_no_read(self):
        eye = Eye()
        eye.show(pair(), 2)
        eye.crops.clear()
        eye.watch([under_a_hand(pair(), LEFT), pair(), pair()])
        assert (eye.crops, eye.cards()) == ([], ["9H", "KS"])

    def test_a_restless_hand_holds_up_no_other_place(self):
        eye = Eye()
        eye.show(table(("KS", LEFT)))
        reading = eye.watch(under_a_hand(pair(), (300 + 30 * (n % 2), 360)) for n in range(3))
        assert (eye.cards(), eye.cards(Presence.COVERED)) == (["9H"], ["KS"])
        assert reading.state == "moving"
        assert all(x < 0.5 for x, _ in reading.moving)

    def test_a_camera_that_never_lies_still_is_read_regardless(self):
        eye = Eye()
        eye.show(table())
        eye.watch(np.roll(pair(), 6 * (n % 2), axis=1) for n in range(20))
        assert {laid.card for laid in eye.readings[-1].cards if laid.sure} == {"KS", "9H"}
        assert not eye.laid(Presence.ARRIVING)


@pytest.mark.parametrize("colour", TABLES)
class TestBareOrCovered:
    @pytest.fixture
    def eye(self, colour):
        eye = Eye()
        eye.show(pair(colour=colour))
        assert eye.cards() == ["9H", "KS"]
        return eye

    @pytest.mark.parametrize("light", [1, 0.65])
    def test_a_table_never_seen_empty_is_known_when_it_is_bare(self, eye, colour, light):
        reading = eye.show(lit(table(colour=colour), light))
        assert (reading.state, reading.cards) == ("empty", ())

    def test_a_card_under_a_resting_hand_is_covered_until_the_table_shows(self, eye, colour):
        eye.show(under_a_hand(pair(colour=colour), LEFT), 15)
        assert (eye.cards(), eye.cards(Presence.COVERED)) == (["9H"], ["KS"])
        assert len(eye.show(table(("9H", RIGHT), colour=colour)).cards) == 1

    def test_so_are_cards_under_a_sheet(self, eye, colour):
        eye.show(np.full_like(table(), (170, 90, 40)), 2)
        eye.show(table(("4D", (640, 360)), colour=colour), 0.1)
        assert eye.cards(Presence.COVERED) == ["9H", "KS"]

    @pytest.mark.parametrize("light", [0, 0.08])
    def test_and_in_the_dark(self, eye, colour, light):
        assert eye.show(lit(pair(colour=colour), light), 2).state == "dark"
        assert eye.cards(Presence.COVERED) == ["9H", "KS"]
        eye.show(pair(colour=colour))
        assert eye.cards() == ["9H", "KS"]


def test_a_cover_on_which_cards_are_then_dealt_was_the_table():
    eye = Eye()
    eye.show(pair())
    eye.show(table(colour="oak"))
    assert eye.cards(Presence.COVERED) == ["9H", "KS"]
    eye.show(table(("4D", (640, 360)), colour="oak"), 0.6)
    assert [len(reading.cards) for reading in eye.readings[-5:]] == [0, 1, 1, 1, 1]


def test_a_card_mostly_hidden_by_the_next_is_covered_not_gone():
    eye = Eye()
    eye.show(table(("KS", LEFT)))
    hidden = cv2.rectangle(table(("KS", LEFT)), (242, 280), (275, 345), (250, 250, 250), -1)
    reading = eye.show(lay([Laid("9H", (335, 360))], size=SIZE, card_width=120, on=hidden))
    assert {laid.card for laid in reading.cards} == {"KS", "9H"}


class TestScale:
    def test_the_card_width_is_learnt_from_the_cards(self):
        eye = Eye()
        assert eye.show(table()).card_width is None
        assert eye.show(pair()).card_width == pytest.approx(120, rel=0.12)

    @pytest.mark.parametrize("between", [[], [table()]], ids=["at once", "after a sweep"])
    @pytest.mark.parametrize(("first", "second"), [(95, 300), (300, 95)])
    def test_and_learnt_again_when_the_picture_changes_scale(self, first, second, between):
        eye = Eye()
        eye.show(pair(width=first))
        for picture in between:
            eye.show(picture)
        reading = eye.show(table(("4D", LEFT), ("QC", RIGHT), width=second), 1.6)
        assert sorted(laid.card for laid in reading.cards) == ["4D", "QC"]
        assert reading.card_width == pytest.approx(second, rel=0.12)

    def test_a_frame_of_another_size_shows_the_same_cards(self):
        eye = Eye()
        before = eye.show(pair())
        after = eye.show(cv2.resize(pair(), None, fx=1.5, fy=1.5))
        places = (sorted(laid.place for laid in reading.cards) for reading in (before, after))
        assert np.allclose(*places, atol=0.02)

    @pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (2000, 3)])
    def test_a_picture_too_small_for_a_card_shows_none(self, shape):
        assert Eye().show(np.full((*shape, 3), 128, np.uint8), 1.5).state == "empty"


class TestWhereTheMatIs:
    def test_dragged_corners_stand_in_for_the_whole_picture(self):
        eye = Eye()
        reading = eye.show(table(("KS", (960, 360))))
        assert (reading.framing, reading.cards[0].place[0]) == (
            "picture",
            pytest.approx(0.75, 0.02),
        )
        eye.watcher.calibration = Calibration(((0.9, 1), (0.7, 1), (0.7, 0), (0.9, 0)))
        reading = eye.show(table(("KS", (960, 360))), 0.1)
        assert reading.framing == "corners"
        assert reading.to_frame([(0, 0)]) == [pytest.approx((0.9, 1))]
        assert reading.cards[0].place == pytest.approx((0.75, 0.5), abs=0.04)

    def test_markers_win_and_follow_a_bump_even_of_a_card_under_a_mug(self):
        mat, eye = Simulator(3, Rig(turn=180, tilt=15)), Eye()
        eye.watcher.calibration = Calibration(((0, 0), (0.5, 0), (0.5, 0.5), (0, 0.5)))

        def places(*actions):
            reading = eye.watch(frame.picture for frame in chain(*actions, mat.wait(0.5)))
            assert reading.framing == "markers"
            return {laid.card: laid.place for laid in reading.cards if laid.card and laid.sure}

        before = places(mat.deal("KS", 1), mat.deal("9H", 9))
        after = places(mat.put_mug(1), mat.wait(0.3), mat.bump())
        assert before["KS"] == pytest.approx((0.1, 0.25), abs=0.05)
        assert after == {card: pytest.approx(place, abs=0.015) for card, place in before.items()}


class TestLight:
    def test_a_lasting_change_asks_for_one_new_exposure(self):
        eye = Eye()
        eye.show(pair())
        eye.show(lit(pair(), 0.55), 4)
        assert sum(reading.remeter for reading in eye.readings) == 1
        assert eye.cards() == ["9H", "KS"]

    def test_a_deal_or_a_passing_shadow_asks_for_none(self):
        eye = Eye()
        for picture, seconds in [(table(), 1), (pair(), 2), (lit(pair(), 0.55), 0.5), (pair(), 2)]:
            eye.show(picture, seconds)
        assert not any(reading.remeter for reading in eye.readings)
