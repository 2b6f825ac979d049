"""Recently deleted: all that was deleted or saved over, until it is brought back or grows old."""

import json
import time
from collections.abc import Iterator
from typing import Literal, NamedTuple

from firmware_host.store import Bucket, Database

KEPT_FOR_S = 30 * 24 * 3600
MOST_DELETED = 2000
MOST_DELETED_BYTES = 32 * 2**20

Why = Literal["deleted", "replaced", "edited"]


class Entry(NamedTuple):
    id: int
    kind: str
    name: str
    why: Why
    at: int
    """In Unix time."""


class Deleted:
    """An entry is its row's name, so listing them reads no body."""

    def __init__(self, database: Database) -> None:
        self.bucket = Bucket(database, "deleted")

    def entries(self) -> list[Entry]:
        """Newest first."""
        return sorted(self._sizes(), reverse=True)

    def body(self, entry: Entry) -> bytes:
        return self.bucket.get(json.dumps(entry)) or b""

    def add(self, kind: str, name: str, why: Why, body: bytes) -> None:
        last = max(self._sizes(), default=None)
        entry = Entry(last.id + 1 if last else 1, kind, name, why, int(time.time()))
        self.bucket.put(json.dumps(entry), body)

    def remove(self, entry: Entry) -> None:
        self.bucket.remove(json.dumps(entry))

    def follow_rename(self, kind: str, name: str, to: str) -> None:
        """The versions from before each edit stay with the thing that was edited."""
        for entry in self.entries():
            if (entry.kind, entry.name, entry.why) == (kind, name, "edited"):
                body = self.body(entry)
                self.remove(entry)
                self.bucket.put(json.dumps(entry._replace(name=to)), body)

    def expired(self) -> Iterator[Entry]:
        """Those that are too old, or for which there is no room. Edits make way first."""
        count = size = 0
        sizes = self._sizes()
        for entry in sorted(sizes, key=lambda each: (each.why == "edited", -each.id)):
            count, size = count + 1, size + sizes[entry]
            is_old = time.time() - entry.at > KEPT_FOR_S
            if is_old or count > MOST_DELETED or size > MOST_DELETED_BYTES:
                yield entry

    def _sizes(self) -> dict[Entry, int]:
        sizes = self.bucket.sizes()
        entries = (Entry(*fields) for fields in json.loads(f"[{','.join(sizes)}]"))
        return dict(zip(entries, sizes.values(), strict=True))
