"""The table as the rest of the program meets it: commands and frames in, two views out."""

import itertools
import logging
import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, Protocol

from firmware_host import view
from firmware_host.commands import Command
from firmware_host.errors import UserError
from firmware_host.library import Item, Library, gather, pack
from firmware_host.rules import Fight
from firmware_host.sight import Observation, Pipeline, Sight, SightRequest
from firmware_host.store import STEPS_KEPT, Actor, Database, LogLine
from firmware_host.table import _checkpoint as checkpoint
from firmware_host.table import _requests as requests
from firmware_host.table._answered import Answered
from firmware_host.table._channel import Channel
from firmware_host.table._dispatcher import Dispatcher
from firmware_host.table._loop import Loop
from firmware_host.table._repair import repair
from firmware_host.table._seat_views import public_state
from firmware_host.table._seats import Seat, Seats, as_player
from firmware_host.table._state import GmState
from firmware_host.table._views import ServiceStatus, fault_status, gm_state, status_of
from firmware_host.wording import Message
from vision import Recogniser
from vision.picture import Picture
from vision.tracking import Reading

log = logging.getLogger(__name__)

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
        self._database = database
        self._clock = clock
        self._dice = dice or Random()
        self._pipeline = Pipeline(recogniser or Recogniser())
        damage = repair(database)
        self._dispatcher = Dispatcher(database, self._pipeline, self._dice)
        self._dispatcher.notices += [damage] if damage else []
        self.was_resumed = bool(self.fight.combatants)
        self._loop = Loop(after_each=self._save_and_publish)
        self._service = ServiceStatus()
        self._recorder: Recorder | None = None
        self._answered = Answered(database)
        self._view_failed = False
        self._tried_saving_at = -math.inf
        self._shown: object = None
        self._sequence = itertools.count(1)
        self.public_views = Channel[view.PublicView]()
        self.gm_views = Channel[GmState]()
        self._save_and_publish()

    @property
    def public(self) -> view.PublicView:
        return self.public_views.read()

    @property
    def gm(self) -> GmState:
        return self.gm_views.read()

    @property
    def fight(self) -> Fight:
        return self._dispatcher.undo_stack.fight

    @property
    def sight(self) -> Sight:
        return self._dispatcher.sight

    @property
    def seats(self) -> Seats:
        """To be changed only through `call`."""
        return self._dispatcher.seats

    @property
    def library(self) -> Library:
        """For reading only: changes are commands."""
        return self._dispatcher.library

    def portrait(self, key: str) -> bytes | None:
        return self._dispatcher.library.portraits.get(key)

    def whole_log(self) -> list[LogLine]:
        """Every step that is kept, newest first. The GM's state holds only the latest."""
        lines: list[LogLine] = []
        self._loop.call(lambda: lines.extend(self._dispatcher.undo_stack.history.log(STEPS_KEPT)))
        return lines

    def subscribe(self, listener: Callable[[view.PublicView], None]) -> None:
        """Calls it now and on each change, on the loop's thread: it must wait for nothing."""
        self.public_views.subscribe(lambda _: listener(self.public))

    def subscribe_gm(self, listener: Callable[[GmState], None]) -> None:
        self.gm_views.subscribe(lambda _: listener(self.gm))

    def set_out(self, moves: Sequence[Command]) -> None:
        """Gives an empty table its party or its system. A stored fight is left alone."""
        self._loop.call(partial(self._dispatcher.set_out, moves))

    def do(self, data: Any, by: Actor = "gm") -> GmState:
        """Carries out a command, given as JSON. Returns once it is stored and in both views."""
        self._submit(data, by).result()
        return self.gm

    def do_for(self, seat: Seat, data: Any) -> None:
        """Like `do`, for a player's phone."""
        check = partial(self.seats.check, seat.number)
        self._submit(as_player(seat, data), "player", check).result()

    def call(self, job: Callable[[], None]) -> None:
        """Runs it on the loop, and returns once what it changed is stored and in both views."""
        self._loop.call(job)

    def send(self, data: Any, by: Actor = "button") -> None:
        """Like `do`, but waits for nothing. A refusal is only logged."""
        self._submit(data, by).add_done_callback(_log_failure)

    def see(self, frame: Picture, now: float) -> Reading:
        """Reads a frame on the caller's thread, and returns once the fight has followed it."""
        observation = self._pipeline.process(frame, now)
        self._loop.call(partial(self._follow, observation))
        return observation.reading

    def change_camera(self) -> None:
        """The next frame is another camera's. Call it on the thread that calls `see`."""
        self._pipeline.change_camera()

    def see_nothing(self) -> None:
        """The camera has stopped giving pictures."""
        self._loop.call(partial(self._follow, None))

    def backup(self) -> bytes:
        items: list[Item] = []
        self._loop.call(lambda: items.extend(gather(self._database, self.fight)))
        return pack(items)

    def restore_backup(self, items: list[Item]) -> list[Item]:
        """Gives what was new to this table."""
        added: list[Item] = []

        def restore() -> None:
            added.extend(self._dispatcher.restore_backup(items))
            self._shown = None

        self._loop.call(restore)
        return added

    def record(self, recorder: Recorder) -> None:
        def begin() -> None:
            recorder.start(lambda: checkpoint.take(self._database, self.fight, self._dice))
            self._recorder = recorder

        self._loop.call(begin)
        self.subscribe(lambda public: recorder.order(public, self._clock()))

    def restore(self, state: dict[str, Any]) -> None:
        """Makes a new table the same as one whose recording began with `state`."""

        def load() -> None:
            checkpoint.restore(state, self._database, self._dice)
            self._dispatcher, self._shown = (
                Dispatcher(self._database, self._pipeline, self._dice),
                None,
            )

        self._loop.call(load)

    def set_service_status(self, service: ServiceStatus) -> None:
        self._loop.call(partial(setattr, self, "_service", service))

    def run(self, stop: threading.Event, poll_service: Callable[[], ServiceStatus]) -> None:
        """Serves the queue until `stop` is set, calling `poll_service` on each turn."""

        def each_turn() -> None:
            service, self._service = self._service, poll_service()
            if service != self._service or self._view_failed or not self._database.is_saved:
                self._save_and_publish()

        self._loop.run(stop, each_turn)

    def _submit(
        self, data: Any, by: Actor, check: Callable[[object], None] = lambda command: None
    ) -> Future[None]:
        command, guards = requests.parse(data)
        job = self.sight.prepare(command) if isinstance(command, SightRequest) else None

        def execute() -> None:
            if guards.request_id in self._answered:
                return
            if guards.revision not in (None, self._dispatcher.undo_stack.revision):
                raise UserError("The fight has moved on since then. Look again, and tap again.")
            check(command)
            whole = self.sight.complete(command)
            if job:
                job(by)
            elif not isinstance(whole, SightRequest):
                self._dispatcher.execute(whole, by)
            self._shown = None
            if guards.request_id:
                self._answered.add(guards.request_id)
            if self._recorder:
                asked = whole.model_dump(mode="json", exclude_unset=True)
                self._recorder.command(asked, by, self._clock())

        return self._loop.submit(execute)

    def _follow(self, observation: Observation | None) -> None:
        if self._recorder and observation:
            self._recorder.frame(observation.frame, observation.reading)
        elif self._recorder:
            self._recorder.blind(self._clock())
        self.sight.follow(observation)

    def _save_and_publish(self) -> None:
        """Disk first, then the displays: nothing is shown that a pulled plug could take back."""
        self.seats.follow(self.fight)
        now = self._clock()
        if not self._database.trouble or now - self._tried_saving_at >= SAVE_RETRY_S:
            self._tried_saving_at = now
            self._database.save()
        self._publish()

    def _publish(self) -> None:
        try:
            self._publish_changes()
        except Exception:  # The command is stored by now, so its sender must not hear of a refusal.
            if not self._view_failed:
                log.exception("Building the views failed")
            self._view_failed, self._shown = True, None
            with suppress(Exception):  # Better an empty table that says why, than a stale order.
                self._show(Fight(), fault_status(self._service))
        else:
            self._view_failed = False

    def _publish_changes(self) -> None:
        recording = self._recorder.problem if self._recorder else None
        status = status_of(self._dispatcher, self._service, self._database.trouble, recording)
        showing = (
            self.fight,
            status,
            self._service,
            self.seats.stored,
            self.sight.shown(),
        )
        if showing != self._shown:
            self._show(self.fight, status)
            self._shown = showing

    def _show(self, fight: Fight, status: view.Status) -> None:
        public = public_state(fight, status, self.seats)
        gm = gm_state(self._dispatcher, fight, self._service, status, next(self._sequence))
        self.public_views.publish(public)
        self.gm_views.publish(gm)


def _log_failure(outcome: Future[None]) -> None:
    if isinstance(error := outcome.exception(), UserError):
        log.info("Refused: %s", error)
    elif error:
        log.error("A command failed", exc_info=error)
