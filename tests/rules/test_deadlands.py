"""Deadlands Classic: a turn for each card, two decks, two kinds of Joker, and the sleeve."""

from random import Random

import pytest

from firmware_host import rules
from tests.rules.helpers import Table, sheet


def posse(ana="KS 4H", bo="9H", outlaw="QD", **more):
    return Table("deadlands", Ana=ana, Bo=bo, Outlaw=sheet(outlaw, side="foe"), **more)


def test_each_card_is_a_turn_and_one_each_is_waited_for():
    table = posse(ana="4H AS KS", outlaw="")
    assert table.public()["waiting"] == {"Outlaw": 1}
    assert table.do("go_without").rest_of_round() == ["Ana", "Ana", "Bo", "Ana"]


def test_more_than_five_cards_get_only_a_warning():
    table = posse(ana="2S 3S 4S 5S 6S 7S")
    assert (table.coach(), table.order.count("Ana")) == (
        ["Ana: 6 cards, and 5 is the usual most"],
        6,
    )


def test_the_device_deals_as_many_cards_as_the_sheet_has_turns():
    table = posse(Ghost=sheet(turns=3, zone=0))
    assert len(table.seat("Ghost")["hand"]) == 3


def test_taking_back_a_played_card_costs_no_other_turn():
    table = posse().do("next").do("next").do("remove_card", "Ana", card="KS")
    assert table.rest_of_round() == ["Bo", "Ana"]


def test_each_side_has_a_deck_and_twins_act_together():
    table = posse(outlaw="KS")
    assert table.order == ["Ana+Outlaw", "Bo", "Ana"]
    table.refuses("already held by Ana", "add_card", "Bo", card="KS")
    assert (table.gm()["deck"]["left"], table.gm()["foes_deck"]["left"]) == (51, 53)
    assert "Shuffled?" not in str(table.do("new_round").deal(Outlaw="9H").coach())
    assert "Shuffled?" in str(table.deal(Ana="9H").coach())


def test_twins_may_lie_before_seats_that_have_no_side_yet():
    table = Table("deadlands").see({1: "KS", 2: "KS"})
    assert table.order == ["Seat 1+Seat 2"]
    table.refuses("already held", "see", zones=[{"zone": 3, "cards": ["KS"]}])


def test_the_red_joker_acts_at_will_and_asks_for_no_shuffle():
    table = posse(ana="RJ 4H")
    assert table.seat("Ana")["reminders"] == ["Draw a Fate Chip"]
    assert table.do("next").do("step_in").now == "Ana"
    assert table.rest_of_round() == ["Outlaw", "Bo", "Ana"]
    assert "Shuffle" not in str(table.coach())


def test_the_black_joker_gives_no_turn_empties_the_sleeve_and_asks_for_that_decks_shuffle():
    table = posse().do("hold", "Ana").do("new_round").deal(Ana="BJ", Bo="2S", Outlaw="3S")
    assert (table.order, table.seat("Ana")["sleeve"]) == (["Outlaw", "Bo"], None)
    assert table.public()["jokers"][0]["signal"] == "dread"
    table.refuses("no Joker to use", "step_in", "Ana")
    shuffles = [line for line in table.do("new_round").coach() if "Shuffle" in line]
    assert shuffles == ["The players' deck. Shuffle first: the black Joker was dealt"]
    assert (table.gm()["deck"]["left"], table.gm()["foes_deck"]["left"]) == (54, 52)


def test_a_misread_black_joker_costs_no_sleeve():
    table = posse().do("hold", "Ana").do("new_round").deal(Ana="BJ")
    assert table.do("set_card", "Ana", card="RJ").seat("Ana")["sleeve"] == "KS"


def test_a_joker_of_guessed_colour_is_asked_about():
    table = posse(ana="")
    table.fight = rules.see(table.fight, {1: ("BJ",)}, guessed={"BJ"})
    assert (table.coach()[0], table.seat("Ana")["reminders"]) == (
        "Ana: is that Joker red or black?",
        [],
    )
    red = table.gm()["offers"][0]["command"]
    assert table.do(red.pop("type"), **red).public()["anytime"] == ["Ana"]
    assert table.gm()["offers"] == []


def test_a_sleeved_card_lasts_until_it_is_played_and_its_holder_is_still_dealt_in():
    table = posse().do("next").do("hold", "Ana")
    assert (table.logged, table.now) == ("Ana: the K♠ goes up the sleeve", "Outlaw")
    table.refuses("up the sleeve already", "hold", "Ana")
    assert table.rest_of_round() == ["Bo", "Ana"]
    table.refuses("already held by Ana", "add_card", "Bo", card="KS")
    table.see({1: "KS 2S"}).deal(Bo="AH", Outlaw="3S").do("next")
    assert (table.do("step_in", "Ana").now, table.seat("Ana")["sleeve"]) == ("Ana", None)
    assert table.rest_of_round() == ["Bo", "Outlaw", "Ana"]


def test_the_tapped_card_goes_up_the_sleeve_and_never_a_joker():
    table = posse(bo="RJ").do("next").do("hold", "Ana", card="4H")
    table.refuses("never a Joker", "hold", "Bo")
    assert (table.now, table.rest_of_round()) == ("Ana", ["Outlaw", "Bo"])


@pytest.mark.parametrize("seed", range(3))
def test_the_device_never_draws_a_sleeved_card(seed):
    fight = posse().do("hold", "Ana").do("new_round").do("shuffled").fight
    for _ in range(53):
        fight = rules.draw_card(fight, "Bo", Random(seed))
    assert "KS" not in fight.named("Bo").deal.held
