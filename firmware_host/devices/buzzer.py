"""The buzzer. It plays each tune once, and a new one cuts in on the last."""

import math
from collections.abc import Sequence

from gpiozero import PWMOutputDevice

from firmware_host import screens
from firmware_host.devices.hardware import claiming_pins
from firmware_host.devices.output import Output, Scene
from firmware_host.wording import Message, parts

Tune = Sequence[tuple[int, float]]
"""Notes as (hertz, seconds). Nought hertz is a rest."""


class BuzzerOutput(Output[Tune]):
    SECTION = "buzzer"
    TEST_S = 1.5

    @property
    def is_fitted(self) -> bool:
        return self._hardware.enables(self._settings.buzzer.enabled)

    def present(self, scene: Scene) -> None:
        if scene.muted or scene.view is None:
            self.show(())
        elif scene.cues:
            self.show(screens.tune_for(scene.cues))

    def test(self, language: str) -> Message:
        if not self._settings.buzzer.muted:
            self.show(screens.tune_for(["cheer"]))
        return parts.buzzer_test(pin=self._settings.buzzer.pin)

    def _work(self) -> None:
        if self.problem:
            self._newest = None  # Its moment has passed.
        with claiming_pins(self.SECTION):
            buzzer = PWMOutputDevice(self._settings.buzzer.pin, pin_factory=self._hardware.pins())
        with buzzer:
            self._working()
            for tune in self._updates(lambda: math.inf):
                for hertz, seconds in () if self._stopping.is_set() else tune:
                    buzzer.off()
                    if hertz:
                        buzzer.frequency, buzzer.value = hertz, 0.5
                    if self._changed.wait(seconds):
                        break
                buzzer.off()
