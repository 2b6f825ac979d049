"""Whose each hand is, and what the fight makes of it."""

import cmath
from dataclasses import replace
from random import Random

import pytest

from firmware_host import commands, rules, snaps
from tests.snaps.helpers import dealt, fight_of, hands_in, held, laid, reviewed

CARD_SYSTEMS = [name for name, system in rules.SYSTEMS.items() if not system.rolled]
TRIO = ("Ana", "Bo", "Cy")


@pytest.mark.parametrize("system", CARD_SYSTEMS)
def test_each_photo_is_the_next_round_in_every_card_system(system):
    fight = dealt(fight_of(system, *TRIO), "3S", "7H", "9C")
    assert (fight.round, fight.shown) == (1, True)
    fight = dealt(rules.next_turn(fight), "9C", "3S", "8D")
    assert (fight.round, fight.shown) == (2, True)
    assert held(fight) == {"Ana": "9C", "Bo": "3S", "Cy": "8D"}
    fresh = dealt(fight_of(system, *TRIO), "9C", "3S", "8D")
    assert [s.names for s in rules.order_of(fight).slots] == [
        s.names for s in rules.order_of(fresh).slots
    ]


def test_a_round_that_next_has_begun_is_not_skipped():
    fight = rules.new_round(dealt(fight_of("dnd", *TRIO), "3S", "7H", "9C"))
    assert dealt(fight, "4S", "8H", "10C").round == 2


def test_a_rolled_system_takes_no_photo():
    assert "is rolled" in reviewed(fight_of("d20", *TRIO), laid(["3S"]))["trouble"]


def test_a_card_that_is_not_of_this_deck_is_named():
    assert "K♠ does not belong" in reviewed(fight_of("year-zero", "Ana"), laid(["KS"]))["trouble"]


def test_with_no_party_each_hand_is_a_seat_and_a_later_one_more_is_a_foe():
    fight = dealt(fight_of("dnd"), "3S", "7H")
    assert held(fight) == {"Seat 1": "3S", "Seat 2": "7H"}
    assert held(dealt(fight, "4S", "8H", "KD")) == {"Seat 1": "4S", "Seat 2": "8H", "Foe 3": "KD"}


def test_zones_not_the_party_list_give_the_order():
    fight = fight_of("dnd", Ana={"zone": 7}, Bo={"zone": 2}, Owl={"zone": 0})
    assert hands_in(reviewed(fight, laid(["3S", "7H"]))) == {"Bo": "3S", "Ana": "7H"}


def test_whoever_is_out_or_hidden_is_passed_over():
    fight = rules.mark(fight_of("dnd", *TRIO, Imp={"side": "foe", "hidden": True}), "Bo", "out")
    assert hands_in(reviewed(fight, laid(["3S", "7H"]))) == {"Ana": "3S", "Cy": "7H"}


@pytest.mark.parametrize("hands", [("4S", "10C"), ("4S", "KH", "10C")])
def test_a_hold_card_may_be_left_lying_or_not(hands):
    fight = rules.hold(rules.next_turn(dealt(fight_of("swade", *TRIO), "3S", "KH", "9C")), "Bo")
    assert held(dealt(fight, *hands)) == {"Ana": "4S", "Cy": "10C"}


def test_a_bonus_hand_may_be_fanned_or_lie_side_by_side():
    fight = fight_of("dnd", "Ana", Bo={"alert": True}, Cy={})
    wanted = {"Ana": "3S", "Bo": "7H QD", "Cy": "9C"}
    assert held(dealt(fight, "3S", "7H QD", "9C")) == wanted
    apart = laid(["3S", "7H", "QD", "9C"], [2 + 5j, 5 + 5j, 6.1 + 5j, 9 + 5j])
    assert hands_in(reviewed(fight, apart)) == wanted


def test_a_chaos_joker_counts_wherever_it_lies_in_the_fan():
    fight = dealt(fight_of("chaos-2", "Ana", "Bo"), "5S RJ", "7H")
    assert rules.hand_of(fight, "Ana").joker == "RJ"


