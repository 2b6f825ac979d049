"""From the first card to the order."""

from dataclasses import replace

import pytest

from tests.mat.helpers import CARD_SYSTEMS, FOE, MARGIN, Table, dealt, high_to_low, trio
from tests.snaps.helpers import seen

every_system = pytest.mark.parametrize("rules", CARD_SYSTEMS)


def test_cards_outside_every_zone_are_ignored():
    table = dealt()
    table.put(MARGIN, "AS back KS")
    table.wait(6)
    assert (table.order, table.coach) == ("Ana, Bo, Cy", [])


@every_system
def test_face_down_cards_are_counted_and_show_no_order(rules):
    table = trio(rules)
    table.lay("back", "back")
    assert table.public["dealing"]["text"] == "2 of 3 dealt"
    table.lay("KS", "9H", "back")
    table.wait(6)
    assert table.order == ""
    table.put(3, "4D")
    assert table.order == high_to_low(rules, "Ana", "Bo", "Cy")
    assert table.acting == ""


def test_whoever_is_short_is_named():
    table = trio(Ana={"dex": -2}, Bo={"alert": True})
    table.lay("QS", "9H", "4D")
    assert table.coach == ["Ana must throw back the Queen", "Bo: 1 more card"]
    table.lay("2S", "9H 3H", "4D")
    assert table.order == "Bo, Cy, Ana"


def test_a_chaos_joker_waits_for_its_second_card():
    table = trio("chaos-2")
    table.lay("RJ", "9H", "4D")
    table.put(1, "RJ back")
    assert (table.order, table.report.face_down) == ("", {1: 1})
    table.put(1, "2C RJ")
    assert table.order == "Ana, Ana, Cy, Bo"


def test_the_order_says_who_may_throw_back():
    assert dealt(Cy={"dex": 4}).public["may_throw_back"] == ["Cy"]


@every_system
def test_face_down_cards_and_a_short_newcomer_never_hide_the_order(rules):
    table = dealt(rules)
    table.lay("KS", "back", "4D back", "back")
    table.gm("add", combatants=[{"name": "Di"}])
    table.wait(6)
    assert table.order == high_to_low(rules, "Ana", "Bo", "Cy")


def test_cards_that_land_together_are_taken_together():
    table = trio()
    table.lay("KS", "9H", "4D ~5D")
    assert table.cards == {}
    table.put(3, "4D 5D")
    assert table.order == ""


def test_a_glimpse_that_never_settles_holds_up_nothing():
    table = trio()
    table.lay("KS", "9H", "4D", "~5D")
    table.wait(0.4)
    assert table.order == "Ana, Bo, Cy"


class TestFoesWithNoCard:
    @every_system
    def test_are_left_behind_after_five_still_seconds(self, rules):
        table = dealt(rules, Orc=FOE)
        table.wait(4.5)
        assert table.order == ""
        table.wait(0.6)
        assert table.order == high_to_low(rules, "Ana", "Bo", "Cy")
        assert table.public["combatants"][3]["state"] == "not dealt"
        table.put(4, "10C")
        assert table.order == high_to_low(rules, "Ana", "Orc", "Bo", "Cy")

    @pytest.mark.parametrize(
        "mat", [("KS", "9H"), ("KS", "9H", "4D", "back"), ("KS", "9H", "4D", "8S?8C"), ()]
    )
    def test_are_waited_for_unless_theirs_are_the_only_empty_zones(self, mat):
        table = trio(Orc=FOE)
        table.lay(*mat)
        table.wait(20)
        assert not table.fight.named("Orc").deal.skipped

    def test_are_waited_for_while_a_hand_moves_but_not_for_ever(self):
        table = dealt(Orc=FOE)
        table.wait(10, moving=[7])
        assert table.order == ""
        table.wait(6, moving=[7])
        assert table.order == "Ana, Bo, Cy"

    def test_are_waited_for_again_after_undo(self):
        table = dealt(Orc=FOE)
        table.wait(6)
        table.undo()
        table.wait(10)
        assert table.public["waiting"] == {"Orc": 1}


