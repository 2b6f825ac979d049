"""Which two corners are one card's."""

from dataclasses import replace

import pytest

from tests.vision.recognition.evidence import index
from vision.recognition._pairing import pair_up


@pytest.mark.parametrize(("chance", "cards"), [(0.8, 1), (0.99, 2)])
def test_opposite_corners_that_differ_are_two_cards_only_if_both_are_distinct(chance, cards):
    near, far = index("5S", 0, suit=chance), index("QS", 10, is_far=True, suit=chance)
    assert len(pair_up([near, far])) == cards


def test_a_red_corner_is_not_a_black_cards_however_poorly_its_letter_shows():
    near, far = index("8C", 0), index("KH", 0, is_far=True, suit=0.9)
    assert len(pair_up([near, replace(far, legibility=0.4)])) == 2
