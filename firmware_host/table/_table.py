"""The table as the rest of the program meets it: commands and frames in, two views out."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from random import Random
from typing import Any, Protocol

from firmware_host import view
from firmware_host.commands import Command
from firmware_host.errors import UserError
from firmware_host.library import Library
from firmware_host.rules import Fight
from firmware_host.sight import Observation, Pipeline, Sight, SightRequest
from firmware_host.store import Actor, Database
from firmware_host.table import _checkpoint as checkpoint
from firmware_host.table import _requests as requests
from firmware_host.table._answered import Answered
from firmware_host.table._backups import Backups
from firmware_host.table._dispatcher import Dispatcher
from firmware_host.table._gm_state import GmState, ServiceStatus
from firmware_host.table._loop import Loop
from firmware_host.table._phones import Phones
from firmware_host.table._views import PublicState, Views
from firmware_host.wording import Message
from firmware_host.wording import table as words
from vision import Recogniser
from vision.picture import Picture
from vision.tracking import Reading

SAVE_RETRY_S = 2.0


class Recorder(Protocol):
    """Is told of all that reaches the table, in order, on the loop's thread."""

    problem: Message | None

    def start(self, checkpoint: Callable[[], dict[str, Any]]) -> None: ...
    def frame(self, picture: Picture, reading: Reading) -> None: ...
    def blind(self, now: float) -> None: ...
    def command(self, command: dict[str, Any], by: Actor, now: float) -> None: ...
    def order(self, public: view.PublicView, now: float) -> None: ...


class Table:
    """Any thread may call it. With no `run`, it can be stepped faster than real time."""

    def __init__(
        self,
        database: Database,
        recogniser: Recogniser | None = None,
        clock: Callable[[], float] = time.monotonic,
        dice: Random | None = None,
    ) -> None:
        self._database, self._clock, self._dice = database, clock, dice or Random()
        self._pipeline = Pipeline(recogniser or Recogniser())
        self._dispatcher = Dispatcher(database, self._pipeline, self._dice, clock)
        self._loop = Loop(after_each=self._save_and_publish)
        self._answered = Answered(database)
        self._recorder: Recorder | None = None
        self._tried_saving_at = -math.inf
        self.was_resumed = bool(self.fight.combatants)
        self.views = Views(self._dispatcher)
        self.backups = Backups(database, self._dispatcher, self._loop)
        self.phones = Phones(self._dispatcher, self._loop, self.submit)
        self._save_and_publish()

    @property
    def fight(self) -> Fight:
        return self._dispatcher.steps.fight

    @property
    def public(self) -> PublicState:
        """As plain JSON, in English. So is `gm`."""
        return self.views.public.read()

    @property
    def gm(self) -> GmState:
        return self.views.gm.read()

    @property
    def sight(self) -> Sight:
        return self._dispatcher.sight

    @property
    def library(self) -> Library:
        """For reading only: changes are commands."""
        return self._dispatcher.library

    def do(self, data: Any, by: Actor = "gm") -> GmState:
        """Carries out a command, given as JSON. Returns once it is stored and in both views."""
        self.submit(data, by).result()
        return self.gm

    def submit(
        self, data: Any, by: Actor, permit: Callable[[Any], Any] = lambda command: command
    ) -> Future[None]:
        """Queues a command. When its turn comes, `permit` may refuse it, or give another."""
        command, guards = requests.parse(data)
        job = self.sight.prepare(command) if isinstance(command, SightRequest) else None

        def execute() -> None:
            if guards.request_id in self._answered:
                return
            if guards.revision not in (None, self._dispatcher.steps.revision):
                raise UserError(words.moved_on())
            whole = self.sight.complete(permit(command))
            if job:
                job(by)
            else:
                self._dispatcher.execute(whole, by)
            self.views.invalidate()
            if guards.request_id:
                self._answered.add(guards.request_id)
            if self._recorder:
                asked = whole.model_dump(mode="json", exclude_unset=True)
                self._recorder.command(asked, by, self._clock())

        return self._loop.submit(execute)

    def set_out(self, moves: Sequence[Command]) -> None:
        """Gives an empty table its party or its system. A stored fight is left alone."""
        if not self.fight.combatants:
            self._loop.call(partial(self._dispatcher.steps.set_out, moves))

    def see(self, frame: Picture, now: float) -> Reading:
        """Reads a frame on the caller's thread, and returns once the fight has followed it."""
        observation = self._pipeline.process(frame, now)
        self._loop.call(partial(self._follow, observation))
        return observation.reading

    def see_nothing(self) -> None:
        """The camera has stopped giving pictures."""
        self._loop.call(partial(self._follow, None))

    def change_camera(self) -> None:
        """The next frame is another camera's. Call it on the thread that calls `see`."""
        self._pipeline.change_camera()

    def record(self, recorder: Recorder) -> None:
        def begin() -> None:
            steps = self._dispatcher.steps
            recorder.start(lambda: checkpoint.take(self._database, steps, self._dice))
            self._recorder = recorder
            self.views.public.watch(lambda public: recorder.order(public, self._clock()))

        self._loop.call(begin)

    def restore(self, state: dict[str, Any]) -> None:
        """Makes a new table the same as one whose recording began with `state`."""

        def load() -> None:
            checkpoint.restore(state, self._database, self._dice)
            self._dispatcher.load()
            self.views.invalidate()

        self._loop.call(load)

    def publish(self) -> None:
        """Returns once the views show what has changed beside the loop."""
        self._loop.call(lambda: None)

    def run(self, stop: threading.Event, poll_service: Callable[[], ServiceStatus]) -> None:
        """Serves the queue until `stop` is set, calling `poll_service` on each turn."""

        def each_turn() -> None:
            self.views.service = poll_service()
            self.backups.keep_dated(self._clock())
            self._save_and_publish()

        try:
            self._loop.run(stop, each_turn)
        finally:
            self.backups.close()
            self._database.save()

    def _follow(self, observation: Observation | None) -> None:
        if self._recorder and observation:
            self._recorder.frame(observation.frame, observation.reading)
        elif self._recorder:
            self._recorder.blind(self._clock())
        self.sight.follow(observation)

    def _save_and_publish(self) -> None:
        """Disk first, then the displays: nothing is shown that a pulled plug could take back."""
        database, now = self._database, self._clock()
        must_wait = database.trouble and now - self._tried_saving_at < SAVE_RETRY_S
        if not must_wait or not database.is_locked:  # A lost lock must be retaken before another's.
            self._tried_saving_at = now
            database.save()
        unrecorded = self._recorder.problem if self._recorder else None
        unkept = None if database.trouble else self.backups.problem
        self.views.publish(database.trouble, (unrecorded, unkept))
