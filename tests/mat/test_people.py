"""What people do between the deal and the sweep, in every system to which it applies."""

from dataclasses import replace

import pytest

from tests.mat.helpers import (
    DEALT_ONCE,
    EVERY_SYSTEM,
    FOE,
    MARGIN,
    THROWBACK_SYSTEMS,
    Table,
    five,
    in_order,
)

every_system = pytest.mark.parametrize("rules", EVERY_SYSTEM, ids=str)
ALL = "Ana, Bo, Cy, Di, Ed"


def flip(table, *zones):
    for zone in zones:
        table.put(zone, "back")


def taken(table):
    return [who.turn.taken for who in table.fight.combatants]


class TestPickingCardsUp:
    @pytest.fixture(params=THROWBACK_SYSTEMS)
    def table(self, request):
        """Five of six have their cards in their hands. Ana and Bo may throw theirs back."""
        may = {"throwback_up_to": 5}
        table = Table(request.param, Ana=may, Bo=may, Cy={}, Di={}, Ed={}, Flo={})
        table.lay("2S", "3D", "7H", "8C", "9S", "10D")
        table.lay("", "", "", "", "", "10D")
        table.wait(4)
        return table

    def test_throwbacks_stay_in_the_round(self, table):
        table.put(1, "KS")
        table.put(2, "QC")
        assert (table.fight.round, table.order) == (1, "Ana, Bo, Flo, Ed, Di, Cy")
        table.lay("KS", "QC", "7H", "8C", "9S", "10D")
        table.wait(10)
        flip(table, 1)
        assert (table.fight.round, table.acting, table.coach) == (1, "Bo", [])

    def test_the_doubt_ends_as_the_last_card_is_put_back(self, table):
        table.put(1, "KS")
        table.lay("KS", "3D", "7H", "8C", "9S", "10D")
        table.lay("KS", "3D", "8C", "7H", "9S", "10D")
        assert (table.fight.round, table.cards["Cy"]) == (1, "8C")

    def test_a_card_that_no_throwback_explains_makes_it_a_sweep_after_all(self, table):
        table.put(1, "KS")
        table.put(2, "QC")
        table.put(3, "4H")
        assert (table.fight.round, table.cards) == (2, {"Ana": "KS", "Bo": "QC", "Cy": "4H"})
        assert table.fight.named("Ana").deal.cards == ("KS",)
        assert {"KS", "QC"}.isdisjoint(table.fight.deck.played)

    def test_also_a_second_card_for_the_same_person(self, table):
        table.put(1, "KS")
        table.put(1, "KS 6H")
        assert table.fight.round == 2

    def test_one_such_card_alone_is_waited_on_aloud(self, table):
        table.put(3, "4H")
        table.wait(3.1)
        assert (table.fight.round, table.cards["Cy"]) == (1, "7H")
        assert table.coach[0] == "Deal on for a new round, or put the old cards back"

    def test_the_first_to_act_may_flip_a_throwback_while_others_hold_their_cards(self, table):
        table.put(1, "KS")
        flip(table, 1)
        table.wait(5)
        assert (table.fight.round, table.acting) == (1, "Flo")

    def test_once_the_last_card_goes_too_it_is_a_sweep(self, table):
        table.sweep()
        table.lay("KS", "QC")
        assert (table.fight.round, table.cards) == (2, {"Ana": "KS", "Bo": "QC"})

    def test_they_may_pick_up_while_the_deal_goes_on(self):
        table = Table(Ana={}, Bo={}, Cy={}, Di={})
        for row in [("KS", "9H", "4D"), ("", "", "4D"), ("", "", "4D", "2C")]:
            table.lay(*row)
        assert (table.fight.round, table.order) == (1, "Ana, Bo, Cy, Di")


