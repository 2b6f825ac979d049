"""Seat matching from geometry alone: thousands of photos, none of them drawn."""

import cmath
import math
from collections import Counter
from random import Random

import pytest

from firmware_host.snaps import DUE_A_HAND, SURE, Lying, Seat, Sitter, match_seats, reseated
from vision.calibration import Motion

TABLES = ((1300, 800), (1800, 900))
LAYOUTS = {
    "two a side and the ends": ((-0.17, 0.17), (-0.17, 0.17), 2),
    "three a side": ((-0.31, 0, 0.31), (-0.31, 0, 0.31), 0),
    "five round a GM with two foes": ((-0.3, 0, 0.3), (-0.04, 0.04), 2),
}
"""Along the far side and the near one, as shares of the length; and how many sit at the ends."""


class Evening:
    """One table, and a GM who snaps it from much the same spot."""

    def __init__(self, seed, layout):
        self.dice = dice = Random(seed)
        (length, depth), (far, near, ends) = dice.choice(TABLES), LAYOUTS[layout]
        x, y = length / 2 - 160, depth / 2 - 160
        self.seats = [(complex(share * length, -y), 0) for share in far]
        self.seats += [(complex(share * length, y), 0) for share in near]
        self.seats += [(complex(x * side), 90) for side in (-1, 1)[:ends]]
        self.chairs = [(1, 1j * (depth / 2 + 250)), (-1j, length / 2 + 150)]
        dice.shuffle(self.chairs)

    def snap(self, missing=0, chair=0, back=0):
        """By seat, where each hand seems to lie."""
        gauss, (heading, foot) = self.dice.gauss, self.chairs[chair]
        foot += complex(gauss(0, 80), gauss(0, 80)) + 1j * back * heading
        turn = cmath.rect(1, math.radians(gauss(0, 7))) / heading
        across, along = gauss(1, 0.03), gauss(1, 0.05)  # The plane is never quite right.
        hands = {}
        for seat in self.dice.sample(range(len(self.seats)), len(self.seats) - missing):
            at, facing = self.seats[seat]
            gap = sorted(abs(at - other) for other, _ in self.seats)[1]
            scatter = min(35, gap / 8)
            at = (at + complex(gauss(0, scatter), gauss(0, scatter)) - foot) * turn
            facing += gauss(0, 12) + math.degrees(cmath.phase(turn))
            hands[seat] = Seat.of(complex(at.real * across, at.imag * along), facing)
        return hands


def matched(hands, known, said=()):
    """By each hand's true seat, the one that it is surely given, or None."""
    keys = list(known)
    lying = [Lying(at, 1, keys.index(key) if key in said else None) for key, at in hands.items()]
    chances = match_seats(lying, [Sitter(known[key], DUE_A_HAND, 1) for key in keys])[:, :-1]
    sure = [keys[row.argmax()] if row.max() >= SURE else None for row in chances]
    return dict(zip(hands, sure, strict=True))


def tally(counts, given):
    for seat, owner in given.items():
        counts["asked" if owner is None else "right" if owner == seat else "wrong"] += 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("layout", "least"), list(zip(LAYOUTS, (0.99, 0.94, 0.93), strict=True)), ids=list(LAYOUTS)
)
def test_nobody_gets_anothers_hand_though_the_phone_sways_and_two_have_none(layout, least):
    counts = Counter()
    for seed in range(100):
        evening = Evening(seed, layout)
        known = evening.snap()
        for missing in (2, 0, 1, 2, 0, 2, 1):
            hands = evening.snap(missing)
            tally(counts, matched(hands, known))
            known = reseated(known, hands)
    assert counts["wrong"] == 0
    assert counts["right"] >= least * counts.total()


def test_a_gm_who_steps_back_to_fit_the_table_in_is_seldom_asked():
    counts = Counter()
    for seed in range(60):
        evening = Evening(seed, "two a side and the ends")
        known = evening.snap()
        tally(counts, matched(evening.snap(missing=seed % 3, back=550), known))
    assert counts["wrong"] == 0
    assert counts["right"] >= 0.85 * counts.total()


def test_a_hand_of_two_between_two_seats_is_likelier_theirs_who_is_due_two():
    sitters = [Sitter(Seat(x - 600j), DUE_A_HAND, due) for x, due in ((-200, 1), (200, 2))]
    [(one, two, _)] = match_seats([Lying(Seat(-600j), 2)], sitters)
    assert two > 5 * one


@pytest.mark.parametrize("layout", LAYOUTS)
def test_from_another_side_of_the_table_one_name_settles_what_is_in_doubt(layout):
    before, after = Counter(), Counter()
    for seed in range(30):
        evening = Evening(seed, layout)
        known, hands = evening.snap(), evening.snap(missing=seed % 2, chair=1)
        tally(before, matched(hands, known))
        tally(after, matched(hands, known, said=[*hands][:1]))
    assert before["wrong"] == after["wrong"] == 0
    assert after["right"] >= 0.85 * after.total()


def test_a_map_that_was_turned_round_makes_a_question_and_no_wrong_name():
    seats = [Seat(x + y - 700j) for x in (-400, 0, 400) for y in (-250j, 250j)]
    hands, sitters = [Lying(s, 1) for s in seats], [Sitter(s, DUE_A_HAND, 1) for s in seats]
    assert match_seats(hands, sitters).diagonal().min() >= SURE
    assert match_seats(hands, sitters, shown=Motion(-1, -1400j)).max() < SURE


def test_seats_follow_the_camera_and_someone_who_changes_chairs():
    known = {"Ana": Seat(-300 - 900j), "Bo": Seat(300 - 900j), "Cy": Seat(-400j), "Di": Seat(600)}
    seen = {"Ana": Seat(-200 - 900j), "Bo": Seat(400 - 900j), "Cy": Seat(-500 - 400j)}
    seats = reseated(known, seen)
    assert [seats[name].at for name in ("Cy", "Di")] == pytest.approx([-550 - 400j, 650])
