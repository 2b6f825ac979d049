"""Keeps an e-ink panel showing the newest picture, with no refresh that it does not need."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import closing

from PIL import Image

from firmware_host.devices.worker import Display
from firmware_host.settings import PanelSettings

Painter = Callable[[tuple[int, int]], Image.Image]
"""Draws a one-bit picture of the given size. It is called only when the panel is ready for one."""

LONGEST_UNCHANGED_S = 24 * 3600
"""The maker asks for a refresh a day, or the picture burns in."""


class Panel(ABC):
    size: tuple[int, int]

    @abstractmethod
    def draw(self, picture: Image.Image, *, clean: bool = False) -> None:
        """Returns once it is shown. `clean` asks for the slow refresh that leaves no ghost."""

    @abstractmethod
    def sleep(self) -> None:
        """Takes the voltage off, which would damage the panel in time. The picture stays."""

    def close(self) -> None:
        self.sleep()


class PanelDisplay(Display[Painter]):
    def __init__(self, open_panel: Callable[[], Panel], settings: PanelSettings) -> None:
        super().__init__("e-ink panel")
        self._open_panel = open_panel
        self._upside_down = settings.upside_down
        self._sleep_after_s = 60 * settings.sleep_after_minutes

    def _work(self) -> None:
        shown: Image.Image | None = None
        drawn_at = time.monotonic()
        with closing(self._open_panel()) as panel:
            for paint in self._updates(lambda: self._sleep_after_s):
                picture = paint(panel.size)
                idle_s = time.monotonic() - drawn_at
                if picture != shown or idle_s >= LONGEST_UNCHANGED_S:
                    turned = picture.rotate(180) if self._upside_down else picture
                    # The last picture may stay for weeks.
                    panel.draw(turned, clean=self._stopping.is_set())
                    shown, drawn_at = picture, time.monotonic()
                    self._working()
                elif idle_s >= self._sleep_after_s:
                    panel.sleep()
