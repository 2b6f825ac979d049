"""The Pi's header: its GPIO pins and its SPI bus. Tests put stand-ins here, and nowhere higher."""

import contextlib
import importlib
import os
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from gpiozero import Factory, GPIOZeroError

from firmware_host.devices.worker import DeviceError
from firmware_host.settings import Enabled
from firmware_host.wording import Message, parts

HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
"""The labels on a Pi 5, a Pi 4 and earlier ones. The chip's number changes with the kernel."""


class Hardware:
    def __init__(
        self,
        pins: Factory | None = None,
        root: Path = Path("/"),
        pause: Callable[[float], None] = time.sleep,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.root = root
        """Where /dev and /proc are."""
        self.pause, self.clock = pause, clock
        self._pins = pins
        self._lock = threading.Lock()

    @property
    def pi_model(self) -> str | None:
        """Such as "Raspberry Pi 5 Model B Rev 1.0"; None on any other machine."""
        try:
            model = (self.root / "proc/device-tree/model").read_text().rstrip("\0")
        except OSError:
            return None
        return model if model.startswith("Raspberry Pi") else None

    def enables(self, enabled: Enabled) -> bool:
        return self.pi_model is not None if enabled == "auto" else enabled

    def pins(self) -> Factory:
        with self._lock:
            if self._pins is None:
                chip = self._header_chip()
                self._pins = importlib.import_module("gpiozero.pins.lgpio").LGPIOFactory(chip=chip)
            return self._pins

    def spi(self, part: str, select: int) -> Any:
        """SPI0, opened with the given chip select."""
        try:
            bus = importlib.import_module("spidev").SpiDev()
            bus.open(0, select)
        except ImportError as error:
            raise DeviceError(_needs("spidev")) from error
        except FileNotFoundError as error:
            raise DeviceError(parts.spi_off(part=part)) from error
        except PermissionError as error:
            raise DeviceError(parts.no_permission(device="SPI", group="spi")) from error
        return bus

    def _header_chip(self) -> int:
        lgpio = _import_lgpio()
        denied = False
        for device in sorted(self.root.glob("dev/gpiochip*")):
            number = int(device.name.removeprefix("gpiochip"))
            try:
                handle = lgpio.gpiochip_open(number)
            except lgpio.error:
                denied = True
                continue
            *_, label = lgpio.gpio_get_chip_info(handle)
            lgpio.gpiochip_close(handle)
            if label in HEADER_CHIPS:
                return number
        if denied:
            raise DeviceError(parts.no_permission(device="GPIO", group="gpio"))
        raise DeviceError(parts.no_header())


@contextlib.contextmanager
def claiming_pins(part: str) -> Iterator[None]:
    """Words the failure to claim a pin."""
    try:
        yield
    except Exception as error:
        # lgpio's own error class can only be named on a Pi.
        if not isinstance(error, GPIOZeroError) and type(error).__module__ != "lgpio":
            raise
        raise DeviceError(parts.pins_taken(part=part, cause=str(error))) from error


def _needs(library: str) -> Message:
    return parts.needs_library(library=library, command=f"sudo apt install python3-{library}")


def _import_lgpio() -> Any:
    with contextlib.ExitStack() as detour:
        # Importing lgpio makes a pipe in the working directory, and fails if it cannot.
        if not os.access(os.curdir, os.W_OK):
            scratch = detour.enter_context(tempfile.TemporaryDirectory())
            detour.enter_context(contextlib.chdir(scratch))
        try:
            return importlib.import_module("lgpio")
        except ImportError as error:
            raise DeviceError(_needs("lgpio")) from error
