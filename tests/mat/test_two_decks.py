"""Deadlands and four Jokers: the same card may lie twice, and a hand may be many cards."""

from tests.mat.helpers import FOE, Table


def deadlands(*hands):
    table = Table("deadlands", Ana={}, Bo={}, Orc=FOE)
    table.lay(*hands)
    table.wait(2.1)
    return table


def test_the_order_waits_until_the_dealer_has_no_more_to_give():
    table = Table("deadlands", Ana={}, Bo={}, Orc=FOE)
    table.lay("KS", "9H", "4D")
    assert table.order == ""
    table.put(3, "4D AS")
    table.wait(2.1)
    assert (table.order, table.coach) == ("Orc, Ana, Bo, Orc", [])


def test_a_card_may_lie_twice_only_if_it_is_from_each_deck():
    assert deadlands("KS 3C", "9H", "KS").order == "Ana + Orc, Bo, Ana"
    assert "twice" in deadlands("KS", "KS", "4D").coach[0]


def test_a_misdealt_card_moves_and_its_twin_stays():
    table = deadlands("KS 3C", "9H", "KS")
    table.lay("3C", "9H KS", "KS")
    table.wait(2.1)
    assert table.order == "Bo + Orc, Bo, Ana"


def test_the_table_goes_on_without_whoever_has_no_card():
    table = deadlands("KS", "", "4D")
    table.wait(3)
    assert table.order == "Ana, Orc"


def test_an_overlooked_card_does_not_turn_the_next_deal_into_more_turns():
    table = deadlands("KS", "9H", "4D")
    table.lay("", "", "4D")
    table.lay("2S", "QC", "4D")
    table.lay("2S", "QC", "7H")
    table.wait(2.1)
    assert (table.fight.round, table.order) == (2, "Bo, Orc, Ana")


def test_a_turned_card_goes_up_the_sleeve_outlasts_the_sweep_and_is_played_later():
    table = deadlands("KS", "9H", "4D")
    table.put(1, "KS>")
    table.lay("KS>")
    table.lay("KS> 2S", "QC", "7H")
    table.wait(2.1)
    assert (table.fight.round, table.order, table.coach) == (2, "Bo, Orc, Ana", [])
    table.put(1, "KS 2S")
    assert table.acting == "Ana"
    table.put(1, "back 2S")
    assert (table.acting, table.fight.named("Ana").sleeve) == ("Bo", None)


def test_four_jokers_may_put_two_of_a_colour_on_the_mat():
    table = Table({"based_on": "swade", "jokers": 4}, Ana={}, Bo={}, Cy={})
    table.lay("RJ", "RJ", "4D")
    assert table.cards == {"Ana": "RJ", "Bo": "RJ", "Cy": "4D"}
