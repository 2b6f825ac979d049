"""What holds in every fight: turns, arrivals, holds, conditions, corrections and effects."""

import pytest

from tests.rules.helpers import Table, sheet


@pytest.fixture
def table():
    return Table(Ana="KS", Bo="9H", Cy="4D")


def test_the_order_is_provisional_until_the_first_turn(table):
    seen = table.public()
    assert (seen["phase"], seen["now"], seen["up"], seen["next"]) == (
        "provisional", [], ["Ana"], ["Bo"],
    )  # fmt: skip
    assert table.do("set_card", "Cy", card="KH").do("set_card", "Ana", card="2C").next() == "Cy"


def test_next_needs_a_complete_deal():
    Table(Ana="KS", Bo="").refuses("not complete. Bo: 1 card to come", "next")
    Table().refuses("Nobody is in the fight", "next")


def test_only_next_or_a_new_deal_ends_the_round(table):
    for name in ("Ana", "Bo", "Cy"):
        table.do("end_turn", name)
    assert (table.public()["phase"], table.fight.round) == ("round over", 1)
    assert table.do("next").fight.round == 2


def test_a_correction_to_a_place_that_has_passed_costs_no_turn(table):
    table.next(2)
    assert table.do("set_card", "Cy", card="QS").rest_of_round() == ["Cy"]


def test_a_correction_to_a_later_place_gives_no_second_turn(table):
    table.next(2)
    assert table.do("set_card", "Ana", card="2S").rest_of_round() == ["Cy"]


def test_in_mid_round_a_hand_that_falls_short_keeps_its_place(table):
    table.do("next").do("remove_card", "Bo")
    assert (table.public()["waiting"], table.rest_of_round()) == ({"Bo": 1}, ["Bo", "Cy"])


def test_the_gm_can_set_the_card_that_counts_whatever_else_is_held():
    table = Table(Ana=sheet("3S 8D", penalty_cards=1)).do("set_card", "Ana", card="KS")
    assert table.logged == "Ana: K♠, set by the GM (corrected from 3♠)"


def test_correcting_one_card_lets_the_rules_pick_again():
    table = Table(Ana=sheet("3S 8D", penalty_cards=1), Bo=sheet("2C 9C", dex=2))
    assert table.do("set_card", "Ana", card="KS", replaces="3S").hand("Ana").card == "8D"
    assert table.do("set_card", "Bo", card="7C", replaces="2C").seat("Bo")["hand"] == ["7C"]


def test_a_repeated_card_is_refused(table):
    table.refuses("K♠ .* already held by Ana", "set_card", "Bo", card="KS")
    table.join("Di", "5C", alert=True).refuses("5♣ twice", "add_card", "Di", card="5C")


def test_moves_and_swaps_last_until_the_next_deal(table):
    assert table.do("move", "Cy", before="Bo").order == ["Ana", "Cy", "Bo"]
    assert table.do("move", "Ana", before="Bo").order == ["Cy", "Ana", "Bo"]
    assert table.do("move", "Cy", before=None).order == ["Ana", "Bo", "Cy"]
    assert table.do("move", "Ana", before=None).order == ["Bo", "Cy", "Ana"]
    assert table.do("swap", "Bo", other="Ana").order == ["Ana", "Cy", "Bo"]
    assert table.do("new_round").deal(Ana="2S", Bo="4S", Cy="3S").order == ["Bo", "Cy", "Ana"]


def test_a_joker_has_no_place_to_swap(table):
    table.join("Di", "RJ").refuses("no place in the order for Di", "swap", "Ana", other="Di")


def test_a_newcomer_never_hides_the_order(table):
    seen = table.join("Di", "QS", alert=True).public()
    assert (seen["complete"], seen["waiting"], table.order) == (
        True,
        {"Di": 1},
        ["Ana", "Bo", "Cy"],
    )


def test_a_late_arrival_acts_only_if_their_place_is_still_to_come(table):
    table.next(2)
    table.join("Di", "QS").join("Ed", "6S")
    assert (table.now, table.seat("Di")["state"]) == ("Bo", "late")
    assert table.rest_of_round() == ["Ed", "Cy"]


def test_the_gm_can_tell_a_late_arrival_to_act_now(table):
    table.next(2)
    assert table.join("Di", "QS").do("act_now", "Di").now == "Di"
    assert table.rest_of_round() == ["Bo", "Cy"]


def test_a_holder_steps_in_later(table):
    assert table.do("next").do("hold", "Ana").now == "Bo"
    assert table.do("step_in", "Ana").now == "Ana"
    assert table.rest_of_round() == ["Bo", "Cy"]


def test_a_holder_is_offered_their_turn_before_the_round_ends(table):
    assert table.do("hold", "Ana").next(2) == "Ana"
    table.refuses("already held", "hold", "Ana")
    assert table.rest_of_round() == []


def test_only_a_joker_or_a_holder_steps_in(table):
    table.refuses("no Joker to use, and not holding", "step_in", "Cy")


def test_someone_down_keeps_their_place_and_then_gets_one_plain_card():
    table = Table(Ana=sheet("3S QD", alert=True, dex=3), Bo="9H").do(
        "mark", "Ana", condition="down"
    )
    assert table.rest_of_round() == ["Ana", "Bo"]
    seen = table.deal(Ana="2S", Bo="8H").public()
    assert (seen["complete"], seen["may_throw_back"]) == (True, [])
    assert table.do("mark", "Ana", condition="up").public()["complete"]
    assert table.do("new_round").hand("Ana").due == 2


def test_someone_out_has_no_card_and_no_turn(table):
    assert table.do("mark", "Bo", condition="out").rest_of_round() == ["Ana", "Cy"]
    assert table.public()["waiting"] == {"Ana": 1, "Cy": 1}
    table.refuses("Bo: out", "set_card", "Bo", card="2S")


