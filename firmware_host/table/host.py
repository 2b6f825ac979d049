"""Carries out each command and each reading. It knows no thread: the loop calls it, one by one."""

import sqlite3
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2

from firmware_host import commands, mat
from firmware_host.commands import Command
from firmware_host.errors import UserError
from firmware_host.store import Database, Shelf
from firmware_host.store.history import Actor
from firmware_host.table import requests
from firmware_host.table.ledger import Ledger
from firmware_host.table.library import Library
from firmware_host.table.lookout import Lookout, Sight
from firmware_host.table.preferences import FIRST_DECK, Preferences
from firmware_host.table.school import Proposal, School
from vision import doodle

UNREADABLE = (UserError, ValueError, TypeError, zlib.error, sqlite3.Error)


@dataclass(frozen=True)
class Doodle:
    name: str
    png: bytes


Prepared = Command | requests.Quick | Doodle | Proposal


class Host:
    def __init__(self, database: Database, lookout: Lookout, dice: Random) -> None:
        """Takes up what is stored. Raises one of UNREADABLE if that makes no sense."""
        self._lookout = lookout
        self._shelf = Shelf(database, "table")
        self.ledger = Ledger(database, dice)
        self.library = Library(database)
        self.preferences = Preferences.model_validate_json(self._shelf.get("preferences") or "{}")
        self.school = School(database, lookout, self.preferences.deck)
        memory = self._shelf.get("mat")
        self.memory = mat.Memory.from_json(memory) if memory else mat.Memory()
        self.sight: Sight | None = None
        self.notices: list[str] = []
        """Warnings that stay until the GM dismisses them."""
        self.resumed = self.ledger.fight.shown or self.ledger.fight.under_way
        lookout.set_corners(self.preferences.corners)

    def set_out(self, moves: Sequence[Command]) -> None:
        if not self.ledger.fight.combatants:
            self.ledger.set_out(moves)

    def take(self, sight: Sight | None) -> None:
        """Follows the mat. None means that the camera has stopped giving pictures."""
        self.sight = sight
        if sight is None or self.preferences.paused:
            self._remember(mat.look_away(self.memory))
            return
        fight = self.ledger.fight
        memory, moves = mat.step(self.memory, sight.reading, fight, self.preferences.options)
        self._remember(memory)
        if moves:
            self.ledger.play(moves, "camera")

    def prepare(self, command: Command | requests.TableCommand) -> Prepared:
        """Does a command's slow looking. It changes nothing, and so may run beside the loop."""
        match command:
            case requests.Study():
                return self.school.study(command.suit, self._lit_sight())
            case requests.Portrait(type="take_portrait"):
                return self._doodle(command.name)
            case requests.Portrait():
                return commands.Edit(name=command.name, changes={"portrait": None})
            case _:
                return command

    def obey(self, command: Prepared, by: Actor) -> None:
        match command:
            case requests.Travel():
                self._travel(command)
            case requests.KeepFight():
                self.resumed = False
            case requests.DismissWarning():
                self.notices = [each for each in self.notices if each != command.warning]
            case requests.Preference():
                self._prefer(**command.model_dump(exclude={"type"}, exclude_unset=True))
            case requests.Saved() | requests.SaveGroup():
                self._use_library(command, by)
            case Doodle():
                key = self.library.hang(command.png, self.ledger.fight)
                self._play(commands.Edit(name=command.name, changes={"portrait": key}), by)
            case Proposal():
                self.school.proposal = command
            case requests.NamedDeck() | requests.Teach():
                self._teach(command)
            case _:
                self._play(command, by)

    def _play(self, command: Command, by: Actor) -> None:
        before = self.ledger.fight
        self.ledger.play([command], by)
        if self.ledger.fight is before:
            return
        self.resumed = False
        if isinstance(command, commands.SetCard) and self.sight and not before.system.rolled:
            zone = before.named(command.name).zone
            in_zone = self.sight.cards_in(self.preferences.options.zones, zone)
            self.school.correct(command, in_zone, self.ledger.history.position())

    def _travel(self, command: requests.Travel) -> None:
        if command.type == "undo":
            step = self.ledger.history.position()
            self.ledger.undo()
            self.school.take_back(step)
        else:
            self.ledger.redo()
        self.resumed = False

    def _prefer(self, **changes: object) -> None:
        self.preferences = self.preferences.changed(**changes)
        self._shelf.put("preferences", self.preferences.model_dump_json().encode())
        self._lookout.set_corners(self.preferences.corners)

    def _remember(self, memory: mat.Memory) -> None:
        self._shelf.put("mat", memory.to_json().encode())
        self.memory = memory

    def _use_library(self, command: requests.Saved | requests.SaveGroup, by: Actor) -> None:
        library, fight, name = self.library, self.ledger.fight, command.name
        match command.type:
            case "save_party":
                library.save_party(name, fight)
            case "load_party":
                self._play(library.seating(name), by)
            case "delete_party":
                library.parties.delete(name)
            case "save_group":
                library.save_group(name, fight, command.combatants)
            case "bring_group":
                self._play(library.arrival(name, fight), by)
            case "delete_group":
                library.groups.delete(name)

    def _doodle(self, name: str) -> Doodle:
        who, zones = self.ledger.fight.named(name), self.preferences.options.zones
        sight = self._lit_sight()
        if not who.zone or who.zone > zones.count:
            raise UserError(f"{who.name} has no zone on the mat. Give them one for the doodle.")
        try:
            picture = doodle.portrait(sight.frame, sight.outline_of(zones, who.zone))
        except doodle.DoodleError as error:
            raise UserError(str(error)) from error
        return Doodle(who.name, cv2.imencode(".png", picture)[1].tobytes())

    def _teach(self, command: requests.NamedDeck | requests.Teach) -> None:
        match command.type:
            case "new_deck":
                self.school.new(command.name)
            case "use_deck":
                self.school.use(command.name)
            case "delete_deck":
                self.school.delete(command.name, fallback=FIRST_DECK)
            case "confirm_lesson":
                self.school.confirm()
            case "cancel_lesson":
                self.school.proposal = None
            case "forget_corrections":
                self.school.forget_corrections()
        self._prefer(deck=self.school.name)

    def _lit_sight(self) -> Sight:
        if (sight := self.sight) is None:
            raise UserError("That needs the camera, which is giving no picture.")
        if sight.reading.dark:
            raise UserError("The camera sees only darkness. Uncover it, or light the mat.")
        return sight
