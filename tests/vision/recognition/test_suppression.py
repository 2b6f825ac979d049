"""Which of several overlapping verdicts are cards, from made-up evidence."""

from tests.vision.recognition.evidence import verdict
from vision.recognition._suppression import suppress_cards


def kept(*verdicts):
    return {each.likeliest[0] for each in suppress_cards(list(verdicts))}


def test_a_fanned_card_whose_suit_is_in_doubt_is_still_shown():
    under, top = verdict("AC", -14, ends=1), verdict("QC", 14)
    assert kept(under, verdict("6C", 0, ends=1, confidence=0.54, suit=0.6), top) == {
        "AC", "6C", "QC",
    }  # fmt: skip


def test_a_card_that_was_framed_too_large_hides_print_within_it_but_not_its_neighbour():
    top = verdict("QH", 0, width=91)
    assert kept(top, verdict("5H", -14, ends=1)) == {"QH", "5H"}
    assert kept(top, verdict("5H", 14, ends=1)) == {"QH"}