class TestThrowbacks:
    @pytest.mark.parametrize("shows", [["4D QC"], ["QC"], ["", "QC"], ["(4D) QC"]])
    def test_another_card_is_the_replacement_whether_or_not_the_old_one_stays(self, shows):
        table = dealt(Cy={"dex": 4})
        for cards in shows:
            table.put(3, cards)
        assert table.fight.named("Cy").deal.cards == ("4D", "QC")
        assert (table.order, table.coach) == ("Ana, Cy, Bo", [])

    def test_a_worse_replacement_leaves_the_old_card_in_play(self):
        table = dealt(Cy={"dex": 4})
        table.put(3, "2C")
        table.put(3, "2C QC")
        assert table.cards["Cy"] == "4D"
        assert table.coach == ["Cy: one card too many"]

    def test_a_card_and_its_replacement_first_seen_together_are_sorted_out(self):
        table = trio(Ana={"dex": -1}, Cy={"dex": 4})
        table.lay("5S KS", "9H", "QC 4D")
        assert table.cards == {"Ana": "5S", "Bo": "9H", "Cy": "QC"}

    def test_close_at_the_first_turn(self):
        table = dealt(Cy={"dex": 4})
        table.gm("next")
        table.put(3, "4D QC")
        assert (table.cards["Cy"], table.coach) == ("4D", ["Cy: one card too many"])

    def test_close_at_a_sweep(self):
        table = dealt(Cy={"dex": 4})
        table.sweep()
        table.lay("KS", "9H", "4D")
        table.put(3, "4D QC")
        assert (table.cards["Cy"], table.public["may_throw_back"]) == ("4D", [])

    def test_a_benny_buys_a_card(self):
        table = dealt("swade")
        table.gm("benny", name="Cy")
        table.put(3, "4D AS")
        assert table.order == "Cy, Ana, Bo"


class TestChoosingFromABonusHand:
    @pytest.fixture
    def table(self):
        table = trio(Ana={"bonus_cards": 1, "dex": 2})
        table.lay("KS 2C", "9H", "4D")
        return table

    def test_a_card_that_lies_alone_for_three_still_seconds_is_the_choice(self, table):
        table.put(1, "2C")
        table.wait(2.5)
        assert table.cards["Ana"] == "KS"
        table.wait(0.6, moving=[2])
        assert table.cards["Ana"] == "2C"

    @pytest.mark.parametrize("then", ["2C KS", "2C 3C"])
    def test_a_returned_card_or_a_replacement_cancels_it(self, table, then):
        table.put(1, "2C")
        table.wait(4)
        table.put(1, then)
        assert table.cards["Ana"] == "KS"

    @pytest.mark.parametrize("shows", ["(KS) 2C", "back 2C"])
    def test_a_card_beside_a_hidden_one_is_not_alone(self, table, shows):
        table.gm("swap", name="Ana", other="Bo")
        table.put(1, shows)
        table.wait(4)
        assert table.cards["Ana"] == "KS"

    def test_nor_is_one_that_was_dealt_right_on_top_of_the_other(self):
        table = trio(Ana={"bonus_cards": 1})
        table.lay("KS", "9H", "4D")
        table.put(1, "2C")
        table.wait(4)
        assert table.cards["Ana"] == "KS"

    def test_nor_is_a_throwback_that_lands_while_the_hand_is_picked_up(self):
        table = trio(Ana={"bonus_cards": 1, "dex": 2})
        table.lay("KS 2C", "9H", "4D")
        table.put(1, "")
        table.put(1, "3D")
        table.wait(4)
        assert (table.fight.named("Ana").deal.cards, table.cards["Ana"]) == (
            ("KS", "2C", "3D"),
            "KS",
        )

    def test_it_is_too_late_after_the_first_turn(self, table):
        table.gm("next")
        table.put(1, "2C")
        table.wait(4)
        assert table.cards["Ana"] == "KS"

    def test_an_undone_choice_is_not_made_again(self, table):
        table.put(1, "2C")
        table.wait(4)
        table.undo()
        table.wait(4)
        assert table.cards["Ana"] == "KS"

    def test_a_penalty_hand_has_no_choice(self):
        table = trio(Ana={"penalty_cards": 1})
        table.lay("KS 2C", "9H", "4D")
        table.put(1, "KS")
        table.wait(4)
        assert table.cards["Ana"] == "2C"


