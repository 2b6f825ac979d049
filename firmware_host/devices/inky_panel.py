"""Pimoroni's Inky panels, through Pimoroni's library."""

import importlib
from collections.abc import Mapping
from typing import Any

from PIL import Image

from firmware_host.devices.e_ink import Panel
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.worker import DeviceError
from firmware_host.wording import parts

UNWAITED_REFRESH_S = {"black": 5.0, "red": 20.0, "yellow": 20.0}


class Inky(Panel):
    """Whichever board answers. Each refresh is a full one: the library has no other."""

    def __init__(self, hardware: Hardware) -> None:
        self._pause = hardware.pause
        try:
            library: Any = importlib.import_module("inky")
        except ImportError as error:
            needs = parts.needs_library(library="inky", command="pip install 'cardmat[inky]'")
            raise DeviceError(needs) from error
        try:
            self._board = importlib.import_module("inky.auto").auto()
        except RuntimeError as error:
            raise DeviceError(parts.no_inky()) from error
        self.size = tuple(self._board.resolution)
        # These return as a refresh begins, and the next `show` would reset the panel in mid-stroke.
        self._returns_early = isinstance(
            self._board, (library.InkyWHAT_SSD1683, library.InkyPHAT_SSD1608)
        )

    def check_pins(self, pins_in_use: Mapping[int, str]) -> None:
        # The 13.3" board alone has two chip selects, on pins that are ours by default.
        selects = (getattr(self._board, f"cs_pin_{half}", 0) for half in (0, 1))
        if clashes := [f"{pins_in_use[pin]} (GPIO {pin})" for pin in selects if pin in pins_in_use]:
            raise DeviceError(parts.inky_needs_pins(settings=clashes))

    def draw(self, picture: Image.Image, *, clean: bool = False) -> None:
        self._board.set_image(self._in_inks(picture))
        try:
            self._board.show()
        except (RuntimeError, OSError, SystemExit) as error:  # It exits if a pin is taken.
            raise DeviceError(parts.inky_silent()) from error
        if self._returns_early:
            self._pause(UNWAITED_REFRESH_S[self._board.colour])

    def sleep(self) -> None:
        """The library leaves the panel at rest after each refresh."""

    def _in_inks(self, picture: Image.Image) -> Image.Image:
        """As the board's own ink numbers. Given colours, it dithers, and fails on Pillow 13."""
        black, white = self._board.BLACK, self._board.WHITE
        inked = picture.convert("L").point(lambda level: white if level else black)
        inked.putpalette([255 * (ink == white) for ink in (0, 0, 0, 1, 1, 1)])
        return inked
