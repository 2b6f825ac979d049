"""Near cards and far ones in one picture, with no width given."""

import math

import cv2
import pytest

from vision import Recogniser
from vision.recognition import PLAIN_CARDS
from vision.scenes import (
    FULL_HD,
    LARGE_TABLE,
    SMALL_TABLE,
    UHD,
    Laid,
    Simulator,
    TrueTable,
    lay,
    lay_in_zones,
)
from vision.tracking import Calibration, Presence, Watcher

HANDS = {1: "8S", 2: "4H 9C", 3: "10D", 4: "RJ", 5: "AD QS", 6: "6C"}


def in_rows(cards, width):
    laid = [Laid(c, (200 + n % 5 * 220, 160 + n // 5 * 200), n * 47) for n, c in enumerate(cards)]
    return cv2.resize(lay(laid), None, fx=width / 120, fy=width / 120, interpolation=cv2.INTER_AREA)


@pytest.mark.slow
@pytest.mark.parametrize(
    "view",
    [
        TrueTable(SMALL_TABLE, FULL_HD, 750, "side", seed=2),
        TrueTable(SMALL_TABLE, FULL_HD, 800, "end", seed=1),
        TrueTable(LARGE_TABLE, UHD, 600, "side", seed=3),
    ],
    ids=lambda view: f"{view.steepest:.0f} degrees",
)
def test_every_card_of_a_true_table_is_read_at_its_seat(view):
    table = Simulator(view.seed, view)
    table.lay(HANDS)
    survey = Recogniser().survey(table.snap())
    seats = survey.plane.to_table([table.pixel_of(zone) for zone in HANDS])
    hands = {zone: set() for zone in HANDS}
    for seen in (seen for seen in survey.sightings if seen.card):
        [place] = survey.plane.to_table([seen.center])
        zone = min(HANDS, key=lambda zone: math.dist(place, seats[zone - 1]))
        hands[zone].add(seen.card if seen.sure else "?")
    assert hands == {zone: set(hand.split()) for zone, hand in HANDS.items()}
    assert math.dist(seats[2], seats[5]) == pytest.approx(view.table[0] - 320, rel=0.1)
    assert not survey.too_small


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "height"), [(1, 550), (10, 650)])
def test_a_table_dealt_face_down_has_its_backs_and_its_deck_counted(seed, height):
    table = Simulator(seed, TrueTable(SMALL_TABLE, FULL_HD, height, "side", seed=seed))
    table.lay(dict.fromkeys(HANDS, "back"))
    assert [seen.card for seen in Recogniser().read(table.snap())] == [None] * 7


@pytest.mark.slow
def test_character_sheets_and_dice_are_no_cards():
    table = Simulator(0, TrueTable(SMALL_TABLE, FULL_HD, 700, "side", seed=0))
    assert [seen.card for seen in Recogniser().read(table.snap())] == [None]


def test_cards_35_pixels_wide_are_read():
    cards = [card for card in PLAIN_CARDS[::3] if card[0] not in "JQK"][:15]
    sure = [seen.card for seen in Recogniser().read(in_rows(cards, 35)) if seen.sure]
    assert set(sure) <= set(cards)
    assert len(sure) >= len(cards) - 1


def test_cards_too_small_to_read_are_reported_and_never_guessed():
    survey = Recogniser().survey(in_rows(PLAIN_CARDS[::4], 18))
    assert survey.too_small
    assert {seen.card for seen in survey.sightings if seen.sure} <= set(PLAIN_CARDS[::4])


def test_a_far_off_deck_is_no_sure_joker():
    table = Simulator(3, TrueTable(LARGE_TABLE, (800, 600), 600, "end", seed=3))
    table.lay({6: "AS", 1: "9S"})
    sure = {seen.card for seen in Recogniser().read(table.snap()) if seen.sure}
    assert sure - {None} == {"AS", "9S"}


def test_a_camera_says_that_its_cards_are_too_small_until_they_are_gone():
    watcher, picture = Watcher(Recogniser()), in_rows(PLAIN_CARDS[::4], 18)
    bare = cv2.resize(lay([]), picture.shape[1::-1], interpolation=cv2.INTER_AREA)
    readings = [watcher.watch(picture if n < 25 else bare, n / 10) for n in range(55)]
    assert (readings[24].too_small, readings[-1].too_small) == (True, False)


def test_a_jokers_colour_is_known_only_beside_the_other():
    lone, both = (
        Recogniser().read(lay_in_zones(hands), 120) for hands in ({1: "RJ"}, {1: "RJ", 3: "BJ"})
    )
    assert [seen.colour_known for seen in (*lone, *both)] == [False, True, True]


@pytest.mark.parametrize("jokers", ["RJ RJ", "BJ RJ BJ", "RJ BJ BJ RJ"])
def test_two_decks_have_four_jokers(jokers):
    picture = lay_in_zones(dict(enumerate(jokers.split(), 1)))
    seen = Recogniser().survey(picture, copies=2).sightings
    assert [each.card for each in seen if each.sure] == jokers.split()


def test_with_two_decks_a_covered_card_outlasts_its_twin_being_dealt():
    watcher = Watcher(Recogniser())
    watcher.calibration = Calibration(copies=2)
    covered = cv2.rectangle(lay_in_zones({5: "7D"}), (20, 40), (240, 330), (150, 170, 220), -1)
    for n, picture in enumerate([lay_in_zones({1: "7D"})] * 5 + [covered] * 5):
        reading = watcher.watch(picture, n / 10)
    assert [(laid.card, laid.presence) for laid in reading.cards] == [
        ("7D", Presence.COVERED),
        ("7D", Presence.SEEN),
    ]
