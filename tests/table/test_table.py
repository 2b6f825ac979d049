import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import ANY

import pytest

from firmware_host.errors import UserError
from firmware_host.mat import Zones
from firmware_host.service import open_table
from firmware_host.store import Database
from tests.service.helpers import TRIO
from tests.store.helpers import full_disk


@contextmanager
def opened(folder=None, **options):
    with Database(folder) as database:
        yield open_table(database, **options)


def play(table, *kinds):
    for kind in kinds:
        table.do({"type": kind})


def names(table):
    return [who.name for who in table.fight.combatants]


def test_undo_and_redo_walk_the_steps_and_a_new_step_ends_the_redo():
    with opened(party=TRIO) as table:
        fights = [table.fight]
        for kind in ("deal_for_me", "next", "next"):
            play(table, kind)
            fights.append(table.fight)
        for fight in reversed(fights[:-1]):
            play(table, "undo")
            assert table.fight == fight
        with pytest.raises(UserError, match="nothing to undo"):
            play(table, "undo")
        play(table, "redo")
        assert table.fight == fights[1]
        assert [line["undone"] for line in table.gm["log"]] == [True, True, False, False]
        assert table.gm["redo"].startswith("Now: ")
        play(table, "new_round")
        assert (table.gm["undo"], table.gm["redo"]) == ("Round 2", None)


def test_a_restart_resumes_exactly_and_offers_a_new_fight(tmp_path):
    with opened(tmp_path, party=TRIO, zones=Zones(3, 1)) as table:
        play(table, "deal_for_me", "next", "next", "undo")
        table.do({"type": "set_gestures", "face_down": False})
        before = table.gm
    with opened(tmp_path, party={"combatant": [{"name": "Cy"}]}, rules="d20") as table:
        assert table.gm == before | {"resumed": True, "sequence": ANY}
        assert table.gm["setup"]["gestures"] == {"quarter_turn": True, "face_down": False}
        play(table, "keep_fight")
        assert table.gm == before | {"sequence": ANY}
        play(table, "redo", "undo", "undo", "undo")
        assert table.public["cards"] == {}


def test_a_party_fills_a_stored_table_that_is_empty(tmp_path):
    with opened(tmp_path, rules="chaos-2"):
        pass
    with opened(tmp_path, party=TRIO) as table:
        assert (names(table), table.gm["resumed"]) == (["Ana", "Bo", "Orc"], False)


def test_a_stored_fight_that_makes_no_sense_is_set_aside_and_the_gm_is_told(tmp_path):
    with opened(tmp_path, party=TRIO):
        pass
    with closing(sqlite3.connect(tmp_path / "cardmat.db")) as file, file:
        file.execute("UPDATE steps SET fight = x'00'")
    damaged = (tmp_path / "cardmat.db").read_bytes()
    with opened(tmp_path) as table:
        (warning,) = table.gm["warnings"]
        assert "cardmat.damaged-1.db" in warning
        assert table.do({"type": "dismiss_warning", "warning": warning})["warnings"] == []
    assert (tmp_path / "cardmat.damaged-1.db").read_bytes() == damaged


def test_on_a_full_disk_play_and_undo_go_on_with_a_warning(tmp_path):
    now = [0.0]
    with opened(tmp_path, party=TRIO, clock=lambda: now[0]) as table:
        with full_disk():
            play(table, "deal_for_me", "next", "next", "undo")
        assert not table.gm["saving"]
        assert "not being saved" in table.gm["warnings"][0]
        now[0] += 60
        play(table, "next")
        assert (table.gm["saving"], table.gm["warnings"]) == (True, [])
    with opened(tmp_path) as again:
        assert (again.fight, again.gm["log"]) == (table.fight, table.gm["log"])


def test_a_failing_display_does_not_stop_play():
    with opened(party=TRIO) as table:
        table.subscribe(lambda view: view["complete"] and 1 / 0)
        play(table, "deal_for_me", "next")
        assert table.public["now"]


def test_a_saved_party_brings_back_its_system_and_leaves_the_foes(tmp_path):
    with opened(tmp_path, party=TRIO, rules="swade") as table:
        table.do({"type": "save_party", "name": " Tuesday  night "})
        table.do({"type": "set_party", "party": {"rules": "d20", "combatant": [{"name": "Cy"}]}})
    with opened(tmp_path) as table:
        table.do({"type": "load_party", "name": "Tuesday night"})
        assert (names(table), table.fight.rules) == (["Ana", "Bo"], "swade")
        assert table.do({"type": "delete_party", "name": "Tuesday night"})["setup"]["parties"] == []


def test_a_foe_group_joins_any_system_in_free_zones_as_one_step():
    with opened(party=TRIO) as table:
        table.do({"type": "edit", "name": "Orc", "changes": {"alert": True, "bonus_cards": 1}})
        table.do({"type": "add", "combatants": [{"name": "Imp", "side": "foe", "hidden": True}]})
        table.do({"type": "save_group", "name": "Ambush", "combatants": ["orc", "Imp"]})
        table.do({"type": "set_rules", "rules": "cypher"})
        table.do({"type": "bring_group", "name": "Ambush"})
        orc, imp = table.fight.combatants[-2:]
        assert (orc.name, orc.zone, orc.traits) == ("Orc 2", 4, {"bonus_cards": 1})
        assert (imp.name, imp.zone, imp.hidden) == ("Imp 2", None, True)
        play(table, "undo")
        assert names(table) == ["Ana", "Bo", "Orc", "Imp"]
