"""One SQLite file, and a copy of it in memory that play never has to wait for.

Every read is answered from the copy, and every write goes to both. If the disk fails, the copy
carries on alone, and is written out whole once the disk takes it again. The file is only read
until it is known to be sound and ours, so a damaged or newer one is never changed.
"""

import fcntl
import itertools
import logging
import os
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from typing import Any, Self

from firmware_host.errors import UserError
from firmware_host.store import _schema as schema
from firmware_host.wording import Message, storage

log = logging.getLogger(__name__)

FILE_NAME = "cardmat.db"
SIDE_FILES = ("-wal", "-shm")


class Database:
    def __init__(self, folder: Path | None = None) -> None:
        """Opens the folder's database, for this process alone. With no folder, nothing is kept."""
        self.trouble: Message | None = None
        """Why play is not being saved, in the GM's words."""
        self.set_aside_as: Path | None = None
        self._path = folder.absolute() / FILE_NAME if folder else None
        self._lock = threading.Lock()
        self._copy = _blank()
        self._disk: sqlite3.Connection | None = None
        self._unsaved: list[tuple[str, tuple[object, ...]]] = []
        self._behind = True
        self._lock_folder = _lock_folder(folder) if folder else None
        try:
            if self._path and self._path.exists():
                self._load(self._path)
        except UserError:
            self.close()
            raise
        schema.migrate(self._copy)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._copy.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> None:
        """Takes effect at once, and reaches the disk with the next `save`."""
        with self._lock:
            self._copy.execute(statement, values)
            self._unsaved.append((statement, values))

    def save(self) -> None:
        """Puts everything written so far on the disk, as one transaction, or sets `trouble`."""
        statements, self._unsaved = self._unsaved, []
        if self._path is None or not (statements or self._behind):
            return
        try:
            if self._behind:
                self._write_whole(self._path)
            else:
                self._disk = self._disk or _connect(self._path)
                with self._disk:
                    for statement, values in statements:
                        self._disk.execute(statement, values)
        except (sqlite3.Error, OSError) as error:
            if not self.trouble:
                log.warning("Cannot save to %s: %s", self._path, error)
            self._disconnect()
            self._behind = True
            cause = str(getattr(error, "strerror", None) or error)
            self.trouble = storage.not_saving(cause=cause, folder=str(self._path.parent))
        else:
            self._behind = False
            self.trouble = None

    def start_afresh(self, damage: Exception) -> None:
        """Sets the file aside, under a name of its own, and goes on with an empty one."""
        self._disconnect()
        self._copy.close()
        self._copy = _blank()
        self._unsaved = []
        self._behind = True
        schema.migrate(self._copy)
        if self._path:
            self.set_aside_as = _set_aside(self._path)
            log.warning("%s is damaged (%s); kept as %s", self._path, damage, self.set_aside_as)

    def close(self) -> None:
        self._disconnect()
        self._copy.close()
        if self._lock_folder is not None:
            os.close(self._lock_folder)
            self._lock_folder = None

    def _load(self, path: Path) -> None:
        # Either way SQLite writes nothing, not even its shared index, so a full disk can be read.
        mode = "mode=ro&vfs=unix-none" if Path(f"{path}-wal").exists() else "immutable=1"
        try:
            with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as stored:
                stored.execute("PRAGMA locking_mode = EXCLUSIVE")
                version = schema.version_of(stored)
                if version > len(schema.MIGRATIONS):
                    raise UserError(
                        f"{path} was saved by a newer Cardmat. "
                        "Upgrade Cardmat, or choose another folder with --data."
                    )
                (verdict,) = stored.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok" or version < 1:
                    raise sqlite3.DatabaseError(verdict if version else "it holds no table")
                stored.backup(self._copy)
        except (sqlite3.DatabaseError, UnicodeError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CANTOPEN:
                raise UserError(f"Cannot open {path}. Check who owns it.") from error
            self.start_afresh(error)
        else:
            self._behind = version < len(schema.MIGRATIONS)

    def _write_whole(self, path: Path) -> None:
        if not path.exists():
            # Born under another name, so that a half-made file is never taken for a damaged one.
            draft = path.with_suffix(".new")
            for leftover in (draft, *(Path(f"{path}{side}") for side in SIDE_FILES)):
                leftover.unlink(missing_ok=True)
            with closing(_connect(draft)) as new:
                schema.migrate(new)
                new.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            draft.rename(path)
        self._disk = self._disk or _connect(path)
        with self._lock:
            self._copy.backup(self._disk, progress=_give_up_if_busy)

    def _disconnect(self) -> None:
        if self._disk:
            self._disk.close()
            self._disk = None


def _blank() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)


def _connect(path: Path) -> sqlite3.Connection:
    disk = sqlite3.connect(path, timeout=1, check_same_thread=False)
    try:
        disk.execute("PRAGMA synchronous = FULL")
        disk.execute("PRAGMA journal_mode = WAL")
    except sqlite3.Error:
        disk.close()
        raise
    return disk


def _give_up_if_busy(status: int, remaining: int, total: int) -> None:
    """Left to itself, `backup` waits for ever for another program's lock."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("another program has locked the file")


def _lock_folder(folder: Path) -> int:
    """Locks the folder itself, which needs no room on the disk and ends with the process."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    except OSError as error:
        raise UserError(
            f"Cannot keep fights in {folder}: {error.strerror}. Choose another folder with --data."
        ) from error
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(handle)
        raise UserError(
            f"Another Cardmat is already using {folder}. "
            "Stop it, or choose another folder with --data."
        ) from None
    return handle


def _set_aside(path: Path) -> Path:
    names = (path.with_suffix(f".damaged-{count}.db") for count in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    try:
        for side in ("", *SIDE_FILES):
            if Path(f"{path}{side}").exists():
                Path(f"{path}{side}").rename(f"{aside}{side}")
    except OSError as error:
        raise UserError(
            f"{path} is damaged, and cannot be set aside: {error.strerror}. Move it away."
        ) from error
    return aside