def test_a_face_down_hand_keeps_its_place_but_the_deck_takes_none():
    fight = fight_of("chaos-2", *TRIO)
    review = reviewed(fight, laid(["3S", "back", "9C"]))
    assert (hands_in(review), review["without"]) == ({"Ana": "3S", "Bo": "", "Cy": "9C"}, ["Bo"])
    with_deck = laid(["back", "3S", "7H"], [2 + 2j, 2 + 6j, 5 + 6j])
    assert hands_in(reviewed(fight, with_deck)) == {"Ana": "3S", "Bo": "7H"}


@pytest.mark.parametrize(
    ("hands", "trouble"),
    [
        (("3S", "8D?", "9C"), "A card for Bo could not be read"),
        (("3S", "9C", "9C"), "A card for Bo could not be read"),
        (("3S", "7H QD", "9C"), "Bo: the Q♦"),
        ((), "No cards were found"),
    ],
)
def test_nothing_doubtful_can_be_dealt(hands, trouble):
    review = reviewed(fight_of("dnd", *TRIO), laid(hands))
    assert (review["trouble"][: len(trouble)], review["command"]) == (trouble, None)


def test_a_short_photo_waits_and_a_second_completes_the_same_round():
    fight = dealt(fight_of("dnd", *TRIO), "3S", "9C")
    assert not fight.shown
    fight = dealt(fight, "3S", "7H", "9C")
    assert (fight.round, held(fight)) == (1, {"Ana": "3S", "Bo": "7H", "Cy": "9C"})


def test_names_move_along_past_someone_with_no_card():
    review = reviewed(fight_of("dnd", *TRIO), laid(["3S", "9C"]), skipped=("Ana",))
    assert (hands_in(review), review["without"]) == ({"Bo": "3S", "Cy": "9C"}, ["Ana"])


def test_a_forced_throwback_is_made_once_though_the_old_card_has_gone():
    fight = dealt(fight_of("dnd", "Ana", Bo={"dex": -2}), "3S", "KH")
    assert rules.hand_of(fight, "Bo").must_throw_back == "KH"
    fight = dealt(fight, "3S", "QD")
    assert (fight.shown, rules.hand_of(fight, "Bo").card) == (True, "QD")


def test_a_photo_can_correct_the_round_that_is_up():
    fight = dealt(
        dealt(fight_of("dnd", *TRIO), "3S", "7H", "9C"), "7H", "3S", "9C", same_round=True
    )
    assert (fight.round, held(fight)) == (1, {"Ana": "7H", "Bo": "3S", "Cy": "9C"})


OVAL = {"Ana": -7 + 0.2j, "Bo": -3 - 4j, "Cy": 3 - 4j, "Di": 7 - 0.2j, "Ed": 4j}
CARDS = dict(zip(OVAL, ("3S", "7H", "9C", "JD", "KS"), strict=True))


@pytest.mark.parametrize("seed", range(10))
def test_later_photos_follow_where_people_sit_however_the_phone_is_held(seed):
    dice = Random(seed)
    turn = cmath.rect(dice.uniform(0.92, 1.08), dice.uniform(-0.5, 0.5))
    centre = complex(10 + dice.uniform(-1, 1), 7.5 + dice.uniform(-1, 1))
    places = [
        centre + turn * OVAL[name] + complex(dice.uniform(-0.7, 0.7), dice.uniform(-0.7, 0.7))
        for name in OVAL
    ]
    review = reviewed(fight_of("dnd", *OVAL), laid([*CARDS.values()], places), OVAL)
    assert hands_in(review) == CARDS


def test_a_new_foe_gets_the_hand_that_is_at_nobodys_seat():
    places = [10 + 7.5j + at for at in (*OVAL.values(), 0)]
    review = reviewed(fight_of("dnd", *OVAL, "Orc"), laid([*CARDS.values(), "2D"], places), OVAL)
    assert hands_in(review) == CARDS | {"Orc": "2D"}