class TestFlippingOutOfTurn:
    @every_system
    @pytest.mark.parametrize("started", [False, True])
    def test_spends_that_turn_and_asks_after_whoever_is_up(self, rules, started):
        table = five(rules)
        if started:
            table.gm("next")
        flip(table, 2)
        assert (table.acting, taken(table)) == ("Ana", [0, 1, 0, 0, 0])
        assert "Still up: Ana. Flip the card when the turn is over" in table.coach
        flip(table, 1)
        assert table.acting == "Cy"
        assert not any("Still" in line for line in table.coach)

    def test_spends_the_turn_of_that_very_card(self):
        table = Table("dragonbane", Ana={}, Bo={}, Troll={"turns": 2})
        table.lay("2H", "5H", "3H 7H")
        table.put(3, "3H back")
        flip(table, 1)
        assert table.acting == "Troll"
        table.put(3, "back back")
        assert table.acting == "Bo"

    def test_a_card_flipped_squarely_onto_the_last_takes_its_turn_too(self):
        table = Table("dragonbane", Troll={"turns": 2}, Ana={})
        table.lay("2H 3H", "9H")
        table.put(1, "back 3H")
        back, _, nine = table.cards_seen
        table.show((replace(back, id=99), nine))
        assert table.acting == "Ana"

    def test_is_not_repeated_after_undo_nor_counted_twice(self):
        table = five()
        table.gm("next")
        flip(table, 2)
        table.undo()
        table.wait(5)
        assert taken(table) == [0] * 5
        table.put(2, in_order("dnd")[1])
        flip(table, 2)
        assert (table.acting, taken(table)) == ("Ana", [0, 1, 0, 0, 0])


class TestAForgottenFlip:
    @pytest.mark.parametrize("rules", [r for r in EVERY_SYSTEM if r != "dragonbane"], ids=str)
    def test_counts_as_taken_once_the_next_two_have_flipped(self, rules):
        table = five(rules)
        flip(table, 2, 3)
        assert (table.acting, taken(table)) == ("Di", [1, 1, 1, 0, 0])
        assert "Ana did not flip, so that turn counts as taken" in table.coach
        flip(table, 1)
        table.wait(31)
        assert table.acting == "Di"
        assert not any("did not flip" in line for line in table.coach)

    def test_not_in_dragonbane_where_those_are_parries(self):
        table = five("dragonbane")
        flip(table, 2, 3)
        assert (table.acting, taken(table)) == ("Ana", [0, 1, 1, 0, 0])

    def test_not_if_the_two_were_not_next(self):
        table = five()
        flip(table, 4, 5)
        assert table.acting == "Ana"

    def test_nor_if_they_flipped_during_different_turns(self):
        table = five()
        flip(table, 2, 1, 4)
        assert table.acting == "Cy"

    def test_by_one_of_a_shared_slot(self):
        table = Table("chaos-2", Ana={}, Bo={}, Cy={}, Di={}, Ed={})
        table.lay("2S", "2H", "4D", "5C", "9C")
        flip(table, 1, 3, 4)
        assert table.acting == "Ed"

    def test_undo_takes_back_the_news_too(self):
        table = five()
        flip(table, 2, 3)
        table.undo()
        table.wait(1)
        assert table.acting == "Ana"
        assert not any("did not flip" in line for line in table.coach)


class TestHandingIn:
    @every_system
    def test_ends_each_turn_to_the_last_though_the_mat_grows_bare(self, rules):
        table = five(rules, options={"hand_in": True})
        for zone, following in enumerate(["Bo", "Cy", "Di", "Ed", ""], 1):
            table.put(zone, "")
            table.wait(2.1)
            assert (table.fight.round, table.acting) == (1, following)

    def test_is_off_by_default(self):
        table = five()
        table.gm("next")
        table.put(1, "")
        table.wait(20)
        assert table.acting == "Ana"

    @pytest.fixture
    def table(self):
        table = five(options={"hand_in": True})
        table.gm("next")
        return table

    def test_a_look_at_the_card_is_none(self, table):
        card = table.lying[1]
        table.put(1, "")
        table.wait(1)
        table.put(1, card)
        table.wait(5)
        assert table.acting == "Ana"

    def test_nor_a_card_that_left_before_its_turn(self, table):
        table.put(2, "")
        table.gm("next")
        table.wait(5)
        assert table.acting == "Bo"

    def test_nor_a_sweep(self, table):
        table.sweep()
        table.wait(5)
        assert table.acting == "Ana"

    def test_with_next_pressed_as_well_only_one_turn_ends(self, table):
        table.put(1, "")
        table.gm("next")
        table.wait(5)
        assert table.acting == "Bo"

    def test_a_card_that_goes_for_a_throwback_is_given_time(self):
        table = Table(options={"hand_in": True}, Ana={"dex": 5}, Bo={})
        table.lay("5S", "2H")
        table.put(1, "")
        table.wait(6)
        table.put(1, "KS")
        table.wait(20)
        assert (table.cards["Ana"], table.acting) == ("KS", "")


