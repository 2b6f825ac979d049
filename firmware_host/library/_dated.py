"""A backup in the data folder for each of the last days of play."""

import re
from datetime import date
from pathlib import Path
from typing import TypedDict

from firmware_host.store import write_private

DAYS_KEPT = 10

_NAME = re.compile(r"cardmat-(\d{4}-\d\d-\d\d)-\w+\.zip")


class DatedBackup(TypedDict):
    name: str
    day: str
    size: int


class DatedBackups:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def listing(self) -> list[DatedBackup]:
        """Newest first."""
        files = [(path.stat(), _NAME.fullmatch(path.name)) for path in self._folder.glob("*.zip")]
        files.sort(key=lambda file: file[0].st_mtime, reverse=True)
        found = [
            DatedBackup(name=name[0], day=name[1], size=stat.st_size)
            for stat, name in files
            if name
        ]
        return sorted(found, key=lambda each: each["day"], reverse=True)

    def read(self, name: str) -> bytes | None:
        path = self._folder / name
        return path.read_bytes() if _NAME.fullmatch(name) and path.is_file() else None

    def write(self, backup: bytes, day: date, mark: str) -> None:
        """Replaces only that day's of the same `mark`. Raises OSError."""
        self._folder.mkdir(exist_ok=True)  # Never the data folder, which may have been unmounted.
        written = f"cardmat-{day}-{mark}.zip"
        write_private(self._folder / written, backup)
        listing = self.listing()
        # Today's stays even if the clock is behind the others'.
        days = list(dict.fromkeys([str(day), *(each["day"] for each in listing)]))[:DAYS_KEPT]
        for each in listing:
            if each["day"] not in days:
                (self._folder / each["name"]).unlink()
