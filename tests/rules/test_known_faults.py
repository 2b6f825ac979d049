"""Faults that players have reported against other initiative trackers."""

import pytest

from tests.rules.helpers import Table, sheet


def test_the_highlight_stays_with_its_combatant_through_a_swap_of_others():
    table = Table(Ana="KS", Bo="9H", Cy="4D").do("next").do("next").do("swap", "Ana", other="Cy")
    slots = [(slot["members"][0]["name"], slot["state"]) for slot in table.public()["slots"]]
    assert slots == [("Cy", "next"), ("Bo", "now"), ("Ana", "acted")]
    assert table.rest_of_round() == ["Cy"]


@pytest.mark.parametrize("rules", ["chaos-1", "chaos-2", "swade", "d20"])
def test_the_dead_are_never_highlighted_in_a_later_round(rules):
    table = Table(rules, Ana="", Bo="", Cy="").do("deal_for_me")
    dead = table.order[0].split("+")[0]
    table.do("next").do("mark", dead, condition="out").do("new_round")
    if not table.fight.shown:
        table.do("deal_for_me")
    assert dead not in table.public()["up"]
    assert {*"+".join(table.rest_of_round()).split("+")} == {"Ana", "Bo", "Cy"} - {dead}


@pytest.mark.parametrize(
    ("rules", "hands", "turns"),
    [
        ("dnd", ["9S", "9H", "9D"], ["Ana", "Bo", "Cy"]),
        ("d20", ["9", "9", "9"], ["Ana", "Bo", "Cy"]),
        ("chaos-2", ["9S", "9H", "10D"], ["Ana+Bo", "Cy"]),
    ],
)
def test_next_skips_nobody_in_a_tie(rules, hands, turns):
    ana, bo, cy = hands
    assert Table(rules, Ana=ana, Bo=bo, Cy=cy).rest_of_round() == turns


def test_extra_draws_that_run_the_deck_dry_repeat_no_card():
    table = Table("swade", **{name: sheet(bonus_cards=8) for name in ("Ana", "Bo", "Cy")})
    table.do("deal_for_me").do("new_round").do("deal_for_me")
    for _ in range(27):
        table.do("benny", "Ana").do("deal_for_me")
    held = [card for seat in table.public()["combatants"] for card in seat["hand"]]
    assert len(held) == len(set(held)) == 54
    table.do("benny", "Ana").refuses("All 54 cards are in hands", "deal_for_me")


def test_a_holder_does_not_inherit_a_neighbours_joker():
    table = Table("swade", Ana="KS", Bo="9H").do("hold", "Ana").do("next").deal(Bo="RJ")
    table.do("step_in", "Bo").do("step_in", "Ana")
    ana = table.seat("Ana")
    assert (table.now, ana["joker"], ana["card"], ana["label"]) == ("Ana", None, None, "")
    assert table.public()["anytime"] == ["Bo"]
