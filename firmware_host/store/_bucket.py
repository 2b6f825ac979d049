"""Key-value rows beside the fight: parties, encounters, decks, portraits and the set-up."""

from firmware_host.store._database import PUT, Database


class Bucket:
    def __init__(self, database: Database, label: str) -> None:
        self._database = database
        self.label = label

    def names(self) -> list[str]:
        query = "SELECT name FROM buckets WHERE bucket = ? ORDER BY name COLLATE NOCASE"
        return [name for (name,) in self._database.read(query, self.label)]

    def get(self, name: str) -> bytes | None:
        query = "SELECT body FROM buckets WHERE bucket = ? AND name = ?"
        rows = self._database.read(query, self.label, name)
        return bytes(rows[0][0]) if rows else None

    def put(self, name: str, body: bytes) -> None:
        if body != self.get(name):  # An SD card lasts longer for every write that it is spared.
            self._database.write(PUT, self.label, name, body)

    def remove(self, name: str) -> None:
        self._database.write("DELETE FROM buckets WHERE bucket = ? AND name = ?", self.label, name)
