"""Faults that players have reported against other initiative trackers."""

import pytest

from tests.rules.helpers import Table, sheet


def test_the_highlight_stays_with_its_combatant_through_a_swap_of_others():
    table = Table(Ana="KS", Bo="9H", Cy="4D").do("next").do("next").do("swap", "Ana", other="Cy")
    slots = [(slot["members"][0]["name"], slot["state"]) for slot in table.public()["slots"]]
    assert slots == [("Cy", "next"), ("Bo", "now"), ("Ana", "acted")]
    assert table.rest_of_round() == ["Cy"]


@pytest.mark.parametrize("rules", ["chaos-1", "chaos-2", "swade", "d20"])
def test_the_dead_are_never_highlighted_in_a_later_round(rules):
    table = Table(rules, Ana="", Bo="", Cy="").do("deal_for_me")
    dead = table.order[0].split("+")[0]
    table.do("next").do("mark", dead, condition="out").do("new_round")
    if not table.fight.shown:
        table.do("deal_for_me")
    assert dead not in table.public()["up"]
    assert {*"+".join(table.rest_of_round()).split("+")} == {"Ana", "Bo", "Cy"} - {dead}


@pytest.mark.parametrize(
    ("rules", "hands", "turns"),
    [
        ("dnd", ["9S", "9H", "9D"], ["Ana", "Bo", "Cy"]),
        ("d20", ["9", "9", "9"], ["Ana", "Bo", "Cy"]),
        ("chaos-2", ["9S", "9H", "10D"], ["Ana+Bo", "Cy"]),
    ],
)
def test_next_skips_nobody_in_a_tie(rules, hands, turns):
    ana, bo, cy = hands
    assert Table(rules, Ana=ana, Bo=bo, Cy=cy).rest_of_round() == turns


def test_extra_draws_that_run_the_deck_dry_repeat_no_card():
    table = Table("swade", **{name: sheet(bonus_cards=8) for name in ("Ana", "Bo", "Cy")})
    table.do("deal_for_me").do("new_round").do("deal_for_me")
    for _ in range(27):
        table.do("benny", "Ana").do("deal_for_me")
    held = [card for seat in table.public()["combatants"] for card in seat["hand"]]
    assert len(held) == len(set(held)) == 54
    table.do("benny", "Ana").refuses("All 54 cards are in hands", "deal_for_me")


def test_a_holder_does_not_inherit_a_neighbours_joker():
    table = Table("swade", Ana="KS", Bo="9H").do("hold", "Ana").do("next").deal(Bo="RJ")
    table.do("step_in", "Bo").do("step_in", "Ana")
    ana = table.seat("Ana")
    assert (table.now, ana["joker"], ana["card"], ana["label"]) == ("Ana", None, None, "")
    assert table.public()["anytime"] == ["Bo"]


@pytest.mark.parametrize(
    ("command", "turns"),
    [
        ({"type_": "swap", "name": "Ana", "other": "Cy"}, "Cy Bo Ana"),
        ({"type_": "swap", "name": "Cy", "other": "Ana"}, "Cy Bo Ana"),
        ({"type_": "move", "name": "Ana", "before": "Cy"}, "Bo Ana Cy"),
        ({"type_": "move", "name": "Ana", "before": "Bo"}, "Ana Bo Cy"),
        ({"type_": "move", "name": "Ana"}, "Bo Cy Ana"),
    ],
)
def test_one_who_is_acting_and_goes_later_gives_way(command, turns):
    table = Table(Ana="KS", Bo="9H", Cy="4D").do("next").do(**command)
    assert [table.now, *table.rest_of_round()] == turns.split()


def test_a_swap_out_of_a_shared_slot_brings_the_other_in():
    table = Table("chaos-2", Ana="3S", Bo="3H", Cy="9D").do("next").do("swap", "Ana", other="Cy")
    assert [table.now, *table.rest_of_round()] == ["Bo+Cy", "Ana"]


def test_a_holder_who_is_moved_acts_there():
    table = Table(Ana="KS", Bo="9H", Cy="4D").do("next").do("hold", "Ana")
    assert table.do("move", "Ana", before="Cy").rest_of_round() == ["Ana", "Cy"]


@pytest.mark.parametrize(("rules", "cards"), [("d20", "12 5 20"), ("chaos-1", "5S 9S 2S")])
def test_someone_not_dealt_in_round_1_is_waited_for_in_round_2(rules, cards):
    ana, bo, orc = cards.split()
    table = Table(rules, Ana=ana, Bo=bo, Orc="").do("go_without")
    table.next(3)
    assert (table.fight.round, table.public()["waiting"]) == (2, {"Orc": 1})
    assert table.deal(Orc=orc).rest_of_round() == ["Orc", "Ana", "Bo"]


@pytest.mark.parametrize("ending", ["new_fight", "end_fight"])
def test_a_new_fight_asks_for_a_shuffle(ending):
    assert Table(Ana="RJ").do(ending).coach()[0] == "Shuffle first: a Joker was dealt"
    assert Table(Ana="9C").do("new_round").do(ending).coach()[0].startswith("Shuffle first")
    assert "Shuffle" not in str(Table(Ana="").do(ending).coach())


def test_the_table_cannot_be_left_with_nobody():
    table = Table(Ana=sheet("9C", alert=True), Bo="")
    table.refuses("nobody to go on with", "go_without")
    table.refuses("nobody to go on with", "go_without", names=["Ana", "Bo"])
    table.deal(Ana="4D").do("go_without").do("remove", "Ana")
    assert table.public()["waiting"] == {"Bo": 1}


def test_a_jokers_two_turns_stay_together_out_of_order():
    table = Table("chaos-2", Ana="2S", Bo="5H", Cy="RJ 9D").do("next").do("act_now", "Cy")
    assert table.public()["next"] == ["Cy"]
    assert table.rest_of_round() == ["Cy", "Ana", "Bo"]


def test_a_card_corrected_to_an_ace_can_be_13():
    table = Table("chaos-2", Ana="2S", Bo="4H", Cy="9D").do("next").do("set_card", "Bo", card="AH")
    assert table.do("choose_ace", "Bo").rest_of_round() == ["Cy", "Bo"]


def test_an_absent_player_stays_absent_and_off_the_displays():
    table = Table(Ana="9C", Bo="").do("edit", "Bo", changes={"absent": True})
    shown = table.do("new_fight").do("end_fight").deal(Ana="4D").public()
    assert (shown["order"], len(shown["combatants"])) == ([["Ana"]], 1)
    assert table.do("edit", "Bo", changes={"absent": False}).public()["waiting"] == {"Bo": 1}
