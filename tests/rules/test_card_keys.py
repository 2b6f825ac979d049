"""Keys that any system may use: reminders, four Jokers, cards to hand out, and ties by side."""

import pytest

from firmware_host.rules import RuleError, find_system
from tests.rules.helpers import Table, sheet


def reminders(table):
    return [who["reminders"] for who in table.public()["combatants"]]


@pytest.mark.parametrize(
    ("conditions", "applies"),
    [
        ({}, "3C KC AH RJ"),
        ({"suit": "C"}, "3C KC"),
        ({"suit": "Clubs", "rank_at_most": "5"}, "3C"),
        ({"suit": "♥"}, "AH"),
        ({"rank_at_most": "K"}, "3C KC"),
        ({"joker": True}, "RJ"),
        ({"joker": "Black"}, ""),
        ({"joker": False}, "3C KC AH"),
        ({"trait": "Alert"}, ""),
        ({"side": "player", "joker": "yes"}, "RJ"),
    ],
)
def test_a_reminder_applies_when_each_of_its_conditions_holds(conditions, applies):
    ours = {"based_on": "dnd", "ace": "high", "reminders": [{"text": "Look", **conditions}]}
    cards = ("3C", "KC", "AH", "RJ")
    assert reminders(Table(ours, **{card: card for card in cards})) == [
        ["Look"] * (card in applies) for card in cards
    ]


def test_a_reminder_goes_by_the_card_that_counts_on_that_turn():
    table = Table("swade-chase", Ana=sheet("4C 9H", level_headed=True), Orc=sheet("KC 3H", turns=2))
    assert reminders(table) == [[], ["Complication"]]
    assert reminders(table.do("choose", "Ana", card="4C"))[0] == ["Complication"]
    assert [slot["members"][0]["reminders"] for slot in table.public()["slots"]][-1] == []


def test_swade_reminds_of_its_edges():
    table = Table(
        "swade", Ana=sheet("5S", calculating=True), Bo=sheet("RJ", dead_shot=True), Cy="2S"
    )
    assert [[text[:9] for text in texts] for texts in reminders(table)] == [
        ["Calculati"], ["+2 to Tra", "Dead Shot"], [],
    ]  # fmt: skip


def test_reminders_go_with_their_trait_or_all_at_once():
    assert len(find_system({"based_on": "swade", "traits": {"dead_shot": False}}).reminders) == 4
    assert find_system({"based_on": "swade", "reminders": []}).reminders == ()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"reminders": [{"suit": "C"}]}, "text is missing"),
        ({"reminders": [{"text": "x", "suit": "Cups"}]}, "suit must be 'S', 'H', 'D' or 'C'"),
        ({"reminders": [{"text": "x", "rank_at_most": 15}]}, "rank_at_most must be 14 or less"),
        ({"reminders": [{"text": "x", "trait": "alrt"}]}, "Did you mean 'alert'"),
        ({"reminders": [{"text": "x", "siut": "C"}]}, "Did you mean 'suit'"),
        ({"reminders": [{"text": "x", "suit": "C", "joker": True}]}, "never apply"),
        ({"reminders": "Complication"}, "reminders must be a list"),
        ({"jokers": 3}, "jokers must be 2 or 4"),
        ({"counters": {"luck": {"counts": "sideways"}}}, r"\[counters.luck\]: counts must be"),
        ({"counters": {"ward": {"shields": "hpp"}}}, "Did you mean 'hp'"),
        ({"based_on": "d20", "sleeve": True}, "sleeve is about cards"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(changes, words):
    with pytest.raises(RuleError, match=words):
        find_system({"based_on": "dnd", **changes})


def test_a_deck_may_have_four_jokers():
    ours = {"based_on": "swade", "jokers": 4}
    table = Table(ours, Ana="RJ", Bo="RJ", Cy=sheet("BJ", level_headed=True), Di="")
    assert (table.gm()["deck"]["left"], list(table.gm()["deck"]["held"])) == (53, ["RJ"])
    table.refuses("already held", "add_card", "Di", card="RJ")
    assert table.deal(Cy="2S", Di="BJ").rest_of_round() == ["Ana", "Bo", "Cy", "Di"]
    assert Table(ours, Cy=sheet("RJ RJ", level_headed=True)).public()["complete"]


@pytest.mark.parametrize("how", ["draw_spare", "add_card"])
def test_a_tactician_draws_a_card_of_their_own_and_hands_it_out(how):
    table = Table("swade", Ana=sheet("7S", tactician=True), Guards=sheet("3H", side="ally"))
    assert table.coach() == ["Ana may draw 1 card to hand out"]
    table.do(how, "Ana", card="KS")
    assert (table.logged, table.seat("Ana")["spare"]) == ("Ana: 7♠; has K♠ to hand out", ["KS"])
    table.refuses("no more cards to hand out", "draw_spare", "Ana")
    assert table.do("give_card", "Guards", card="KS").order == ["Guards", "Ana"]
    assert table.do("benny", "Ana", card="AS").order == ["Ana", "Guards"]


def test_a_master_tacticians_two_cards_are_no_redraw_for_quick():
    table = Table("swade", Ana=sheet("2S", quick=True, tactician=True, master_tactician=True))
    table.do("draw_spare", "Ana").do("draw_spare", "Ana")
    assert (len(table.seat("Ana")["spare"]), table.hand("Ana").may_throw_back) == (2, "2S")


@pytest.mark.parametrize(
    ("base", "ties", "hands", "order"),
    [
        ("dnd", "players first", "9C 9S 9H", "Bo Ana Orc"),
        ("dnd", "foes first", "9S 9C 9H", "Orc Ana Bo"),
        ("d20", "foes first", "9 9 9", "Orc Ana Bo"),
    ],
)
def test_ties_may_go_by_side(base, ties, hands, order):
    ana, orc, bo = hands.split()
    table = Table({"based_on": base, "ties": ties}, Ana=ana, Orc=sheet(orc, side="foe"), Bo=bo)
    assert table.order == order.split()


def test_a_d20_total_may_be_typed():
    table = Table("d20", Ana=sheet(bonus=5), Bo="", Cy="20").do("set_roll", "Ana", total=19)
    assert (table.logged, table.do("set_roll", "Bo", total=23).order) == (
        "Ana: 19",
        ["Bo", "Cy", "Ana"],
    )
