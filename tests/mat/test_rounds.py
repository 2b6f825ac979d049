"""Sweeps, leftovers and restarts."""

import pytest

from firmware_host import mat
from tests.mat.helpers import FOE, REDEALT, Table, dealt, high_to_low, trio

every_redealt_system = pytest.mark.parametrize("rules", REDEALT)
SECOND_DEAL = ("2S", "QC", "7H")


class TestSweeps:
    @every_redealt_system
    @pytest.mark.parametrize("first_two", [("2S", "QC"), ("back", "back")])
    def test_new_cards_in_two_swept_zones_start_the_next_round_once(self, rules, first_two):
        table = dealt(rules)
        order = table.order
        table.sweep()
        table.lay(first_two[0])
        table.wait(10)
        assert (table.fight.round, table.order, table.cards["Ana"]) == (1, order, "KS")
        table.lay(*first_two)
        assert (table.fight.round, table.order) == (2, "")
        table.lay(*SECOND_DEAL)
        table.wait(10)
        assert (table.fight.round, table.order) == (2, high_to_low(rules, "Bo", "Cy", "Ana"))

    def test_effects_expire_though_nobody_presses_next(self):
        table = dealt()
        table.gm("add_effect", name="Bo", label="Bless", rounds=1)
        table.sweep()
        table.lay(*SECOND_DEAL)
        assert table.fight.named("Bo").effects == ()

    @every_redealt_system
    def test_the_same_cards_put_back_resume_the_round(self, rules):
        table = dealt(rules)
        table.gm("next")
        acting = table.acting
        table.sweep()
        table.lay("KS", "9H", "4D")
        table.lay("KS 2S", "9H QC", "4D")
        assert (table.fight.round, table.acting) == (1, acting)

    def test_even_in_the_wrong_zones(self):
        table = dealt()
        table.sweep()
        table.lay("9H", "4D", "KS")
        assert (table.fight.round, table.order) == (1, "Cy, Ana, Bo")

    def test_a_shuffled_deck_may_deal_someone_the_same_card(self):
        table = dealt("chaos-2")
        table.sweep()
        for count in (1, 2, 3):
            table.lay(*("KS", "4D", "7H")[:count])
        assert (table.fight.round, table.order, table.coach) == (2, "Bo, Cy, Ana", [])

    def test_whoever_had_no_card_may_be_dealt_an_old_one(self):
        table = trio(Di={})
        table.lay("KS", "9H", "4D")
        table.gm("go_without")
        table.sweep()
        table.lay(*SECOND_DEAL, "9H")
        assert (table.fight.round, table.cards["Di"]) == (2, "9H")

    @pytest.mark.parametrize("rules", ["dnd", "swade", "deadlands"])
    @pytest.mark.parametrize(("answer", "cards"), [("9H", "9H"), (None, None)])
    def test_but_if_it_comes_first_it_may_be_a_heap_and_the_gm_is_asked(self, rules, answer, cards):
        table = dealt(rules, Di={})
        table.wait(3)
        table.gm("go_without" if table.public["waiting"] else "next")
        table.sweep()
        table.put(4, "9H")
        table.lay(*SECOND_DEAL, "9H")
        table.wait(10)
        (doubt,) = table.report.doubts
        assert (table.fight.round, table.order) == (2, "")
        assert (doubt.name, doubt.likeliest) == ("Di", ("9H",))
        table.settle(doubt.track, answer)
        table.wait(1)
        assert (table.cards.get("Di"), table.report.doubts) == (cards, ())

    def test_a_heap_in_nobodys_zone_is_left_over_with_no_question(self):
        table = dealt()
        table.sweep()
        table.put(4, "9H")
        table.lay(*SECOND_DEAL, "9H")
        table.wait(10)
        assert (table.fight.round, table.order) == (2, "Bo, Cy, Ana")

    def test_whoever_had_no_card_may_be_dealt_first_a_new_one_and_then_an_old_one(self):
        table = trio(Di={"bonus_cards": 1})
        table.lay("KS", "9H", "4D")
        table.gm("go_without")
        table.sweep()
        for lying in ("3C", "(3C)", "3C 9H"):
            table.put(4, lying)
        table.lay(*SECOND_DEAL, "3C 9H")
        assert (table.fight.round, table.cards.get("Di")) == (2, "9H")

    def test_half_the_zones_are_not_most(self):
        table = dealt(Di={})
        table.put(4, "6C")
        table.gm("next")
        table.lay("KS", "9H")
        table.lay("KS", "9H", "2S", "QC")
        assert table.fight.round == 1

    @pytest.mark.parametrize("dark", [False, True])
    def test_a_covered_or_dark_mat_is_not_swept(self, dark):
        table = dealt()
        table.gm("next")
        table.lay(*(() if dark else ("(KS)", "(9H)", "(4D)")), dark=dark)
        table.wait(10, dark=dark)
        table.lay(*SECOND_DEAL)
        assert (table.fight.round, table.order) == (1, "Ana, Bo, Cy")
        assert "no sweep was seen" in table.coach[0]
        table.gm("new_round")
        table.wait(0.2)
        assert table.order == "Bo, Cy, Ana"

    def test_cards_gathered_one_onto_the_next_are_a_sweep_and_no_misdeal(self):
        table = dealt()
        for row in [("", "KS", "4D"), ("", "", "KS")]:
            table.lay(*row)
            table.wait(1)
            assert table.order == "Ana, Bo, Cy"
        table.sweep()
        table.lay(*SECOND_DEAL)
        assert (table.fight.round, table.order) == (2, "Bo, Cy, Ana")

    def test_a_false_start_is_no_round(self):
        table = trio(Di={}, Ed={})
        table.lay("KS", "9H")
        table.sweep()
        table.lay("2S", "QC")
        assert (table.fight.round, table.cards) == (1, {"Ana": "2S", "Bo": "QC"})

    @pytest.mark.parametrize("pause", [0, 5])
    def test_the_new_deal_may_begin_with_a_foe_who_was_not_dealt_in(self, pause):
        table = dealt(Orc=FOE)
        table.wait(6)
        table.sweep()
        table.put(4, "10C")
        table.wait(pause)
        table.lay(*SECOND_DEAL, "10C")
        assert (table.fight.round, table.order, table.coach) == (2, "Bo, Orc, Cy, Ana", [])

    def test_a_lone_card_starts_a_round_only_after_its_turn(self):
        table = Table(Ana={})
        for card, round_ in [("KS", 1), ("9H", 1)]:
            table.sweep()
            table.lay(card)
            assert (table.cards["Ana"], table.fight.round) == (card, round_)
        table.gm("next")
        table.sweep()
        table.lay("4D")
        assert (table.cards["Ana"], table.fight.round) == ("4D", 2)


