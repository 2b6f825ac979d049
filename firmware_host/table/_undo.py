"""The fight as it stands, and the steps by which Undo and Redo reach the others."""

import json
from collections.abc import Sequence
from random import Random

from firmware_host import commands
from firmware_host.commands import Command
from firmware_host.errors import UserError
from firmware_host.rules import Fight
from firmware_host.store import Actor, Bucket, Database, History, Step
from firmware_host.wording import Message


class UndoStack:
    def __init__(self, database: Database, dice: Random) -> None:
        self.history = History(database)
        self._bucket = Bucket(database, "table")
        self._dice = dice
        self.revision = int(self._bucket.get("revision") or 0)
        """Rises with each step, Undo and Redo, so that a stale page can be told from a live one."""
        stored = self.history.current()
        self.fight = Fight.from_json(stored.fight) if stored else Fight()
        if stored is None:
            self._add(self.fight, "gm", "The table is set", ())

    def play(self, moves: Sequence[Command], by: Actor, note: Message | None = None) -> None:
        """Takes them as one step: all of them, or if the rules refuse one, none.

        With a `note` for the log, it is a step even if the fight stays as it was.
        """
        fight, lines = self._outcome(moves)
        if note or (moves and fight != self.fight):
            self._add(fight, by, str(note) if note else "; ".join(filter(None, lines)), moves)

    def position(self) -> int:
        return self.history.position()

    def set_out(self, moves: Sequence[Command]) -> None:
        """On a new table these make the first state, which Undo cannot take back."""
        if self.history.what_undo_takes_back() or self.history.what_redo_repeats():
            self.play(moves, "gm")
        else:
            self.fight, _ = self._outcome(moves)
            self.history.amend(self.fight.to_json().encode())

    def _outcome(self, moves: Sequence[Command]) -> tuple[Fight, list[str]]:
        """What they would come to, and a line for the log about each."""
        fight, lines = self.fight, []
        for move in moves:
            before, fight = fight, commands.apply(fight, move, self._dice)
            lines.append(commands.describe(move, before, fight))
        return fight, lines

    def undo(self) -> None:
        self._move_to(_fight_at(self.history.previous(), "undo"))
        self.history.undo()

    def redo(self) -> None:
        self._move_to(_fight_at(self.history.following(), "redo"))
        self.history.redo()

    def _add(self, fight: Fight, by: Actor, text: str, moves: Sequence[Command]) -> None:
        asked = json.dumps([move.model_dump(mode="json") for move in moves])
        self.history.add(Step(by, text, fight.round, asked, fight.to_json().encode()))
        self._move_to(fight)

    def _move_to(self, fight: Fight) -> None:
        self.fight = fight
        self.revision += 1
        self._bucket.put("revision", b"%d" % self.revision)


def _fight_at(step: Step | None, verb: str) -> Fight:
    if step is None:
        raise UserError(f"There is nothing to {verb}.")
    return Fight.from_json(step.fight)
