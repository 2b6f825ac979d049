import json
import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from random import Random
from unittest.mock import ANY

import pytest

from firmware_host import commands, rules, view
from firmware_host.errors import UserError
from firmware_host.mat import Zones
from firmware_host.service import open_table
from firmware_host.store import Database
from firmware_host.table import _answered
from firmware_host.wording import languages
from tests.service.helpers import TRIO
from tests.sight.mats import Stepper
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
        assert table.gm["setup"]["gestures"] == {
            "quarter_turn": True,
            "face_down": False,
            "hand_in": False,
        }
        play(table, "keep_fight")
        assert table.gm == before | {"sequence": ANY}
        play(table, "redo", "undo", "undo", "undo")
        assert table.public["cards"] == {}


def test_a_newcomer_gets_no_id_that_undo_or_a_restart_has_freed(tmp_path):
    ids = set()
    for _ in range(3):
        with opened(tmp_path, party=TRIO, dice=Random(1)) as table:
            for _ in range(2):
                table.do({"type": "add", "combatants": [{"name": "Imp"}]})
                ids.add(table.fight.named("Imp").id)
                play(table, "undo")
    assert len(ids) == 6


def test_the_log_is_stored_as_codes(tmp_path):
    with opened(tmp_path, party=TRIO) as table:
        play(table, "new_round")
    with closing(sqlite3.connect(tmp_path / "cardmat.db")) as file:
        lines = [json.loads(text) for (text,) in file.execute("SELECT text FROM steps")]
    assert [set(line) for line in lines] == [{"message", "args"}] * 2


def test_the_join_code_is_shown_for_a_minute_and_the_language_is_kept(tmp_path):
    now = [0.0]
    with opened(tmp_path, clock=lambda: now[0]) as table:
        play(table, "show_join_code")
        assert table.public["joining"] is table.gm["joining"] is True
        now[0] += 61
        table.see_nothing()
        assert not table.public["joining"]
        *_, last = languages()
        table.do({"type": "set_language", "language": last.upper()})
    with opened(tmp_path) as table:
        assert table.public["language"] == table.gm["setup"]["language"] == last
        assert table.do({"type": "set_language", "language": "tlh"})["language"] == "en"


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
        assert table.gm["alerts"][0]["dismissible"]
        assert table.do({"type": "dismiss_warning", "warning": warning})["warnings"] == []
    assert (tmp_path / "cardmat.damaged-1.db").read_bytes() == damaged


def test_on_a_full_disk_play_and_undo_go_on_with_a_warning(tmp_path):
    now = [0.0]
    with opened(tmp_path, party=TRIO, clock=lambda: now[0]) as table:
        with full_disk():
            play(table, "deal_for_me", "next", "next", "undo")
        assert not table.gm["saving"]
        assert "not being saved" in table.gm["unsaved"]["text"] == table.gm["warnings"][0]
        now[0] += 60
        play(table, "next")
        assert (table.gm["saving"], table.gm["warnings"]) == (True, [])
    with opened(tmp_path) as again:
        assert (again.fight, again.gm["log"]) == (table.fight, table.gm["log"])


def test_a_failing_display_does_not_stop_play():
    with opened(party=TRIO) as table:
        table.views.public.watch(lambda view: view["complete"] and 1 / 0)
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
        assert (orc.name, orc.zone, orc.traits) == ("Orc 2", 4, {"alert": 1, "bonus_cards": 1})
        assert (imp.name, imp.zone, imp.hidden) == ("Imp 2", None, True)
        play(table, "undo")
        assert names(table) == ["Ana", "Bo", "Orc", "Imp"]


def test_a_request_is_not_carried_out_again_after_a_restart(tmp_path, monkeypatch):
    monkeypatch.setattr(_answered, "REMEMBERED", 3)
    with opened(tmp_path, party=TRIO) as table:
        for number in range(5):
            table.do({"type": "new_round", "request_id": f"tap {number}"})
    with opened(tmp_path) as table:
        for number in (2, 3, 4):
            assert table.do({"type": "new_round", "request_id": f"tap {number}"})["round"] == 6
        assert table.do({"type": "new_round", "request_id": "tap 5"})["round"] == 7
        assert table.do({"type": "new_round", "request_id": "tap 3"})["round"] == 7


def test_a_fault_in_a_view_neither_refuses_a_stored_command_nor_leaves_a_stale_order(monkeypatch):
    public = view.public
    monkeypatch.setattr(view, "public", lambda f, *rest: 1 / 0 if f.started else public(f, *rest))
    with opened(party=TRIO) as table:
        play(table, "deal_for_me", "next")
        assert table.fight.started
        assert table.public["order"] == []
        assert table.public["coach"][0]["code"] == table.gm["alerts"][0]["code"] == "view_failed"
        play(table, "undo")
        assert (table.public["complete"], table.gm["warnings"]) == (True, [])


def test_a_deleted_folder_is_named_and_filled_again_once_it_is_back(tmp_path):
    now, folder = [0.0], tmp_path / "data"
    with opened(folder, party=TRIO, clock=lambda: now[0]) as table:
        shutil.rmtree(folder)
        play(table, "deal_for_me")
        assert not table.gm["saving"]
        assert f"{folder} has been deleted" in table.gm["warnings"][0]
        folder.mkdir()
        now[0] += 60
        play(table, "next")
    with opened(folder) as again:
        assert (again.fight, again.gm["warnings"]) == (table.fight, [])


def test_a_read_only_folder_is_named(tmp_path, monkeypatch):
    with opened(tmp_path, party=TRIO) as table, full_disk():
        monkeypatch.setattr(os, "access", lambda path, mode: False)  # Root may write anywhere.
        play(table, "deal_for_me")
    assert f"{tmp_path} is read-only" in table.gm["warnings"][0]


def test_the_mat_remembers_nothing_of_commands_that_were_dropped(monkeypatch, caplog):
    with opened(party=TRIO, zones=Zones(3, 1)) as table:
        camera = Stepper(table)
        with monkeypatch.context() as broken:
            broken.setattr(commands, "describe", lambda *_: rules.parse_card("no card"))
            camera.deal("KS", "7H", "2C")
        assert table.public["cards"] == {}
        assert "Dropped the mat's commands" in caplog.text
        camera.deal("KS", "7H", "2C")
        assert table.public["cards"] == {"Ana": "KS", "Bo": "7H", "Orc": "2C"}
