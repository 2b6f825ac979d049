"""The thread that every part runs in: open it, work it, and after a fault say so and try again."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

log = logging.getLogger(__name__)

FIRST_RETRY_S = 0.5
LONGEST_RETRY_S = 10.0
LONGEST_STOP_S = 15.0
"""Enough for a panel to finish one slow refresh and draw its "off" screen."""

Content = TypeVar("Content")


class DeviceError(Exception):
    """A part is missing, unplugged or stuck. The text gives the cause, then the remedy."""


class Worker(ABC):
    """Keeps one part going. Nothing that the part does, or fails to do, reaches the caller."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.problem: str | None = None
        """What is wrong now, in words for the GM; None while the part works."""
        self.on_change: Callable[[], None] = lambda: None
        """Called whenever `problem` changes."""
        self._stopping = threading.Event()
        self._woken = threading.Event()
        self._retry_s = FIRST_RETRY_S
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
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
            log.info("Working again: the %s.", self.name)
            self.problem = None
            self.on_change()

    def _warn(self, problem: str, cause: Exception | None = None) -> None:
        if problem != self.problem:
            log.warning("%s", problem, exc_info=None if isinstance(cause, DeviceError) else cause)
            self.problem = problem
            self.on_change()

    def _run(self) -> None:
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


class Display(Worker, Generic[Content]):
    """A part that shows only the newest thing it was given, however far behind it falls."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._newest: Content | None = None
        self._changed = threading.Event()

    def show(self, content: Content) -> None:
        """Never waits. Whatever is shown last before `stop` still reaches the part."""
        self._newest = content
        self._changed.set()

    def stop(self) -> None:
        super().stop()
        self._changed.set()

    def _updates(self, patience: Callable[[], float | None]) -> Iterator[Content]:
        """The newest content: now, on each change, and after `patience()` seconds with none."""
        while True:
            self._changed.clear()
            is_last = self._stopping.is_set()
            if self._newest is not None:
                yield self._newest
            if is_last:
                return
            self._changed.wait(patience())


def explain(part: str, error: Exception) -> str:
    if isinstance(error, DeviceError):
        return str(error)
    return f"The {part} failed ({type(error).__name__}: {error}). Check its wiring and settings."
