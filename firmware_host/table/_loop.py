"""The one queue. Phones, buttons and the camera all wait in it, so the fight needs no lock."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from firmware_host.errors import UserError
from firmware_host.wording import table as words

IDLE_TURN_S = 0.25

Job = Callable[[], Any]
Result = TypeVar("Result")


class ClosedError(UserError):
    """The loop has stopped."""


class Loop:
    """Runs jobs one at a time: on the thread that calls `run`, and until then on their senders'."""

    def __init__(self, after_each: Job) -> None:
        self._after_each = after_each
        self._queue: queue.SimpleQueue[tuple[Job, Future[Any]]] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._running = self._closed = False

    def call(self, job: Callable[[], Result]) -> Result:
        """Waits for the job, and gives what it gave or raises what it raised."""
        return self.submit(job).result()

    def submit(self, job: Callable[[], Result]) -> Future[Result]:
        outcome: Future[Result] = Future()
        with self._lock:
            if self._closed:
                outcome.set_exception(ClosedError(words.switching_off()))
            elif self._running:
                self._queue.put((job, outcome))
            else:
                self._carry_out(job, outcome)
        return outcome

    def run(self, stop: threading.Event, each_turn: Job) -> None:
        with self._lock:
            self._running = True
        try:
            while not stop.is_set():
                each_turn()
                try:
                    waiting = self._queue.get(timeout=IDLE_TURN_S)
                except queue.Empty:
                    continue
                self._carry_out(*waiting)
        finally:
            with self._lock:
                self._closed = True
            while not self._queue.empty():
                self._carry_out(*self._queue.get())

    def _carry_out(self, job: Job, outcome: Future[Any]) -> None:
        try:
            try:
                result = job()
            finally:
                self._after_each()
        except Exception as error:  # Its sender hears of it, and the loop goes on.
            outcome.set_exception(error)
        else:
            outcome.set_result(result)