class TestLeftovers:
    @every_redealt_system
    def test_are_named_and_never_reused(self, rules):
        table = dealt(rules)
        table.lay("", "", "4D")
        table.lay("2S", "QC", "4D")
        for cards in ("", "4D"):
            table.put(3, cards)
            table.wait(5)
        assert table.public["waiting"] == {"Cy": 1}
        assert "Left over, and not counted: 4♦ (zone 3)" in table.coach
        table.put(3, "4D 7H")
        assert table.cards["Cy"] == "7H"

    def test_not_even_when_pushed_into_another_zone(self):
        table = dealt()
        table.lay("", "", "4D")
        table.lay("2S", "QC", "4D")
        table.lay("2S", "QC", "", "4D")
        table.wait(5)
        assert table.cards == {"Ana": "2S", "Bo": "QC"}

    def test_nor_two_rounds_later(self):
        table = dealt()
        for row in [("", "", "4D"), ("2S", "QC", "4D 7H"), ("", "", "4D"), ("3S", "JC", "4D")]:
            table.lay(*row)
        assert (table.fight.round, table.public["waiting"]) == (3, {"Cy": 1})

    def test_a_face_down_one_is_not_counted_as_dealt(self):
        table = dealt()
        table.put(1, "back")
        table.lay("back")
        table.lay("back", "back", "back")
        assert table.report.face_down == {2: 1, 3: 1}
        table.put(1, "KS")
        assert "Ana" not in table.cards

    def test_a_round_ended_by_next_leaves_them_all_and_the_sweep_starts_no_other(self):
        table = dealt()
        for _ in range(4):
            table.gm("next")
        table.wait(6)
        assert (table.fight.round, table.cards) == (2, {})
        table.sweep()
        table.wait(3)
        table.lay("KS", "QC", "7H")
        assert (table.fight.round, table.order) == (2, "Ana, Bo, Cy")

    def test_undoing_that_next_makes_them_count_again(self):
        table = dealt()
        table.gm("set_card", name="Cy", card="2C")
        table.gm("new_round")
        table.wait(1)
        table.undo()
        table.wait(1)
        assert (table.cards["Cy"], table.coach) == ("2C", [])
        table.sweep()
        table.lay(*SECOND_DEAL)
        assert table.fight.round == 2

    def test_a_new_fight_does_not_reuse_a_played_round(self):
        table = dealt()
        table.gm("next")
        table.wait(1)
        table.gm("new_fight")
        table.wait(1)
        assert table.cards == {}


class TestACardFromAnEarlierRound:
    def test_is_accepted_with_a_note_and_restarts_the_played_list(self):
        table = dealt()
        table.sweep()
        table.lay("2S", "KS", "7H")
        assert table.order == "Bo, Cy, Ana"
        assert table.coach[0].startswith("Shuffled?")
        assert table.fight.deck.played == ()

    def test_needs_no_note_if_a_shuffle_was_asked_for(self):
        table = trio()
        table.lay("RJ", "9H", "4D")
        table.sweep()
        table.lay("2S", "QC", "9H")
        assert (table.order, table.coach) == ("Bo, Cy, Ana", [])


