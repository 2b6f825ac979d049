"""Finds the seats of an earlier photo in this one, which was taken from much the same place."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

import numpy as np

MOST_TURN = math.radians(40)
"""Any further, and a row could as well be the same row from the other side of the table."""
MOST_ZOOM = 1.6
REACH = 0.6
"""A hand is at a seat within this share of the way from that seat to the next."""
PAIRS_TRIED = 6
MOST_SEATS = 30
SHIFT_COST = 0.1
"""For each card width that the photo must be shifted, where a hand just in reach costs 1."""


def match_seats(hands: Sequence[complex], seats: Sequence[complex]) -> dict[int, int]:
    """The seat of each hand that lies at one. Empty if the table is not laid out as it was."""
    if not hands or not 2 <= len(seats) <= MOST_SEATS:
        return {}
    lying, places = np.array(hands), np.array(seats)
    spacing = np.sort(abs(places[:, None] - places))[:, 1]
    reach = np.maximum(REACH * spacing, 0.1)

    def fit(view: tuple[complex, complex]) -> tuple[int, float, dict[int, int]]:
        turn, shift = view
        off = abs((lying * turn + shift)[:, None] - places) / reach
        nearest_seat, nearest_hand = off.argmin(axis=1).tolist(), off.argmin(axis=0).tolist()
        pairs = {
            hand: seat
            for hand, seat in enumerate(nearest_seat)
            if nearest_hand[seat] == hand and off[hand, seat] < 1
        }
        cost = sum(off[pair] for pair in pairs.items())
        return -len(pairs), cost + abs(cmath.log(turn)) + SHIFT_COST * abs(shift), pairs

    *_, pairs = min(map(fit, _views(hands, seats)), key=lambda fitted: fitted[:2])
    # One person may have changed chairs, if enough others have not.
    possible = min(len(hands), len(seats))
    return pairs if len(pairs) == possible or len(pairs) == possible - 1 >= 3 else {}


def _views(hands: Sequence[complex], seats: Sequence[complex]) -> Iterator[tuple[complex, complex]]:
    """Each turn and shift that would bring two far-apart hands onto two seats."""
    yield 1, 0
    pairs = sorted(combinations(hands, 2), key=lambda pair: -abs(pair[0] - pair[1]))
    for a, b in pairs[:PAIRS_TRIED]:
        for first, second in permutations(seats, 2) if a != b else ():
            turn = (second - first) / (b - a)
            if 1 / MOST_ZOOM < abs(turn) < MOST_ZOOM and abs(cmath.phase(turn)) < MOST_TURN:
                yield turn, first - turn * a
