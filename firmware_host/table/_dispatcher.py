"""Carries out each command and each reading. The loop calls it, one at a time."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from firmware_host import commands, mat
from firmware_host.commands import Command
from firmware_host.errors import UserError
from firmware_host.library import Item, Library, LibraryRequest, restore
from firmware_host.sight import (
    Decks,
    Doodle,
    FoundPlaces,
    Observation,
    Pipeline,
    PlaceKeeper,
    Proposal,
    Snaps,
    doodle_of,
)
from firmware_host.store import Actor, Bucket, Database
from firmware_host.table import _requests as requests
from firmware_host.table._preferences import FIRST_DECK, Preferences
from firmware_host.table._seats import Seats
from firmware_host.table._undo import UndoStack
from firmware_host.wording import Message

log = logging.getLogger(__name__)


Prepared = Command | requests.Immediate | Doodle | Proposal | FoundPlaces


class Dispatcher:
    def __init__(self, database: Database, pipeline: Pipeline, dice: Random) -> None:
        self._database, self._pipeline = database, pipeline
        self._bucket = Bucket(database, "table")
        self.undo_stack = UndoStack(database, dice)
        self.seats = Seats(database, self.undo_stack.fight)
        self.library = Library(database)
        self.preferences = Preferences.model_validate_json(self._bucket.get("preferences") or "{}")
        self.decks = Decks(database, pipeline, self.preferences.deck)
        memory = self._bucket.get("mat")
        self.memory = mat.Memory.from_json(memory) if memory else mat.Memory()
        self._dropped: Sequence[Command] = ()
        self.observation: Observation | None = None
        self.notices: list[Message] = []
        """Warnings that stay until the GM dismisses them."""
        self.resumed = self.undo_stack.fight.shown or self.undo_stack.fight.under_way
        self.snaps = Snaps(self._bucket, pipeline)
        self.places = PlaceKeeper(self._bucket, pipeline)
        self.places.watch(self.preferences.places)
        pipeline.set_corners(self.preferences.corners)

    def set_out(self, moves: Sequence[Command]) -> None:
        if not self.undo_stack.fight.combatants:
            self.undo_stack.set_out(moves)

    def take(self, observation: Observation | None) -> None:
        """Follows the mat. None means that the camera has stopped giving pictures."""
        self.observation = observation
        self.places.keep_nudge()
        if observation is None or self.preferences.paused:
            self._remember(mat.look_away(self.memory))
            return
        fight = self.undo_stack.fight
        memory, moves = mat.step(self.memory, observation.reading, fight, self.preferences.options)
        try:
            self.undo_stack.play(moves, "camera")
        except UserError as refusal:
            # The memory stays as it was, so the next reading tries these cards again.
            if moves != self._dropped:
                log.warning("Dropped the mat's commands %s: %s", moves, refusal)
            self._dropped = moves
        else:
            self._remember(memory)

    def prepare(self, command: Command | requests.TableCommand) -> Prepared:
        """Does a command's slow image work. It changes nothing, and so may run beside the loop."""
        match command:
            case requests.Study():
                return self.decks.study(command, self._lit_observation())
            case requests.FindPlaces():
                return self.places.find(self._lit_observation().frame)
            case requests.Portrait(type="take_portrait"):
                who, zones = (
                    self.undo_stack.fight.named(command.name),
                    self.preferences.options.zones,
                )
                return doodle_of(who, self._lit_observation(), zones)
            case requests.Portrait():
                return commands.Edit(name=command.name, changes={"portrait": None})
            case _:
                return command

    def execute(self, command: Prepared, by: Actor) -> None:
        match command:
            case requests.UndoOrRedo():
                self._undo_or_redo(command)
            case requests.SettleDoubt():
                self._settle(command, by)
            case LibraryRequest():
                self._use_library(command, by)
            case Doodle():
                key = self.library.add_portrait(command.png, self.undo_stack.fight)
                self._play(commands.Edit(name=command.name, changes={"portrait": key}), by)
            case _ if isinstance(command, requests.SetUp | FoundPlaces | Proposal):
                self._set_up(command)
            case _:
                self._play(command, by)

    def restore_backup(self, items: list[Item]) -> list[Item]:
        added = restore(items, self._database)
        if any((item.kind, item.name) == ("deck", self.decks.name) for item in added):
            self.decks = Decks(self._database, self._pipeline, self.decks.name)
        return added

    def _set_up(self, command: requests.SetUp | FoundPlaces | Proposal) -> None:
        """What changes the table, and not the fight."""
        match command:
            case requests.KeepFight():
                self.resumed = False
            case requests.DismissWarning():
                self.notices = [each for each in self.notices if each.text != command.warning]
            case requests.SetPlayerPhones():
                self.seats.allow(command.allowed)
            case requests.FreeSeat():
                self.seats.free(command.name)
            case FoundPlaces() | requests.MovePlace() | requests.ClearPlaces():
                self._prefer(places=self.places.change(command, self.preferences.places))
            case requests.Preference():
                self._prefer(**command.model_dump(exclude={"type"}, exclude_unset=True))
            case Proposal():
                self.decks.proposal = command
            case requests.NamedDeck() | requests.Teach():
                self._teach(command)

    def _play(self, command: Command, by: Actor) -> None:
        before = self.undo_stack.fight
        self.undo_stack.play([command], by)
        if isinstance(command, commands.DealPhoto):
            self.snaps.note(command, before, self.undo_stack.fight)
        if self.undo_stack.fight is before:
            return
        self.resumed = False
        if isinstance(command, commands.SetCard | commands.AddCard) and not before.system.rolled:
            zones, zone = self.preferences.options.zones, before.named(command.name).zone
            if self.observation and zone:
                step = self.undo_stack.history.position()
                with _learning():
                    self.decks.learn_from(command, self.observation, zones, zone, step)

    def _settle(self, doubt: requests.SettleDoubt, by: Actor) -> None:
        before = self.undo_stack.fight
        memory, moves = mat.settle(self.memory, before, doubt.track, doubt.card)
        self.undo_stack.play(moves, by)
        self._remember(memory)
        if doubt.card and self.observation and self.undo_stack.fight is not before:
            step = self.undo_stack.history.position()
            with _learning():
                self.decks.learn(self.observation, doubt.track, doubt.card, step)

    def _undo_or_redo(self, command: requests.UndoOrRedo) -> None:
        if command.type == "undo":
            step = self.undo_stack.history.position()
            self.undo_stack.undo()
            self.decks.take_back(step)
        else:
            self.undo_stack.redo()
            self.decks.repeat(self.undo_stack.history.position())
        self.resumed = False

    def _prefer(self, **changes: object) -> None:
        self.preferences = self.preferences.changed(**changes)
        self._bucket.put("preferences", self.preferences.model_dump_json().encode())
        self._pipeline.set_corners(self.preferences.corners)
        self.places.watch(self.preferences.places)

    def _remember(self, memory: mat.Memory) -> None:
        self._bucket.put("mat", memory.to_json().encode())
        self.memory = memory

    def _use_library(self, request: LibraryRequest, by: Actor) -> None:
        if moves := request.carry_out(self.library, self.undo_stack.fight):
            self.undo_stack.play(moves, by)
            self.resumed = False

    def _teach(self, command: requests.NamedDeck | requests.Teach) -> None:
        match command.type:
            case "new_deck":
                self.decks.new(command.name)
            case "use_deck":
                self.decks.use(command.name)
            case "delete_deck":
                self.decks.delete(command.name, fallback=FIRST_DECK)
            case "confirm_lesson":
                self.decks.confirm()
            case "cancel_lesson":
                self.decks.proposal = None
            case "forget_corrections":
                self.decks.forget_corrections()
        self._prefer(deck=self.decks.name)

    def _lit_observation(self) -> Observation:
        if (observation := self.observation) is None:
            raise UserError("That needs the camera, which is giving no picture.")
        if observation.reading.dark:
            raise UserError("The camera sees only darkness. Uncover it, or light the mat.")
        return observation


@contextmanager
def _learning() -> Iterator[None]:
    """The correction itself is stored by now, and stands even if the deck cannot learn from it."""
    try:
        yield
    except Exception:
        log.exception("Learning from a correction failed")
