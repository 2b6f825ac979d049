"""Light, shadows and a camera's own adjustments are not movement, and hide no bare table."""

import cv2
import numpy as np
import pytest

from tests.mat.camera import lit
from tests.vision.tracking.eye import LEFT, SIZE, Eye, Script, pair, table, under_a_hand
from vision.tracking import Presence

STEPS = np.linspace(0, 1, 20)


def tinted(picture, share):
    """Green cloth turns cyan: blue gains three times on red."""
    return cv2.transform(picture, np.diag(np.power((1.8, 1.0, 0.55), share)))


def shadowed(picture, share):
    edge = round(share * (SIZE[0] + 300))
    shade = np.zeros_like(picture)
    outline = np.int32([(-300, 0), (edge, 0), (edge - 300, SIZE[1]), (-300, SIZE[1])])
    shade = cv2.blur(cv2.fillConvexPoly(shade, outline, (140, 110, 80)), (13, 13))
    return cv2.multiply(picture, ~shade, scale=1 / 255)


def defocused(picture, share):
    return cv2.GaussianBlur(picture, (0, 0), 0.1 + 3 * share)


@pytest.mark.parametrize("change", [tinted, shadowed, defocused])
def test_it_is_not_movement_and_is_seldom_read(change):
    eye, cards = Eye(), pair()
    ids = {laid.id for laid in eye.show(cards, 2.5).cards}
    eye.crops.clear()
    eye.watch(change(cards, share) for share in STEPS)
    readings = eye.readings[-len(STEPS) :]
    assert {reading.state for reading in readings} == {"cards"}
    assert {laid.id for reading in readings for laid in reading.cards} == ids
    assert len(eye.crops) <= 3


def test_a_place_is_bare_though_the_colours_drifted_while_a_hand_hid_it():
    eye, card = Eye(), table(("KS", LEFT))
    eye.show(card)
    eye.watch(tinted(under_a_hand(card, LEFT), share) for share in STEPS)
    assert eye.cards(Presence.COVERED) == ["KS"]
    assert eye.show(tinted(table(), 1)).cards == ()


def test_the_same_change_at_a_stroke_may_be_a_cloth_laid_over_the_cards():
    eye = Eye()
    eye.show(table(("KS", LEFT)))
    eye.show(tinted(table(), 1), 2)
    assert eye.cards(Presence.COVERED) == ["KS"]


def test_a_doubt_that_comes_with_no_movement_is_a_shadow():
    eye, cloth = Eye(Script("")), table()
    eye.show(cloth, 2.5)
    eye.reader = Script("2C?")
    eye.watcher.look_again()
    assert eye.show(cloth, 1).cards == ()


def test_cards_that_were_burnt_out_are_read_once_the_exposure_falls():
    eye, washed = Eye(), cv2.convertScaleAbs(pair(), alpha=0.3, beta=90)
    eye.show(lit(washed, 2.8), 2.5)
    assert eye.cards() == []
    eye.watch(lit(washed, 2.8 - 1.2 * share) for share in STEPS)
    assert eye.cards() == ["9H", "KS"]
