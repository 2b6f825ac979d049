"""The thread that every part runs in: open it, work it, and after a fault say so and try again."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable

from firmware_host.errors import UserError
from firmware_host.wording import Message, parts

log = logging.getLogger(__name__)

FIRST_RETRY_S = 0.5
LONGEST_RETRY_S = 5.0
LONGEST_STOP_S = 15.0
"""Enough for a panel to finish one slow refresh and draw its "off" screen."""


class DeviceError(UserError):
    """A part is missing, unplugged or stuck. The message gives the cause, then the remedy."""


class Worker(ABC):
    """Keeps one part going. Nothing that the part does, or fails to do, reaches the caller."""

    def __init__(self, name: str) -> None:
        self.name = name
        """Its section of the settings."""
        self.problem: Message | None = None
        """What is wrong now; None while the part works."""
        self.tried = threading.Event()
        """Set once it has either done its job or met a problem."""
        self.on_change: Callable[[], None] = lambda: None
        """Called whenever `problem` changes."""
        self._stopping = threading.Event()
        self._woken = threading.Event()
        self._retry_s = FIRST_RETRY_S
        self._predecessor: Worker | None = None
        self._is_replaced = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self, after: "Worker | None" = None) -> None:
        """`after` is a stopped worker that may not yet have let go of the same pins or port."""
        self._predecessor = after
        if after:
            after._is_replaced = True
        self._thread.start()

    def stop(self) -> None:
        """Asks the part to finish, without waiting for it."""
        self._stopping.set()
        self._woken.set()

    def retry(self) -> None:
        """Cuts short the wait after a fault, because its cause may have gone."""
        self._retry_s = FIRST_RETRY_S
        self._woken.set()

    def join(self, deadline: float) -> None:
        """Waits for the part to finish, and abandons one that is stuck at the deadline."""
        if self._thread.is_alive():
            self._thread.join(max(0.0, deadline - time.monotonic()))

    def close(self) -> None:
        self.stop()
        self.join(time.monotonic() + LONGEST_STOP_S)

    @abstractmethod
    def _work(self) -> None:
        """Opens the part, works it until asked to stop, and closes it whatever happens."""

    def _working(self) -> None:
        """To be called once the part has really done its job: that it opens proves little."""
        self._retry_s = FIRST_RETRY_S
        if self.problem is not None:
            log.info("Working again: %s.", self.name)
            self.problem = None
            self.on_change()
        self.tried.set()

    def _warn(self, problem: Message, cause: Exception | None = None) -> None:
        if problem != self.problem:
            log.warning("%s", problem, exc_info=None if isinstance(cause, DeviceError) else cause)
            self.problem = problem
            self.on_change()
        self.tried.set()

    def _run(self) -> None:
        if self._predecessor:
            self._predecessor.join(time.monotonic() + LONGEST_STOP_S)
            self._predecessor = None
            # One that is only stopped must still have the last word on its part.
            if self._is_replaced:
                return
        while True:
            try:
                self._work()
            except Exception as error:  # Whatever a driver throws, play goes on.
                self._warn(explain(self.name, error), error)
            self._woken.wait(self._retry_s)
            self._woken.clear()
            if self._stopping.is_set():
                return
            self._retry_s = min(2 * self._retry_s, LONGEST_RETRY_S)


def explain(part: str, error: Exception) -> Message:
    if isinstance(error, UserError):
        return error.message
    return parts.failed(part=part, cause=f"{type(error).__name__}: {error}")
