"""Misdeals, cards too many, cards out of sight, and the GM's last word."""

from dataclasses import replace
from itertools import chain

import pytest

from tests.mat.camera import Watched
from tests.mat.helpers import CARD_SYSTEMS, dealt, high_to_low, trio
from vision.scenes import Simulator
from vision.tracking import Presence

every_system = pytest.mark.parametrize("rules", CARD_SYSTEMS)


class TestMisdeals:
    @every_system
    def test_a_card_that_moves_is_followed(self, rules):
        table = trio(rules)
        table.lay("KS", "9H")
        table.lay("KS", "", "9H")
        assert (table.cards, table.public["waiting"]) == ({"Ana": "KS", "Cy": "9H"}, {"Bo": 1})

    @every_system
    def test_an_exchanged_card_is_followed_and_is_not_played(self, rules):
        table = dealt(rules)
        table.put(3, "QC")
        assert table.order == high_to_low(rules, "Ana", "Cy", "Bo")
        table.put(3, "4D")
        assert (table.cards["Cy"], table.fight.deck.returned) == ("4D", None)

    @pytest.mark.parametrize("between", [("4D", "9H", "KS"), ("", "9H", "4D KS"), ("", "9H", "")])
    def test_a_swap_is_followed_and_costs_no_throwback(self, between):
        table = dealt(Cy={"throwback_up_to": 5}, Di={}, Ed={})
        for row in [between, ("4D", "9H", "KS")]:
            table.lay(*row, "7C", "6C")
        assert [table.fight.named(name).deal.cards for name in ("Ana", "Cy")] == [("4D",), ("KS",)]

    def test_only_the_missing_card_of_a_hand_is_exchanged(self):
        table = trio(Ana={"penalty_cards": 1})
        table.lay("KS 2C", "9H", "4D")
        table.put(1, "KS QC")
        assert table.fight.named("Ana").deal.cards == ("KS", "QC")

    @every_system
    def test_no_card_is_replaced_or_moved_after_the_first_turn(self, rules):
        table = dealt(rules)
        table.gm("next")
        table.lay("QC", "", "4D 9H")
        table.wait(5)
        assert table.cards == {"Ana": "KS", "Bo": "9H", "Cy": "4D"}

    def test_a_late_exchange_is_explained(self):
        table = dealt()
        table.gm("next")
        table.put(3, "QC")
        assert table.coach == ["Cy: turns have begun, so the Q♣ is not counted"]


class TestOneCardTooMany:
    @every_system
    def test_is_said_and_forgotten_while_the_order_stays_up(self, rules):
        table = dealt(rules)
        order = table.order
        table.put(3, "4D QC")
        table.wait(6)
        assert (table.order, table.coach) == (order, ["Cy: one card too many"])
        table.put(3, "4D")
        assert (table.order, table.coach) == (order, [])

    @pytest.mark.parametrize("first", ["", "4D"])
    def test_holds_back_an_order_that_is_not_yet_up(self, first):
        table = trio()
        table.lay("KS", "", first)
        table.put(3, "4D QC")
        table.put(2, "9H")
        assert table.order == ""
        table.put(3, "QC")
        assert table.order == "Ana, Cy, Bo"

    def test_is_settled_by_the_gm(self):
        table = trio()
        table.lay("KS", "9H", "4D QC")
        table.gm("set_card", name="Cy", card="QC")
        assert table.order == "Ana, Cy, Bo"
        table.wait(1)
        assert (table.order, table.coach) == ("Ana, Cy, Bo", [])

    def test_counts_once_it_becomes_due(self):
        table = dealt()
        table.put(3, "4D QC")
        table.gm("edit", name="Cy", changes={"alert": True})
        table.wait(0.2)
        assert table.order == "Ana, Cy, Bo"


class TestTheSameCardTwice:
    def test_is_given_to_neither_when_both_land_together(self):
        table = trio()
        table.lay("KS", "KS", "4D")
        assert table.cards == {"Cy": "4D"}
        assert "Bo: the K♠ is on the mat twice" in table.coach
        table.put(2, "9H")
        assert (table.order, table.coach) == ("Ana, Bo, Cy", [])

    @pytest.mark.parametrize("zone", [1, 3])
    def test_leaves_the_order_up(self, zone):
        table = dealt(Cy={"dex": 4})
        table.put(zone, f"{table.lying[zone]} KS")
        table.wait(5)
        assert table.order == "Ana, Bo, Cy"
        assert any("twice" in line for line in table.coach)


