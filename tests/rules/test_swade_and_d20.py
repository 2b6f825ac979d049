from random import Random

import pytest

from firmware_host.rules import RuleError
from tests.rules.helpers import Table, sheet


def test_aces_are_high_and_suits_break_ties():
    table = Table("swade", Ana="2S", Bo="KS", Cy="AC", Di="AD")
    assert table.order == ["Di", "Cy", "Bo", "Ana"]


def test_a_joker_shows_plus_two_and_the_bennies_it_earns():
    table = Table("swade", Ana="RJ", Orc=sheet("BJ", side="foe"))
    assert table.seat("Ana")["label"] == "Joker +2"
    assert "Ana: +2 this round, and each player takes a Benny" in table.coach()
    assert any("the GM and each enemy Wild Card" in line for line in table.coach())


def test_a_hesitant_hand_keeps_a_joker_but_otherwise_its_worst():
    table = Table("swade", Ana=sheet("4C BJ", hesitant=True), Bo=sheet("AS 9D", hesitant=True))
    assert table.public()["cards"] == {"Ana": "BJ", "Bo": "9D"}


@pytest.mark.parametrize("edge", ["quick", "level_headed", "improved_level_headed"])
def test_hesitant_with_a_quick_edge_is_refused(edge):
    both = sheet(hesitant=True, **{edge: True})
    with pytest.raises(RuleError, match=f"Ana: .*hesitant and {edge}"):
        Table("swade", Ana=both)
    Table("savage-worlds", Ana=both).refuses("hesitant", "set_rules", rules="swade")


def test_quick_is_optional_and_stays_open_until_the_best_card_is_above_five():
    table = Table("swade", Ana=sheet("2C 4D", quick=True, level_headed=True))
    assert table.public()["complete"]
    offers = [table.deal(Ana=card).hand("Ana").may_throw_back for card in ("3S", "5H", "6C")]
    assert offers == ["4D", "5H", None]


def test_a_benny_buys_a_card_to_choose_from_again_and_again():
    table = Table("swade", Ana="4C", Bo="9H").do("benny", "Ana")
    assert table.public()["waiting"] == {"Ana": 1}
    table.deal(Ana="3D").do("benny", "Ana").deal(Ana="QS")
    assert (table.order, table.hand("Ana").options) == (["Ana", "Bo"], ("QS", "4C", "3D"))


def test_a_hesitant_hand_may_use_the_card_that_a_benny_bought():
    table = Table("swade", Ana=sheet("KC 3D", hesitant=True)).do("benny", "Ana").deal(Ana="9S")
    assert table.hand("Ana").options == ("9S", "3D")


def test_bennies_are_for_swade_and_before_anyone_acts():
    Table("swade", Ana="4C", Bo="9H").do("next").refuses("before anyone acts", "benny", "Ana")
    Table("savage-worlds", Ana="4C").refuses("no Bennies", "benny", "Ana")


def test_a_tactician_hands_over_a_spare_card():
    table = Table("swade", Ana=sheet("KC QD", level_headed=True), Bo="3H", Cy="9S")
    assert table.seat("Ana")["spare"] == ["QD"]
    table.refuses("not spare: it is in use by Ana", "give_card", "Bo", card="KC")
    assert table.do("give_card", "Bo", card="QD").order == ["Ana", "Bo", "Cy"]
    assert (table.seat("Ana")["hand"], table.seat("Bo")["hand"]) == (["KC"], ["3H", "QD"])
    assert table.see({1: "KC QD", 2: "3H QD"}).order == ["Ana", "Bo", "Cy"]
    assert table.do("give_card", "Cy", card="AS").order == ["Cy", "Ana", "Bo"]


def test_someone_on_hold_gets_no_card_until_they_act():
    table = Table("swade", Ana="KC", Bo="3H").do("hold", "Ana")
    assert table.rest_of_round() == []
    for card in ("4H", "5H"):
        assert table.public()["waiting"] == {"Bo": 1}
        table.refuses("on Hold", "add_card", "Ana", card="2C")
        assert table.deal(Bo=card).rest_of_round() == ["Bo"]
    table.deal(Bo="6H").do("next").do("step_in")
    assert [table.now, *table.rest_of_round()] == ["Ana", "Bo"]
    assert table.public()["waiting"] == {"Ana": 1, "Bo": 1}


def test_d20_goes_by_total_then_bonus_then_party_order():
    table = Table("d20", Ana="12", Bo=sheet("9", bonus=3), Cy="12", Di=sheet("20", bonus=-1))
    assert table.order == ["Di", "Bo", "Ana", "Cy"]
    assert [seat["place"] for seat in table.public()["combatants"]] == [3, 2, 4, 1]
    assert table.hand("Di").reason == "Di: 19 (rolled 20 − 1)"


