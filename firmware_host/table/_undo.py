"""The fight as it stands, and the steps by which Undo and Redo reach the others."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from firmware_host import commands
from firmware_host.commands import Command
from firmware_host.errors import UserError
from firmware_host.rules import Fight
from firmware_host.store import Actor, Bucket, Database, History, Step
from firmware_host.wording import Message
from firmware_host.wording import table as words


class UndoStack:
    fight: Fight

    def __init__(self, database: Database, dice: Random, language: str) -> None:
        self.history = History(database)
        self._bucket = Bucket(database, "table")
        self._dice, self._language = dice, language
        self.revision = int(self._bucket.get("revision") or 0)
        """Rises with each step, Undo and Redo, so that a stale page can be told from a live one."""
        if stored := self.history.current():
            self._resume(Fight.from_json(stored))
        else:
            self.switch_to(blank_fight(dice), None)

    def position(self) -> int:
        return self.history.position()

    @property
    def is_untouched(self) -> bool:
        return not (self.history.what_undo_takes_back() or self.history.what_redo_repeats())

    def play(self, moves: Sequence[Command], by: Actor, note: Message | None = None) -> None:
        """Takes them as one step: all of them, or if the rules refuse one, none.

        With a `note` for the log, it is a step even if the fight stays as it was.
        """
        fight, lines = self._outcome(moves)
        if note or (moves and fight != self.fight):
            self._add(fight, by, note or _as_one(lines), moves)
            self._count()
            self.fight = fight

    def set_out(self, moves: Sequence[Command]) -> None:
        """On a new table these make the first state, which Undo cannot take back."""
        if self.is_untouched:
            self.amend(self._outcome(moves)[0])
        else:
            self.play(moves, "gm")

    def amend(self, fight: Fight) -> None:
        """Makes it the current step's result, and goes on as a restart would."""
        self.history.amend(fight.to_json().encode())
        self._resume(fight)

    def set_language(self, language: str) -> None:
        """That in which a seat that a card makes is named."""
        self._language, self.fight = language, replace(self.fight, language=language)

    def undo(self) -> None:
        self._move(self.history.previous(), self.history.undo, words.nothing_to_undo())

    def redo(self) -> None:
        self._move(self.history.following(), self.history.redo, words.nothing_to_redo())

    def switch_to(self, fight: Fight, history: bytes | None) -> None:
        """Takes up another fight, with the steps that led to it if there are any."""
        self.history.load(history)
        if history is None:
            self._add(fight, "gm", words.table_set(), ())
        self._count()
        self._resume(fight)

    def _outcome(self, moves: Sequence[Command]) -> tuple[Fight, list[Message]]:
        """What they would come to, and a line for the log about each."""
        fight, lines = self.fight, []
        for move in moves:
            before, fight = fight, commands.apply(fight, move, self._dice)
            lines.append(commands.describe(move, before, fight))
        return fight, lines

    def _move(self, stored: bytes | None, move: Callable[[], None], refusal: Message) -> None:
        if stored is None:
            raise UserError(refusal)
        fight = Fight.from_json(stored)
        move()
        self._count()
        self._resume(fight)

    def _add(self, fight: Fight, by: Actor, line: Message, moves: Sequence[Command]) -> None:
        asked = json.dumps([move.model_dump(mode="json") for move in moves])
        self.history.add(Step(by, line, fight.round, asked, fight.to_json().encode()))

    def _resume(self, fight: Fight) -> None:
        # No revision comes twice, so no newcomer gets the id of one whose arrival was undone.
        self.fight = replace(fight.salted(str(self.revision)), language=self._language)

    def _count(self) -> None:
        self.revision += 1
        self._bucket.put("revision", b"%d" % self.revision)


def blank_fight(dice: Random) -> Fight:
    """Its ids are unlike any other table's. The dice are only looked at, so seeded draws repeat."""
    return Fight().salted(str(hash(dice.getstate()[1])))


def _as_one(lines: list[Message]) -> Message:
    said = [line for line in lines if str(line)]
    return said[0] if len(said) == 1 else words.moves(parts=said)