@pytest.mark.parametrize("rules", DEALT_ONCE, ids=str)
class TestTurningEveryCardUpAgain:
    @pytest.mark.parametrize("flipped", [5, 4])
    def test_starts_the_next_round_with_the_last_card(self, rules, flipped):
        table, cards = five(rules), in_order(rules)
        for round_ in (1, 2):
            flip(table, *range(1, flipped + 1))
            for zone in range(1, flipped + 1):
                assert table.fight.round == round_
                table.put(zone, cards[zone - 1])
            assert (table.fight.round, table.order, table.public["up"]) == (
                round_ + 1,
                ALL,
                ["Ana"],
            )

    def test_one_card_turned_back_does_not(self, rules):
        table = five(rules)
        flip(table, 1)
        table.lay(*in_order(rules))
        assert (table.fight.round, table.acting) == (1, "Bo")

    def test_nor_does_it_again_after_next_or_undo(self, rules):
        table = five(rules)
        flip(table, 1, 2, 3, 4, 5)
        table.lay(*in_order(rules))
        table.undo()
        table.wait(5)
        assert table.fight.round == 1
        flip(table, 1)
        table.gm("next")
        table.lay(*in_order(rules))
        assert table.fight.round == 2

    def test_the_card_of_someone_who_is_out_may_stay_down(self, rules):
        table = five(rules)
        flip(table, 1, 2, 3, 4, 5)
        table.gm("mark", name="Ed", condition="out")
        table.lay(*in_order(rules)[:4], "back")
        assert table.fight.round == 2


@pytest.mark.parametrize("rules", DEALT_ONCE)
def test_a_foe_who_was_never_dealt_in_holds_up_each_round_only_a_moment(rules):
    table = Table(rules, Ana={}, Bo={}, Ogre=FOE)
    for row in [("2H", "5H"), ("back", "5H"), ("back", "back"), ("2H", "5H")]:
        table.wait(6)
        table.lay(*row)
    assert (table.fight.round, table.coach) == (2, ["Ogre: 1 card"])
    table.wait(6)
    assert table.order == "Ana, Bo"


def test_where_cards_are_dealt_each_round_turning_them_up_starts_none():
    table = five()
    flip(table, 1, 2, 3, 4, 5)
    table.lay(*in_order("dnd"))
    assert table.fight.round == 1


class TestExchangingCards:
    def exchange(self, table, one, other):
        cards = table.lying[one], table.lying[other]
        for zone, card in ((one, ""), (other, ""), (one, cards[1]), (other, cards[0])):
            table.put(zone, card)
        table.wait(5)

    @every_system
    @pytest.mark.parametrize("phone", [None, "before", "after"])
    def test_swaps_their_places_once(self, rules, phone):
        table = five(rules)
        table.gm("next")
        if phone == "before":
            table.gm("swap", name="Bo", other="Di")
        self.exchange(table, 2, 4)
        if phone == "after":
            table.gm("swap", name="Di", other="Bo")
        assert (table.fight.round, table.order) == (1, "Ana, Di, Cy, Bo, Ed")
        flip(table, 1, 4)
        assert table.acting == "Cy"

    @pytest.mark.parametrize("rules", ["dnd", "dragonbane", "year-zero"])
    @pytest.mark.parametrize("started", [False, True])
    def test_two_of_three_are_no_sweep(self, rules, started):
        table = Table(rules, Ana={}, Bo={}, Cy={})
        table.lay(*in_order(rules)[:3])
        if started:
            table.gm("next")
        number = table.fight.number
        self.exchange(table, 1, 3)
        assert (table.fight.number, table.fight.round, table.order) == (number, 1, "Cy, Bo, Ana")
        assert table.public["up"] == ["Cy"]

    def test_between_the_rounds_of_a_system_dealt_once(self):
        table = five("year-zero")
        table.gm("next")
        table.gm("new_round")
        self.exchange(table, 1, 2)
        table.gm("new_round")
        assert table.order == "Bo, Ana, Cy, Di, Ed"

    def test_one_card_of_several(self):
        table = Table("dragonbane", Ana={}, Bo={}, Troll={"turns": 2})
        table.lay("2H", "5H", "3H 7H")
        table.gm("next")
        table.lay("7H", "5H", "3H 2H")
        assert (table.order, table.acting) == ("Troll, Troll, Bo, Ana", "Troll")

    def test_undo_stands_and_changing_back_swaps_back(self):
        table = five()
        table.gm("next")
        for _ in range(2):
            self.exchange(table, 2, 4)
        assert table.order == ALL
        self.exchange(table, 2, 4)
        table.undo()
        table.wait(5)
        assert (table.order, table.coach) == (ALL, [])


