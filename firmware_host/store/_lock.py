"""Keeps a second Cardmat out of the data folder."""

import errno
import os
from pathlib import Path

from filelock import FileLock

LOCK_NAME = "cardmat.lock"


class FolderLock:
    def __init__(self, folder: Path) -> None:
        self._path = folder / LOCK_NAME
        self._lock: FileLock | None = None
        self._file: os.stat_result | None = None

    @property
    def is_held(self) -> bool:
        """A lock on a file that has been deleted keeps nobody out."""
        try:
            return self._file is not None and os.path.samestat(self._file, self._path.stat())
        except OSError:
            return False

    def take(self) -> None:
        """Raises filelock.Timeout if another process holds it, or else OSError."""
        self.release()
        if not self._path.parent.is_dir():  # FileLock would make it, perhaps on the wrong disk.
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        lock = FileLock(self._path, blocking=False, thread_local=False)
        lock.acquire()
        self._lock, self._file = lock, self._path.stat()

    def release(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock = self._file = None
