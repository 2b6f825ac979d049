"""Keeps an e-ink panel showing the newest picture, with no refresh that it does not need."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import cache, partial

from PIL import Image

from firmware_host import screens
from firmware_host.devices.e_ink import Panel
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.inky_panel import Inky
from firmware_host.devices.output import Output, Scene
from firmware_host.devices.waveshare import Waveshare4in2, Waveshare7in5
from firmware_host.settings import Settings
from firmware_host.wording import Message, parts

Painter = Callable[[tuple[int, int]], Image.Image]
"""Draws a one-bit picture of the given size. It is called only when the panel is ready for one."""

LONGEST_UNCHANGED_S = 24 * 3600
"""The maker asks for a refresh a day, or the picture burns in."""

_the_inky = cache(Inky)
"""Its library never lets go of its pins, so it is opened once."""


def open_panel(settings: Settings, hardware: Hardware) -> Panel:
    if settings.panel.model == "inky":
        inky = _the_inky(hardware)
        inky.check_pins(dict(settings.pins_in_use()))
        return inky
    driver = Waveshare7in5 if settings.panel.model == "waveshare-7in5-v2" else Waveshare4in2
    return driver(settings.panel, hardware)


def painter_for(scene: Scene) -> Painter:
    if scene.view is not None:
        return partial(screens.panel, scene.view, extras=scene.extras)
    if scene.failure is not None:
        return partial(screens.stopped, language=scene.language, failure=scene.failure)
    return partial(screens.off, language=scene.language)


class PanelOutput(Output[Painter]):
    SECTION = "panel"
    TEST_S = 10.0

    @property
    def is_fitted(self) -> bool:
        return self._settings.panel.model != "none"

    def present(self, scene: Scene) -> None:
        self.show(painter_for(scene))

    def test(self, language: str) -> Message:
        self.show_test(partial(screens.trial_pattern, language=language))
        return parts.panel_test()

    def _work(self) -> None:
        settings = self._settings.panel
        sleep_after_s = 60 * settings.sleep_after_minutes
        shown: Image.Image | None = None
        drawn_at = time.monotonic()
        with closing(open_panel(self._settings, self._hardware)) as panel:
            for paint in self._updates(lambda: sleep_after_s):
                picture = paint(panel.size)
                idle_s = time.monotonic() - drawn_at
                if picture != shown or idle_s >= LONGEST_UNCHANGED_S:
                    turned = picture.rotate(180) if settings.upside_down else picture
                    # The last picture may stay for weeks.
                    panel.draw(turned, clean=self._stopping.is_set())
                    shown, drawn_at = picture, time.monotonic()
                    self._working()
                elif idle_s >= sleep_after_s:
                    panel.sleep()
