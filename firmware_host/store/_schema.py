"""The database's layout. A released migration is never edited: a change is a new one."""

import sqlite3
import zlib
from pathlib import Path

PAGE_SIZE = 1024
"""A command changes a few small rows, and each costs the SD card a whole page."""

MIGRATIONS = (
    """
    CREATE TABLE steps (
        id      INTEGER PRIMARY KEY,
        by      TEXT NOT NULL,
        text    TEXT NOT NULL,
        round   INTEGER NOT NULL,
        command TEXT NOT NULL,
        fight   BLOB NOT NULL,
        undone  INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE shelves (
        shelf TEXT NOT NULL,
        name  TEXT NOT NULL,
        body  BLOB NOT NULL,
        PRIMARY KEY (shelf, name)
    );
    """,
    # A row that is plainly damaged already is left with no checksum, and so is found out. The
    # quarter turn, which was on by default, is now left to the system unless it was switched off.
    """
    ALTER TABLE steps ADD COLUMN checksum INTEGER;
    UPDATE steps SET checksum = checksum(id, by, text, round, command, undone);
    ALTER TABLE shelves RENAME TO buckets;
    ALTER TABLE buckets RENAME COLUMN shelf TO bucket;
    ALTER TABLE buckets ADD COLUMN checksum INTEGER;
    UPDATE buckets SET body = CAST(json_remove(CAST(body AS TEXT), '$.quarter_turn') AS BLOB)
        WHERE (bucket, name) = ('table', 'preferences') AND json_valid(CAST(body AS TEXT))
        AND json_extract(CAST(body AS TEXT), '$.quarter_turn');
    UPDATE buckets SET checksum = checksum(bucket, name, body)
        WHERE bucket IN ('deck', 'portrait') OR json_valid(CAST(body AS TEXT));
    """,
    # A log line becomes JSON: a message, or an old line as a string. `table/_upgrade.py` does the
    # rest, which needs the rules.
    """
    UPDATE steps
        SET text = json_quote(text),
            checksum = checksum(id, by, json_quote(text), round, command, undone)
        WHERE checksum = checksum(id, by, text, round, command, undone);
    """,
)

SOUND_ROWS = {
    "steps": "checksum = checksum(id, by, text, round, command, undone) AND inflates(fight)",
    "buckets": "checksum = checksum(bucket, name, body)",
}
"""What holds for each undamaged row of a table. A fight has zlib's checksum of its own."""


def connect(path: Path | str = ":memory:", *, uri: bool = False) -> sqlite3.Connection:
    """A connection that knows the functions above, and begins no transaction by itself."""
    database = sqlite3.connect(
        path, timeout=1, isolation_level=None, check_same_thread=False, uri=uri
    )
    database.create_function("checksum", -1, _checksum, deterministic=True)
    database.create_function("inflates", 1, _inflates, deterministic=True)
    return database


def blank(version: int | None = None) -> sqlite3.Connection:
    """An empty database in memory, as that version laid it out."""
    database = connect()
    database.execute(f"PRAGMA page_size = {PAGE_SIZE}")
    migrate(database, version)
    return database


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection, to: int | None = None) -> None:
    for version in range(version_of(database), to or len(MIGRATIONS)):
        database.executescript(f"{MIGRATIONS[version]}; PRAGMA user_version = {version + 1}")


def _checksum(*values: object) -> int:
    checksum = 0
    for value in values:
        data = value if isinstance(value, bytes) else str(value).encode()
        checksum = zlib.crc32(b"\0", zlib.crc32(data, checksum))
    return checksum


def _inflates(data: bytes) -> bool:
    try:
        return bool(zlib.decompress(data))
    except (zlib.error, TypeError):
        return False
