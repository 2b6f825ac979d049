"""What has left the deck, hidden foes, and the commands that the mat sends."""

import json
from types import SimpleNamespace

import pytest

from tests.rules.helpers import Table, sheet

LURKER = sheet(side="foe", hidden=True)


def test_played_and_thrown_back_cards_stay_out_until_a_shuffle():
    table = Table(Ana=sheet("2S 9C", dex=2), Bo="7H").do("new_round")
    deck = table.gm()["deck"]
    assert (deck["left"], deck["played"], deck["held"]) == (51, ["2S", "9C", "7H"], {})
    assert table.do("shuffled").gm()["deck"]["left"] == 54


def test_a_joker_calls_for_a_shuffle_even_if_it_was_lost():
    table = Table(Ana=sheet("RJ 9C", penalty_cards=1))
    assert table.coach() == ["Shuffle after this round: a Joker was dealt"]
    assert table.do("new_round").coach()[0] == "Shuffle first: a Joker was dealt"
    assert table.deal(Ana="9C 4D").coach() == []


def test_too_few_cards_call_for_a_shuffle():
    table = Table(Ana=sheet(bonus_cards=12))
    asked = []
    for suit in "SHDC":
        table.deal(Ana=" ".join(rank + suit for rank in "A23456789TJQK")).do("new_round")
        asked.append(table.fight.deck.shuffle_asked)
    assert asked == ["", "", "", "too few"]
    assert table.coach()[0] == "Shuffle first: too few cards are left"


def test_a_played_card_that_returns_is_accepted_with_a_question():
    table = Table(Ana="9C", Bo="7H").do("new_round").see({1: "9C", 2: "7H"})
    assert table.order == ["Ana", "Bo"]
    assert table.coach() == ["Shuffled? That 9♣ had been played already"]
    assert table.gm()["deck"]["played"] == []


def test_the_device_deals_only_cards_not_yet_seen():
    table = Table(**{f"P{number}": "" for number in range(6)})
    for _ in range(30):
        played = set(table.gm()["deck"]["played"])
        assert played.isdisjoint(table.do("deal_for_me").public()["cards"].values())
        table.do("new_round")


def test_the_real_twin_of_a_card_that_the_device_dealt_is_no_surprise():
    table = Table(Ana="").do("deal_for_me")
    card = table.hand("Ana").card
    assert table.do("new_round").see({1: card}).coach() == []


def test_a_hidden_foe_is_dealt_to_at_once_and_never_delays_the_deal():
    table = Table(Ana="9C", Lurker=LURKER)
    assert table.public()["complete"]
    assert "Lurker" in table.gm()["cards"]
    assert "Lurker" not in json.dumps(table.public())


def test_a_hidden_foe_is_revealed_by_its_first_turn_with_no_pause():
    table = Table(Ana="KC", Lurker={**LURKER, "cards": "9D"}, Bo="4H").do("next")
    assert (table.public()["next"], table.gm()["next"]) == (["Bo"], ["Lurker"])
    assert [seat["place"] for seat in table.public()["combatants"]] == [1, 2]
    assert table.do("next").public()["now"] == ["Lurker"]


def test_a_revealed_foe_with_no_zone_is_still_dealt_to_by_the_device():
    table = Table(Ana="KC", Lurker=LURKER).do("reveal", "Lurker").do("new_round")
    assert table.public()["waiting"] == {"Ana": 1}


def test_a_hidden_foe_who_holds_lies_in_wait():
    table = Table(Ana="9C", Lurker={**LURKER, "cards": "KD"}).do("hold", "Lurker")
    assert table.rest_of_round() == ["Ana"]
    assert table.fight.named("Lurker").hidden


def test_the_real_card_wins_and_the_hidden_foe_silently_redraws():
    table = Table(Ana="", Lurker={**LURKER, "cards": "9D"}).see({1: "9D"})
    assert (table.public()["cards"], table.coach()) == ({"Ana": "9D"}, [])
    assert table.hand("Lurker").card not in (None, "9D")


@pytest.mark.parametrize("seed", range(5))
def test_once_the_round_has_begun_it_keeps_its_place(seed):
    table = Table(seed=seed, Ana="10C", Bo="8H", Lurker={**LURKER, "cards": "9D"}).do("next")
    assert table.see({3: "9D"}).rest_of_round() == ["Lurker", "Foe 3", "Bo"]


