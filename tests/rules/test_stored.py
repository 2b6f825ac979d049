"""Fights that release 0.1.0 saved, in format 1. Never regenerate the file."""

from pathlib import Path

from firmware_host.rules import Fight
from tests.rules.helpers import Table

SAVED = Path(__file__).with_name("released-fights.jsonl").read_text(encoding="utf-8").splitlines()


def opened(line):
    table = Table()
    table.fight = Fight.from_json(SAVED[line])
    assert Fight.from_json(table.fight.to_json()) == table.fight
    return table


def test_a_second_turn_a_swap_a_late_arrival_and_effects_carry_on():
    table = opened(0)
    assert (table.now, table.order) == ("Bo", ["Ana", "Ed", "Bo", "Bo", "Di", "Cy"])
    assert table.coach() == ["Bo: Dodge has ended"]
    assert table.rest_of_round() == ["Di", "Cy"]
    assert table.seat("Ana")["effects"][0]["rounds"] == 1


def test_an_unused_joker_can_step_in():
    assert opened(1).do("step_in").now == "Bo"


def test_the_shuffle_is_still_asked_for():
    assert opened(2).coach()[0] == "Shuffle first: a Joker was dealt"
