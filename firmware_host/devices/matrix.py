"""A chain of MAX7219 blocks, through luma."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, Protocol

from luma.core.interface.serial import noop, spi
from luma.led_matrix.device import max7219
from PIL import Image

from firmware_host.devices.hardware import Hardware
from firmware_host.devices.worker import Display
from firmware_host.settings import MatrixSettings

SPI_HZ = 1_000_000
SCROLL_STEP_S = 0.05
RESEND_S = 2.0

WAKE_UP = ((0x0B, 7), (0x09, 0), (0x0F, 0), (0x0C, 1))
"""Registers and values: scan eight rows, no digit decoding, no lamp test, switch on."""


class Sign(Protocol):
    def at(self, now: float) -> Image.Image:
        """A one-bit picture eight pixels high, at a time on the monotonic clock."""

    def is_moving(self, now: float) -> bool: ...


@contextmanager
def open_matrix(settings: MatrixSettings, hardware: Hardware) -> Iterator[Any]:
    with closing(hardware.spi("LED matrix", select=1)) as bus:
        bus.close()  # That was to word any fault. luma opens the bus for itself.
        matrix = max7219(
            spi(spi=bus, gpio=noop(), port=0, device=1, bus_speed_hz=SPI_HZ),
            cascaded=settings.blocks,
            block_orientation=settings.block_rotation,
            rotate=2 if settings.upside_down else 0,
            contrast=round(255 * settings.brightness),
        )
        yield matrix
        matrix.cleanup()


class MatrixDisplay(Display[Sign]):
    def __init__(self, settings: MatrixSettings, hardware: Hardware) -> None:
        super().__init__("LED matrix")
        self._settings = settings
        self._hardware = hardware

    def _work(self) -> None:
        moving, woken_at = False, time.monotonic()
        with open_matrix(self._settings, self._hardware) as matrix:
            for sign in self._updates(lambda: SCROLL_STEP_S if moving else RESEND_S):  # noqa: B023
                now = time.monotonic()
                if now - woken_at >= RESEND_S:
                    self._wake(matrix)
                    woken_at = now
                moving = sign.is_moving(now)
                matrix.display(sign.at(now))
                self._working()

    def _wake(self, matrix: Any) -> None:
        """The chips never answer, and start up blank: so act as if just plugged back in."""
        for register in WAKE_UP:
            matrix.data(list(register) * self._settings.blocks)
        matrix.contrast(round(255 * self._settings.brightness))
