"""One of the database's two files on disk."""

import itertools
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from firmware_host.store import _schema as schema

SIDE_FILES = ("-wal", "-shm")

Statement = tuple[str, Sequence[tuple[object, ...]]]
"""Some SQL, and the values for each time that it is run."""


class DatabaseFile:
    """Its methods raise sqlite3.Error or OSError when the disk fails."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_current = False
        """It holds all that has been saved, so that only changes need be written."""
        self.keep_as: Path | None = None
        """Where what is there now must go, before anything is written in its place."""
        self._connection: sqlite3.Connection | None = None

    @property
    def exists(self) -> bool:
        return self.path.exists() or Path(f"{self.path}-wal").exists()

    def set_aside(self, why: str = "damaged") -> Path:
        """The next write first moves this file to the name that is returned."""
        names = (self.path.with_suffix(f".{why}-{count}.db") for count in itertools.count(1))
        self.is_current = False
        self.keep_as = next(name for name in names if not DatabaseFile(name).exists)
        return self.keep_as

    def append(self, statements: Sequence[Statement]) -> None:
        """Carries them out as one transaction."""
        self.is_current = False
        if self._connection is None:
            self._connection = schema.connect(self.path)
            self._connection.execute("PRAGMA synchronous = FULL")
            self._connection.execute("PRAGMA journal_mode = WAL")
        with self._connection:
            self._connection.execute("BEGIN")
            for statement, values in statements:
                self._connection.executemany(statement, values)
        self.is_current = True

    def replace_with(self, rows: sqlite3.Connection) -> None:
        # Made under another name, so that a half-made file is never taken for a damaged one.
        draft = self.path.with_suffix(".new")
        draft.unlink(missing_ok=True)
        with closing(schema.connect(draft)) as new:
            new.execute("PRAGMA journal_mode = OFF")
            rows.backup(new)
        if self.keep_as:
            for side in ("", *SIDE_FILES):
                if Path(f"{self.path}{side}").exists():
                    Path(f"{self.path}{side}").rename(f"{self.keep_as}{side}")
            self.keep_as = None
        self.close()
        for side in SIDE_FILES:
            Path(f"{self.path}{side}").unlink(missing_ok=True)
        draft.replace(self.path)
        self.append(())

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