@pytest.mark.parametrize("leaving", [{"type_": "remove"}, {"type_": "mark", "condition": "out"}])
def test_the_turn_passes_on_when_its_owner_leaves(table, leaving):
    table.next(2)
    assert table.do(name="Ana", **leaving).now == "Bo"
    assert table.do(name="Bo", **leaving).now == "Cy"


def test_a_rename_keeps_the_turn(table):
    assert table.do("next").do("edit", "ana", changes={"name": "Anya"}).now == "Anya"
    table.refuses("used twice", "edit", "Bo", changes={"name": "ANYA"})


def test_a_group_shares_one_hand():
    table = Table(Goblins=sheet("8C", side="foe", count=6))
    assert (table.order, table.seat("Goblins")["count"]) == (["Goblins"], 6)


def test_a_foe_group_can_be_brought_in_twice(table):
    orcs = [{"name": "Orc", "side": "foe", "zone": 2}]
    table.do("add", combatants=orcs, renumber=True).do("add", combatants=orcs, renumber=True)
    assert [(who.name, who.zone) for who in table.fight.combatants[3:]] == [
        ("Orc", 4),
        ("Orc 2", 5),
    ]


def effects(table, name):
    return {effect["label"]: effect["rounds"] for effect in table.seat(name)["effects"]}


def test_an_effect_counts_down_with_its_owners_turn_wherever_that_is(table):
    table.do("add_effect", "Bo", label="Bless", rounds=2, counts_at="end")
    table.do("add_effect", "Bo", label="Haste", rounds=2, counts_at="start")
    by_turn = [effects(table.do("next"), "Bo") for _ in range(3)]
    assert by_turn == [{"Bless": 2, "Haste": 2}, {"Bless": 2, "Haste": 1}, {"Bless": 1, "Haste": 1}]
    table.do("next").deal(Ana="2S", Bo="KH", Cy="3S").do("next")
    assert (effects(table, "Bo"), table.coach()) == ({"Bless": 1}, ["Bo: Haste has ended"])
    assert (effects(table.do("next"), "Bo"), table.coach()) == ({}, ["Bo: Bless has ended"])


def test_effects_expire_at_a_table_that_never_presses_next(table):
    table.do("add_effect", "Bo", label="Bless", rounds=2)
    assert [effects(table.do("new_round"), "Bo") for _ in range(2)] == [{"Bless": 1}, {}]


def test_an_effect_counts_once_a_round_despite_a_hold_or_a_second_turn():
    table = Table("chaos-2", Ana="RJ 2S", Bo="9H")
    for moment in ("start", "end"):
        table.do("add_effect", "Ana", label=moment, rounds=5, counts_at=moment)
    table.do("hold", "Ana").do("step_in").rest_of_round()
    assert effects(table, "Ana") == {"start": 4, "end": 4}


def test_an_effect_can_be_ended_early(table):
    table.do("add_effect", "Bo", label="Bless", rounds=2)
    table.refuses("Did you mean 'Bless'", "remove_effect", "Bo", label="Bles")
    assert effects(table.do("remove_effect", "Bo", label="bless"), "Bo") == {}


def test_a_new_fight_keeps_the_party_and_drops_the_fallen_foes(table):
    table.join("Orc", side="foe").join("Rat", side="foe").do("next").do("new_round")
    table.do("mark", "Orc", condition="out").do("mark", "Ana", condition="out").do("new_fight")
    assert (table.fight.round, list(table.public()["waiting"])) == (1, ["Ana", "Bo", "Cy", "Rat"])
    assert len(table.do("new_fight", keep_foes=False).fight.combatants) == 3


def test_changing_the_system_keeps_the_cards_and_the_old_traits(table):
    table.do("edit", "Cy", changes={"dex": 4}).do("set_rules", rules="swade")
    assert table.do("set_rules", rules="chaos-2").order == ["Cy", "Bo", "Ana"]
    assert table.do("set_rules", rules="dnd").public()["may_throw_back"] == ["Cy"]
    assert table.do("set_rules", rules="d20").public()["cards"] == {}


def test_a_joker_that_is_taken_back_costs_no_turn():
    table = Table(Ana="RJ", Bo="5H").do("next").do("remove_card", "Ana").do("next")
    assert (table.fight.round, table.now, table.public()["waiting"]) == (1, "Ana", {"Ana": 1})


def test_one_with_no_zone_goes_without_a_card_that_is_taken_back():
    table = Table(Ana=sheet(zone=0), Bo="").do("remove_card", "Ana").deal(Bo="9H")
    assert (table.order, table.seat("Ana")["state"]) == (["Bo"], "not dealt")
    assert table.do("new_round").hand("Ana").card


def test_two_typed_cards_can_be_exchanged(table):
    table.do("set_card", "Cy", card="KS", exchange=True)
    assert table.public()["cards"] == {"Ana": "4D", "Bo": "9H", "Cy": "KS"}


@pytest.mark.parametrize("side", ["player", "foe"])
def test_whoever_is_absent_is_called_so_and_can_come_back(table, side):
    seat = table.do("edit", "Bo", changes={"absent": True, "side": side}).seat("Bo")
    (back,) = (button["command"] for button in seat["actions"])
    assert seat["state"] == "absent"
    assert table.do(back.pop("type"), **back).order == ["Ana", "Bo", "Cy"]


def test_shuffled_is_asked_only_until_the_turns_begin(table):
    assert "Shuffled?" in table.do("new_round").deal(Ana="9H", Bo="2S", Cy="3S").coach()[0]
    assert table.do("next").coach() == []
