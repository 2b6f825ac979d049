"""Fights that the releases saved, in formats 1 and 2. Never regenerate the files."""

from pathlib import Path

from firmware_host.rules import Fight
from tests.rules.helpers import Table

SAVED = Path(__file__).with_name("released-fights.jsonl").read_text(encoding="utf-8").splitlines()
STEPS = Path(__file__).with_name("released-steps.jsonl").read_text(encoding="utf-8").splitlines()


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


def history():
    fight = Fight().salted("secret")
    return [fight := Fight.from_json(step, after=fight) for step in STEPS]


def test_each_keeps_one_id_through_a_history_and_a_reused_number_gets_another():
    names = {}
    for fight in history():
        for who in fight.combatants:
            names.setdefault(who.id, set()).add(who.name)
    assert [*names.values()] == [{"Seat 1", "Ana"}, {"Seat 2"}, {"Seat 3"}, {"Wolf"}, {"Wolf 2"}]


def test_a_turn_an_effect_a_seat_and_hidden_foes_carry_on():
    table = Table()
    table.fight = history()[-2]
    assert [who["unnamed"] for who in table.gm()["combatants"]] == [False, True, False, False]
    assert table.do("reveal", "Wolf 2").public()["combatants"][-1]["name"] == "Wolf"
    assert table.do("edit", "Ana", changes={"name": "Anya"}).now == "Anya"
    assert table.do("next").coach()[-1] == "Seat 2: Bless has ended"
