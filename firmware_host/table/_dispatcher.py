"""Carries out each command. The loop calls it, one at a time."""

from collections.abc import Sequence
from random import Random

from firmware_host.commands import Command
from firmware_host.library import Item, Library, LibraryRequest, restore
from firmware_host.sight import Pipeline, Sight
from firmware_host.store import Actor, Bucket, Database
from firmware_host.table import _requests as requests
from firmware_host.table._preferences import Preferences
from firmware_host.table._seats import Seats
from firmware_host.table._undo import UndoStack
from firmware_host.wording import Message


class Dispatcher:
    def __init__(self, database: Database, pipeline: Pipeline, dice: Random) -> None:
        self._database = database
        self._bucket = Bucket(database, "table")
        self.undo_stack = UndoStack(database, dice)
        self.seats = Seats(database, self.undo_stack.fight)
        self.library = Library(database)
        self.sight = Sight(database, pipeline, self.undo_stack, self._bucket, self._keep_portrait)
        self.preferences = Preferences.model_validate_json(self._bucket.get("preferences") or "{}")
        self.notices: list[Message] = []
        """Warnings that stay until the GM dismisses them."""
        self.resumed = self.undo_stack.fight.shown or self.undo_stack.fight.under_way

    def set_out(self, moves: Sequence[Command]) -> None:
        if not self.undo_stack.fight.combatants:
            self.undo_stack.set_out(moves)

    def execute(self, command: Command | requests.Immediate, by: Actor) -> None:
        match command:
            case requests.UndoOrRedo():
                self._undo_or_redo(command)
            case LibraryRequest():
                self._use_library(command, by)
            case requests.KeepFight():
                self.resumed = False
            case requests.DismissWarning():
                self.notices = [each for each in self.notices if each.text != command.warning]
            case requests.SetPlayerPhones():
                self.seats.allow(command.allowed)
            case requests.FreeSeat():
                self.seats.free(command.name)
            case requests.Mute():
                self.preferences = Preferences(muted=command.muted)
                self._bucket.put("preferences", self.preferences.model_dump_json().encode())
            case _:
                self._play(command, by)

    def restore_backup(self, items: list[Item]) -> list[Item]:
        added = restore(items, self._database)
        if any(item.kind == "deck" for item in added):
            self.sight.reload_deck()
        return added

    def _play(self, command: Command, by: Actor) -> None:
        before = self.undo_stack.fight
        self.undo_stack.play([command], by)
        self.sight.played(command, before)
        if self.undo_stack.fight is not before:
            self.resumed = False

    def _undo_or_redo(self, command: requests.UndoOrRedo) -> None:
        if command.type == "undo":
            step = self.undo_stack.position()
            self.undo_stack.undo()
            self.sight.undone(step)
        else:
            self.undo_stack.redo()
            self.sight.redone(self.undo_stack.position())
        self.resumed = False

    def _use_library(self, request: LibraryRequest, by: Actor) -> None:
        if moves := request.carry_out(self.library, self.undo_stack.fight):
            self.undo_stack.play(moves, by)
            self.resumed = False

    def _keep_portrait(self, png: bytes) -> str:
        return self.library.add_portrait(png, self.undo_stack.fight)
