"""The status LED: steady while all is well, blinking while a part is not, dark once stopped."""

from gpiozero import LED

from firmware_host.devices.hardware import claiming_pins
from firmware_host.devices.output import Output, Scene
from firmware_host.wording import Message, parts

BLINK_S = 0.5


class StatusLedOutput(Output[bool]):
    """Its content is whether all is well."""

    SECTION = "status_led"

    @property
    def is_fitted(self) -> bool:
        return self._hardware.enables(self._settings.status_led.enabled)

    def present(self, scene: Scene) -> None:
        if scene.is_well != self._newest:
            self.show(scene.is_well)

    def test(self, language: str) -> Message:
        self.show_test(False)
        return parts.status_led_test(pin=self._settings.status_led.pin)

    def _work(self) -> None:
        with claiming_pins(self.SECTION):
            led = LED(self._settings.status_led.pin, pin_factory=self._hardware.pins())
        with led:
            self._working()
            for is_well in self._updates(lambda: BLINK_S):
                led.value = is_well or not led.value
            led.off()
