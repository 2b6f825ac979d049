"""A released evening with seats, a saved system, places, and an arrival's number used twice."""

import shutil
from pathlib import Path

import pytest

from tests.table.test_table import opened, play

RELEASED = Path(__file__).with_name("released") / "0.2.0-seats"


@pytest.fixture
def table(tmp_path):
    with opened(shutil.copytree(RELEASED, tmp_path / "data")):
        pass
    with opened(tmp_path / "data") as table:
        yield table


def test_the_fight_the_log_and_the_set_up_are_as_they_were(table):
    state, setup = table.gm, table.gm["setup"]
    assert (state["order"], state["now"]) == ([["Orc"], ["Ana"], ["Di"], ["Bob"]], ["Orc"])
    assert (state["undo"], state["redo"], state["warnings"]) == ("Now: Orc", "Now: Ana", [])
    assert state["log"][-2]["text"] == "Ana: 7♥; Bo: K♠; Orc: 2♣"
    assert (setup["muted"], setup["paused"], len(setup["places"])) == (True, True, 3)
    assert setup["systems"] == [{"id": setup["system"], "name": "Ours"}]
    assert table.do({"type": "next", "request_id": "tap 1"})["now"] == ["Orc"]


def test_each_person_has_one_id_through_all_of_undo_and_keeps_their_seat(table):
    assert [seat["device"] for seat in table.gm["phones"]["seats"]] == ["iPhone at 10.0.0.7"] * 2
    assert table.phones.seat("token of Cy")["name"] is None
    play(table, "redo")
    names = {}
    while table.gm["undo"]:
        for who in table.fight.combatants:
            names.setdefault(who.id, set()).add(who.name)
        assert table.phones.seat("token of Bo")["name"] in ("Bo", "Bob")
        play(table, "undo")
    assert sorted(map(sorted, names.values())) == [["Ana"], ["Bo", "Bob"], ["Cy"], ["Di"], ["Orc"]]


def test_a_party_follows_a_change_to_its_released_system(table):
    changed = table.library.system("Ours") | {"title": "Mine", "ace": "high"}
    table.do({"type": "save_system", "id": table.gm["setup"]["system"], "system": changed})
    assert table.do({"type": "load_party", "name": "Tuesday"})["title"] == "Mine"