class TestACardThatStaysThroughTheSweep:
    @pytest.mark.parametrize("holders", [1, 3])
    def test_a_hold_card_is_still_the_control_and_no_leftover(self, holders):
        table = five("swade")
        held = [f"{card}>" for card in in_order("swade")[:holders]]
        for zone, card in enumerate(held, 1):
            table.put(zone, card)
        for cards in (["2C", "3D", "4C", "5D"], ["6C", "7D", "8C", "9D"]):
            table.lay(*held)
            table.lay(*held, *cards[: 5 - holders])
            assert table.order
            assert not any("Left over" in line or "due" in line for line in table.coach)
        table.put(1, in_order("swade")[0])
        assert (table.fight.round, table.acting) == (3, "Ana")
        flip(table, 1)
        assert table.acting == "Ed"

    def test_where_hold_lapses_it_is_a_leftover(self):
        table = five()
        table.put(1, f"{table.lying[1]}>")
        table.lay(table.lying[1])
        table.lay(table.lying[1], "2C", "3D")
        assert any("Left over" in line for line in table.coach)

    @pytest.mark.parametrize("by_phone", [False, True])
    def test_so_does_a_veterans(self, by_phone):
        table = five("dragonbane")
        table.gm("keep_card", name="Ana")
        if by_phone:
            table.gm("new_round")
        table.lay("2H")
        table.lay("2H", "9H", "5H", "3H", "7H")
        assert (table.fight.round, table.order, table.coach) == (2, "Ana, Di, Cy, Ed, Bo", [])


class TestACardForABenny:
    def test_is_offered_to_the_gm_as_one_step(self):
        table = five("swade")
        table.put(5, f"{table.lying[5]} AS")
        (offer,) = table.report.offers
        assert (offer.name, offer.card, table.order) == ("Ed", "AS", ALL)
        table.gm("benny", name=offer.name, card=offer.card)
        assert table.report.offers == ()
        table.wait(1)
        assert (table.order, table.coach) == ("Ed, Ana, Bo, Cy, Di", [])

    @pytest.mark.parametrize(("rules", "started"), [("dnd", False), ("swade", True)])
    def test_only_where_a_benny_can_be_spent(self, rules, started):
        table = five(rules)
        if started:
            table.gm("next")
        table.put(5, f"{table.lying[5]} AS")
        assert table.report.offers == ()


def test_the_quarter_turn_starts_off_in_year_zero_and_can_be_switched_on():
    for options, acting in ((None, "Ana"), ({"quarter_turn": True}, "Bo")):
        table = five("year-zero", options=options)
        table.gm("next")
        table.put(1, f"{table.lying[1]}>")
        assert table.acting == acting


