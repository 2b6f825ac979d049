"""Cards as controls."""

import pytest

from tests.mat.helpers import CARD_SYSTEMS, dealt, trio


class TestAQuarterTurn:
    def test_makes_a_chaos_ace_thirteen_and_another_makes_it_one_again(self):
        table = trio("chaos-2")
        table.lay("AS", "KH", "4D")
        table.put(1, "AS>")
        assert (table.order, table.acting) == ("Cy, Ana + Bo", "")
        table.put(1, "AS")
        assert table.order == "Ana, Cy, Bo"

    def test_steps_a_joker_in_red_first(self):
        table = trio()
        table.lay("KS", "BJ", "RJ")
        table.gm("next")
        table.lay("KS", "BJ>", "RJ>")
        assert table.acting == "Cy"
        table.put(3, "back")
        table.put(2, "back")
        assert table.acting == "Ana"

    @pytest.mark.parametrize("started", [False, True])
    def test_holds_on_ones_own_turn_and_another_steps_in(self, started):
        table = dealt()
        if started:
            table.gm("next")
        table.put(1, "KS>")
        table.wait(5)
        assert table.acting == "Bo"
        table.put(1, "KS")
        assert table.acting == "Ana"

    def test_works_on_a_card_that_the_gm_corrected(self):
        table = dealt()
        table.gm("set_card", name="Ana", card="KC")
        table.put(1, "KS>")
        assert table.acting == "Bo"

    def test_means_nothing_out_of_turn(self):
        table = dealt()
        table.gm("next")
        table.put(2, "9H>")
        table.gm("next")
        table.wait(5)
        assert table.acting == "Bo"

    def test_or_of_a_card_that_is_not_in_use(self):
        table = trio(Ana={"alert": True})
        table.lay("KS 2C", "9H", "4D")
        table.put(1, "KS 2C>")
        assert table.acting == ""

    def test_a_card_that_merely_landed_sideways_means_nothing(self):
        table = trio()
        table.lay("KS>", "9H", "4D")
        table.put(1, "")
        table.wait(2)
        table.put(1, "KS")
        assert table.acting == ""

    def test_under_a_hand_counts_however_long_the_hand_stays(self):
        table = dealt()
        table.put(1, "(KS)")
        table.wait(5)
        table.put(1, "KS>")
        assert table.acting == "Bo"

    def test_is_not_repeated_after_undo(self):
        table = dealt()
        table.put(1, "KS>")
        table.undo()
        table.wait(5)
        assert table.acting == ""

    def test_can_be_switched_off(self):
        table = dealt(options={"quarter_turn": False})
        table.put(1, "KS>")
        assert table.acting == ""
        table.put(1, "back")
        assert table.acting == "Bo"


class TestTurningACardFaceDown:
    @pytest.mark.parametrize("rules", CARD_SYSTEMS)
    def test_ends_ones_own_turn_and_so_starts_the_first(self, rules):
        table = dealt(rules)
        table.put(3 if rules.startswith("chaos") else 1, "back")
        table.wait(5)
        assert table.acting == "Bo"
        assert table.report.face_down == {}

    def test_also_within_a_shared_slot(self):
        table = trio("chaos-2")
        table.lay("4S", "9H", "4D")
        table.put(3, "back")
        assert table.acting == "Ana"
        table.put(1, "back")
        assert table.acting == "Bo"

    def test_a_chaos_jokers_holder_has_a_card_for_each_turn(self):
        table = trio("chaos-2")
        table.lay("RJ 2S", "9H", "4D")
        table.put(1, "RJ back")
        assert table.acting == "Ana"
        table.put(1, "back back")
        assert table.acting == "Cy"

    def test_cards_flipped_together_end_their_turns_in_order(self):
        table = dealt()
        table.lay("back", "back", "4D")
        assert (table.acting, table.coach) == ("Cy", [])

    @pytest.mark.parametrize("shows", ["KS back", "KS 2C back", "(KS) 2C back"])
    def test_another_back_in_the_zone_is_no_gesture(self, shows):
        table = trio(Ana={"alert": True})
        table.lay("KS 2C", "9H", "4D")
        table.put(1, shows)
        assert table.acting == ""

    def test_the_last_one_leaves_the_next_round_to_the_sweep(self):
        table = dealt()
        for zone in (1, 2, 3):
            table.put(zone, "back")
        table.wait(5)
        assert (table.fight.round, table.public["phase"]) == (1, "round over")
        table.sweep()
        table.lay("back", "back")
        assert (table.fight.round, table.report.face_down) == (2, {1: 1, 2: 1})

    def test_the_first_back_of_the_next_deal_ends_no_turn(self):
        table = dealt()
        table.sweep()
        table.put(1, "back")
        assert table.acting == ""

    def test_is_not_repeated_after_undo(self):
        table = dealt()
        table.gm("next")
        table.put(1, "back")
        table.undo()
        table.wait(5)
        assert table.acting == "Ana"

    def test_can_be_switched_off(self):
        table = dealt(options={"face_down": False})
        table.put(1, "back")
        assert (table.order, table.acting) == ("Ana, Bo, Cy", "")
