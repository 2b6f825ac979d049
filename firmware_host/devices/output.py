"""What every output is: a section of the settings, a screen that draws, and a driver that shows."""

import math
import threading
import time
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from firmware_host.devices.hardware import Hardware
from firmware_host.devices.worker import Worker
from firmware_host.screens import Cue, DisplayView, Extras
from firmware_host.settings import Settings
from firmware_host.wording import ENGLISH, Message

Content = TypeVar("Content")


@dataclass(frozen=True)
class Scene:
    """All that an output is told."""

    view: DisplayView | None
    """None once Cardmat has stopped."""
    language: str = ENGLISH
    cues: tuple[Cue, ...] = ()
    """What has happened since the last scene."""
    extras: Extras = field(default_factory=Extras)
    is_well: bool = True
    muted: bool = False
    failure: Message | None = None
    """Why Cardmat has stopped, if it was not asked to."""


class Output(Worker, Generic[Content]):
    """Shows only the newest thing that it was given, however far behind it falls."""

    SECTION: ClassVar[str]
    TEST_S: ClassVar[float] = 4.5

    def __init__(self, settings: Settings, hardware: Hardware) -> None:
        super().__init__(self.SECTION)
        self._settings = settings
        self._hardware = hardware
        self._newest: Content | None = None
        self._test: Content | None = None
        self._changed = threading.Event()

    @property
    @abstractmethod
    def is_fitted(self) -> bool: ...

    @abstractmethod
    def present(self, scene: Scene) -> None:
        """Passes its screen's content to `show`. The table's loop calls this, so it is quick."""

    @abstractmethod
    def test(self, language: str) -> Message:
        """Passes a test pattern to `show_test`, and says what a person should see."""

    def show(self, content: Content) -> None:
        """Never waits. Whatever is shown last before `stop` still reaches the part."""
        self._newest = content
        self._changed.set()

    def show_test(self, content: Content) -> None:
        """Takes the place of all else for `TEST_S`, from when the part is ready for it."""
        self._test = content
        self._changed.set()
        self.retry()

    def stop(self) -> None:
        super().stop()
        self._changed.set()

    def _updates(self, patience: Callable[[], float]) -> Iterator[Content]:
        """The newest content: now, on each change, and after `patience()` seconds with none."""
        test, test_ends = None, -math.inf
        while True:
            self._changed.clear()
            is_last = self._stopping.is_set()
            now = time.monotonic()
            if self._test is not None:
                test, self._test, test_ends = self._test, None, now + self.TEST_S
            is_testing = now <= test_ends and not is_last
            if (content := test if is_testing else self._newest) is not None:
                yield content
            if is_last:
                return
            left = test_ends - time.monotonic() if is_testing else threading.TIMEOUT_MAX
            self._changed.wait(min(patience(), left))
