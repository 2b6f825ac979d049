"""Which of several overlapping verdicts are cards, from made-up evidence."""

import numpy as np

from vision.recognition import ANCHOR, MARKS, MIDDLE, SUITS, Candidate, Kind
from vision.recognition._finder import Corner
from vision.recognition._geometry import HALF_TURN, place
from vision.recognition._reader import indices_of
from vision.recognition._scoring import Verdict
from vision.recognition._suppression import doubt_repeats, suppress_cards


def verdict(card, x, *, width=63, ends=2, confidence=0.999, suit=1.0):
    """An upright card whose index is at that x. `suit` is the chance that its suit is right."""
    pose = np.column_stack([np.eye(2) * width, (x, 0) - ANCHOR * width])
    corners = [
        Corner(place(each, ANCHOR), each, place(each, MIDDLE), width, 0.8, False, 2)
        for each in (pose, pose @ HALF_TURN)[:ends]
    ]
    marks = np.eye(len(MARKS))[MARKS.index(card[:-1])]
    suits = np.where([each == card[-1] for each in SUITS], suit, (1 - suit) / 3)
    indices = indices_of(corners, np.array([marks] * ends), np.array([suits] * ends))
    return Verdict(Candidate(tuple(indices)), Kind.PLAIN, confidence, (card,))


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


def test_one_more_of_a_card_than_the_decks_hold_must_be_beyond_doubt():
    def sure(confidence, copies):
        cards = [verdict("JS", 0, confidence=confidence), verdict("JS", 200)]
        return [each.sure for each in doubt_repeats(cards, copies)]

    assert sure(0.97, copies=1) == [True, False]
    assert sure(0.97, copies=2) == sure(0.998, copies=1) == [True, True]
