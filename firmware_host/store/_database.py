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
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from filelock import Timeout

from firmware_host.errors import UserError
from firmware_host.store._attachments import Attachments
from firmware_host.store._database_file import DatabaseFile, Statement
from firmware_host.store._lock import FolderLock
from firmware_host.store._recovery import SAVES, Damage, recover, saves_in
from firmware_host.wording import Message, storage, verbatim

log = logging.getLogger(__name__)

FILE_NAMES = ("cardmat.db", "cardmat.spare.db")
ATTACHMENTS = "campaigns"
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
        self.attachments = Attachments(self.folder / ATTACHMENTS if self.folder else None)
        self.changes: Counter[str] = Counter()
        """How often each bucket has changed since the start."""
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
        return self.is_locked and all(f.is_current and f.path.exists() for f in self._files)

    @property
    def is_locked(self) -> bool:
        return self._folder_lock is None or self._folder_lock.is_held

    def read(self, query: str, *values: object) -> list[Any]:
        with self._mutex:
            return self._rows.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> None:
        """Takes effect at once, and reaches the disk with the next `save`."""
        self.write_each(statement, [values])

    def write_each(self, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
        with self._mutex:
            self._rows.executemany(statement, rows)
            self._unsaved.append((statement, rows))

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
            self._lock_again()
            self.attachments.write()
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
            self.attachments.tidy()

    def keep_files(self) -> tuple[str, ...]:
        """Has the next save set the files aside first, and gives the names that they will have."""
        return tuple(str(file.set_aside()) for file in self._files if file.exists)

    def close(self) -> None:
        for file in self._files:
            file.close()
        self._rows.close()
        self._unlock()

    def _lock_again(self) -> None:
        """The lock goes with a deleted folder. Whatever another wrote there meanwhile is kept."""
        if self._folder_lock and not self._folder_lock.is_held:
            self._folder_lock.take()
            for file in self._files:
                file.is_current = False
                if file.exists and not file.keep_as:
                    file.set_aside("other")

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
    if isinstance(error, Timeout):
        return storage.folder_taken(folder=str(folder))
    if not folder.is_dir():
        return storage.folder_deleted(folder=str(folder))
    if not os.access(folder, os.W_OK):
        return storage.folder_read_only(folder=str(folder))
    return storage.not_saving(
        cause=str(getattr(error, "strerror", None) or error), folder=str(folder)
    )


def _lock(folder: Path) -> FolderLock:
    """In a folder that cannot be written to it is not held: play goes on from memory."""
    lock = FolderLock(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.take()
    except Timeout:
        reason = (
            f"Another Cardmat is already using {folder}. Stop it, or "
            "choose another folder with --data."
        )
        raise UserError(verbatim(text=reason)) from None
    except OSError as error:
        if not (folder.is_dir() and error.errno in (errno.EROFS, errno.EACCES, errno.ENOSPC)):
            reason = (
                f"Cannot keep fights in {folder}: {error.strerror}. "
                "Choose another folder with --data."
            )
            raise UserError(verbatim(text=reason)) from error
    return lock
