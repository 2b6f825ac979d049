"""Reads every sound row of a database file that may be damaged, and never changes the file."""

import logging
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from firmware_host.errors import UserError
from firmware_host.store import _schema as schema
from firmware_host.wording import verbatim

log = logging.getLogger(__name__)

MOST_PROBES = 100_000
"""Row ids to try beyond a damaged page, before giving up on the rest of a table."""
NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"
READ_ERRORS = (sqlite3.DatabaseError, UnicodeError, MemoryError)

Key = tuple[str, str]
"""A bucket, and a name in it."""


@dataclass
class Salvage:
    rows: sqlite3.Connection
    """In memory, and migrated."""
    version: int = 0
    is_whole: bool = True
    is_complete: bool = True
    """Every row was at least found, so what is damaged can be named."""
    keys: set[Key] = field(default_factory=set)
    steps: set[int] = field(default_factory=set)
    """These two are all that the file is known to have held, sound or not."""


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def salvage(path: Path) -> Salvage:
    """Raises UserError for a file that is newer than this Cardmat, or may not be opened."""
    try:
        with _opened(path) as stored:
            found = _read(stored, path)
    except READ_ERRORS as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CANTOPEN:
            raise UserError(verbatim(text=f"Cannot open {path}. Check who owns it.")) from error
        log.warning("Cannot read %s: %s", path, error)
        return Salvage(schema.blank(), is_whole=False, is_complete=False)
    if not _size(path):
        found.is_whole = found.is_complete = False
    return found


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    if _size(path):
        # Either way SQLite writes nothing, not even its shared index, so a full disk can be read.
        mode = f"mode=ro&vfs={NO_LOCKS}" if _size(log_of(path)) else "immutable=1"
        with closing(schema.connect(f"{path.as_uri()}?{mode}", uri=True)) as stored:
            stored.execute("PRAGMA locking_mode = EXCLUSIVE")
            yield stored
        return
    # SQLite deletes the log of an empty file. Version 1 could have all its rows in that log, so
    # play a copy of it over the file as it first was.
    with tempfile.TemporaryDirectory() as folder:
        base = Path(folder, path.name)
        with closing(schema.connect(base)) as first:
            first.execute("PRAGMA journal_mode = WAL")
            schema.migrate(first, 1)
        with suppress(FileNotFoundError):
            shutil.copyfile(log_of(path), log_of(base))
        with closing(schema.connect(base)) as stored:
            yield stored


def _read(stored: sqlite3.Connection, path: Path) -> Salvage:
    stored.execute("PRAGMA writable_schema = ON")  # Else a file that is cut short gives nothing.
    version = schema.version_of(stored)
    if version > len(schema.MIGRATIONS):
        remedy = "Upgrade Cardmat, or choose another folder with --data."
        raise UserError(verbatim(text=f"{path} was saved by a newer Cardmat. {remedy}"))
    if version < 1:
        raise sqlite3.DatabaseError("it holds no table")
    found = Salvage(schema.blank(version), version)
    tables = found.rows.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for (table,) in tables:
        found.is_complete &= _copy_table(stored, found.rows, table)
    schema.migrate(found.rows)
    found.keys = set(found.rows.execute("SELECT bucket, name FROM buckets"))
    found.steps = {step for (step,) in found.rows.execute("SELECT id FROM steps")}
    damaged = sum(
        found.rows.execute(f"DELETE FROM {table} WHERE ({sound}) IS NOT 1").rowcount
        for table, sound in schema.SOUND_ROWS.items()
    )
    found.is_whole = found.is_complete and not damaged and _is_intact(stored)
    return found


def _copy_table(stored: sqlite3.Connection, rows: sqlite3.Connection, table: str) -> bool:
    """Seeks each row afresh, so that a damaged page costs only its own. Says if all were read."""
    names = [column[1] for column in rows.execute(f"PRAGMA table_info({table})")]
    select = f"SELECT rowid, {', '.join(names)} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(names))})"
    after = failures = 0
    while failures < MOST_PROBES:
        try:
            if (row := stored.execute(select, (after,)).fetchone()) is None:
                break
            rows.execute(insert, row[1:])
            after = max(row[0], after + 1)
        except (*READ_ERRORS, OverflowError):
            after, failures = after + 1, failures + 1
    return not failures


def _is_intact(stored: sqlite3.Connection) -> bool:
    try:
        return bool(stored.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    except READ_ERRORS:
        return False


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
