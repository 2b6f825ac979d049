"""The status LED and the buzzer."""

from collections.abc import Callable, Sequence

from gpiozero import LED, PWMOutputDevice

from firmware_host.devices.hardware import Hardware, claiming_pins
from firmware_host.devices.worker import Display, Worker

Tune = Sequence[tuple[int, float]]
"""Notes as (hertz, seconds). Nought hertz is a rest."""

BLINK_S = 0.5


def open_status_led(pin: int, hardware: Hardware) -> LED:
    with claiming_pins("status LED"):
        return LED(pin, pin_factory=hardware.pins())


def open_buzzer(pin: int, hardware: Hardware) -> PWMOutputDevice:
    with claiming_pins("buzzer"):
        return PWMOutputDevice(pin, pin_factory=hardware.pins())


def sound(buzzer: PWMOutputDevice, hertz: int) -> None:
    buzzer.off()
    if hertz:
        buzzer.frequency = hertz
        buzzer.value = 0.5


class StatusLed(Worker):
    """Steady while all is well, blinking while something needs the GM, dark once stopped."""

    def __init__(self, pin: int, hardware: Hardware, is_well: Callable[[], bool]) -> None:
        super().__init__("status LED")
        self._pin = pin
        self._hardware = hardware
        self._is_well = is_well

    def _work(self) -> None:
        with open_status_led(self._pin, self._hardware) as led:
            self._working()
            led.on()
            while not self._stopping.wait(BLINK_S):
                led.value = self._is_well() or not led.value
            led.off()


class Buzzer(Display[Tune]):
    """Plays each tune that it is shown, once. A new tune cuts in on the last."""

    def __init__(self, pin: int, hardware: Hardware, *, muted: bool) -> None:
        super().__init__("buzzer")
        self.muted = muted
        self._pin = pin
        self._hardware = hardware

    def _work(self) -> None:
        if self.problem:
            self._newest = None  # Its moment has passed.
        with open_buzzer(self._pin, self._hardware) as buzzer:
            self._working()
            for tune in self._updates(lambda: None):
                for hertz, seconds in tune:
                    if self.muted or self._stopping.is_set():
                        break
                    sound(buzzer, hertz)
                    if self._changed.wait(seconds):
                        break
                buzzer.off()
