import io
import json
import shutil
import zipfile
from datetime import date
from pathlib import Path
from unittest.mock import Mock
from urllib.parse import quote

import pytest

from firmware_host.table import _backups
from tests.service.helpers import TRIO, serving
from tests.service.save_evening import SAVED

RELEASED = Path(__file__).with_name("backup-v1.zip")
"""What the `backup` fixture gave in version 1. Never regenerate it, nor the next."""
RELEASED_FULL = Path(__file__).with_name("backup-v1-full.zip")
"""Of a table with 100 saved parties and someone seated."""
THOUSAND = json.dumps({"format": 1, "items": [{"kind": "party", "name": "A"}] * 1000})
OWN_RULES = {"title": "Tuesday's rules", "based_on": "dnd", "first": "lowest"}


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of the released evening, with a system added."""
    folder = tmp_path_factory.mktemp("old table")
    shutil.copy(SAVED / "0.1.0/cardmat.db", folder)
    with serving(data=folder) as gm:
        gm.do("save_system", system=OWN_RULES)
        return gm.get("/api/gm/backup").body, gm.gm_state()


def restore(gm, file):
    return gm.post("/api/gm/backup", file, {"Content-Type": "application/octet-stream"})


def changed(file, **members):
    new = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file)) as old, zipfile.ZipFile(new, "w", 8) as archive:
        for name in old.namelist():
            archive.writestr(name, members.get(name, old.read(name)))
    return new.getvalue()


def fight_of(state):
    return {key: state[key] for key in ("rules", "round", "now", "order", "combatants", "deck")}


@pytest.mark.parametrize("version", [1, 2])
def test_a_backup_brings_everything_to_another_table_and_outlives_a_restart(
    backup, tmp_path, version
):
    file, old = RELEASED.read_bytes() if version == 1 else backup[0], backup[1]
    with serving(data=tmp_path) as gm:
        assert restore(gm, file).json["fight"] == (None if version == 1 else "resumed")
    with serving(data=tmp_path) as gm:
        state = gm.do("use_deck", name="Pirates")
        setup = state["setup"]
        assert (setup["parties"][-1], setup["groups"]) == ("Tuesday", ["Ambush"])
        assert (setup["deck"], setup["campaigns"]) == (old["setup"]["deck"], ["My campaign"])
        system = gm.get(f"/api/gm/library/system?name={quote(OWN_RULES['title'])}").json
        assert system["first"] == "lowest"
        if version == 1:
            state = gm.do("load_party", name="At the table")
        else:
            assert fight_of(state) == fight_of(old)
        seated = state["combatants"]
        assert [who["sheet"] for who in seated] == [who["sheet"] for who in old["combatants"]]
        assert gm.get(f"/portraits/{seated[0]['portrait']}.png").status == 200


def test_on_a_busy_table_nothing_is_replaced_and_twice_is_as_once(backup):
    with serving(party=TRIO) as gm:
        before = gm.do("save_party", name="TUESDAY")
        first, second = (restore(gm, backup[0]).json for _ in range(2))
        assert {"kind": "party", "name": "Tuesday (restored)"} in first["restored"]
        assert (first["fight"], first["kept_as"]) == ("kept", "My campaign (restored)")
        assert second["restored"] == []
        assert second["setup"]["parties"] == ["TUESDAY", "Tuesday (restored)"]
        assert fight_of(second) == fight_of(before)
        opened = gm.do("open_campaign", name=first["kept_as"])
        assert fight_of(opened)["order"] == fight_of(backup[1])["order"]


def test_a_tables_own_backup_adds_nothing_to_it():
    with serving(party=TRIO) as gm:
        gm.do("save_system", system=OWN_RULES)
        gm.do("new_campaign", name="Friday")
        gm.do("set_party", party=TRIO | {"rules": OWN_RULES})
        gm.do("save_party", name="Friday")
        answer = restore(gm, gm.get("/api/gm/backup").body).json
        assert (answer["restored"], answer["fight"]) == ([], None)


def test_every_campaign_comes_back_and_the_open_one_resumes():
    with serving(party=TRIO) as gm:
        gm.do("rename_campaign", name="My campaign", to="Monday")
        monday = gm.do("deal_for_me")
        gm.do("new_campaign", name="Friday")
        friday = gm.do("set_party", party=TRIO | {"rules": "swade"})
        file = gm.get("/api/gm/backup").body
    with serving() as gm:
        state = restore(gm, file).json
        assert (state["setup"]["campaigns"], state["setup"]["deleted"]) == (
            ["Friday", "Monday"],
            [],
        )
        assert fight_of(state) == fight_of(friday)
        assert fight_of(gm.do("open_campaign", name="Monday")) == fight_of(monday)


def test_a_party_stays_with_its_own_system_when_another_has_that_title():
    with serving(party=TRIO | {"rules": OWN_RULES}) as gm:
        gm.do("save_system", system=OWN_RULES)
        gm.do("save_party", name="Theirs")
        file = gm.get("/api/gm/backup").body
    with serving(party=TRIO) as gm:
        gm.do("save_system", system=OWN_RULES | {"first": "highest"})
        ours, theirs = restore(gm, file).json["setup"]["systems"]
        assert restore(gm, file).json["restored"] == []
        state = gm.do("load_party", name="Theirs")
        assert (state["setup"]["system"], state["title"]) == (theirs["id"], theirs["name"])
        assert ours["id"] != theirs["id"]


def test_a_full_library_is_restored_and_so_is_the_backup_of_that():
    with serving(party=TRIO) as gm:
        assert len(restore(gm, RELEASED_FULL.read_bytes()).json["setup"]["parties"]) == 101
        file = gm.get("/api/gm/backup").body
    with serving() as gm:
        assert len(restore(gm, file).json["setup"]["parties"]) == 101


def test_each_of_the_last_ten_days_of_play_has_a_backup(tmp_path, monkeypatch):
    for day in range(1, 13):
        monkeypatch.setattr(_backups, "date", Mock(today=Mock(return_value=date(2026, 1, day))))
        with serving(party=TRIO, data=tmp_path) as gm:
            for _ in range(0 if day == 5 else 2):
                gm.do("new_round")
    for file in tmp_path.glob("*.db"):
        file.unlink()
    with serving(data=tmp_path) as gm:
        gm.do("set_rules", rules="d20")
    with serving(data=tmp_path) as gm:
        _, *kept = gm.get("/api/gm/backups").json["backups"]
        assert [int(each["day"][-2:]) for each in kept] == [12, 11, 10, 9, 8, 7, 6, 4, 3, 2]
        route = f"/api/gm/backups/{kept[0]['name']}"
        assert len(gm.get(route).body) == kept[0]["size"]
        assert gm.post(route, {}).json["round"] == 23
        assert gm.get("/api/gm/backups/pin.json").status == 404


def test_a_deck_restored_under_the_name_in_use_is_used_at_once(backup):
    index = json.loads(zipfile.ZipFile(io.BytesIO(backup[0])).read("backup.json"))
    for item in index["items"]:
        item["name"] = {"Pirates": "My deck", "My deck": "Other"}.get(item["name"], item["name"])
    with serving() as gm:
        state = restore(gm, changed(backup[0], **{"backup.json": json.dumps(index)})).json
        assert state["setup"]["deck"]["taught"] == ["jokers"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: b"name,side", "not a Cardmat backup"),
        (lambda file: file[: len(file) // 2], "not a Cardmat backup"),
        (lambda file: file.replace(b"Goblins", b"Goblinz"), "damaged"),
        (lambda file: changed(file, **{"0": b'{"system": {}}'}), "system “Tuesday's rules”"),
        (lambda file: changed(file, **{"1": b'{"party": {}}'}), "party “Tuesday”"),
        (lambda file: changed(file, **{"1": b"[" + b"{}," * 10**6}), "party “Tuesday”"),
        (lambda file: changed(file, **{"backup.json": THOUSAND}), "over 300 saved things"),
        (lambda file: changed(file, **{"backup.json": b'{"format": 3}'}), "newer Cardmat"),
        (lambda file: changed(file, **{"0": bytes(31 * 2**20)}), "over 30 MB"),
    ],
)
def test_a_faulty_backup_is_refused_whole(backup, spoil, cause):
    with serving() as gm:
        before, answer = gm.gm_state(), restore(gm, spoil(backup[0]))
        assert (answer.status, gm.gm_state()) == (400, before)
        assert cause in answer.json["error"]
