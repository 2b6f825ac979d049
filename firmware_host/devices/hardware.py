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
            raise DeviceError(
                f"The {part} needs spidev. Run: sudo apt install python3-spidev"
            ) from error
        except FileNotFoundError as error:
            raise DeviceError(
                f"The {part} needs SPI, which is off. "
                "Run: sudo raspi-config nonint do_spi 0, then reboot."
            ) from error
        except PermissionError as error:
            raise DeviceError(no_permission(f"the {part}'s SPI bus", "spi")) from error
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
            raise DeviceError(no_permission("the GPIO pins", "gpio"))
        raise DeviceError(
            "This machine has no Raspberry Pi GPIO header. "
            "Switch off the parts that need one in the settings."
        )


@contextlib.contextmanager
def claiming_pins(part: str) -> Iterator[None]:
    """Words the failure to claim a pin."""
    try:
        yield
    except Exception as error:
        # lgpio's own error class can only be named on a Pi.
        if not isinstance(error, GPIOZeroError) and type(error).__module__ != "lgpio":
            raise
        raise DeviceError(
            f"Cannot claim the pins of the {part} ({error}). "
            "Stop the other program that uses them, or choose other pins in the settings."
        ) from error


def no_permission(thing: str, group: str) -> str:
    return f"No permission to use {thing}. Add this user to the group {group}, and log in again."


def _import_lgpio() -> Any:
    with contextlib.ExitStack() as detour:
        # Importing lgpio makes a pipe in the working directory, and fails if it cannot.
        if not os.access(os.curdir, os.W_OK):
            scratch = detour.enter_context(tempfile.TemporaryDirectory())
            detour.enter_context(contextlib.chdir(scratch))
        try:
            return importlib.import_module("lgpio")
        except ImportError as error:
            raise DeviceError(
                "The GPIO pins need lgpio. Run: sudo apt install python3-lgpio"
            ) from error