class TestTenCards:
    @pytest.mark.parametrize("rules", ["dragonbane", "yze"])
    @pytest.mark.parametrize("shift", [(1, 2, 3, 4, 0), (0, 1, 2, 4, 3)])
    @pytest.mark.parametrize("started", [False, True])
    def test_the_same_cards_to_other_people_start_the_next_round(self, rules, shift, started):
        cards = ["2H", "3H", "5H", "7H", "9H"]
        table = Table(rules, Ana={}, Bo={}, Cy={}, Di={}, Ed={})
        table.lay(*cards)
        if started:
            table.gm("next")
        table.sweep()
        for zone, index in enumerate(shift, 1):
            table.put(zone, cards[index])
        assert (table.fight.round, [*table.cards.values()]) == (2, [cards[i] for i in shift])

    @pytest.mark.parametrize("rules", ["dragonbane", "year-zero"])
    def test_to_the_same_people_they_resume_it(self, rules):
        table = five(rules)
        table.gm("next")
        table.sweep()
        for zone, card in enumerate(in_order(rules), 1):
            table.put(zone, card)
        table.wait(5)
        assert (table.fight.round, table.acting) == (1, "Ana")

    def test_where_they_are_dealt_once_a_new_deal_is_a_new_fight(self):
        table = five("year-zero")
        number = table.fight.number
        table.sweep()
        table.lay(*reversed(in_order("year-zero")))
        assert (table.fight.number, table.order) == (number + 1, "Ed, Di, Cy, Bo, Ana")

    def test_the_first_two_may_get_each_others(self):
        table = five("year-zero")
        table.gm("next")
        table.sweep()
        table.lay("3H", "2H")
        assert table.order == ALL

    def test_one_of_two_may_get_the_same_card(self):
        table = Table("dragonbane", Ana={}, Bo={})
        table.lay("2H", "5H")
        table.sweep()
        table.lay("2H")
        table.lay("2H", "AH")
        assert (table.fight.round, table.order) == (2, "Bo, Ana")

    def test_after_next_has_ended_the_round_too(self):
        table = five("dragonbane")
        table.gm("new_round")
        for row in (("", "", "", "7H", "9H"), (), in_order("dragonbane")):
            table.lay(*row)
        assert (table.fight.round, table.order) == (2, ALL)

    def test_the_spare_of_a_best_of_two_may_be_dealt_to_another(self):
        table = Table("dragonbane", Ana={"lightning_fast": True}, Bo={}, Cy={})
        for row in [("7H 2H",), ("2H",), ("2H", "7H"), ("2H", "7H", "5H")]:
            table.lay(*row)
        table.wait(5)
        assert (table.order, table.coach) == ("Ana, Cy, Bo", [])
        table.lay("2H", "5H", "7H")
        assert table.order == "Ana, Bo, Cy"

    @pytest.mark.parametrize("rules", ["dragonbane", "year-zero"])
    def test_even_if_it_came_and_went_before_the_next_deal_was_plain(self, rules):
        table = Table(rules, Ana={"lightning_fast": True}, Bo={}, Cy={})
        table.lay("9H 3H", "4H", "6H")
        for row in [(), ("7H 2H",), ("2H",), ("2H", "7H"), ("2H", "7H", "5H")]:
            table.lay(*row)
        assert table.order == "Ana, Cy, Bo"

    def test_a_court_card_is_named_and_not_counted(self):
        table = Table("dragonbane", Ana={}, Bo={})
        table.lay("KH", "5H")
        assert table.cards == {"Bo": "5H"}
        assert any("K♥" in line for line in table.coach)
        table.put(1, "KH 7H")
        assert table.order == "Bo, Ana"


class TestBeatingTheLastFoe:
    def beaten(self, rules):
        table = Table(rules, Ana={}, Bo={}, Orc=FOE, Imp=FOE)
        table.lay(*in_order(rules)[:4])
        table.gm("next")
        table.gm("mark", name="Orc", condition="out")
        table.gm("mark", name="Imp", condition="out")
        table.wait(5)
        return table

    @every_system
    def test_and_sweeping_ends_the_fight_and_frees_the_zones(self, rules):
        table = self.beaten(rules)
        assert not table.public["resting"]
        table.sweep()
        assert (table.public["resting"], table.order) == (True, "")
        for zone, card in enumerate(in_order(rules)[:3], 1):
            table.put(zone, card)
            assert table.order == ""
        table.wait(3.1)
        assert (table.fight.round, table.order) == (1, "Ana, Bo, Foe 3")

    def test_also_if_next_had_ended_the_round(self):
        table = self.beaten("dnd")
        table.gm("new_round")
        table.wait(5)
        table.sweep()
        assert (table.public["resting"], table.fight.round) == (True, 1)

    def test_also_if_the_foe_is_marked_after_the_sweep(self):
        table = Table(Ana={}, Bo={}, Orc=FOE)
        table.lay("KS", "9H", "4D")
        table.sweep()
        table.gm("mark", name="Orc", condition="out")
        table.wait(0.2)
        assert table.public["resting"]

    def test_but_not_at_a_table_that_types_its_cards(self):
        table = Table(Ana={}, Orc=FOE)
        table.gm("new_fight")
        table.wait(1)
        table.gm("deal_for_me")
        table.wait(1)
        table.gm("mark", name="Orc", condition="out")
        table.wait(5)
        assert not table.public["resting"]

    @every_system
    def test_undo_takes_it_all_back(self, rules):
        table = self.beaten(rules)
        before = table.fight
        table.sweep()
        table.undo()
        table.wait(10)
        assert table.fight == before

    def test_a_hidden_foe_stays_and_changes_nothing_that_the_players_see(self):
        plain, haunted = self.beaten("dnd"), self.beaten("dnd")
        haunted.gm("add", combatants=[{"name": "Wraith", **FOE}], hidden=True)
        for row in [(), ("2S",), ("2S", "QC", "7H")]:
            for table in (plain, haunted):
                table.lay(*row)
                table.wait(3.1)
            assert haunted.public == plain.public
        assert haunted.fight.named("Wraith").hidden


