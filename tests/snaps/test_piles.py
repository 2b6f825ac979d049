import cmath
import math
from random import Random

import pytest

from firmware_host.snaps import piles_of
from tests.snaps.helpers import PLANE, laid, seen
from vision.recognition import PLAIN_CARDS


def hands(sightings):
    return [" ".join(card.card for card in pile.cards) for pile in piles_of(sightings, PLANE)]


def test_a_fan_is_one_hand_from_its_bottom_card_to_its_top():
    leftward = [seen("2C", 5 + 5j), seen("KS", 5.3 + 5j, indices=1)]
    assert hands([*leftward, *laid(["4H 9C QD"], [9 + 5j])]) == ["KS 2C", "4H 9C QD"]


def test_neighbours_that_clip_a_corner_are_two_hands():
    assert hands([seen("KS", 5 + 5j), seen("7H", 5.85 + 5.5j)]) == ["KS", "7H"]


@pytest.mark.parametrize("degrees", [-18, -7, 0, 12, 20])
@pytest.mark.parametrize("rows", [(2,), (10,), (5, 5), (5, 2), (3, 3, 3), (1, 1, 1), (2, 4)])
def test_rows_are_read_from_the_top_and_each_from_the_left_however_askew(rows, degrees):
    dice, turn = Random(degrees), cmath.rect(1, math.radians(degrees))
    places = [
        turn * complex(1.7 * column + dice.uniform(-0.15, 0.15), 2 * row + dice.uniform(-0.2, 0.2))
        for row, length in enumerate(rows)
        for column in range(length)
    ]
    lying = [seen(card, at, degrees=degrees) for card, at in zip(PLAIN_CARDS, places, strict=False)]
    dice.shuffle(lying)
    assert hands(lying) == list(PLAIN_CARDS[: len(places)])
