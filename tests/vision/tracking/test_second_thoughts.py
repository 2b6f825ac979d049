"""Poor reads count for little, better ones overrule them, and no calm is waited for."""

from itertools import cycle

import pytest

from tests.vision.tracking.eye import LEFT, RIGHT, Eye, Script, pair, table, under_a_hand
from vision import Recogniser, Sighting
from vision.recognition import Survey
from vision.scenes import BACK
from vision.tracking import Presence
from vision.tracking._similarity import lie_alike

CORNER = (60, 84)
"""Where a script's card lies."""


def restless(picture, frames):
    return (under_a_hand(picture, (RIGHT[0] + 30 * (n % 2), RIGHT[1])) for n in range(frames))


def sure_cards(readings):
    return {
        laid.card
        for reading in readings
        for laid in reading.cards
        if laid.sure and laid.presence is not Presence.ARRIVING
    }


def test_one_index_under_a_hand_that_pauses_is_not_believed():
    eye, card = Eye(Script("")), table(("3D", CORNER))
    eye.show(table())
    eye.reader = Script("3H", indices=1, or_else=["3D"])
    eye.show(under_a_hand(card, (60, 220)), 0.8)
    eye.reader = Script("3D")
    eye.show(card)
    assert sure_cards(eye.readings) == {"3D"}


@pytest.mark.parametrize(("answer", "sure"), [("3D", True), ("3D?", False)])
def test_a_whole_view_revises_what_one_index_settled_and_keeps_the_id(answer, sure):
    eye, card = Eye(Script("3H", indices=1, or_else=["3D"])), table(("3D", CORNER))
    (before,) = eye.show(under_a_hand(card, (60, 220)), 2).cards
    eye.reader = Script(answer)
    (after,) = eye.show(card, 0.7).cards
    assert (before.card, before.sure) == ("3H", True)
    assert (after.card, after.sure, after.id) == ("3D", sure, before.id)


def test_an_id_outlasts_a_hand_and_a_nudge_but_not_an_exchange():
    eye = Eye()
    (first,) = eye.show(table(("9H", LEFT))).cards
    eye.show(under_a_hand(table(("9H", LEFT)), LEFT))
    (nudged,) = eye.show(table(("9H", (320, 370), 6))).cards
    (other,) = eye.show(table(("9D", (320, 370), 6))).cards
    assert first.id == nudged.id != other.id


def test_a_missed_card_is_found_though_a_hand_never_rests():
    eye, card = Eye(Script("")), table(("KS", CORNER))
    eye.watch(restless(card, 12))
    eye.reader = Script("KS")
    eye.watch(restless(card, 10))
    assert eye.cards() == ["KS"]


def test_a_card_that_only_some_reads_find_is_persisted_with():
    eye = Eye(Script("KS", "", "", ""))
    eye.show(table(("KS", CORNER)), 0.5)
    assert eye.cards() == ["KS"]


@pytest.mark.parametrize(("cards", "found"), [([], []), ([("6H", CORNER)], ["6H"])])
def test_a_loose_match_with_a_taught_picture_needs_a_card_there(cards, found):
    eye = Eye(Script("6H", indices=0))
    eye.show(table(*cards), 1)
    assert eye.cards() == found


def test_a_hand_that_rests_beside_one_card_and_on_another_is_not_table():
    eye, cards = Eye(), table(("KS", LEFT), ("9H", (490, 360)))
    eye.show(cards)
    eye.show(under_a_hand(cards, (315, 360)), 4)
    assert (eye.cards(), eye.cards(Presence.COVERED)) == (["9H"], ["KS"])


def test_a_card_that_flashes_by_in_a_repeated_frame_is_not_dealt():
    eye, passing = Eye(), pair()
    eye.show(table(("KS", LEFT)))
    for picture in (passing, passing, *3 * [table(("KS", LEFT))]):
        eye.now += 1 / 15
        eye.readings.append(eye.watcher.watch(picture, eye.now))
    assert sure_cards(eye.readings) == {"KS"}


class ScriptedFan:
    """Sees cards at these distances from the left, each of which might be any of the others."""

    def __init__(self, cards):
        self.cards = cards

    def survey(self, frame, plane, **how):
        seen = (
            Sighting(card, True, 0.999, box(left), (card, *self.cards), 1)
            for card, left in self.cards.items()
        )
        return Survey(tuple(seen), plane)


def box(left):
    return (left, 0), (left + 120, 0), (left + 120, 168), (left, 168)


class BlurInAFan:
    """Sees a King whole, and beneath it one index, with each of these confidences in turn."""

    def __init__(self, confidences):
        self.confidences = cycle(confidences)

    def survey(self, frame, plane, **how):
        chance = next(self.confidences)
        beneath = Sighting("9D", chance >= 0.95, chance, box(0), ("9D", "QD"), 1)
        return Survey((beneath, Sighting("KS", True, 0.999, box(30), ("KS",), 2)), plane)


