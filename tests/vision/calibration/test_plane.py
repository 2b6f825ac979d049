"""The plane that is fitted to cards, against the pinhole camera that really saw them."""

import math
from itertools import combinations

import numpy as np
import pytest

from vision.calibration import CARD_HEIGHT, CARD_WIDTH, Plane, project

SIZE = (1920, 1080)
CARD = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (CARD_WIDTH / 2, CARD_HEIGHT / 2)
PLACES = [(-300, -450), (250, -500), (-420, -900), (380, -1000), (0, -1250)]


def lens(height, lean, roll=0, focal=1450, crop=0):
    """From the table to the picture, with the origin beneath the lens."""
    (cos, sin), (c, s) = ((math.cos(a), math.sin(a)) for a in np.radians([lean, roll]))
    looking = np.array([[1, 0, 0], [0, cos, sin * height], [0, -sin, cos * height]])
    return (
        np.array([[focal * c, -focal * s, 960], [focal * s, focal * c, 540 - crop], [0, 0, 1]])
        @ looking
    )


def seen(camera, places=PLACES):
    dice = np.random.default_rng(0)
    turns = np.exp(1j * dice.uniform(0, 7, (len(places), 1)))
    cards = CARD @ (1, 1j) * turns + np.array(places)[:, None] @ (1, 1j)
    corners = project(camera, np.stack([cards.real, cards.imag], axis=-1))
    return corners.reshape(-1, 4, 2) + dice.normal(0, 0.5, (len(places), 4, 2))


def distances(places):
    return [math.dist(*pair) for pair in combinations(places, 2)]


@pytest.mark.parametrize(
    "camera",
    [
        lens(900, 40),
        lens(500, 58),
        lens(600, 50, roll=90),
        lens(700, 45, focal=950),
        lens(500, 60, crop=200),
    ],
    ids=["standing", "seated", "on its side", "wide lens", "cropped"],
)
def test_distances_on_the_table_come_out_true(camera):
    plane = Plane.of_cards(seen(camera), SIZE)
    found = plane.to_table(project(camera, PLACES))
    assert distances(found) == pytest.approx(distances(PLACES), rel=0.05)


def test_the_origin_is_beneath_the_lens():
    camera = lens(650, 50)
    found = Plane.of_cards(seen(camera), SIZE).to_table(project(camera, PLACES))
    assert np.abs(np.subtract(found, PLACES)).max() < 60


def test_something_that_is_no_card_does_not_bend_it():
    cards = seen(lens(650, 50))
    book = np.array([[(100, 100), (500, 120), (480, 400), (90, 380)]])
    misfits = Plane.of_cards([*cards, *book], SIZE).misfit([*cards, *book])
    assert misfits[:-1].max() < 0.06 < 0.5 < misfits[-1]


def test_one_card_from_above_gives_its_width_everywhere():
    plane = Plane.of_cards([CARD * 2 + (700, 400)], SIZE)
    widths = [plane.card_width_at(pixel) for pixel in [(0, 0), (1920, 0), (960, 1080)]]
    assert widths == pytest.approx([2 * CARD_WIDTH] * 3, rel=0.12)


def test_no_card_lies_beyond_the_horizon():
    assert Plane(lens(500, 80)).card_width_at((960, 0)) == 0


@pytest.mark.parametrize(
    ("height", "lean", "too_low"),
    [(500, 60, False), (300, 0, False), (300, 40, False), (300, 65, True)],
)
def test_a_low_camera_that_looks_along_the_table_cannot_see_its_far_end(height, lean, too_low):
    size = (1920, 1080)
    assert Plane.under(size, height, (0, math.radians(lean))).is_seen_from_too_low(size) == too_low
