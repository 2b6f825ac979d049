"""Files for what is too large to read at every start: the Undo history of parked campaigns."""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path

from firmware_host.store._files import write_private


class Attachments:
    """Each has its hash in its name. Like a row, it reaches the disk with the next save."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._unsaved: dict[str, bytes] = {}
        self._discarded: set[str] = set()

    def add(self, body: bytes) -> str:
        key = f"{secrets.token_hex(4)}-{_hash(body)}"  # Two campaigns may have the same history.
        self._unsaved[key] = body
        return key

    def get(self, key: str) -> bytes | None:
        """None if it is missing or damaged."""
        body = self._unsaved.get(key)
        if body is None and self._folder:
            with suppress(OSError):
                body = (self._folder / key).read_bytes()
        return body if body is not None and key.endswith(_hash(body)) else None

    def discard(self, key: str) -> None:
        self._unsaved.pop(key, None)
        self._discarded.add(key)

    def write(self) -> None:
        """Before the rows that name them are saved. Raises OSError."""
        while self._folder and self._unsaved:
            key, body = next(iter(self._unsaved.items()))
            write_private(self._folder / key, body)
            del self._unsaved[key]

    def tidy(self) -> None:
        """After the rows that named them are gone from the disk."""
        while self._folder and self._discarded:
            with suppress(OSError):
                (self._folder / self._discarded.pop()).unlink()


def _hash(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()[:20]
