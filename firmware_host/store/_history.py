"""The fight's steps. Each keeps its resulting state, so no later rules fix can rewrite it."""

import zlib
from dataclasses import dataclass
from typing import Literal, TypedDict

from firmware_host.store._database import Database

# Several evenings' worth. Older steps are dropped, so start-up does not slow with the years.
STEPS_KEPT = 1000

Actor = Literal["gm", "button", "camera", "player"]


@dataclass(frozen=True)
class Step:
    by: Actor
    text: str
    round: int
    command: str
    """What was asked, as JSON."""
    fight: bytes
    """What came of it, as JSON."""


class LogLine(TypedDict):
    text: str
    by: Actor
    round: int
    undone: bool


class History:
    """A line of steps. Those at its end may be undone, and stay until a new step replaces them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def position(self) -> int:
        """The current step's number."""
        rows = self._database.read("SELECT id FROM steps WHERE NOT undone ORDER BY id DESC LIMIT 1")
        return int(rows[0][0]) if rows else 0

    def current(self) -> Step | None:
        return self._step("WHERE NOT undone ORDER BY id DESC LIMIT 1")

    def previous(self) -> Step | None:
        """Where Undo leads."""
        return self._step("WHERE NOT undone ORDER BY id DESC LIMIT 1 OFFSET 1")

    def following(self) -> Step | None:
        """Where Redo leads."""
        return self._step("WHERE undone ORDER BY id LIMIT 1")

    def add(self, step: Step) -> None:
        write = self._database.write
        write("DELETE FROM steps WHERE undone")
        write(
            "INSERT INTO steps (by, text, round, command, fight) VALUES (?, ?, ?, ?, ?)",
            *(step.by, step.text, step.round, step.command, zlib.compress(step.fight)),
        )
        self._mark(self.position(), undone=False)
        write("DELETE FROM steps WHERE id <= (SELECT max(id) FROM steps) - ?", STEPS_KEPT)

    def amend(self, fight: bytes) -> None:
        """Replaces the current step's result."""
        self._database.write(
            "UPDATE steps SET fight = ? WHERE id = ?", zlib.compress(fight), self.position()
        )

    def undo(self) -> None:
        self._mark(self.position(), undone=True)

    def redo(self) -> None:
        ((following,),) = self._database.read("SELECT min(id) FROM steps WHERE undone")
        self._mark(following, undone=False)

    def drop_current(self) -> None:
        self._database.write("DELETE FROM steps WHERE id = ?", self.position())

    def what_undo_takes_back(self) -> str | None:
        rows = self._database.read(
            "SELECT text FROM steps WHERE NOT undone ORDER BY id DESC LIMIT 2"
        )
        return str(rows[0][0]) if len(rows) == 2 else None

    def what_redo_repeats(self) -> str | None:
        rows = self._database.read("SELECT text FROM steps WHERE undone ORDER BY id LIMIT 1")
        return str(rows[0][0]) if rows else None

    def log(self, length: int) -> list[LogLine]:
        """The latest steps, newest first."""
        query = "SELECT text, by, round, undone FROM steps ORDER BY id DESC LIMIT ?"
        return [
            LogLine(text=text, by=by, round=round_, undone=bool(undone))
            for text, by, round_, undone in self._database.read(query, length)
        ]

    def _mark(self, step: int, *, undone: bool) -> None:
        self._database.write(
            "UPDATE steps SET undone = ?1, checksum = checksum(id, by, text, round, command, ?1) "
            "WHERE id = ?2",
            *(int(undone), step),
        )

    def _step(self, which: str) -> Step | None:
        query = f"SELECT by, text, round, command, fight FROM steps {which}"
        for by, text, round_, command, fight in self._database.read(query):
            return Step(by, text, round_, command, zlib.decompress(fight))
        return None
