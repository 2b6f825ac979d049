"""From the settings to running parts, and from each new view to all that they show."""

import io
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from PIL import Image

from firmware_host import screens
from firmware_host.devices import adalight, webcam
from firmware_host.devices.buttons import Buttons
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.output import Output, Scene
from firmware_host.devices.outputs import OUTPUTS
from firmware_host.devices.panel import painter_for
from firmware_host.devices.strip import StripOutput
from firmware_host.devices.worker import LONGEST_STOP_S, Worker
from firmware_host.errors import UserError
from firmware_host.service._cameras import CameraChooser, kept
from firmware_host.settings import CHOOSABLE, Changes, ChosenParts, Settings
from firmware_host.wording import Message, equipment, parts

HOTSPOT_NETWORK = "10.42.0."
"""NetworkManager's own, for a connection that it shares."""

PortraitLookup = Callable[[str], bytes | None]
Pressed = Callable[[str], None]
"""Takes the type of the command that a button asks for, on that pin's thread."""


@contextmanager
def open_parts(
    settings: Settings,
    press: Pressed,
    hardware: Hardware | None = None,
    portrait: PortraitLookup | None = None,
    folder: Path | None = None,
) -> Iterator["Parts"]:
    """Starts every part that the settings name, and leaves the panel saying how it all ended.

    `portrait` gives the image file kept under a key. `folder` keeps the Table tab's choices.
    """
    opened = Parts(settings, press, hardware or Hardware(), portrait, folder)
    failure = None
    try:
        opened.start()
        yield opened
    except Exception as error:
        failure = error.message if isinstance(error, UserError) else equipment.switch_off_and_on()
        raise
    finally:
        opened.close(failure)


