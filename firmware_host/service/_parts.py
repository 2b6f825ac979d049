"""From the settings to running parts, and from each new view to all that they show."""

import io
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image

from firmware_host import screens
from firmware_host.devices.buttons import Buttons, Press
from firmware_host.devices.fitted import is_fitted, panel_opener
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.matrix import MatrixDisplay
from firmware_host.devices.panel import Painter, PanelDisplay
from firmware_host.devices.signals import Buzzer, StatusLed
from firmware_host.devices.strip import StripDisplay
from firmware_host.devices.worker import LONGEST_STOP_S, Worker
from firmware_host.errors import UserError
from firmware_host.service._cameras import CameraChooser
from firmware_host.settings import Settings
from firmware_host.view import PublicView
from firmware_host.wording import Message, equipment

JOIN_CODE_S = 20.0
HOTSPOT_NETWORK = "10.42.0."
"""NetworkManager's own, for a connection that it shares."""

PortraitLookup = Callable[[str], bytes | None]


@contextmanager
def open_parts(
    settings: Settings,
    press: Callable[[Press], None],
    hardware: Hardware | None = None,
    portrait: PortraitLookup | None = None,
    folder: Path | None = None,
) -> Iterator["Parts"]:
    """Starts every part that the settings name, and leaves the panel saying how it all ended.

    `press` is called from a pin's thread. `portrait` gives the image file kept under a key.
    `folder` keeps the choice of camera.
    """
    parts = Parts(settings, press, hardware or Hardware(), portrait, folder)
    farewell: Painter = screens.off
    try:
        parts.start()
        yield parts
    except Exception as error:
        advice = str(error) if isinstance(error, UserError) else "Switch it off and on again."
        farewell = partial(screens.fault, headline="Cardmat stopped", advice=advice)
        raise
    finally:
        parts.close(farewell)


class Parts:
    """The camera, the displays and the buttons. No method but `close` waits for any of them."""

    def __init__(
        self,
        settings: Settings,
        press: Callable[[Press], None],
        hardware: Hardware,
        portrait: PortraitLookup | None,
        folder: Path | None,
    ) -> None:
        self._settings = settings
        self._press = press
        self._portrait = portrait
        self._lock = threading.RLock()
        self._view: PublicView | None = None
        self._paint: Painter = screens.off
        self._png: tuple[Painter, bytes] | None = None
        self._join_timer: threading.Timer | None = None
        self._closed = False
        leds = settings.leds
        layout = screens.StripLayout(leds.count, leds.brightness, leds.segments, leds.colours)
        self._lights = screens.Lights(layout)
        self._sign = screens.Sign("", 8 * settings.matrix.blocks)

        self.cameras = CameraChooser(settings, hardware, folder)
        self.camera = self.cameras.camera
        self.camera.on_change = self._repaint
        self._panel = PanelDisplay(
            panel_opener(settings.panel, hardware, settings.pins_in_use()), settings.panel
        )
        self._strip = StripDisplay(leds, hardware.root)
        self._matrix = MatrixDisplay(settings.matrix, hardware)
        self._buzzer = Buzzer(settings.buzzer.pin, hardware, muted=settings.buzzer.muted)
        buttons = Buttons(settings.buttons, hardware, self._pressed, self._show_join_code)
        status_led = StatusLed(settings.status_led.pin, hardware, lambda: not self.warnings())
        fitted: dict[Worker, bool] = {
            self.camera: True,  # One may be chosen later.
            self._panel: settings.panel.model != "none",
            self._strip: leds.port != "none",
            self._matrix: settings.matrix.enabled,
            buttons: is_fitted(settings.buttons.enabled, hardware),
            status_led: is_fitted(settings.status_led.enabled, hardware),
            self._buzzer: is_fitted(settings.buzzer.enabled, hardware),
        }
        self._workers = [worker for worker in fitted if fitted[worker]]
        self.has_buzzer = fitted[self._buzzer]

    @property
    def muted(self) -> bool:
        return self._buzzer.muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._buzzer.muted = muted

    def start(self) -> None:
        for worker in self._workers:
            worker.start()

    def warnings(self) -> tuple[str, ...]:
        """A line for each thing that is wrong. Parts that share a fault share its line."""
        return tuple(dict.fromkeys(filter(None, (worker.problem for worker in self._workers))))

    def poll(self) -> tuple[Message, ...]:
        """The GM's alerts. Call it often, on the main thread."""
        faults = (equipment.device_fault(fault=fault) for fault in self.warnings())
        return (*faults, *self.cameras.warnings)

    def show(self, view: PublicView) -> None:
        with self._lock:
            if self._closed:
                return
            now = time.monotonic()
            cues = screens.cues_between(self._view, view)
            self._view = view
            self._lights = self._lights.showing(view, cues, now)
            self._strip.show(self._lights)
            if cues:
                self._buzzer.show(screens.tune_for(cues))
            if (text := screens.sign_text(view)) != self._sign.text:
                self._show_sign(text)
            self._repaint()

    def display_png(self) -> bytes:
        """What the panel shows, at the 4.2" panel's size whichever one is fitted, if any."""
        paint, drawn = self._paint, self._png
        if drawn is None or drawn[0] is not paint:
            file = io.BytesIO()
            paint(screens.PANEL_SIZE).save(file, "PNG")
            drawn = self._png = paint, file.getvalue()
        return drawn[1]

    def close(self, farewell: Painter) -> None:
        with self._lock:
            self._closed = True
            self._hide_join_code()
            self._paint = farewell
            self._panel.show(farewell)
            self._strip.show(screens.Lights(self._lights.layout))
            self._show_sign("")
        for worker in self._workers:
            worker.stop()
        deadline = time.monotonic() + LONGEST_STOP_S
        for worker in self._workers:
            worker.join(deadline)

    def _show_sign(self, text: str) -> None:
        self._sign = screens.Sign(text, 8 * self._settings.matrix.blocks, time.monotonic())
        self._matrix.show(self._sign)

    def _repaint(self) -> None:
        with self._lock:
            if self._view is None or self._closed:
                return
            extras = screens.Extras(
                portrait=self._portrait_of,
                camera_problem=self.camera.problem,
                joining=self._join_timer is not None,
                wifi=self._wifi(self._view),
            )
            self._paint = partial(screens.panel, self._view, extras=extras)
            self._panel.show(self._paint)

    def _wifi(self, view: PublicView) -> tuple[str, str] | None:
        hotspot = self._settings.hotspot
        is_up = (urlsplit(view["address"]).hostname or "").startswith(HOTSPOT_NETWORK)
        return (hotspot.name, hotspot.password) if hotspot.name and is_up else None

    def _portrait_of(self, key: str) -> Image.Image | None:
        file = self._portrait(key) if self._portrait else None
        try:
            return Image.open(io.BytesIO(file)).convert("L") if file else None
        except OSError:  # A damaged portrait is no reason to lose the order.
            return None

    def _pressed(self, press: Press) -> None:
        self._hide_join_code()
        self._press(press)

    def _show_join_code(self) -> None:
        with self._lock:
            if self._join_timer is not None:
                self._join_timer.cancel()
            self._join_timer = threading.Timer(JOIN_CODE_S, self._hide_join_code)
            self._join_timer.daemon = True
            self._join_timer.start()
            self._repaint()

    def _hide_join_code(self) -> None:
        with self._lock:
            if self._join_timer is not None:
                self._join_timer.cancel()
                self._join_timer = None
                self._repaint()
