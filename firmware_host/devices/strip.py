"""A WS2812 strip on a WLED board, which is on a USB cable or on the network."""

import time
from contextlib import closing

from firmware_host import screens
from firmware_host.devices.adalight import BOOT_S, SerialBoard
from firmware_host.devices.ddp import NetworkBoard
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.output import Output, Scene
from firmware_host.settings import Settings
from firmware_host.wording import Message, parts

RESEND_S = 0.8
"""WLED goes back to its own effect 2.5 s after the last frame."""
ANIMATION_STEP_S = 1 / 25


class StripOutput(Output[screens.Pattern]):
    SECTION = "leds"

    def __init__(self, settings: Settings, hardware: Hardware) -> None:
        super().__init__(settings, hardware)
        leds = settings.leds
        self._lights = screens.Lights(
            screens.StripLayout(
                leds.count, leds.brightness, leds.segments, leds.colours, leds.others
            )
        )

    @property
    def is_fitted(self) -> bool:
        return bool(self._settings.leds.host) or self._settings.leds.port != "none"

    def present(self, scene: Scene) -> None:
        self._lights = self._lights.showing(scene.view, scene.cues, time.monotonic())
        self.show(self._lights)

    def test(self, language: str) -> Message:
        self.show_test(screens.Primaries(self._lights.layout, time.monotonic()))
        return parts.strip_test()

    def point_out(self, stretch: tuple[int, int]) -> None:
        self.show_test(screens.Stretch(self._lights.layout, stretch))

    def _work(self) -> None:
        with closing(self._open()) as board:
            gap_s = RESEND_S
            for pattern in self._updates(lambda: gap_s):  # noqa: B023
                now = time.monotonic()
                step_s = max(ANIMATION_STEP_S, board.frame_s)
                gap_s = step_s if pattern.is_moving(now) else RESEND_S
                if trouble := board.show(pattern.at(now), is_resting=pattern.is_resting):
                    self._warn(trouble)
                else:
                    self._working()

    def _open(self) -> SerialBoard | NetworkBoard:
        if self._settings.leds.host:
            return NetworkBoard(self._settings.leds.host)
        board = SerialBoard(self._settings.leds, self._hardware.root)
        self._stopping.wait(BOOT_S)
        return board