def test_a_rolled_order_holds_for_the_fight():
    table = Table("d20", Ana="3", Bo="17")
    assert [table.next() for _ in range(5)] == ["Bo", "Ana", "Bo", "Ana", "Bo"]
    assert table.fight.round == 3
    assert table.do("new_fight").public()["waiting"] == {"Ana": 1, "Bo": 1}


def test_the_device_can_roll():
    table = Table("d20", Ana="", Bo="")
    assert {table.do("set_roll", "Ana").hand("Ana").roll for _ in range(200)} == set(range(1, 21))
    assert table.do("deal_for_me").public()["complete"]


def test_rolls_and_cards_are_not_mixed_up():
    Table("d20", Ana="").refuses("from 1 to 20, not 21", "set_roll", "Ana", roll=21)
    Table("d20", Ana="").refuses("rolled, not dealt", "add_card", "Ana", card="KS")
    Table("dnd", Ana="").refuses("dealt, not rolled", "set_roll", "Ana", roll=3)


def test_an_exact_tie_can_be_moved_between():
    table = Table("d20", Ana="12", Bo="12", Cy="2").do("move", "Cy", before="Bo")
    assert table.order == ["Ana", "Cy", "Bo"]


def test_an_ambusher_begins_on_hold():
    table = Table("swade", Ana="", Orc="").do("hold", "Orc").deal(Ana="KS")
    assert (table.order, table.seat("Orc")["state"]) == (["Ana"], "holding")
    assert table.do("next").do("step_in").now == "Orc"
    assert table.do("new_round").public()["waiting"] == {"Ana": 1, "Orc": 1}
    assert Table("swade", Ana="").do("deal_for_me").do("hold", "Ana").hand("Ana").card
    assert not Table("swade", Orc=sheet(hidden=True)).do("hold", "Orc").hand("Orc").card
    Table("dnd", Ana="", Orc="").refuses("no order yet", "hold", "Orc")


def test_d20_can_be_rolled_every_round():
    table = Table("d20", ["roll_every_round"], Ana="12", Bo="5")
    assert table.rest_of_round() == ["Ana", "Bo"]
    assert table.coach() == ["Ana: roll a d20", "Bo: roll a d20"]
    assert table.deal(Ana="3", Bo="9").order == ["Bo", "Ana"]


@pytest.mark.parametrize(("modifier", "kept"), [("advantage", max), ("disadvantage", min)])
def test_d20_can_roll_two_dice(modifier, kept):
    Table("d20", Ana="").refuses("roll_with_advantage", "modify", "Ana", modifier=modifier)
    table = Table("d20", ["roll_with_advantage"], Ana="").do("modify", "Ana", modifier=modifier)
    assert table.coach()[0].startswith("Ana: roll two d20")
    dice = Random(1)
    assert table.do("deal_for_me").hand("Ana").roll == kept(dice.randint(1, 20) for _ in range(2))


def test_quick_comes_before_bennies():
    table = Table("swade", Ana=sheet("2S", quick=True)).do("benny", "Ana", card="3S")
    assert table.public()["may_throw_back"] == []


def test_quick_redraws_the_card_that_level_headed_chose():
    table = Table("swade", Ana=sheet("4S 9H", quick=True, level_headed=True))
    assert table.public()["may_throw_back"] == []
    assert table.do("choose", "Ana", card="4S").hand("Ana").may_throw_back == "4S"
    assert table.deal(Ana="5S").hand("Ana").may_throw_back == "5S"
    assert table.deal(Ana="7S").hand("Ana").options == ("7S",)


def test_one_who_holds_one_of_two_turns_into_the_next_round_is_dealt_the_other():
    table = Table("swade", Ogre=sheet("KS 4H", turns=2), Ana="9H").do("hold", "Ogre")
    assert (table.rest_of_round(), table.public()["waiting"]) == (["Ogre"], {"Ogre": 1, "Ana": 1})
    assert table.deal(Ogre="QS", Ana="8H").rest_of_round() == ["Ogre", "Ana"]
    table.deal(Ogre="2S", Ana="7H").do("next")
    assert (table.do("step_in", "Ogre").now, table.rest_of_round()) == ("Ogre", ["Ana", "Ogre"])
    assert table.public()["waiting"] == {"Ogre": 2, "Ana": 1}


@pytest.mark.parametrize("label", ["Shaken", "stunned", "angeschlagen"])
@pytest.mark.parametrize("rounds_on_hold", [0, 1])
def test_being_shaken_ends_a_hold_and_costs_the_turn(label, rounds_on_hold):
    table = Table("swade", Ana="KS", Bo="9H").do("hold", "Ana")
    if rounds_on_hold:
        table.do("next").deal(Bo="8H").do("next")
    assert table.do("add_effect", "Ana", label="Prone").seat("Ana")["state"] == "holding"
    assert table.do("add_effect", "Ana", label=label).seat("Ana")["state"] == "acted"
    table.refuses("not holding", "step_in", "Ana")
    assert (table.rest_of_round(), table.public()["waiting"]) == ([], {"Ana": 1, "Bo": 1})