class TestUndoingARound:
    @pytest.fixture
    def table(self):
        table = dealt()
        table.sweep()
        table.lay(*SECOND_DEAL)
        table.undo()
        table.wait(10)
        return table

    def test_stands(self, table):
        table.sweep()
        table.lay(*SECOND_DEAL)
        assert (table.fight.round, table.order) == (1, "Ana, Bo, Cy")

    def test_until_other_cards_are_dealt(self, table):
        table.sweep()
        table.lay("3S", "5C", "8H")
        assert (table.fight.round, table.order) == (2, "Cy, Bo, Ana")

    def test_can_be_redone(self, table):
        table.redo()
        table.wait(1)
        assert (table.order, table.coach) == ("Bo, Cy, Ana", [])


class TestChaosOne:
    @pytest.fixture
    def table(self):
        table = dealt("chaos-1", Di={})
        table.put(4, "6C")
        table.gm("next")
        table.sweep()
        return table

    def test_the_order_outlives_the_sweep_and_only_next_advances_the_round(self, table):
        table.lay("2S", "QC")
        table.wait(10)
        assert (table.fight.round, table.order) == (1, "Cy, Di, Bo, Ana")
        for _ in range(4):
            table.gm("next")
        table.wait(10)
        assert (table.fight.round, table.order) == (2, "Cy, Di, Bo, Ana")

    def test_a_newcomer_draws_once(self, table):
        table.put(7, "RJ")
        table.wait(3.1)
        table.put(7, "RJ 10C")
        table.wait(3.1)
        table.sweep()
        assert table.order == "Cy, Di, Bo, Foe 7, Foe 7, Ana"

    def test_new_cards_in_most_zones_start_a_new_fight_which_undo_takes_back(self, table):
        table.lay(*SECOND_DEAL, "3H")
        assert (table.fight.number, table.order, table.acting) == (2, "Ana, Di, Cy, Bo", "")
        table.undo()
        table.wait(10)
        assert (table.fight.number, table.order, table.acting) == (1, "Cy, Di, Bo, Ana", "Cy")


class TestAfterARestart:
    @pytest.fixture
    def table(self):
        table = dealt()
        table.gm("set_card", name="Cy", card="JC")
        table.gm("next")
        table.wait(1)
        table.restart()
        return table

    @pytest.mark.parametrize(
        "shows", [("KS", "9H", "4D"), ("KS>", "9H"), ("back", "9H", "4D"), ("2S", "9H", "4D"), ()]
    )
    def test_the_fight_and_its_corrections_resume(self, table, shows):
        table.lay(*shows)
        table.wait(10)
        assert (table.fight.round, table.order, table.acting) == (1, "Ana, Cy, Bo", "Ana")

    @pytest.mark.parametrize("first", [SECOND_DEAL, (), ("~2S", "~QC", "~7H")])
    def test_a_deal_made_meanwhile_is_the_next_round(self, table, first):
        table.lay(*first)
        table.lay(*SECOND_DEAL)
        assert (table.fight.round, table.order) == (2, "Bo, Cy, Ana")

    def test_cards_that_had_ended_their_turns_are_no_new_deal(self):
        table = dealt()
        table.put(1, "back")
        table.put(2, "back")
        table.restart()
        table.wait(5)
        assert (table.fight.round, table.acting) == (1, "Cy")

    def test_a_paused_or_dead_camera_is_caught_up_with_in_the_same_way(self):
        table = dealt()
        table.gm("next")
        table.memory = mat.look_away(table.memory)
        table.gm("next")
        table.lay(*SECOND_DEAL)
        assert table.fight.round == 2


def test_the_stored_memory_changes_only_when_the_cards_do():
    table = dealt()
    stored = table.memory.to_json()
    table.wait(10, moving=[1])
    assert table.memory.to_json() == stored


def test_a_step_leaves_the_memory_it_was_given_alone():
    table = dealt()
    before, stored = table.memory, table.memory.to_json()
    table.sweep()
    table.lay(*SECOND_DEAL)
    assert before.to_json() == stored != table.memory.to_json()


def test_the_first_format_of_stored_memory_opens():
    table = dealt()
    table.gm("set_card", name="Ana", card="2C")
    table.memory = mat.Memory.from_json(
        '{"zones": {"1": {"known": [{"card": "KS", "role": "dealt", "likeliest": [],'
        ' "owner": "Ana", "after_sweep": false}], "flipped": 0, "old_backs": 0, "bare": false,'
        ' "chosen": null, "stacked": false, "skipped": false}},'
        ' "deals": 0, "shown": true, "swept": false, "format": 1}'
    )
    table.wait(1)
    assert table.cards["Ana"] == "2C"


@pytest.mark.parametrize(("text", "cause"), [("[]", "damaged"), ('{"format": 3}', "format 3")])
def test_a_damaged_or_newer_memory_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        mat.Memory.from_json(text)
