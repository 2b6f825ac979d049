"""One creature with several cards and turns, and actions that spend none."""

import pytest

from tests.rules.helpers import Table, sheet


def hydra(cards="KS 8S 2S", system="dnd", **keys):
    return Table(system, Ana="10H", Bo="5H", Hydra=sheet(cards, turns=3, side="foe", **keys))


def test_each_card_has_its_slot():
    table = hydra()
    assert table.order == ["Hydra", "Ana", "Hydra", "Bo", "Hydra"]
    table.next(3)
    slots = [slot["members"][0] for slot in table.public()["slots"]]
    assert [(each["label"], each["state"]) for each in slots[::2]] == [
        ("K♠", "acted"),
        ("8♠", "now"),
        ("2♠", "ready"),
    ]
    assert (table.seat("Hydra")["card"], table.seat("Hydra")["turns_left"]) == ("8S", 2)


def test_the_deal_waits_for_every_card_and_says_why():
    seat = hydra("KS").seat("Hydra")
    assert (seat["owed"], seat["owed_for"]) == (2, "3 turns")


@pytest.mark.parametrize(
    ("trait", "used"), [("bonus_cards", ("KS", "8S", "6S")), ("penalty_cards", ("8S", "6S", "2S"))]
)
def test_extra_cards_leave_the_best_or_the_worst(trait, used):
    assert hydra("KS 8S 2S 6S", **{trait: 1}).hand("Hydra").cards == used


def test_equal_cards_are_separate_turns_where_ties_act_together():
    assert hydra("5S 5D RJ KS", "chaos-2").rest_of_round() == [
        *("Bo+Hydra", "Hydra", "Hydra", "Ana", "Hydra")
    ]


def test_a_joker_is_one_turn_of_several():
    table = hydra("RJ 8S 2S").do("next").do("step_in")
    assert [table.now, *table.rest_of_round()] == ["Hydra", "Ana", "Hydra", "Bo", "Hydra"]


def test_correcting_a_spent_card_gives_no_new_turn():
    table = hydra()
    table.next(2)
    table.do("set_card", "Hydra", card="3S", replaces="KS")
    assert table.rest_of_round() == ["Hydra", "Bo", "Hydra"]


def test_a_hold_puts_off_one_turn():
    table = hydra().do("next").do("hold", "Hydra")
    assert [table.now, table.next(), table.next()] == ["Ana", "Hydra", "Bo"]
    assert table.do("step_in").rest_of_round() == ["Bo", "Hydra"]


def test_a_swap_takes_the_turn_that_is_named():
    table = hydra().do("swap", "Hydra", other="Ana", card="2S")
    assert table.order == ["Hydra", "Hydra", "Hydra", "Bo", "Ana"]


def test_a_late_arrival_takes_the_turns_still_to_come():
    table = Table(Ana="10H", Bo="5H").do("next").join("Hydra", "KS 8S 2S", turns=3)
    assert table.rest_of_round() == ["Hydra", "Bo", "Hydra"]


def test_one_out_and_one_count_of_effects():
    table = hydra().do("add_effect", "Hydra", label="Slow", rounds=3)
    table.next(4)
    assert table.seat("Hydra")["effects"][0]["rounds"] == 2
    assert table.do("mark", "Hydra", condition="out").rest_of_round() == []


def test_dice_give_one_turn():
    assert Table("d20", Ana="9", Hydra=sheet("12", turns=3)).order == ["Hydra", "Ana"]


@pytest.mark.parametrize("name", ["Ana", "Cy"])
def test_a_free_action_spends_no_turn_and_counts_no_effect(name):
    table = Table(Ana="KS", Bo="9H", Cy="4D")
    table.next(2)
    table.do("add_effect", name, label="Bless", rounds=1, counts_at="start").do("free_action", name)
    assert (table.now, table.public()["free_action"]) == (name, True)
    assert (table.next(), len(table.seat(name)["effects"])) == ("Bo", 1)
    assert table.rest_of_round() == ["Cy"]


def turn_buttons(table, place):
    (member,) = table.gm()["slots"][place]["members"]
    return {button["label"]: button["command"] for button in member["actions"]}


@pytest.mark.parametrize(
    ("label", "turns"),
    [
        ("Parry or dodge", "Ana Troll Bo"),
        ("Act now", "Troll Ana Troll Bo"),
        ("Hold", "Ana Troll Bo Troll"),
    ],
)
def test_a_button_is_for_the_turn_whose_row_was_tapped(label, turns):
    table = Table("dragonbane", Ana="AS", Troll=sheet("2S 5S", turns=2), Bo="7S").do("next")
    command = turn_buttons(table, 2)[label]
    table.do(command.pop("type"), **command)
    assert table.gm()["slots"][1]["state"] in ("next", "ready")
    assert [table.now, *table.rest_of_round()] == turns.split()


def test_a_turn_that_is_over_cannot_be_spent_again():
    table = Table("dragonbane", Troll=sheet("2S 9S", turns=2), Bo="7S").do("next").do("next")
    assert "Parry or dodge" not in turn_buttons(table, 0)
    table.refuses("turn of the 2♠ is over", "spend_turn", "Troll", card="2S")
