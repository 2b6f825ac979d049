"""The fight's steps. Each keeps its resulting state, so no later rules fix can rewrite it."""

import base64
import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypedDict

from firmware_host.store._database import Database
from firmware_host.wording import Message

# Several evenings' worth. Older steps are dropped, so start-up does not slow with the years.
STEPS_KEPT = 1000

Actor = Literal["gm", "button", "camera", "player"]

_CURRENT = "WHERE NOT undone ORDER BY id DESC LIMIT 1"
_FOLLOWING = "WHERE undone ORDER BY id LIMIT 1"


@dataclass(frozen=True)
class Step:
    by: Actor
    line: Message
    round: int
    command: str
    """What was asked, as JSON."""
    fight: bytes
    """What came of it, as JSON."""


class LogLine(TypedDict):
    text: Message
    by: Actor
    round: int
    undone: bool


class History:
    """A line of steps. Those at its end may be undone, and stay until a new step replaces them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def position(self) -> int:
        """The current step's number."""
        rows = self._database.read(f"SELECT id FROM steps {_CURRENT}")
        return int(rows[0][0]) if rows else 0

    def current(self) -> bytes | None:
        """The fight as it stands."""
        return self._fight(_CURRENT)

    def previous(self) -> bytes | None:
        """Where Undo leads."""
        return self._fight(f"{_CURRENT} OFFSET 1")

    def following(self) -> bytes | None:
        """Where Redo leads."""
        return self._fight(_FOLLOWING)

    def add(self, step: Step) -> None:
        write = self._database.write
        write("DELETE FROM steps WHERE undone")
        write(
            "INSERT INTO steps (by, text, round, command, fight) VALUES (?, ?, ?, ?, ?)",
            *(step.by, json.dumps(step.line.stored()), step.round, step.command),
            zlib.compress(step.fight),
        )
        self._mark(self.position(), undone=False)
        write("DELETE FROM steps WHERE id <= (SELECT max(id) FROM steps) - ?", STEPS_KEPT)

    def amend(self, fight: bytes) -> None:
        """Replaces the current step's result."""
        self._replace_fight(self.position(), fight)

    def rewrite(self, change: Callable[[bytes], bytes]) -> None:
        """Replaces every step's result, oldest first."""
        for step, fight in self._database.read("SELECT id, fight FROM steps ORDER BY id"):
            self._replace_fight(step, change(zlib.decompress(fight)))

    def undo(self) -> None:
        self._mark(self.position(), undone=True)

    def redo(self) -> None:
        ((following,),) = self._database.read(f"SELECT id FROM steps {_FOLLOWING}")
        self._mark(following, undone=False)

    def drop_current(self) -> None:
        self._database.write("DELETE FROM steps WHERE id = ?", self.position())

    def what_undo_takes_back(self) -> Message | None:
        query = "SELECT text FROM steps WHERE NOT undone ORDER BY id DESC LIMIT 2"
        rows = self._database.read(query)
        return _line(rows[0][0]) if len(rows) == 2 else None

    def what_redo_repeats(self) -> Message | None:
        rows = self._database.read(f"SELECT text FROM steps {_FOLLOWING}")
        return _line(rows[0][0]) if rows else None

    def log(self, length: int = STEPS_KEPT) -> list[LogLine]:
        """The latest steps, newest first."""
        query = "SELECT text, by, round, undone FROM steps ORDER BY id DESC LIMIT ?"
        return [
            LogLine(text=_line(text), by=by, round=round_, undone=bool(undone))
            for text, by, round_, undone in self._database.read(query, length)
        ]

    def dump(self) -> bytes:
        """Every step, for `load`."""
        rows = self._database.read(
            "SELECT id, by, text, round, command, undone, checksum, fight FROM steps ORDER BY id"
        )
        return json.dumps(
            [[*row, base64.b64encode(fight).decode()] for *row, fight in rows]
        ).encode()

    def load(self, dumped: bytes | None) -> None:
        """Takes those steps, or none, in place of all that are here."""
        self._database.write("DELETE FROM steps")
        self._database.write_each(
            "INSERT INTO steps (id, by, text, round, command, undone, checksum, fight) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(*row, base64.b64decode(fight)) for *row, fight in json.loads(dumped or b"[]")],
        )

    def _replace_fight(self, step: int, fight: bytes) -> None:
        self._database.write("UPDATE steps SET fight = ? WHERE id = ?", zlib.compress(fight), step)

    def _mark(self, step: int, *, undone: bool) -> None:
        self._database.write(
            "UPDATE steps SET undone = ?1, checksum = checksum(id, by, text, round, command, ?1) "
            "WHERE id = ?2",
            *(int(undone), step),
        )

    def _fight(self, which: str) -> bytes | None:
        rows = self._database.read(f"SELECT fight FROM steps {which}")
        return zlib.decompress(rows[0][0]) if rows else None


@lru_cache(maxsize=128)
def _line(stored: str) -> Message:
    return Message.from_stored(json.loads(stored))
