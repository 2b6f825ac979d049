"""The shipped models, on the project's own drawn deck, which they were never trained on."""

import math
from collections import deque

import cv2
import numpy as np
import pytest

from vision import Recogniser
from vision.recognition import PLAIN_CARDS
from vision.scenes import BACK, Laid, Rig, Simulator, lay, lay_in_zones

PALE = np.full((720, 1280, 3), (225, 232, 236), np.uint8)


def sure_cards(frame, card_width=None):
    return sorted(s.card for s in Recogniser().read(frame, card_width) if s.sure and s.card)


def spread(cards):
    return [Laid(c, (140 + n % 5 * 250, 125 + n // 5 * 235), n * 47) for n, c in enumerate(cards)]


@pytest.mark.parametrize("card_width", [90, 130])
@pytest.mark.parametrize("table", [None, PALE], ids=["felt", "pale"])
def test_every_card_is_read_at_any_turn(card_width, table):
    for start in range(4):
        cards = PLAIN_CARDS[start::4]
        frame = lay(spread(cards), card_width=card_width, on=table)
        assert sure_cards(frame, card_width) == sorted(cards)


@pytest.mark.parametrize("card_width", [80, 200, 420])
def test_any_size_is_found_without_a_width(card_width):
    frame = lay([Laid("9H", (640, 360), 10)], card_width=card_width)
    [seen] = Recogniser().read(frame)
    assert (seen.card, seen.sure) == ("9H", True)
    assert math.dist(seen.center, (640, 360)) < card_width / 10
    assert seen.width == pytest.approx(card_width, rel=0.12)


def test_a_fan_gives_each_card_once():
    frame = lay_in_zones({1: "4H 9C QS", 2: "10D AS"}, zones=(2, 1), card_width=170)
    assert sure_cards(frame, 170) == ["10D", "4H", "9C", "AS", "QS"]


def test_a_tight_fan_is_read_at_a_known_width():
    cards = ["4H", "9C", "10D", "QS"]
    frame = lay([Laid(c, (600 + 32 * n, 360), 3 * n) for n, c in enumerate(cards)], card_width=170)
    assert sure_cards(frame, 170) == sorted(cards)


@pytest.mark.parametrize("hand", ["10D 10C", "8D 8S 8H", "9D AS QD", "BJ RJ 5C"])
def test_no_card_of_a_fan_borrows_from_its_neighbour(hand):
    mat = Simulator(seed=2)
    for card in hand.split():
        deque(mat.deal(card, 3), 0)
    *_, (frame, _) = mat.wait(0.5)
    assert sure_cards(frame, 117) == sorted(hand.split())


def test_a_joker_in_the_middle_of_a_fan_is_nearly_always_sure_and_never_another_card():
    jokers = 0
    for seed in range(2, 8):
        mat = Simulator(seed)
        mat.lay({3: "9D BJ 3D"})
        sure = sure_cards(mat.snap(), 117)
        assert sure[:2] == ["3D", "9D"]
        assert sure[2:] in (["BJ"], ["RJ"], [])  # A lone Joker's colour is a guess.
        jokers += "BJ" in sure
    assert jokers >= 5


@pytest.mark.parametrize("turn", [0, 180])
def test_the_numbered_zones_of_a_pale_mat_are_no_cards(turn):
    mat = Simulator(seed=1, rig=Rig(pale=True, turn=turn))
    *_, (frame, _) = *mat.deal("QH", 1), *mat.deal("5S", 7), *mat.deal("AC", 10), *mat.wait(1)
    assert sorted(s.card for s in Recogniser().read(frame, 120) if s.card) == ["5S", "AC", "QH"]


@pytest.mark.parametrize("seed", range(4))
def test_a_mug_on_a_card_makes_no_joker(seed):
    mat = Simulator(seed)
    *_, (frame, _) = *mat.deal("QC", 2), *mat.put_mug(2), *mat.wait(1)
    assert sure_cards(frame, 120) in ([], ["QC"])


def test_the_same_card_twice_is_two_cards():
    assert sure_cards(lay_in_zones({1: "7D", 2: "7D"}), 120) == ["7D", "7D"]


def test_jokers_are_told_from_each_other_and_from_jacks():
    seen = Recogniser().read(lay_in_zones({1: "BJ", 2: "JS", 3: "RJ", 4: "JH"}), 120)
    assert [s.card for s in seen if s.sure] == ["BJ", "JS", "RJ", "JH"]


@pytest.mark.parametrize("joker", ["RJ", "BJ"])
def test_a_lone_joker_has_its_colour(joker):
    assert sure_cards(lay_in_zones({3: joker}), 120) == [joker]


def test_a_joker_is_read_beneath_the_card_dealt_after_it():
    frame = lay_in_zones({1: "RJ 7S"}, zones=(2, 1), card_width=170)
    assert sure_cards(frame, 170) == ["7S", "RJ"]


def test_two_jokers_alike_are_never_one_joker_twice():
    assert sure_cards(lay_in_zones({1: "BJ", 4: "BJ"}), 120) == ["BJ", "RJ"]


def test_a_third_joker_is_not_sure():
    assert sure_cards(lay_in_zones({1: "BJ", 3: "RJ", 5: "BJ"}), 120) == ["BJ", "RJ"]


def test_backs_are_counted_and_not_read():
    seen = Recogniser().read(lay(spread([BACK] * 6)), 120)
    assert [s.card for s in seen] == [None] * 6


def test_a_back_is_found_at_a_size_where_its_lattice_shimmers():
    mat = Simulator(seed=2012, rig=Rig(pale=True, turn=179.4, tilt=4.7))
    for zone in range(1, 11):
        deque(mat.deal(PLAIN_CARDS[zone], zone, face_down=True), 0)
    *_, (frame, _) = mat.wait(0.5)
    for card_width in range(112, 122, 2):
        assert [s.card for s in Recogniser().read(frame, card_width)] == [None] * 11


def test_dim_warm_light():
    frame = (lay(spread(PLAIN_CARDS[::5])) * np.array([0.12, 0.22, 0.3])).astype(np.uint8)
    assert sure_cards(frame, 120) == sorted(PLAIN_CARDS[::5])


@pytest.mark.parametrize("blur", [2, 3, 4, 6])
def test_a_blurred_card_is_unsure_rather_than_wrong(blur):
    laid = spread(PLAIN_CARDS[1::4])
    for seen in Recogniser().read(cv2.GaussianBlur(lay(laid), (0, 0), blur), 120):
        nearest = min(laid, key=lambda card: math.dist(card.at, seen.center))
        assert not seen.sure or seen.card == nearest.card


def test_two_indices_that_disagree_make_nothing_sure():
    frame = lay([Laid("6H", (640, 360))], card_width=200)
    frame[360:] = lay([Laid("8H", (640, 360))], card_width=200)[360:]
    [seen] = Recogniser().read(frame, 200)
    assert not seen.sure
    assert {"6H", "8H"} <= set(seen.likeliest)


def test_a_written_index_card_is_no_card():
    frame = lay([])
    cv2.rectangle(frame, (500, 240), (650, 490), (245, 245, 245), -1)
    for line, words in enumerate(["K 7", "Goblin", "HP 10"]):
        cv2.putText(frame, words, (508, 275 + line * 45), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 1, 0, 2)
    assert Recogniser().read(frame, 120) == ()


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (4000, 3), (40, 40), (300, 300)])
@pytest.mark.parametrize("card_width", [None, 20, 5000])
def test_noise_of_any_shape_holds_no_cards(shape, card_width):
    frame = np.random.default_rng(1).integers(0, 256, (*shape, 3), np.uint8)
    assert Recogniser().read(frame, card_width) == ()


@pytest.mark.parametrize("card_width", [0, -5, math.nan])
def test_an_impossible_width_is_refused(card_width):
    with pytest.raises(ValueError, match="positive width"):
        Recogniser().read(lay([]), card_width)