def at_their_seats(*names):
    return laid([CARDS[name] for name in names], [10 + 7.5j + OVAL[name] for name in names])


def test_with_seats_unknown_a_short_deal_round_the_table_asks():
    review = reviewed(fight_of("dnd", *OVAL), at_their_seats("Ana", "Cy", "Ed"))
    assert ([hand["name"] for hand in review["hands"]], review["command"]) == ([None] * 3, None)
    assert "whose hand" in review["trouble"]


def test_one_hand_for_a_whole_party_is_not_given_to_the_first_of_them():
    assert "whose hand" in reviewed(fight_of("dnd", *OVAL), laid(["3S"]))["trouble"]


def test_hands_that_fit_the_seats_in_two_ways_are_asked_about_and_one_answer_settles_all():
    names = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")
    seats = {name: complex(6 * (at % 3) - 6, 8 * (at // 3) - 4) for at, name in enumerate(names)}
    fight = fight_of("dnd", *names)
    half_way = [7 + 3.5j, 13 + 3.5j, 7 + 11.5j, 13 + 11.5j]
    review = reviewed(fight, laid(["3S", "7H", "9C", "JD"], half_way), seats)
    assert {who["name"] for who in review["hands"][0]["candidates"][:2]} == {"Ana", "Bo"}
    assert review["command"] is None
    review["hands"][0]["name"] = fight.named("Bo").id
    answered = reviewed(fight, [], seats, hands=snaps.Draft(**review).hands)
    assert hands_in(answered) == {"Bo": "3S", "Cy": "7H", "Ed": "9C", "Flo": "JD"}


def test_a_stray_card_is_not_given_to_someone_who_has_none():
    lying = [*at_their_seats("Ana", "Cy", "Di", "Ed"), *laid(["2D"], [10 + 7.5j])]
    review = reviewed(fight_of("dnd", *OVAL), lying, OVAL)
    assert (hands_in(review)[None], review["command"]) == ("2D", None)


@pytest.mark.parametrize("seats", [None, OVAL])
def test_a_doubt_on_a_character_sheet_is_no_hand_but_one_at_a_seat_is_asked_about(seats):
    fight, sheet = fight_of("dnd", *OVAL), laid(["2D?"], [10 + 7.5j + OVAL["Bo"] + 3.3])
    review = reviewed(fight, at_their_seats(*OVAL) + sheet, seats)
    assert (len(review["hands"]), review["trouble"]) == (5, None)
    unread = laid(["7H?"], [10 + 7.5j + OVAL["Bo"]])
    review = reviewed(fight, at_their_seats("Ana", "Cy", "Di", "Ed") + unread, seats)
    assert "could not be read" in review["trouble"]


def test_cards_side_by_side_at_a_seat_are_one_hand_though_others_have_none():
    fight = fight_of("dnd", "Ana", "Bo", "Cy", "Di", Ed={"alert": True})
    lying = [*at_their_seats("Ana", "Cy", "Di"), *laid(["KS", "2D"], [9.4 + 11.5j, 10.6 + 11.5j])]
    assert hands_in(reviewed(fight, lying, OVAL))["Ed"] == "KS 2D"


@pytest.mark.parametrize("seats", [None, OVAL])
def test_a_revealed_foe_gets_the_card_that_an_absent_player_cannot_have(seats):
    fight = fight_of("dnd", *OVAL, Imp={"side": "foe", "hidden": True})
    fight = rules.edit(rules.edit(fight, "Imp", {"hidden": False}), "Ed", {"absent": True})
    review = reviewed(fight, at_their_seats(*OVAL), seats)
    fight = commands.apply(fight, commands.parse(review["command"]), Random(0))
    assert (held(fight)["Imp"], "Ed" in held(fight)) == ("KS", False)


def test_whoever_acts_with_an_owner_takes_no_hand():
    fight = fight_of("dnd", "Ana", Wolf={"side": "ally", "acts_with": "Ana"}, Bo={})
    assert held(dealt(fight, "3S", "7H")) == {"Ana": "3S", "Bo": "7H"}


def test_in_deadlands_twins_are_one_from_each_deck_and_someone_may_have_none():
    fight = fight_of("deadlands", *TRIO, Orc={"side": "foe"})
    fight = dealt(fight, "KS 3C 2D", "9H", "KS 4D", skipped=("Cy",))
    assert (fight.shown, held(fight)) == (True, {"Ana": "KS 3C 2D", "Bo": "9H", "Orc": "KS 4D"})
    assert reviewed(fight, laid(["QS", "QS", "5H", "4D"]))["command"] is None


def test_a_joker_of_unknown_colour_is_dealt_as_a_guess():
    lying = [replace(card, colour_known=card.card != "RJ") for card in laid(["RJ", "7H", "9C"])]
    fight = fight_of("dnd", *TRIO)
    fight = commands.apply(fight, commands.parse(reviewed(fight, lying)["command"]), Random(0))
    assert fight.named("Ana").deal.guessed == ("RJ",)


def test_cards_too_small_stop_a_deal_only_if_they_may_be_someones():
    fight = fight_of("dnd", *TRIO)
    review = reviewed(fight, laid(["3S", "7H"]), too_small=True)
    assert (review["alerts"][0]["code"], review["command"]) == ("cards_too_small", None)
    assert reviewed(fight, laid(["3S", "7H"]), too_small=True, skipped=("Cy",))["command"]
    assert reviewed(fight, laid(["3S", "7H", "9C"]), too_small=True)["command"]
    assert reviewed(fight, laid(["3S", "7H?", "9C"]), too_small=True)["alerts"]


def test_hands_laid_out_another_way_go_in_zone_order():
    positions = {"Cy": -2 + 0j, "Ana": 0j, "Bo": 2 + 0j}
    column = laid(["3S", "7H", "9C"], [5 + 2j, 5 + 6j, 5 + 10j])
    assert list(hands_in(reviewed(fight_of("dnd", *TRIO), column, positions))) == list(TRIO)


@pytest.mark.parametrize(
    ("names", "wanted"),
    [
        (("Cy", None, None, None), ("Cy", "Ana", "Bo", "Seat 4")),
        ((None, "Troll", None, None), ("Ana", "Troll", "Bo", "Cy")),
        (("Ana", None, "Bo", "Cy"), ("Ana", "Seat 2", "Bo", "Cy")),
    ],
)
def test_the_gms_names_reseat_the_table(names, wanted):
    fight, cards = fight_of("dnd", *TRIO), ("3S", "7H", "9C", "JD")
    found = reviewed(fight, laid(cards))["hands"]
    hands = [
        h | {"name": name, "is_named_by_gm": bool(name)}
        for h, name in zip(found, names, strict=True)
    ]
    review = snaps.review(snaps.Draft(hands=hands, size=(20, 15)), fight, snaps.Seats({}))
    assert hands_in(review) == dict(zip(wanted, cards, strict=True))
    fight = commands.apply(fight, commands.parse(review["command"]), Random(0))
    assert held(fight) == hands_in(review)
    assert tuple(fight.in_zone(zone).name for zone in (1, 2, 3, 4)) == wanted


def test_taking_a_zone_trades_seats_and_leaves_a_first_deal_where_it_lies():
    fight = dealt(fight_of("dnd", *TRIO), "3S", "7H", "9C")
    fight = commands.apply(fight, commands.TakeZone(name="Cy", zone=1), Random(0))
    assert [who.zone for who in fight.combatants] == [3, 2, 1]
    assert held(fight) == {"Ana": "9C", "Bo": "7H", "Cy": "3S"}
    fight = commands.apply(rules.next_turn(fight), commands.TakeZone(name="Bo", zone=1), Random(0))
    assert held(fight) == {"Ana": "9C", "Bo": "7H", "Cy": "3S"}