@pytest.mark.parametrize(
    ("confidences", "sure"),
    [
        ([0.94, 0.97, 0.98, 0.82, 0.78, 0.88, 0.95, 0.9], {"KS"}),
        ([0.97, 0.98], {"KS", "9D"}),
        ([0.999], {"KS", "9D"}),
    ],
)
def test_a_blurred_index_in_a_fan_is_not_believed_for_a_few_lucky_reads(confidences, sure):
    eye = Eye(BlurInAFan(confidences))
    eye.show(table(("9D", CORNER), ("KS", (90, 84))), 4)
    assert sure_cards(eye.readings) == sure
    assert eye.cards() == ["9D", "KS"]


def test_a_card_that_is_seen_elsewhere_does_not_hide_the_one_that_took_its_place():
    eye = Eye(ScriptedFan({"2H": 50}))
    eye.show(table(("2H", (110, 84))), 1.5)
    eye.reader = ScriptedFan({"2H": 0, "AH": 50})
    eye.show(table(("2H", CORNER), ("AH", (110, 84))), 3)
    assert sorted(laid.card for laid in eye.readings[-1].cards) == ["2H", "AH"]


class BlindToBacks:
    def survey(self, frame, plane, **how):
        found = Recogniser().survey(frame, plane, **how).sightings
        return Survey(tuple(seen for seen in found if seen.card), plane)


@pytest.mark.parametrize(("top", "then"), [([(BACK, (335, 360))], ["KS", "back"]), ([], ["KS"])])
def test_a_card_missing_from_a_fan_is_looked_for_face_down(top, then):
    eye = Eye(BlindToBacks())
    eye.show(table(("KS", LEFT), ("9H", (335, 360))))
    reading = eye.show(table(("KS", LEFT), *top), 1)
    assert sorted(laid.card or "back" for laid in reading.cards) == then


def test_also_if_its_place_was_bare_while_it_was_in_the_air():
    eye = Eye(BlindToBacks())
    eye.show(table(("KS", LEFT), ("9H", (335, 360))))
    eye.show(table(("KS", LEFT)), 0.3)
    reading = eye.show(table(("KS", LEFT), (BACK, (335, 360))), 1)
    assert sorted(laid.card or "back" for laid in reading.cards) == ["KS", "back"]


def test_so_is_the_last_face_of_a_fan_of_backs():
    eye = Eye(BlindToBacks())
    eye.show(table(("KS", LEFT), ("9H", (335, 360))))
    before = eye.show(table(("KS", LEFT), (BACK, (335, 360))), 1).cards
    after = eye.show(table((BACK, (335, 360)), (BACK, LEFT)), 1).cards
    assert {laid.card for laid in after} == {None}
    assert len({laid.id for laid in after} - {laid.id for laid in before}) == 1


def test_it_is_looked_for_where_it_lay_and_not_where_the_hand_drew_it():
    eye = Eye(BlindToBacks())
    eye.show(table(("KS", LEFT), ("9H", (335, 360))))
    eye.watch(table(("KS", LEFT), ("9H", (335, 360 + down))) for down in (20, 40))
    probed = []
    eye.back_at = lambda frame, card: probed.append(card.center)
    eye.show(table(("KS", LEFT), (BACK, (335, 360))))
    assert probed[0] == pytest.approx((335, 360), abs=8)


def test_a_face_that_was_drawn_aside_gives_way_to_its_back():
    eye = Eye()
    for left in (0, 30, 60, 90):
        eye.reader = ScriptedFan({"9H": left})
        eye.show(table(("9H", (60 + left, 84))), 1.5)
    eye.reader = Recogniser()
    reading = eye.show(under_a_hand(table((BACK, (65, 90))), (245, 84)), 1)
    assert [laid.card for laid in reading.cards] == [None]


def test_each_card_that_is_flipped_in_a_fan_is_a_back_of_its_own():
    eye, middle, right = Eye(), (335, 360), (370, 360)
    eye.show(table(("KS", LEFT), ("9H", middle), ("4D", right)))
    eye.show(table(("KS", LEFT), ("4D", right), (BACK, middle)), 1)
    reading = eye.show(table(("4D", right), (BACK, middle), (BACK, LEFT)), 2)
    assert sorted(laid.card or "back" for laid in reading.cards) == ["4D", "back", "back"]


def test_a_doubt_is_settled_once_the_card_is_read_surely():
    eye, card = Eye(Script("")), table(("3D", CORNER))
    eye.show(table())
    eye.reader = Script("3D?")
    (before,) = eye.show(card, 0.5).cards
    eye.reader = Script("3D")
    (after,) = eye.show(card, 2).cards
    assert (before.sure, before.presence) == (False, Presence.SEEN)
    assert (after.card, after.sure, after.id) == ("3D", True, before.id)


def test_a_card_in_steep_perspective_is_the_same_from_either_end():
    corners = (166, 173), (345, 240), (326, 526), (124, 547)
    one, other = (Sighting("AC", True, 1, c) for c in (corners, corners[2:] + corners[:2]))
    assert lie_alike(one, other)
