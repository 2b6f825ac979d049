"""Which of several overlapping verdicts are cards, from made-up evidence."""

import pytest

from tests.vision.recognition.evidence import verdict
from vision.recognition._suppression import suppress_cards


def kept(*verdicts):
    return {each.likeliest[0] for each in suppress_cards(list(verdicts))}


@pytest.mark.parametrize("doubt", [{"suit": 0.6}, {"rank": 0.5}, {"rank": 0.5, "suit": 0.6}])
def test_a_fanned_card_that_is_in_doubt_is_still_shown(doubt):
    under, top = verdict("AC", -14, ends=1), verdict("QC", 14)
    between = verdict("6C", 0, ends=1, confidence=0.54, **doubt)
    assert kept(under, between, top) == {"AC", "6C", "QC"}


def test_a_card_that_was_framed_too_large_hides_print_within_it_but_not_its_neighbour():
    top = verdict("QH", 0, width=91)
    assert kept(top, verdict("5H", -14, ends=1)) == {"QH", "5H"}
    assert kept(top, verdict("5H", 14, ends=1)) == {"QH"}
