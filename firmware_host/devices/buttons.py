"""The three buttons. A press is only a message: it never touches the fight from this thread."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Literal, get_args

from gpiozero import Button

from firmware_host.devices.hardware import Hardware, claiming_pins
from firmware_host.devices.worker import Worker
from firmware_host.settings import ButtonSettings
from firmware_host.wording import Message, parts

Press = Literal["next", "undo", "step_in"]

CONTACT_BOUNCE_S = 0.02
"""lgpio wants a level held this long, so a larger value would swallow quick taps."""
DOUBLE_PRESS_S = 0.25
LONG_PRESS_S = 1.0
STUCK_S = 10.0
CHECK_EVERY_S = 1.0


@contextmanager
def open_buttons(settings: ButtonSettings, hardware: Hardware) -> Iterator[dict[Press, Button]]:
    with ExitStack() as claimed:
        with claiming_pins("buttons"):
            buttons = {
                press: claimed.enter_context(
                    Button(
                        getattr(settings, f"{press}_pin"),
                        bounce_time=CONTACT_BOUNCE_S,
                        hold_time=LONG_PRESS_S,
                        pin_factory=hardware.pins(),
                    )
                )
                for press in get_args(Press)
            }
        yield buttons


def stuck_warning(press: Press, settings: ButtonSettings) -> Message:
    return parts.button_stuck(press=press, pin=getattr(settings, f"{press}_pin"))


class Buttons(Worker):
    """A short press counts on release, so that a long one can mean something else."""

    def __init__(
        self,
        settings: ButtonSettings,
        hardware: Hardware,
        on_press: Callable[[Press], None],
        on_long_press: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__("buttons")
        self._settings = settings
        self._hardware = hardware
        self._on_press = on_press
        self._on_long_press = on_long_press
        self._clock = clock

    def _work(self) -> None:
        with open_buttons(self._settings, self._hardware) as buttons:
            for press, button in buttons.items():
                self._listen(press, button)
            last_up = dict.fromkeys(buttons, self._clock())
            while True:
                now = self._clock()
                last_up |= {press: now for press in buttons if not buttons[press].is_pressed}
                if stuck := [press for press in buttons if now - last_up[press] > STUCK_S]:
                    self._warn(stuck_warning(stuck[0], self._settings))
                else:
                    self._working()
                if self._stopping.wait(CHECK_EVERY_S):
                    return

    def _listen(self, press: Press, button: Button) -> None:
        is_short = False
        counted_at = -DOUBLE_PRESS_S

        def pressed() -> None:
            nonlocal is_short
            is_short = True

        def held() -> None:
            nonlocal is_short
            is_short = False
            self._on_long_press()

        def released() -> None:
            nonlocal is_short, counted_at
            if is_short and self._clock() - counted_at >= DOUBLE_PRESS_S:
                counted_at = self._clock()
                self._on_press(press)
            is_short = False

        button.when_released, button.when_held, button.when_pressed = released, held, pressed
