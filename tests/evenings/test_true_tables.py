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
