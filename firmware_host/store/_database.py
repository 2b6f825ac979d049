"""A database in memory that play never has to wait for, and two files that each hold all of it.

Every read is answered from memory. Every write goes to memory at once, and to both files with the
next save, so the loss of either file loses nothing. If the disk fails, memory carries on alone,
and is written out whole once the disk takes it again. No file is changed before the first save.
"""

import errno
import logging
import os
import sqlite3
import threading
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from firmware_host.errors import UserError
from firmware_host.store._file import DatabaseFile, Statement
from firmware_host.store._recovery import SAVES, Damage, recover, saves_in
from firmware_host.wording import Message, storage

log = logging.getLogger(__name__)

FILE_NAMES = ("cardmat.db", "cardmat.spare.db")
LOCK_NAME = "cardmat.lock"
PUT = """
    INSERT INTO buckets VALUES (?1, ?2, ?3, checksum(?1, ?2, ?3))
    ON CONFLICT DO UPDATE SET body = excluded.body, checksum = excluded.checksum
"""


class Database:
    def __init__(self, folder: Path | None = None) -> None:
        """Opens the folder's database, for this process alone. With no folder, nothing is kept."""
        self.trouble: Message | None = None
        """Why play is not being saved."""
        self.folder = folder.absolute() if folder else None
        self._files = (
            [DatabaseFile(self.folder / name) for name in FILE_NAMES] if self.folder else []
        )
        self._mutex = threading.Lock()
        self._unsaved: list[Statement] = []
        self._folder_lock = _lock(self.folder) if self.folder else None
        self.damage: Damage | None
        """What was found wrong at start."""
        try:
            self._rows, self.damage = recover(self._files)
        except UserError:
            self._unlock()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_saved(self) -> bool:
        """Both files are current. SQLite would go on writing to one that has been deleted."""
        return all(file.is_current and file.path.exists() for file in self._files)

    def read(self, query: str, *values: object) -> list[Any]:
        with self._mutex:
            return self._rows.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> None:
        """Takes effect at once, and reaches the disk with the next `save`."""
        with self._mutex:
            self._rows.execute(statement, values)
            self._unsaved.append((statement, values))

    def save(self) -> None:
        """Puts all that was written on the disk, as one transaction a file, or sets `trouble`."""
        if self.folder is None or (self.is_saved and not self._unsaved):
            self._unsaved = []
            return
        with self._mutex:
            saves = saves_in(self._rows) + 1
        self.write(PUT, *SAVES, b"%d" % saves)
        statements, self._unsaved = self._unsaved, []
        try:
            # The spare first: while it is being replaced, an older version's only file is intact.
            for file in reversed(self._files):
                self._save_to(file, statements)
        except (sqlite3.Error, OSError) as error:
            if not self.trouble:
                log.warning("Cannot save to %s: %s", self.folder, error)
            for file in self._files:
                file.is_current = False
                file.close()
            self.trouble = _diagnose(self.folder, error)
        else:
            self.trouble = None

    def keep_files(self) -> tuple[str, ...]:
        """Has the next save set the files aside first, and gives the names that they will have."""
        return tuple(str(file.keep_as or file.condemn()) for file in self._files if file.exists)

    def close(self) -> None:
        for file in self._files:
            file.close()
        self._rows.close()
        self._unlock()

    def _save_to(self, file: DatabaseFile, statements: list[Statement]) -> None:
        if file.is_current and file.path.exists():
            file.append(statements)
        else:
            with self._mutex:
                file.replace_with(self._rows)

    def _unlock(self) -> None:
        if self._folder_lock:
            self._folder_lock.release()


def _diagnose(folder: Path, error: Exception) -> Message:
    if not folder.is_dir():
        return storage.folder_deleted(folder=str(folder))
    if not os.access(folder, os.W_OK):
        return storage.folder_read_only(folder=str(folder))
    return storage.not_saving(
        cause=str(getattr(error, "strerror", None) or error), folder=str(folder)
    )


def _lock(folder: Path) -> FileLock | None:
    """None for a folder that cannot be written to: play goes on from memory, with a warning."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / LOCK_NAME, blocking=False, thread_local=False)
        lock.acquire()
    except Timeout:
        raise UserError(
            f"Another Cardmat is already using {folder}. "
            "Stop it, or choose another folder with --data."
        ) from None
    except OSError as error:
        if folder.is_dir() and error.errno in (errno.EROFS, errno.EACCES, errno.ENOSPC):
            return None
        raise UserError(
            f"Cannot keep fights in {folder}: {error.strerror}. Choose another folder with --data."
        ) from error
    return lock
