"""What an SD card does to each stored file, and what is left afterwards."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest

from firmware_host.errors import UserError
from firmware_host.service import open_table
from firmware_host.store import Bucket, Database
from tests.service.helpers import TRIO
from tests.service.save_evening import SAVED
from tests.store.helpers import contents

RELEASED = SAVED / "0.1.0/cardmat.db"
DECK = Path(__file__).parents[1] / "vision/recognition/deck-v1.zip"
LIBRARY = ("party", "foe group", "system", "deck", "portrait")
VERSION_FIELD = range(60, 64)


@contextmanager
def opened(folder, **options):
    with Database(folder) as database:
        yield open_table(database, **{"dice": Random(1)} | options), database


def library(database):
    buckets = (Bucket(database, label) for label in LIBRARY)
    return {(each.label, name): each.get(name) for each in buckets for name in each.names()}


def kept(table, database):
    return library(database), table.fight, table.gm["log"]


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Folders as a kill and a clean stop leave them, and what both must hold."""
    root = tmp_path_factory.mktemp("evening")
    with opened(root / "stopped", party=TRIO, dice=Random(1)) as (table, database):
        Bucket(database, "deck").put("French", DECK.read_bytes())
        Bucket(database, "portrait").put("abc", Random(1).randbytes(9000))
        for week in range(14):
            table.do({"type": "save_party", "name": f"Week {week}"})
            table.do({"type": "new_round"})
            table.do({"type": "deal_for_me"})
        table.do({"type": "save_group", "name": "Ambush", "combatants": ["Orc"]})
        shutil.copytree(root / "stopped", root / "killed")
        return root, kept(table, database)


def flip_a_bit(path, dice):
    data = bytearray(path.read_bytes())
    # There, a flipped bit cannot be told from a newer Cardmat's file, which is refused untouched.
    at = dice.choice([at for at in range(len(data)) if at not in VERSION_FIELD])
    data[at] ^= 1 << dice.randrange(8)
    path.write_bytes(data)


def zero_a_block(path, dice):
    data = path.read_bytes()
    at = dice.randrange(0, len(data), 4096)
    path.write_bytes((data[:at] + bytes(4096) + data[at + 4096 :])[: len(data)])


def cut_short(path, dice):
    path.write_bytes(path.read_bytes()[: dice.randrange(path.stat().st_size)])


DAMAGE = {
    "a flipped bit": (flip_a_bit, 6),
    "a zeroed block": (zero_a_block, 3),
    "cut short": (cut_short, 2),
    "emptied": (lambda path, dice: path.write_bytes(b""), 1),
    "missing": (lambda path, dice: path.unlink(), 1),
}


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["killed", "stopped"])
@pytest.mark.parametrize("way", DAMAGE)
def test_the_loss_of_any_one_file_loses_nothing(evening, tmp_path, stop, way):
    root, expected = evening
    damage, tries = DAMAGE[way]
    files = [path.name for path in sorted((root / stop).iterdir()) if path.stat().st_size]
    assert len(files) == (6 if stop == "killed" else 2)
    for name in files:
        for seed in range(tries):
            folder = shutil.copytree(root / stop, tmp_path / f"{name}-{seed}")
            damage(folder / name, Random(f"{name} {seed}"))
            with opened(folder) as (table, database):
                assert kept(table, database) == expected, (name, seed)
                assert all("Nothing was lost" in line for line in table.gm["warnings"])
            with opened(folder) as (table, database):
                assert (kept(table, database), table.gm["warnings"]) == (expected, [])


@pytest.mark.parametrize("emptied", ["cardmat.db", "cardmat.db-wal"])
def test_what_was_damaged_is_kept_and_named(evening, tmp_path, emptied):
    folder = shutil.copytree(evening[0] / "killed", tmp_path / "data")
    (folder / emptied).write_bytes(b"")
    before = contents(folder)
    with opened(folder) as (table, _):
        (warning,) = table.gm["warnings"]
    assert "cardmat.damaged-1.db" in warning
    for side in ("", "-wal"):
        assert (folder / f"cardmat.damaged-1.db{side}").read_bytes() == before[f"cardmat.db{side}"]


def spoil(path, *statements):
    with closing(sqlite3.connect(path)) as file, file:
        for statement in statements:
            file.execute(*[statement] if isinstance(statement, str) else statement)


def test_two_damaged_files_make_up_for_each_other_row_by_row(evening, tmp_path):
    root, (saved, fight, _) = evening
    folder = shutil.copytree(root / "stopped", tmp_path / "data")
    blank = "UPDATE buckets SET body = x'00' WHERE name IN ('Week 1', '{}')"
    spoil(folder / "cardmat.db", blank.format("Week 2"))
    spoil(folder / "cardmat.spare.db", blank.format("Week 3"))
    with opened(folder) as (table, database):
        assert library(database) == {k: v for k, v in saved.items() if k != ("party", "Week 1")}
        assert table.fight == fight
        assert "Lost: the party “Week 1”. All else was recovered." in table.gm["warnings"][0]


