"""Combatants that cards make."""

import pytest

from tests.mat.helpers import CARD_SYSTEMS, MARGIN, Table, dealt, high_to_low, trio


def seated(rules="dnd"):
    table = Table(rules)
    table.lay("KS", "", "9H", "4D")
    table.wait(3.1)
    return table


@pytest.mark.parametrize("rules", CARD_SYSTEMS)
def test_with_no_party_cards_make_seats_and_the_order_comes_after_three_still_seconds(rules):
    table = Table(rules)
    table.lay("KS", "", "9H")
    table.wait(2.5)
    table.put(4, "4D")
    table.wait(2.5)
    assert (list(table.cards), table.order) == (["Seat 1", "Seat 3", "Seat 4"], "")
    table.wait(0.6)
    assert table.order == high_to_low(rules, "Seat 1", "Seat 3", "Seat 4")


@pytest.mark.parametrize("third", ["back", "4D?4H", "4D 5D", "KS"])
def test_no_order_comes_while_a_card_is_face_down_unsure_or_one_too_many(third):
    table = Table()
    table.lay("KS", "9H", third)
    table.wait(10)
    assert table.order == ""
    table.put(3, "4D")
    table.wait(3.1)
    assert table.order == "Seat 1, Seat 2, Seat 3"


def test_a_late_seat_joins_an_order_that_stays_up():
    table = seated()
    table.put(2, "QC")
    assert table.order == "Seat 1, Seat 2, Seat 3, Seat 4"


def test_once_a_turn_has_been_taken_a_card_brings_in_a_foe():
    table = dealt()
    table.gm("next")
    table.put(7, "5C")
    assert table.order == "Ana, Bo, Foe 7, Cy"
    assert table.fight.named("Foe 7").side == "foe"


def test_so_it_does_after_a_sweep():
    table = seated()
    table.sweep()
    table.put(7, "5C")
    table.wait(3.1)
    assert (table.order, table.fight.round) == ("Seat 1, Seat 3, Foe 7, Seat 4", 1)


def test_beside_a_partys_first_deal_a_stray_card_joins_only_if_it_is_left_there():
    table = dealt()
    table.put(7, "5C")
    assert table.coach == ["Zone 7 is nobody's: a card left there brings in a newcomer"]
    table.wait(5.1)
    assert table.order == "Ana, Bo, Seat 7, Cy"


def test_a_seat_vanishes_if_its_card_moves_before_it_acts():
    table = seated()
    table.lay("KS", "4D", "9H")
    assert table.order == "Seat 1, Seat 3, Seat 2"


def test_a_foe_vanishes_if_its_card_goes_to_the_discards():
    table = dealt()
    table.gm("next")
    table.put(7, "5C")
    table.put(7, "")
    table.wait(5)
    assert "Foe 7" in table.order
    table.put(MARGIN, "5C")
    table.wait(3.1)
    assert table.order == "Ana, Bo, Cy"


def test_a_seat_that_has_acted_stays():
    table = seated()
    table.gm("next")
    table.lay("", "KS", "9H", "4D")
    table.wait(5)
    assert table.order == "Seat 1, Seat 3, Seat 4"


def test_a_seat_that_the_gm_removed_is_not_made_again_from_the_same_card():
    table = seated()
    table.gm("remove", name="Seat 3")
    table.wait(6)
    assert table.order == "Seat 1, Seat 4"


def test_a_renamed_seat_keeps_its_card_and_its_correction():
    table = seated()
    table.gm("set_card", name="Seat 4", card="QC")
    table.gm("edit", name="Seat 4", changes={"name": "Ana"})
    table.wait(6)
    assert table.order == "Seat 1, Ana, Seat 3"


def test_a_seats_joker_is_neutral():
    table = Table("chaos-2")
    table.lay("RJ 5C", "9H")
    table.wait(3.1)
    assert [joker["signal"] for joker in table.public["jokers"]] == ["neutral"]


def test_a_party_loaded_after_the_deal_takes_the_cards():
    table = seated()
    table.gm("set_party", party={"combatant": [{"name": "Ana"}, {"name": "Bo", "zone": 3}]})
    table.wait(0.2)
    assert table.cards == {"Ana": "KS", "Bo": "9H"}


def test_so_does_another_system():
    table = trio()
    table.lay("KS", "9H", "4D")
    table.gm("set_rules", rules="chaos-2")
    table.wait(0.2)
    assert table.order == "Cy, Bo, Ana"
