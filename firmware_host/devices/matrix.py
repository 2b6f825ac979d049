"""A chain of MAX7219 blocks, through luma."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from luma.core.interface.serial import noop, spi
from luma.led_matrix.device import max7219

from firmware_host import screens
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.output import Output, Scene
from firmware_host.settings import MatrixSettings
from firmware_host.wording import Message, parts

SPI_HZ = 1_000_000
SCROLL_STEP_S = 0.05
RESEND_S = 2.0

WAKE_UP = ((0x0B, 7), (0x09, 0), (0x0F, 0), (0x0C, 1))
"""Registers and values: scan eight rows, no digit decoding, no lamp test, switch on."""


@contextmanager
def _open(settings: MatrixSettings, hardware: Hardware) -> Iterator[Any]:
    with closing(hardware.spi("matrix", select=1)) as bus:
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


class MatrixOutput(Output[screens.Sign]):
    SECTION = "matrix"

    @property
    def is_fitted(self) -> bool:
        return self._settings.matrix.enabled

    def present(self, scene: Scene) -> None:
        text = screens.sign_text(scene.view) if scene.view else ""
        if (
            self._newest is None or text != self._newest.text
        ):  # Else it would scroll from the start.
            self.show(screens.Sign(text, 8 * self._settings.matrix.blocks, time.monotonic()))

    def test(self, language: str) -> Message:
        self.show_test(screens.LampTest("Ana", 8 * self._settings.matrix.blocks, time.monotonic()))
        return parts.matrix_test()

    def _work(self) -> None:
        moving, woken_at = False, time.monotonic()
        with _open(self._settings.matrix, self._hardware) as matrix:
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
            matrix.data(list(register) * self._settings.matrix.blocks)
        matrix.contrast(round(255 * self._settings.matrix.brightness))