class TestTheReleasedFileWithNoSpare:
    @pytest.fixture
    def path(self, tmp_path):
        (tmp_path / "data").mkdir()
        return Path(shutil.copy(RELEASED, tmp_path / "data"))

    @pytest.fixture
    def whole(self, path, tmp_path):
        with opened(shutil.copytree(path.parent, tmp_path / "whole")) as (table, database):
            saved, fights = library(database), [table.fight]
            while table.gm["undo"]:
                table.do({"type": "undo"})
                fights.append(table.fight)
            return saved, fights

    def flip_in_step(self, path, back):
        query = "SELECT id, fight FROM steps WHERE NOT undone ORDER BY id DESC LIMIT 1 OFFSET ?"
        with closing(sqlite3.connect(path)) as file:
            step, fight = file.execute(query, (back,)).fetchone()
        flipped = fight[:40] + bytes([fight[40] ^ 4]) + fight[41:]
        spoil(path, ("UPDATE steps SET fight = ? WHERE id = ?", (flipped, step)))

    def test_a_bad_newest_step_falls_back_on_the_one_before(self, path, whole):
        self.flip_in_step(path, 0)
        damaged = path.read_bytes()
        with opened(path.parent) as (table, database):
            assert (library(database), table.fight) == (whole[0], whole[1][1])
            assert "Lost: the fight's last step." in table.gm["warnings"][0]
        assert path.with_suffix(".damaged-1.db").read_bytes() == damaged

    def test_undo_passes_over_a_bad_older_step(self, path, whole):
        self.flip_in_step(path, 1)
        with opened(path.parent) as (table, _):
            assert "Lost: 1 step of the Undo history." in table.gm["warnings"][0]
            table.do({"type": "undo"})
            assert table.fight == whole[1][2]

    @pytest.mark.parametrize("body", [b'{"zones": {"1', b'{"zones": 7}'])
    def test_a_bad_memory_of_the_mat_costs_only_itself(self, path, whole, body):
        spoil(path, ("UPDATE shelves SET body = ? WHERE name = 'mat'", (body,)))
        with opened(path.parent) as (table, database):
            assert (library(database), table.fight) == (whole[0], whole[1][0])

    @pytest.mark.parametrize("flipped", [(b'"party":', b'"party"*'), (b"combatant", b"combatanu")])
    def test_a_bad_party_is_named_and_the_rest_are_kept(self, path, whole, flipped):
        saved = dict(whole[0])
        body = saved.pop(("party", "Tuesday")).replace(*flipped)
        spoil(path, ("UPDATE shelves SET body = ? WHERE name = 'Tuesday'", (body,)))
        with opened(path.parent) as (table, database):
            assert (library(database), table.fight) == (saved, whole[1][0])
            assert "Lost: the party “Tuesday”." in table.gm["warnings"][0]

    @pytest.fixture
    def all_in_the_log(self, path, tmp_path):
        """As the release left a first evening: an empty layout in the file, and rows in its log."""
        live = tmp_path / "live.db"
        with closing(sqlite3.connect(live)) as new, closing(sqlite3.connect(path)) as old:
            new.execute("PRAGMA journal_mode = WAL")
            for (layout,) in old.execute("SELECT sql FROM sqlite_master WHERE type = 'table'"):
                new.execute(layout)
            new.execute("PRAGMA user_version = 1")
            new.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            old.backup(new)
            (folder := tmp_path / "killed").mkdir()
            for side in ("", "-wal"):
                shutil.copy(f"{live}{side}", folder / f"cardmat.db{side}")
        return folder

    @pytest.mark.parametrize("way", ["emptied", "missing"])
    def test_an_intact_log_is_read_without_its_file(self, whole, all_in_the_log, way):
        DAMAGE[way][0](all_in_the_log / "cardmat.db", None)
        with opened(all_in_the_log) as (table, database):
            assert (library(database), table.fight) == (whole[0], whole[1][0])
        assert (all_in_the_log / "cardmat.damaged-1.db-wal").stat().st_size

    def test_an_empty_log_is_not_passed_over_in_silence(self, all_in_the_log):
        (all_in_the_log / "cardmat.db-wal").write_bytes(b"")
        with opened(all_in_the_log) as (table, _):
            assert "check the fight and your saved parties" in table.gm["warnings"][0]

    def test_an_unknown_system_is_refused_untouched(self, path):
        with closing(sqlite3.connect(path)) as file:
            steps = file.execute("SELECT id, fight FROM steps").fetchall()
        for step, fight in steps:
            foreign = json.dumps(json.loads(zlib.decompress(fight)) | {"rules": "gurps"})
            blob = zlib.compress(foreign.encode())
            spoil(path, ("UPDATE steps SET fight = ? WHERE id = ?", (blob, step)))
        before = path.read_bytes()
        with pytest.raises(UserError, match="newer Cardmat"), opened(path.parent):
            pass
        assert [each.read_bytes() for each in path.parent.glob("*.db")] == [before]
