"""`year-zero` and `dragonbane`, and cards that are exchanged or kept."""

import pytest

from tests.rules.helpers import Table, sheet

both = pytest.mark.parametrize("system", ["year-zero", "dragonbane"])


def three(system="dragonbane"):
    return Table(system, Ana="2H", Bo="5H", Cy="9H")


@both
def test_the_lowest_goes_first_and_suits_break_a_tie(system):
    assert Table(system, Ana="10S", Bo="AC", Cy="4D", Di="4H").order == ["Bo", "Di", "Cy", "Ana"]


@both
def test_a_court_card_or_a_joker_does_not_belong(system):
    table = Table(system, Ana="")
    table.refuses("The K♠ does not belong", "set_card", "Ana", card="KS")
    table.refuses("red Joker does not belong", "add_card", "Ana", card="RJ")
    assert table.see({1: "QH", 4: "BJ"}).public()["waiting"] == {"Ana": 1}
    assert table.do("set_card", "Ana", card="1").hand("Ana").card == "AS"


def test_a_change_to_ten_cards_drops_those_that_do_not_belong():
    table = Table(Ana="KS", Bo="4H").do("set_rules", rules="dragonbane")
    assert (table.public()["waiting"], table.public()["cards"]) == ({"Ana": 1}, {"Bo": "4H"})


def test_the_device_deals_each_value_once_until_there_are_more_than_ten_cards():
    table = Table("dragonbane", Ana="3H", Hydra=sheet(turns=9)).do("deal_for_me")
    assert len({card[:-1] for card in ("3H", *table.hand("Hydra").cards)}) == 10
    assert len(table.join("Orc").do("deal_for_me").order) == 11


def test_a_real_card_beats_a_drawn_one_of_its_value():
    table = Table("dragonbane", Ana="", Orc=sheet(zone=0))
    value = table.hand("Orc").card[:-1]
    assert table.see({1: f"{value}H"}).hand("Orc").card[:-1] != value


@both
@pytest.mark.parametrize("zones", [{1: "7H 3H", 2: "7H"}, {2: "7H", 1: "7H 3H"}])
def test_the_card_not_kept_may_be_dealt_again(system, zones):
    table = Table(system, Ana=sheet(lightning_fast=1), Bo="", Cy="").see(zones)
    assert table.public()["cards"] == {"Ana": "3H", "Bo": "7H"}
    assert table.hand("Ana").reason == "Ana: 3♥, best of 2 (Lightning Fast)"
    assert table.see(zones).public()["cards"] == {"Ana": "3H", "Bo": "7H"}
    table.refuses("already held by Ana", "add_card", "Cy", card="3H")


def test_in_year_zero_a_swap_lasts_for_the_fight():
    table = three("year-zero").do("next").do("swap", "Ana", other="Cy")
    assert [table.now, *table.rest_of_round()] == ["Cy", "Bo", "Ana"]
    assert (table.fight.round, table.order) == (2, ["Cy", "Bo", "Ana"])


def test_in_dragonbane_one_who_has_waited_cannot_be_picked():
    table = three().do("next").do("swap", "Ana", other="Cy")
    table.refuses("Ana already waited", "swap", "Cy", other="Ana")
    assert table.do("swap", "Cy", other="Bo").now == "Bo"


def test_a_parry_spends_the_coming_turn():
    table = three().do("next").do("spend_turn", "Bo")
    assert (table.now, table.seat("Bo")["state"]) == ("Ana", "acted")
    table.refuses("no turn left", "spend_turn", "Bo")
    assert table.rest_of_round() == ["Cy"]


@pytest.mark.parametrize("means", [("exchange",), ("exchange", "swap"), ("swap", "exchange")])
def test_cards_and_the_phone_make_one_swap(means):
    table = three().do("next")
    for each in means:
        table.do(each, "Ana", other="Cy")
    assert (table.now, table.order) == ("Cy", ["Cy", "Bo", "Ana"])
    assert table.public()["cards"] == {"Ana": "9H", "Bo": "5H", "Cy": "2H"}
    before = table.fight
    assert table.see({1: "9H", 3: "2H"}).fight == table.see({1: "2H", 3: "9H"}).fight == before


def test_a_swap_with_cards_trades_them_and_can_be_taken_back():
    table = three("year-zero")
    dealt = table.public()["cards"]
    table.do("swap", "Bo", other="Cy", with_cards=True)
    assert table.order == ["Ana", "Cy", "Bo"]
    assert table.public()["cards"] == dealt | {"Bo": dealt["Cy"], "Cy": dealt["Bo"]}
    table.do("swap", "Bo", other="Cy", with_cards=True)
    assert (table.order, table.public()["cards"]) == (["Ana", "Bo", "Cy"], dealt)


def test_a_swap_with_cards_is_refused_as_any_other():
    table = three().do("next").do("swap", "Ana", other="Cy", with_cards=True)
    table.refuses("Ana already waited", "swap", "Cy", other="Ana", with_cards=True)


def test_a_swap_with_cards_shows_no_card_of_a_hidden_foe():
    table = three().do("add", combatants=[{"name": "Lurker", "side": "foe", "hidden": True}])
    dealt = table.public()["cards"]
    assert table.do("swap", "Bo", other="Lurker", with_cards=True).public()["cards"] == dealt


def test_a_swap_in_a_later_round_is_meant():
    table = three("year-zero").do("next").do("exchange", "Bo", other="Cy").do("new_round")
    assert table.do("swap", "Bo", other="Cy").order == ["Ana", "Bo", "Cy"]


def test_an_exchanged_card_can_be_corrected():
    table = three().do("next").do("exchange", "Bo", other="Cy").do("set_card", "Bo", card="3H")
    assert (table.seat("Bo")["hand"], table.rest_of_round()) == (["3H"], ["Bo", "Cy"])


@pytest.mark.parametrize("system", ["dragonbane", "dnd"])
@pytest.mark.parametrize("steps", [("keep_card", "new_round"), ("new_round", "keep_card")])
def test_a_card_is_kept_for_one_round(system, steps):
    table = three(system)
    for step in steps:
        table.do(step, "Ana" if step == "keep_card" else None)
    assert table.hand("Ana").reason == "Ana: 2♥, kept from last round"
    assert table.public()["waiting"] == {"Bo": 1, "Cy": 1}
    assert "2H" not in table.gm()["deck"]["played"]
    assert table.deal(Bo="3S", Cy="4S").do("new_round").hand("Ana").owed == 1


def test_a_card_that_another_has_drawn_cannot_be_kept():
    three().do("new_round").deal(Bo="2H").refuses("held by Bo", "keep_card", "Ana")