def test_what_lies_in_the_zone_of_a_foe_that_hid_is_not_public():
    table = Table(Ana="9C", Lurker="4D").do("edit", "Lurker", changes={"hidden": True})
    there = SimpleNamespace(zone=2, likeliest=["KS"], text="Lurker: one card too many")
    assert table.public(face_down={2: 1}, doubts=[there], notes=[there]) == table.public()


def test_a_hidden_namesake_is_not_betrayed_by_a_number():
    table = Table(Ana="9C", **{"Foe 2": {**LURKER, "cards": "2C"}}).do("next").see({2: "4D"})
    assert table.order == ["Ana", "Foe 2"]


def test_cards_make_seats_and_later_foes():
    table = Table().see({4: "RJ", 2: "9C"})
    assert (table.order, table.public()["jokers"][0]["signal"]) == (["Seat 2"], "neutral")
    assert table.do("sweep").see({7: "KD"}).seat("Foe 7")["side"] == "foe"


def test_a_seat_vanishes_if_its_card_moves_before_it_acts():
    table = Table().see({1: "9C", 2: "4D"}).do("next")
    assert table.see({3: "4D", 2: ""}).order == ["Seat 1", "Foe 3"]
    assert table.see({1: ""}).now == "Seat 1"


def test_two_cards_can_change_zones_at_once():
    table = Table(Ana="9C", Bo="4D")
    assert table.see({1: "4D", 2: "9C"}).order == ["Bo", "Ana"]
    for twice in ({1: "9C"}, {1: "9C", 2: "9C"}, {2: "9C", 1: "9C"}):
        zones = [{"zone": zone, "cards": [card]} for zone, card in twice.items()]
        table.refuses("9♣|9C", "see", zones=zones)


def test_a_misdeal_takes_the_order_down_until_it_is_put_right():
    assert Table(Ana="9C", Bo="4D").see({2: ""}).public()["order"] == []


def test_seeing_the_same_cards_again_changes_nothing():
    table = Table(Ana=sheet("9C 4D", alert=True)).do("choose", "Ana", card="4D")
    before = table.fight
    assert table.see({1: "9C 4D"}).fight == before


def test_the_table_can_go_on_without_a_foe_whom_a_later_card_brings_in():
    table = Table(Ana="9C", Orc=sheet(side="foe")).do("go_without", names=["Orc"])
    assert (table.order, table.public()["waiting"]) == (["Ana"], {})
    assert table.seat("Orc")["state"] == "not dealt"
    assert table.do("next").see({2: "4D"}).next() == "Orc"


def test_the_mat_can_hold_back_an_order_but_never_one_in_play():
    table = Table(Ana="9C")
    assert not table.public(dealing=True)["complete"]
    assert table.do("next").public(dealing=True)["complete"]


def test_the_coach_counts_face_down_cards_as_dealt():
    table = Table(Ana=sheet(alert=True), Bo="", Cy="")
    assert table.coach(face_down={1: 1, 2: 1}) == ["Ana: 1 more card", "Cy: 1 card"]
    assert Table().public(face_down={1: 1, 2: 1})["dealing"]["text"] == "2 dealt"


@pytest.mark.parametrize(("zone", "name"), [(1, "Ana"), (2, "Bo"), (3, "Cy"), (4, "Seat 4")])
def test_one_tap_settles_a_card_that_could_not_be_read(zone, name):
    table = Table(Ana="", Bo=sheet("2C", dex=2), Cy="9H")
    doubts = [SimpleNamespace(zone=zone, track=1, likeliest=["KS", "KC"])]
    assert any("cannot be read" in line for line in table.coach(doubts=doubts))
    command = dict(table.gm(doubts=doubts)["doubts"][0]["actions"][1]["command"])
    assert table.do(command.pop("type"), **command).hand(name).card == "KC"


def test_a_new_grid_moves_everyone_at_once_with_their_turns():
    table = Table(Ana="9C").see({2: "KD", 3: "4D", 4: "2S"}).do("next")
    table.do("reseat", zones={"Ana": 2, "Seat 2": 3, "Seat 3": 1, "Seat 4": None})
    assert (table.now, table.order) == ("Seat 3", ["Seat 3", "Ana", "Seat 1"])
