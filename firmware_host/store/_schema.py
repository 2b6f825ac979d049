"""The database's layout. A released migration is never edited: a change is a new one."""

import sqlite3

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
)


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection) -> None:
    for version in range(version_of(database), len(MIGRATIONS)):
        database.executescript(f"{MIGRATIONS[version]}; PRAGMA user_version = {version + 1}")