class TestOutOfSight:
    @every_system
    @pytest.mark.parametrize("shows", ["", "(9H)"])
    def test_a_lifted_or_covered_card_changes_nothing(self, rules, shows):
        table = dealt(rules)
        before = table.public
        for cards in (shows, "9H"):
            table.put(2, cards)
            table.wait(10)
            assert table.public == before

    def test_a_joker_that_comes_back_in_the_other_colour_is_the_same_card(self):
        table = trio()
        table.lay("RJ", "9H", "4D")
        table.put(1, "")
        table.put(1, "BJ")
        assert table.cards["Ana"] == "RJ"

    @every_system
    def test_a_joker_gives_up_its_colour_when_the_other_proves_to_have_it(self, rules):
        table = trio(rules)
        table.lay("RJ", "9H", "~RJ")
        table.wait(1)
        first, nine, second = table.cards_seen
        table.show((replace(first, card="BJ"), nine, replace(second, presence=Presence.SEEN)))
        hands = [table.fight.named(name).deal.cards for name in ("Ana", "Cy")]
        assert (hands, table.report.notes) == ([("BJ",), ("RJ",)], ())


class TestTheGmsWord:
    @every_system
    def test_a_correction_stands_until_another_card_replaces_it(self, rules):
        table = dealt(rules)
        table.gm("set_card", name="Bo", card="2C")
        for cards in ("9H", "(9H)", "", "9H"):
            table.put(2, cards)
            table.wait(4)
            assert (table.cards["Bo"], table.coach) == ("2C", [])
        table.put(2, "9H QC")
        assert table.cards["Bo"] == "2C"
        table.put(2, "QC")
        assert table.cards["Bo"] == "QC"

    def test_or_a_new_deal_begins(self):
        table = dealt()
        table.gm("set_card", name="Bo", card="2C")
        table.sweep()
        table.lay("5S", "9H", "7S")
        assert table.cards["Bo"] == "9H"

    def test_the_card_that_a_misreading_was_taken_for_can_still_be_dealt(self):
        table = trio()
        table.lay("KS", "9H")
        table.gm("set_card", name="Bo", card="9D")
        table.put(3, "9H")
        assert table.cards == {"Ana": "KS", "Bo": "9D", "Cy": "9H"}

    def test_the_camera_takes_no_card_that_the_gm_gave_to_another(self):
        table = trio()
        table.gm("set_card", name="Ana", card="9H")
        table.put(2, "9H")
        table.wait(5)
        assert table.cards == {"Ana": "9H"}
        assert "Bo: Ana has the 9♥" in table.coach

    def test_an_undone_card_is_not_dealt_again(self):
        table = trio()
        table.lay("KS", "9H")
        table.put(3, "4D")
        table.undo()
        for cards in ("4D", "", "4D"):
            table.put(3, cards)
            assert table.public["waiting"] == {"Cy": 1}
        table.put(3, "4D QC")
        assert table.cards["Cy"] == "QC"

    @pytest.mark.parametrize("mat", [("KS", "9H", "QC"), ("4D", "9H", "KS")])
    def test_an_undone_misdeal_is_not_followed_again(self, mat):
        table = dealt()
        table.lay(*mat)
        table.undo()
        table.wait(5)
        assert (table.cards, table.coach) == ({"Ana": "KS", "Bo": "9H", "Cy": "4D"}, [])

    def test_a_real_card_replaces_one_that_the_device_dealt(self):
        table = trio(Ana={"dex": 12})
        table.gm("deal_for_me", name="Ana")
        table.put(1, "KD")
        assert table.fight.named("Ana").deal.cards == ("KD",)


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_a_mug_on_a_bonus_hand_chooses_nothing(seed):
    mat, table = Simulator(seed), Watched(zones="5x2", Ana={"bonus_cards": 1})
    for frame in chain(mat.deal("KD", 1), mat.deal("8C", 1), mat.wait(0.5)):
        table.see(*frame)
    for frame in chain(mat.put_mug(1), mat.wait(4)):
        table.see(*frame)
    assert table.public["cards"] == {"Ana": "KD"}
