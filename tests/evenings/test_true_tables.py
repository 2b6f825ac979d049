"""Rounds by snap at a table of true size, through the real recogniser, seats and rules."""

import time

import pytest

from tests.benchmarks.tables import play


@pytest.mark.slow
def test_a_letter_on_a_character_sheet_is_not_dealt_to_one_who_has_no_card():
    """In the last round, a red K stands in a box of a card's size beside Bo's empty place."""
    _, rounds = play(7000, way="snaps", cuts=True, stopwatch=time.perf_counter)
    assert 2 not in rounds[-1].hands
    assert [(each.right, each.wrong) for each in rounds] == [(each.cards, []) for each in rounds]


@pytest.mark.slow
def test_an_index_and_its_neighbours_pip_make_no_further_card():
    """In the third round, Cy's 6 of spades lies beside a diamond."""
    _, rounds = play(9044, way="snaps", cuts=True, stopwatch=time.perf_counter)
    assert rounds[2].hands[3] == "9D 6S 2H"
    assert (rounds[2].right, rounds[2].wrong) == (rounds[2].cards, [])
