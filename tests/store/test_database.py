import shutil
import sqlite3
from contextlib import closing

import pytest

from firmware_host.errors import UserError
from firmware_host.store import Bucket, Database, History, Step
from firmware_host.store import _history as history
from firmware_host.store import _schema as schema
from firmware_host.wording import verbatim
from tests.store.helpers import contents, full_disk


def keep(database, *names):
    for name in names:
        Bucket(database, "party").put(name, name.encode() * 2000)
    database.save()


def kept(folder):
    with Database(folder) as database:
        return Bucket(database, "party").names()


@pytest.fixture
def folder(tmp_path):
    with Database(tmp_path / "data") as database:
        keep(database, "Monday", "Tuesday")
    return tmp_path / "data"


@pytest.fixture
def killed(folder, tmp_path):
    """A folder as a kill leaves it, with the last save still in the write-ahead log."""
    with Database(folder) as database:
        keep(database, "Wednesday")
        shutil.copytree(folder, tmp_path / "killed")
    assert (tmp_path / "killed/cardmat.db-wal").stat().st_size
    return tmp_path / "killed"


def test_what_is_saved_comes_back_and_what_is_not_does_not(folder):
    with Database(folder) as database:
        Bucket(database, "party").remove("Monday")
        database.save()
        Bucket(database, "party").put("Unsaved", b"")
    assert kept(folder) == ["Tuesday"]


def test_the_file_is_versioned_and_written_with_full_syncs_to_a_log(folder):
    with Database(folder) as database:
        keep(database, "Friday")
        settings = ("journal_mode", "synchronous", "user_version")
        found = [
            database._files[0]._connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in settings
        ]
    assert found == ["wal", 2, len(schema.MIGRATIONS)]


def test_a_save_still_in_the_log_survives(killed):
    assert kept(killed) == ["Monday", "Tuesday", "Wednesday"]
    assert kept(killed) == ["Monday", "Tuesday", "Wednesday"]


def test_a_second_service_is_refused(folder):
    with Database(folder), pytest.raises(UserError, match="Another Cardmat is already using"):
        Database(folder)
    assert kept(folder) == ["Monday", "Tuesday"]


def test_the_lock_is_taken_again_with_the_folder(folder):
    with Database(folder) as first:
        shutil.rmtree(folder)
        folder.mkdir()
        first.save()
        with pytest.raises(UserError, match="Another Cardmat is already using"):
            Database(folder)
    assert kept(folder) == ["Monday", "Tuesday"]


def test_one_that_lost_its_folder_to_another_says_so_and_overwrites_nothing(folder):
    with Database(folder) as first:
        shutil.rmtree(folder)
        with Database(folder) as second:
            keep(second, "Theirs")
            keep(first, "Ours")
            assert (first.trouble.code, second.is_saved) == ("folder_taken", True)
        theirs = (folder / "cardmat.db").read_bytes()
        first.save()
    assert kept(folder) == ["Monday", "Ours", "Tuesday"]
    assert (folder / "cardmat.other-1.db").read_bytes() == theirs


def test_discarding_an_attachment_spares_another_that_is_the_same(folder):
    with Database(folder) as database:
        one, other = (database.attachments.add(b"steps") for _ in range(2))
        keep(database, "Parked")
        database.attachments.discard(one)
        keep(database, "Opened")
        assert [database.attachments.get(key) for key in (one, other)] == [None, b"steps"]


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "data").write_text("notes")
    with pytest.raises(UserError, match="Cannot keep fights in"):
        Database(tmp_path / "data")


DAMAGE = {
    "emptied": lambda sound: b"",
    "not a database": lambda sound: b"Dear diary" * 1000,
    "cut short": lambda sound: sound[: len(sound) // 2],
    "overwritten inside": lambda sound: sound[:4096] + b"\xff" * 8192 + sound[12288:],
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_set_aside_and_never_overwritten(folder, damage):
    path = folder / "cardmat.db"
    spoilt = []
    for _ in range(2):
        spoilt.append(damage(path.read_bytes()))
        path.write_bytes(spoilt[-1])
        with Database(folder) as database:
            assert database.damage.kept_as == (str(folder / f"cardmat.damaged-{len(spoilt)}.db"),)
            keep(database, "Fresh", "Start")
    assert [path.read_bytes() for path in sorted(folder.glob("*.damaged-*"))] == spoilt
    assert kept(folder) == ["Fresh", "Monday", "Start", "Tuesday"]


@pytest.mark.parametrize("stop", ["clean", "killed"])
def test_a_newer_file_is_refused_untouched(folder, tmp_path, stop):
    with closing(sqlite3.connect(folder / "cardmat.db")) as newer:
        newer.execute("PRAGMA user_version = 99")
        if stop == "killed":
            folder = shutil.copytree(folder, tmp_path / "killed")
    before = contents(folder)
    with pytest.raises(UserError, match="newer Cardmat"):
        Database(folder)
    assert contents(folder) == before


def test_an_older_file_is_kept_as_it_was_and_migrated(folder, monkeypatch):
    before = contents(folder)
    renaming = "UPDATE buckets SET name = upper(name), "
    renaming += "checksum = checksum(bucket, upper(name), body) WHERE bucket = 'party'"
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, renaming))
    with Database(folder) as database:
        keep(database, "later")
    assert kept(folder) == ["later", "MONDAY", "TUESDAY"]
    for name in "cardmat", "cardmat.spare":
        copy = folder / f"{name}.v{len(schema.MIGRATIONS) - 1}-1.db"
        assert copy.read_bytes() == before[f"{name}.db"]


def test_on_a_full_disk_play_goes_on_and_is_saved_once_there_is_room(killed):
    with full_disk():
        database = Database(killed)
        keep(database, "Thursday")
    with database:
        assert "not being saved" in str(database.trouble)
        assert Bucket(database, "party").names() == ["Monday", "Thursday", "Tuesday", "Wednesday"]
        database.save()
        assert database.trouble is None
    assert kept(killed) == ["Monday", "Thursday", "Tuesday", "Wednesday"]


def test_a_first_start_on_a_full_disk_leaves_nothing_that_looks_damaged(tmp_path):
    with full_disk(), Database(tmp_path) as database:
        keep(database, "Monday")
    assert database.trouble
    with Database(tmp_path) as database:
        keep(database, "Tuesday")
        assert (database.damage, database.trouble) == (None, None)


def test_the_file_stops_growing_with_the_history(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "STEPS_KEPT", 50)

    def play_an_evening():
        with Database(tmp_path) as database:
            for turn in range(200):
                line = verbatim(text=f"Turn {turn}")
                History(database).add(Step("gm", line, 1, "{}" * 200, b"{}"))
            database.save()
            assert len(History(database).log(1000)) == 50
        return (tmp_path / "cardmat.db").stat().st_size

    sizes = [play_an_evening() for _ in range(6)]
    assert sizes[-1] <= sizes[1]
