"""The table as the rest of the program meets it: commands and frames in, two views out."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from random import Random
from typing import Any, Protocol

from firmware_host import view
from firmware_host.commands import Command
from firmware_host.errors import UserError
from firmware_host.mat import Zones
from firmware_host.rules import Fight
from firmware_host.store import Database
from firmware_host.store.history import Actor
from firmware_host.table import checkpoint, requests
from firmware_host.table.host import UNREADABLE, Host
from firmware_host.table.lookout import Lookout, Sight
from firmware_host.table.loop import Loop
from firmware_host.table.school import Proposal
from firmware_host.table.state import GmState
from firmware_host.table.views import Surroundings, gm_state, status_of
from vision import Recogniser
from vision._sighting import Picture
from vision.reading import Reading

log = logging.getLogger(__name__)

SAVE_RETRY_S = 2.0
REQUESTS_REMEMBERED = 1000


class Recorder(Protocol):
    """Hears all that reaches the table, on the loop's thread, in the order that it was taken."""

    problem: str | None

    def start(self, checkpoint: Callable[[], dict[str, Any]]) -> None: ...
    def frame(self, picture: Picture, reading: Reading) -> None: ...
    def blind(self, now: float) -> None: ...
    def command(self, command: dict[str, Any], by: Actor, now: float) -> None: ...
    def order(self, public: view.PublicView, now: float) -> None: ...


class Table:
    """Any thread may call it. With no `run`, it can be stepped faster than real time."""

    public: view.PublicView
    gm: GmState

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
        self._lookout = Lookout(recogniser or Recogniser())
        self._host = self._resume()
        self.was_resumed = bool(self.fight.combatants)
        self._loop = Loop(after_each=self._settle)
        self._around = Surroundings()
        self._recorder: Recorder | None = None
        self._answered: deque[str] = deque(maxlen=REQUESTS_REMEMBERED)
        self._tried_saving_at = -math.inf
        self._shown: object = None
        self._public_listeners: list[Callable[[view.PublicView], None]] = []
        self._gm_listeners: list[Callable[[GmState], None]] = []
        self.public = view.public(Fight(), view.Status())
        self._settle()

    @property
    def fight(self) -> Fight:
        return self._host.ledger.fight

    @property
    def zones(self) -> Zones:
        return self._host.preferences.options.zones

    @property
    def sight(self) -> Sight | None:
        """The newest frame, and what was made of it."""
        return self._host.sight

    @property
    def proposal(self) -> Proposal | None:
        return self._host.school.proposal

    def portrait(self, key: str) -> bytes | None:
        return self._host.library.portraits.get(key)

    def subscribe(self, listener: Callable[[view.PublicView], None]) -> None:
        """Calls it now and on each change, on the loop's thread: it must wait for nothing."""
        self._loop.call(partial(self._public_listeners.append, listener))
        self._loop.call(lambda: listener(self.public))

    def subscribe_gm(self, listener: Callable[[GmState], None]) -> None:
        self._loop.call(partial(self._gm_listeners.append, listener))
        self._loop.call(lambda: listener(self.gm))

    def set_out(self, moves: Sequence[Command]) -> None:
        """Gives an empty table its party or its system. A stored fight is left alone."""
        self._loop.call(partial(self._host.set_out, moves))

    def do(self, data: Any, by: Actor = "gm") -> GmState:
        """Carries out a command, given as JSON. Returns once it is stored and in both views."""
        self._submit(data, by).result()
        return self.gm

    def send(self, data: Any, by: Actor = "button") -> None:
        """Like `do`, but waits for nothing. A refusal is only logged."""
        self._submit(data, by).add_done_callback(_log_failure)

    def see(self, frame: Picture, now: float) -> Reading:
        """Reads a frame on the caller's thread, and returns once the fight has followed it."""
        sight = self._lookout.look(frame, now)
        self._loop.call(partial(self._follow, sight))
        return sight.reading

    def see_nothing(self) -> None:
        """The camera has stopped giving pictures."""
        self._loop.call(partial(self._follow, None))

    def record(self, recorder: Recorder) -> None:
        def begin() -> None:
            recorder.start(lambda: checkpoint.take(self._database, self.fight, self._dice))
            self._recorder = recorder

        self._loop.call(begin)
        self.subscribe(lambda public: recorder.order(public, self._clock()))

    def restore(self, state: dict[str, Any]) -> None:
        """Makes a new table the same as one whose recording began with `state`."""

        def take_up() -> None:
            checkpoint.restore(state, self._database, self._dice)
            self._host, self._shown = Host(self._database, self._lookout, self._dice), None

        self._loop.call(take_up)

    def place_in(self, around: Surroundings) -> None:
        self._loop.call(partial(setattr, self, "_around", around))

    def run(self, stop: threading.Event, look_around: Callable[[], Surroundings]) -> None:
        """Serves the queue until `stop` is set, calling `look_around` for as long as it does."""

        def each_turn() -> None:
            around, self._around = self._around, look_around()
            if around != self._around or self._database.trouble:
                self._settle()

        self._loop.run(stop, each_turn)

    def _resume(self) -> Host:
        try:
            host = Host(self._database, self._lookout, self._dice)
        except UNREADABLE as damage:
            self._database.start_afresh(damage)
            host = Host(self._database, self._lookout, self._dice)
        if aside := self._database.set_aside_as:
            host.notices.append(
                f"The saved fight was damaged, so the table starts empty. It is kept as {aside}."
            )
        return host

    def _submit(self, data: Any, by: Actor) -> Future[None]:
        command, guards = requests.parse(data)
        prepared = self._host.prepare(command)

        def obey() -> None:
            if guards.request_id in self._answered:
                return
            if guards.revision not in (None, self._host.ledger.revision):
                raise UserError("The fight has moved on since then. Look again, and tap again.")
            self._host.obey(prepared, by)
            self._shown = None
            if guards.request_id:
                self._answered.append(guards.request_id)
            if self._recorder:
                asked = command.model_dump(mode="json", exclude_unset=True)
                self._recorder.command(asked, by, self._clock())

        return self._loop.submit(obey)

    def _follow(self, sight: Sight | None) -> None:
        if self._recorder and sight:
            self._recorder.frame(sight.frame, sight.reading)
        elif self._recorder:
            self._recorder.blind(self._clock())
        self._host.take(sight)

    def _settle(self) -> None:
        """Disk first, then the displays: nothing is shown that a pulled plug could take back."""
        now = self._clock()
        if not self._database.trouble or now - self._tried_saving_at >= SAVE_RETRY_S:
            self._tried_saving_at = now
            self._database.save()
        self._publish()

    def _publish(self) -> None:
        recording = self._recorder.problem if self._recorder else None
        status = status_of(self._host, self._around, self._database.trouble, recording)
        framing = self.sight and (self.sight.reading.framing, self.sight.reading.outline)
        showing = (self.fight, status, self._around, framing)
        if showing == self._shown:
            return
        self._shown = showing
        # An edit to a hidden foe must not so much as make the displays blink.
        if (public := view.public(self.fight, status)) != self.public:
            self.public = public
            _tell(self._public_listeners, public)
        self.gm = gm_state(self._host, self._around, status)
        _tell(self._gm_listeners, self.gm)


def _tell(listeners: Sequence[Callable[[Any], None]], news: object) -> None:
    for listener in listeners:
        try:
            listener(news)
        except Exception:  # A failed display never stops play.
            log.exception("A display failed")


def _log_failure(outcome: Future[None]) -> None:
    if isinstance(error := outcome.exception(), UserError):
        log.info("Refused: %s", error)
    elif error:
        log.error("A command failed", exc_info=error)