class TestUnsureCards:
    @pytest.fixture
    def table(self):
        table = trio()
        table.lay("KS", "9H?9D", "4D")
        return table

    def test_show_a_question_mark_and_no_order(self, table):
        assert table.public["combatants"][1]["label"] == "?"
        assert [(d.name, d.likeliest) for d in table.report.doubts] == [("Bo", ("9H", "9D"))]
        assert table.order == ""

    def test_are_settled_by_a_clearer_look(self, table):
        table.put(2, "9D")
        assert (table.cards["Bo"], table.report.doubts) == ("9D", ())

    def test_or_by_the_gm_whose_word_outlasts_a_clearer_look(self, table):
        table.gm("set_card", name="Bo", card="9D")
        assert (table.order, table.report.doubts) == ("Ana, Bo, Cy", ())
        table.wait(1)
        table.put(2, "9H")
        assert (table.cards["Bo"], table.coach) == ("9D", [])

    def test_come_back_when_the_gm_undoes_that(self, table):
        table.gm("set_card", name="Bo", card="9D")
        table.wait(1)
        table.undo()
        table.wait(1)
        assert len(table.report.doubts) == 1

    def test_a_known_card_that_becomes_unclear_is_no_doubt(self):
        table = dealt()
        table.put(2, "9D?9H")
        assert (table.cards["Bo"], table.coach) == ("9H", [])


class TestHiddenFoes:
    @pytest.fixture
    def table(self):
        table = trio()
        table.gm("add", combatants=[{"name": "Wraith", "side": "foe", "hidden": True}])
        return table

    def test_never_delay_the_deal_and_redraw_when_their_card_turns_up(self, table):
        (drawn,) = table.fight.named("Wraith").deal.cards
        table.lay(drawn, "RJ", "BJ")
        assert (table.cards["Ana"], table.order) == (drawn, "Ana")
        assert table.fight.named("Wraith").deal.cards not in [(), (drawn,)]
        assert "Wraith" not in str(table.public)

    def test_keep_their_place_if_the_round_has_begun(self, table):
        table.gm("set_card", name="Wraith", card="2C")
        table.lay("KS", "9H", "4D")
        table.gm("next")
        place = table.fight.named("Wraith").deal.place
        table.put(6, "2C")
        assert table.cards["Foe 6"] == "2C"
        assert table.fight.named("Wraith").deal.place == place


def test_a_card_for_someone_who_is_out_is_not_counted():
    table = trio()
    table.gm("mark", name="Cy", condition="out")
    table.lay("KS", "9H", "4D")
    assert (table.order, table.coach) == ("Ana, Bo", ["Cy: out, so no card is due"])


def test_cards_mean_nothing_in_d20():
    table = Table("d20", Ana={}, Bo={})
    table.gm("deal_for_me")
    before = table.fight
    for mat in [("KS", "9H", "4D"), (), ("2S", "3S")]:
        table.lay(*mat)
        table.wait(6)
    assert table.fight == before


def test_an_unread_card_beside_a_full_hand_holds_the_order_back():
    table = trio("chaos-2")
    table.lay("BJ?RJ 8H", "9H", "4D")
    assert table.order == ""
    table.put(1, "8H")
    assert table.order == "Cy, Ana, Bo"


def test_a_joker_is_dealt_as_a_guess_until_its_colour_shows_and_undo_stands():
    def show(joker, **how):
        sighting = replace(seen(joker, 0), **how)
        table.show([replace(first, card=joker, sighting=sighting), *others])
        return table.cards["Ana"], table.fight.named("Ana").deal.guessed

    table = trio()
    table.lying = {1: "RJ", 2: "9H", 3: "4D"}
    first, *others = table._tracked()
    assert show("RJ", colour_known=False) == ("RJ", ("RJ",))
    assert show("BJ") == ("BJ", ())
    table.undo()
    assert show("BJ") == ("RJ", ("RJ",))


def test_a_summons_needs_no_card_and_its_turn_ends_with_its_owners_flip():
    table = dealt(Wolf={"side": "ally", "acts_with": "Ana"})
    assert (table.order, table.coach) == ("Ana + Wolf, Bo, Cy", [])
    table.put(1, "back")
    assert table.acting == "Bo"
