import io
import json
import shutil
import zipfile
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.service.helpers import TRIO, serving
from tests.service.save_evening import SAVED

RELEASED = [Path(__file__).with_name("backup-v1.zip")]
"""What the `backup` fixture gave in each released format. Never regenerate one."""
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


@pytest.mark.parametrize("kept", [None, *RELEASED], ids=lambda path: path.name if path else "new")
def test_a_backup_brings_everything_to_another_table_and_outlives_a_restart(backup, tmp_path, kept):
    file, old = kept.read_bytes() if kept else backup[0], backup[1]
    with serving(data=tmp_path) as gm:
        assert restore(gm, file).status == 200
    with serving(data=tmp_path) as gm:
        setup = gm.do("use_deck", name="Pirates")["setup"]
        assert (setup["parties"], setup["groups"]) == (["At the table", "Tuesday"], ["Ambush"])
        assert setup["deck"] == old["setup"]["deck"]
        system = gm.get(f"/api/gm/library/system?name={quote(OWN_RULES['title'])}").json
        assert system["first"] == "lowest"
        seated = gm.do("load_party", name="At the table")["combatants"]
        assert [who["sheet"] for who in seated] == [who["sheet"] for who in old["combatants"]]
        assert gm.get(f"/portraits/{seated[0]['portrait']}.png").status == 200


def test_restoring_replaces_nothing_and_twice_is_as_once(backup):
    with serving(party=TRIO) as gm:
        gm.do("save_party", name="TUESDAY")
        first, second = (restore(gm, backup[0]).json for _ in range(2))
        assert {"kind": "party", "name": "Tuesday (restored)"} in first["restored"]
        assert second["restored"] == []
        assert second["setup"]["parties"] == ["At the table", "TUESDAY", "Tuesday (restored)"]
        assert [who["name"] for who in second["combatants"]] == ["Ana", "Bo", "Orc"]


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
        (lambda file: changed(file, **{"0": b'{"party": {}}'}), "party 'Tuesday'"),
        (lambda file: changed(file, **{"backup.json": b'{"format": 2}'}), "newer Cardmat"),
        (lambda file: changed(file, **{"0": bytes(31 * 2**20)}), "over 30 MB"),
    ],
)
def test_a_faulty_backup_is_refused_whole(backup, spoil, cause):
    with serving() as gm:
        before, answer = gm.gm_state(), restore(gm, spoil(backup[0]))
        assert (answer.status, gm.gm_state()) == (400, before)
        assert cause in answer.json["error"]
