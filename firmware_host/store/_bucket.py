"""Key-value rows beside the fight: parties, encounters, decks, portraits and the set-up."""

from collections.abc import Mapping

from firmware_host.store._database import PUT, Database

OPEN_CAMPAIGN = "open campaign"
"""The bucket whose rows go with the fight when another campaign is opened."""


class Bucket:
    def __init__(self, database: Database, label: str) -> None:
        self._database = database
        self.label = label

    @property
    def changes(self) -> int:
        """Rises with each change, so that what is worked out from the rows can be kept."""
        return self._database.changes[self.label]

    def names(self) -> list[str]:
        query = "SELECT name FROM buckets WHERE bucket = ? ORDER BY name COLLATE NOCASE"
        return [name for (name,) in self._database.read(query, self.label)]

    def sizes(self) -> dict[str, int]:
        """Each row's bytes, oldest row first."""
        query = "SELECT name, length(body) FROM buckets WHERE bucket = ? ORDER BY rowid"
        return dict(self._database.read(query, self.label))

    def rows(self) -> dict[str, bytes]:
        query = "SELECT name, body FROM buckets WHERE bucket = ? ORDER BY name COLLATE NOCASE"
        return dict(self._database.read(query, self.label))

    def get(self, name: str) -> bytes | None:
        query = "SELECT body FROM buckets WHERE bucket = ? AND name = ?"
        rows = self._database.read(query, self.label, name)
        return bytes(rows[0][0]) if rows else None

    def put(self, name: str, body: bytes) -> None:
        if body != self.get(name):  # An SD card lasts longer for every write that it is spared.
            self._database.write(PUT, self.label, name, body)
            self._database.changes[self.label] += 1

    def replace_all(self, rows: Mapping[str, bytes]) -> None:
        for name in set(self.names()).difference(rows):
            self.remove(name)
        for name, body in rows.items():
            self.put(name, body)

    def remove(self, name: str) -> None:
        self._database.write("DELETE FROM buckets WHERE bucket = ? AND name = ?", self.label, name)
        self._database.changes[self.label] += 1