class TestMoreHandsThanZones:
    @pytest.fixture
    def table(self):
        table = Table(zones="3x1", Ana={}, Bo={}, Orc=FOE, Imp=FOE)
        table.lay("KS", "9H", "4D")
        return table

    def test_the_device_deals_to_the_extra_ones_and_says_so_once(self, table):
        assert "Imp" in table.cards
        assert "More hands than zones: Cardmat deals to Imp" in table.coach
        table.sweep()
        table.lay("2S", "QC", "7H")
        assert (table.fight.round, table.public["complete"], len(table.cards)) == (2, True, 4)
        assert not any("zones" in line for line in table.coach)

    def test_also_to_one_who_comes_in_mid_round(self, table):
        table.gm("next")
        table.gm("add", combatants=[{"name": "Ogre", **FOE}])
        table.wait(0.2)
        assert "Ogre" in table.cards
        table.undo()
        table.wait(5)
        assert "Ogre" not in table.cards

    def test_a_foe_who_is_out_gives_up_its_zone_but_not_its_card(self, table):
        drawn = table.cards["Imp"]
        table.gm("mark", name="Orc", condition="out")
        table.wait(5)
        assert (table.fight.named("Imp").zone, table.cards["Imp"]) == (3, drawn)
        table.sweep()
        table.lay("2S", "QC", "7H")
        assert (table.fight.round, table.cards["Imp"]) == (2, "7H")

    def test_a_real_card_beats_the_one_that_the_device_drew(self):
        table = Table(zones="2x1", Ana={}, Bo={}, Imp=FOE)
        drawn = table.cards["Imp"]
        table.lay(drawn)
        assert table.cards["Ana"] == drawn != table.cards["Imp"]
        assert any("Imp" in line and "again" in line for line in table.coach)


def test_a_sweep_to_the_discards_shows_no_order_that_was_held_back():
    table = Table(zones="3x2")
    table.lay("KS", "9H", "4D", "7C")
    table.put(3, "4D 5D")
    for zone in (3, 1, 2, 4):
        table.put(zone, "")
        table.wait(6)
        assert table.order == ""
    table.lay("2S", "QC")
    table.put(MARGIN, "KS")
    table.wait(3.1)
    assert (table.fight.round, table.order) == (1, "Seat 2, Seat 1")


def test_nor_does_taking_away_a_hand_with_a_card_too_many():
    table = Table(Ana={}, Bo={}, Cy={})
    for row in [("KS", "", "4D"), ("KS", "", "4D 5D"), ("KS", "9H", "4D 5D"), ("KS", "9H")]:
        table.lay(*row)
    table.wait(3.1)
    assert (table.order, table.coach) == (
        "",
        ["Waiting to see the cards of zone 3"],
    )
    table.put(3, "5D")
    assert table.cards["Cy"] == "5D"


def test_nor_an_arm_over_it():
    table = Table(Ana={}, Bo={})
    for row in [("KS",), ("KS 2C",), ("KS 2C", "9H"), ("(KS) (2C)", "9H")]:
        table.lay(*row)
    table.wait(3.1)
    assert (table.order, table.coach) == ("", ["Waiting to see the cards of zone 1"])


def test_a_warning_does_not_flicker_as_a_hand_passes_over():
    table = Table(Ana={}, Bo={})
    for row in [("KS",), ("KS 2C",), ("KS 2C", "9H")]:
        table.lay(*row)
    table.lay("(KS) (2C)", "9H", moving=[1])
    assert table.coach == ["Ana: one card too many"]
    table.lay("KS", "9H")
    assert (table.order, table.coach) == ("Ana, Bo", [])
