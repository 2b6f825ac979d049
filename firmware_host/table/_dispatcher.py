"""Holds the table's state, and carries out each command. The loop calls it, one at a time."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random

from firmware_host import commands
from firmware_host.commands import Command
from firmware_host.library import Library, LibraryRequest
from firmware_host.sight import Pipeline, Sight
from firmware_host.store import OPEN_CAMPAIGN, Actor, Bucket, Database
from firmware_host.table import _requests as requests
from firmware_host.table._campaigns import OpenCampaign
from firmware_host.table._preferences import Preferences
from firmware_host.table._repair import repair
from firmware_host.table._seats import Seats
from firmware_host.table._undo import UndoStack
from firmware_host.table._upgrade import upgrade
from firmware_host.wording import Message, languages

JOIN_CODE_S = 60


class Dispatcher:
    def __init__(
        self, database: Database, pipeline: Pipeline, dice: Random, clock: Callable[[], float]
    ) -> None:
        self._database, self._pipeline, self._dice, self._clock = database, pipeline, dice, clock
        self._shared, self._own = Bucket(database, "table"), Bucket(database, OPEN_CAMPAIGN)
        self._joining_until = -math.inf
        self.library = Library(database)
        self.load()

    def load(self) -> None:
        """Takes up all that the database holds."""
        upgrade(self._database, self._dice)
        damage = repair(self._database, self.library)
        self.notices: list[Message] = [damage] if damage else []
        """Warnings that stay until the GM dismisses them."""
        self.preferences = Preferences.read(self._shared)
        self.steps = UndoStack(self._database, self._dice, self.preferences.language)
        self.seats = Seats(self._database, self.steps)
        self.sight = Sight(
            self._database, self._pipeline, self.steps, self._own, self._keep_portrait
        )
        self.campaign = OpenCampaign(self._database, self.library, self.steps, self._switched)
        self.resumed = self.steps.fight.shown or self.steps.fight.under_way

    @property
    def is_joining(self) -> bool:
        """The displays show the code by which a phone joins."""
        return self._clock() < self._joining_until

    def execute(self, command: Command | requests.Immediate, by: Actor) -> None:
        revision = self.steps.revision
        match command:
            case requests.UndoOrRedo():
                self._undo_or_redo(command)
            case LibraryRequest():
                self._play(command.carry_out(self.library, self.steps.fight), by)
                if getattr(command, "kind", None) == "deck":
                    self.sight.reload_deck()
            case requests.RenameCampaign():
                self.campaign.rename(command.name, command.to)
            case requests.NamedCampaign(type="new_campaign"):
                self.campaign.new(command.name)
            case requests.NamedCampaign(type="open_campaign"):
                self.campaign.open(command.name)
            case requests.NamedCampaign():
                self.campaign.delete(command.name)
            case _ if isinstance(command, requests.SetUp):
                self._set_up(command)
            case _:
                before = self.steps.fight
                self._play([command], by)
                self.sight.played(command, before)
        if self.steps.revision != revision:
            self.resumed = False

    def _set_up(self, command: requests.SetUp) -> None:
        match command:
            case requests.KeepFight():
                self.resumed = False
            case requests.DismissWarning():
                self.notices = [n for n in self.notices if command.warning not in _names_of(n)]
            case requests.ShowJoinCode():
                self._joining_until = self._clock() + JOIN_CODE_S if command.shown else -math.inf
            case requests.SetPlayerPhones():
                self.seats.allow(command.allowed)
            case requests.FreeSeat():
                self.seats.free(command.name)
            case requests.Mute() | requests.SetLanguage():
                changes = command.model_dump(exclude={"type"})
                self.preferences = self.preferences.model_copy(update=changes)
                self.preferences.write(self._shared)
                self.steps.set_language(self.preferences.language)

    def _play(self, moves: Sequence[Command], by: Actor) -> None:
        before = self.steps.fight
        self.steps.play(moves, by)
        if any(isinstance(move, commands.SetParty) for move in moves):
            self.seats.follow_party(before)

    def _undo_or_redo(self, command: requests.UndoOrRedo) -> None:
        if command.type == "undo":
            step = self.steps.position()
            self.steps.undo()
            self.sight.undone(step)
        else:
            self.steps.redo()
            self.sight.redone(self.steps.position())

    def _switched(self, warning: Message | None) -> None:
        self.seats.reload()
        self.sight.open(self.steps, self._own)
        self.notices += [warning] if warning else []
        self.resumed = False

    def _keep_portrait(self, png: bytes) -> str:
        return self.library.add_portrait(png, self.steps.fight)


def _names_of(notice: Message) -> Iterator[str]:
    yield notice.code
    yield from map(notice.in_language, languages())
