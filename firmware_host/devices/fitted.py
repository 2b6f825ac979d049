"""Which parts the settings say are fitted, and which driver the panel takes."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from firmware_host.devices.hardware import Hardware
from firmware_host.devices.inky_panel import Inky
from firmware_host.devices.panel import Panel
from firmware_host.devices.waveshare import Waveshare4in2, Waveshare7in5
from firmware_host.settings import Enabled, PanelSettings


def is_fitted(enabled: Enabled, hardware: Hardware) -> bool:
    return hardware.pi_model is not None if enabled == "auto" else enabled


def panel_opener(
    settings: PanelSettings, hardware: Hardware, pins_in_use: Iterable[tuple[int, str]] = ()
) -> Callable[[], Panel]:
    if settings.model == "inky":
        # Its library never lets go of its pins.
        return cache(partial(Inky, hardware, dict(pins_in_use)))
    driver = Waveshare7in5 if settings.model == "waveshare-7in5-v2" else Waveshare4in2
    return partial(driver, settings, hardware)
