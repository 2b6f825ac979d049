"""The thread that every part runs in: open it, work it, and after a fault say so and try again."""

import logging
import threading
import time
from abc import ABC, abstractmethod

log = logging.getLogger(__name__)

FIRST_RETRY_S = 0.5
LONGEST_RETRY_S = 10.0
LONGEST_STOP_S = 15.0
"""Enough for a panel to finish one slow refresh and draw its "off" screen."""


class DeviceError(Exception):
    """A part is missing, unplugged or stuck. The text gives the cause, then the remedy."""


class Worker(ABC):
    """Keeps one part going. Nothing that the part does, or fails to do, reaches the caller."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.problem: str | None = None
        """What is wrong now, in words for the GM; None while the part works."""
        self._stopping = threading.Event()
        self._retry_s = FIRST_RETRY_S
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Asks the part to finish, without waiting for it."""
        self._stopping.set()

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
        if self.problem is not None:
            log.info("The %s works again.", self.name)
        self.problem = None
        self._retry_s = FIRST_RETRY_S

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._work()
            except Exception as error:  # Whatever a driver throws, play goes on.
                self._report(error)
                self._stopping.wait(self._retry_s)
                self._retry_s = min(2 * self._retry_s, LONGEST_RETRY_S)

    def _report(self, error: Exception) -> None:
        problem = explain(self.name, error)
        if problem != self.problem:
            log.warning("%s", problem, exc_info=None if isinstance(error, DeviceError) else error)
        self.problem = problem


def explain(part: str, error: Exception) -> str:
    if isinstance(error, DeviceError):
        return str(error)
    return f"The {part} failed ({type(error).__name__}: {error}). Check its wiring and settings."