class Parts:
    """The camera, the outputs and the buttons. No method but `close` waits for any of them."""

    def __init__(
        self,
        settings: Settings,
        press: Pressed,
        hardware: Hardware,
        portrait: PortraitLookup | None,
        folder: Path | None,
    ) -> None:
        self._settings = settings
        self._hardware = hardware
        self._portrait = portrait
        self._folder = folder
        self._chosen = ChosenParts.read(folder)
        self._not_kept: tuple[Message, ...] = ()
        self._lock, self._choosing = threading.RLock(), threading.Lock()
        self._scene = Scene(None, muted=settings.buzzer.muted)
        self._png: tuple[Scene, bytes] | None = None
        self._closed = False

        self.cameras = CameraChooser(settings, hardware, folder)
        self.camera = self.cameras.camera
        self._inputs: list[Worker] = [self.camera]  # One may be chosen later.
        if hardware.enables(settings.buttons.enabled):
            held = partial(press, "show_join_code")
            self._inputs.append(Buttons(settings.buttons, hardware, press, held))
        self._outputs: dict[str, Output[Any]] = {}
        self._retired: dict[str, Output[Any]] = {}

    @property
    def has_buzzer(self) -> bool:
        return "buzzer" in self._outputs

    @property
    def muted(self) -> bool:
        return self._scene.muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        if muted != self.muted:
            self._present(muted=muted)

    def start(self) -> None:
        for worker in self._inputs:
            worker.on_change = self._present
            worker.start()
        for kind in OUTPUTS:
            self._refit(kind)

    def poll(self) -> tuple[Message, ...]:
        """The GM's alerts. Call it often, on the main thread."""
        webcam.ask_for_permission()
        faults = dict.fromkeys(filter(None, [*self._problems(), self.camera.caution]))
        alerts = (equipment.device_fault(fault=fault) for fault in faults)
        return (*alerts, *self.cameras.warnings, *self._not_kept)

    def show(self, view: screens.DisplayView) -> None:
        cues = screens.cues_between(self._scene.view, view)
        self._present(view=view, language=view["language"], cues=cues)

    def display_png(self) -> bytes:
        """What the panel shows, at the 4.2" panel's size whichever one is fitted, if any."""
        scene, drawn = self._scene, self._png
        if drawn is None or drawn[0] is not scene:
            file = io.BytesIO()
            painter_for(scene)(screens.PANEL_SIZE).save(file, "PNG")
            drawn = self._png = scene, file.getvalue()
        return drawn[1]

    def state(self) -> dict[str, Any]:
        """What may be chosen on the Table tab, and how each output that is in use is doing."""
        return {
            **self._settings.model_dump(mode="json", include=CHOOSABLE),
            "has_header": self._hardware.pi_model is not None,
            "ports": adalight.boards(self._hardware.root),
            "problems": {name: output.problem for name, output in self._outputs.items()},
        }

    def choose(self, changes: Changes) -> None:
        """Takes effect at once, and is kept. A mistake is a UserError, and changes nothing."""
        with self._choosing:
            self._refuse_what_no_page_may_set(changes)
            before, self._settings = self._settings, self._settings.changed(changes)
            if self._settings.camera != before.camera:
                self.cameras.adjust(self._settings.camera)
            for kind in OUTPUTS:
                if getattr(self._settings, kind.SECTION) != getattr(before, kind.SECTION):
                    self._refit(kind)
            self._chosen = self._chosen.adding(changes)
            self._not_kept = kept(self._chosen, self._folder, equipment.parts_not_kept)

    def test(self, part: str, stretch: tuple[int, int] | None = None) -> Message:
        """Says what a person should see. With a stretch, the strip lights only those LEDs."""
        if (output := self._outputs.get(part)) is None:
            raise UserError(parts.not_fitted())
        if stretch and isinstance(output, StripOutput):
            output.point_out(stretch)
            return parts.stretch_test(first=stretch[0], last=stretch[1])
        return output.test(self._scene.language)

    def close(self, failure: Message | None) -> None:
        with self._lock:
            self._present(view=None, failure=failure)
            self._closed = True
        workers = [*self._inputs, *self._outputs.values(), *self._retired.values()]
        for worker in workers:
            worker.stop()
        deadline = time.monotonic() + LONGEST_STOP_S
        for worker in workers:
            worker.join(deadline)

    def _refuse_what_no_page_may_set(self, changes: Changes) -> None:
        ports = ["none", "auto", self._settings.leds.port, *adalight.boards(self._hardware.root)]
        for section, values in changes.items():
            for key, value in values.items():
                if key not in CHOOSABLE.get(section, ()) or (key == "port" and value not in ports):
                    raise UserError(parts.bad_choice(setting=f"{section}.{key}"[:60]))

    def _refit(self, kind: type[Output[Any]]) -> None:
        """Puts an output with the present settings in the place of any older one."""
        new, name = kind(self._settings, self._hardware), kind.SECTION
        with self._lock:
            if self._closed:
                return
            outputs = dict(self._outputs)  # Other threads read it with no lock.
            if old := outputs.pop(name, None):
                if not new.is_fitted:
                    old.present(Scene(None, self._scene.language))
                old.stop()
                self._retired[name] = old
            if new.is_fitted:
                outputs[name], new.on_change = new, self._present
                new.start(after=self._retired.get(name))
            self._outputs = outputs
            self._present()

    def _problems(self) -> list[Message | None]:
        return [worker.problem for worker in (*self._inputs, *self._outputs.values())]

    def _present(self, **news: Any) -> None:
        with self._lock:
            if self._closed:
                return
            scene = replace(self._scene, cues=(), is_well=not any(self._problems()))
            scene = replace(scene, **news)
            extras = screens.Extras(self._portrait_of, self.camera.problem, self._wifi(scene.view))
            self._scene = replace(scene, extras=extras)
            if scene.view is not None or "view" in news:  # Else the first view has yet to come.
                for output in self._outputs.values():
                    output.present(self._scene)

    def _wifi(self, view: screens.DisplayView | None) -> tuple[str, str] | None:
        hotspot, host = self._settings.hotspot, view and urlsplit(view["address"]).hostname
        is_up = host and host.startswith(HOTSPOT_NETWORK)
        return (hotspot.name, hotspot.password) if hotspot.name and is_up else None

    def _portrait_of(self, key: str) -> Image.Image | None:
        file = self._portrait(key) if self._portrait else None
        try:
            return Image.open(io.BytesIO(file)).convert("L") if file else None
        except OSError:  # A damaged portrait is no reason to lose the order.
            return None
