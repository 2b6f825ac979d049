import pytest

from tests.rules.helpers import Table, sheet

both_levels = pytest.mark.parametrize("rules", ["chaos-1", "chaos-2"])


@both_levels
def test_lowest_goes_first_and_court_cards_count_11_12_13(rules):
    table = Table(rules, Ana="KC", Bo="JS", Cy="10H", Di="QD", Ed="2S")
    assert table.order == ["Ed", "Cy", "Bo", "Di", "Ana"]


def test_nothing_of_the_order_shows_until_every_card_is_face_up():
    table = Table("chaos-2", Ana="4S", Bo="", Cy="")
    seen = table.public(face_down={2: 1})
    assert (seen["complete"], seen["order"], seen["slots"], seen["up"]) == (False, [], [], [])
    assert [seat["place"] for seat in seen["combatants"]] == [None] * 3
    assert seen["dealing"]["text"] == "2 of 3 dealt"
    assert table.coach(face_down={2: 1, 3: 1}) == ["Turn the cards over"]


def test_equal_values_of_any_side_act_together_and_lock_in():
    table = Table("chaos-2", Ana="9C", Orc=sheet("9S", side="foe"), Bo="JH")
    assert table.next() == "Ana+Orc"
    assert "Lock in" in table.public()["banner"]
    assert table.next() == "Bo"
    assert table.public()["banner"] == ""


def test_one_of_a_shared_slot_can_end_only_their_own_turn():
    table = Table("chaos-2", Ana="9C", Bo="9S", Cy="JH").do("end_turn", "Bo")
    assert table.now == "Ana"
    assert [seat["state"] for seat in table.public()["slots"][0]["members"]] == ["now", "acted"]
    table.refuses("Cy: it is not their turn", "end_turn", "Cy")
    assert table.do("end_turn", "Ana").now == "Cy"


def test_an_ace_is_1_until_chosen_and_13_ties_with_kings():
    table = Table("chaos-2", Ana="AS", Bo="KH", Cy="2D")
    assert table.order == ["Ana", "Cy", "Bo"]
    assert table.coach() == ["Ana may count the Ace as 13"]
    assert table.do("choose_ace", "Ana").order == ["Cy", "Ana+Bo"]
    assert (table.logged, table.seat("Ana")["label"]) == ("Ana: A♠, counted as 13", "A♠ (13)")
    assert table.do("choose_ace", "Ana", high=False).order == ["Ana", "Cy", "Bo"]


def test_only_a_chaos_ace_has_a_choice():
    Table("chaos-2", Ana="KS").refuses("no Ace in the hand", "choose_ace", "Ana")
    Table("dnd", Ana="AS").refuses("only in Chaos", "choose_ace", "Ana")


def test_the_aces_choice_closes_at_the_first_turn():
    table = Table("chaos-2", Ana="AS", Bo="AH").do("choose_ace", "Bo")
    table.next()
    table.refuses("choice closed", "choose_ace", "Bo", high=False)


def test_a_newcomers_choice_closes_when_their_own_turn_starts():
    table = Table("chaos-2", Ana="5S", Bo="8H")
    table.next()
    assert table.join("Cy", "AD").seat("Cy")["state"] == "late"
    assert table.do("choose_ace", "Cy").next(2) == "Cy"
    table.refuses("choice closed", "choose_ace", "Cy", high=False)


def test_a_newcomer_cannot_use_the_ace_to_jump_the_queue():
    table = Table("chaos-2", Ana="5S", Bo="8H")
    table.next()
    table.join("Cy", "AD").do("choose_ace", "Cy").do("choose_ace", "Cy", high=False)
    assert table.rest_of_round() == ["Bo"]


@both_levels
def test_a_joker_draws_again_and_acts_twice(rules):
    table = Table(rules, Ana="BJ", Bo="4H", Cy="QC")
    assert table.public()["waiting"] == {"Ana": 1}
    assert table.deal(Ana="6D").rest_of_round() == ["Bo", "Ana", "Ana", "Cy"]


def test_each_of_a_jokers_turns_has_its_own_state():
    table = Table("chaos-2", Ana="BJ 6D", Bo="QC")
    states = [[slot["state"] for slot in table.do("next").public()["slots"]] for _ in range(2)]
    assert states == [["now", "next", "ready"], ["acted", "now", "next"]]


@pytest.mark.parametrize(
    ("side", "signal"), [("player", "cheer"), ("ally", "cheer"), ("foe", "dread")]
)
def test_the_table_cheers_or_dreads_a_joker(side, signal):
    (joker,) = Table("chaos-2", Ana=sheet("RJ", side=side)).public()["jokers"]
    assert (joker["name"], joker["card"], joker["signal"]) == ("Ana", "RJ", signal)


def test_the_second_turn_follows_the_whole_shared_slot():
    assert Table("chaos-2", Ana="RJ 6D", Bo="6H", Cy="7C").rest_of_round() == [
        "Ana+Bo",
        "Ana",
        "Cy",
    ]


def test_two_tied_joker_holders_share_the_second_turn():
    table = Table("chaos-2", Ana="RJ 6D", Bo="6H", Cy="BJ 6C")
    assert table.rest_of_round() == ["Ana+Bo+Cy", "Ana+Cy"]


def test_a_second_joker_means_another_card_and_still_two_turns():
    table = Table("chaos-2", Ana="RJ BJ")
    assert table.public()["waiting"] == {"Ana": 1}
    assert table.deal(Ana="3C").rest_of_round() == ["Ana", "Ana"]


@pytest.mark.parametrize(
    ("house", "round_two"), [((), ["Ana", "Bo"]), (["joker_every_round"], ["Ana", "Ana", "Bo"])]
)
def test_in_level_1_the_second_turn_is_for_the_first_round_only(house, round_two):
    table = Table("chaos-1", house, Ana="RJ 3C", Bo="8D")
    assert table.rest_of_round() == ["Ana", "Ana", "Bo"]
    assert [table.now, *table.rest_of_round()] == round_two


def test_a_late_joker_keeps_the_second_turn_for_their_own_first_round():
    table = Table("chaos-1", Ana="8D")
    table.next()
    assert table.join("Bo", "RJ 3C").rest_of_round() == []
    assert [table.now, *table.rest_of_round()] == ["Bo", "Bo", "Ana"]
    assert table.order == ["Bo", "Ana"]


def test_level_1_keeps_the_order_through_a_sweep_and_a_newcomer_draws_once():
    table = Table("chaos-1", Ana="8D", Bo="2C").do("sweep").do("new_round").join("Cy", "5H")
    assert table.do("new_round").order == ["Bo", "Cy", "Ana"]
    assert not any("huffle" in line for line in table.coach())


def test_in_level_2_one_combatant_may_end_a_round_and_open_the_next():
    table = Table("chaos-2", Ana="KD", Bo="2C")
    assert table.rest_of_round() == ["Bo", "Ana"]
    assert table.deal(Ana="3S", Bo="9S").next() == "Ana"


def test_level_2_asks_for_a_shuffle_every_round():
    table = Table("chaos-2", Ana="KD").do("new_round")
    assert table.coach()[0].startswith("Shuffle first")
    assert table.deal(Ana="KD").coach() == []


@both_levels
def test_traits_and_modifiers_have_no_effect(rules):
    table = Table(rules, Ana=sheet("2D", alert=True, dex=5), Bo=sheet("KC", dex=-2))
    assert (table.order, table.public()["may_throw_back"]) == (["Ana", "Bo"], [])
    table.refuses("no effect", "modify", "Ana", modifier="advantage")
    table.refuses("a card too many", "add_card", "Ana", card="3D")
