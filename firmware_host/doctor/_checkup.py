"""Tries each part in turn, with the drivers that the service uses."""

import os
import platform
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from firmware_host import screens
from firmware_host.devices import buttons, signals, strip
from firmware_host.devices.camera import FRAME_RATE, Picture
from firmware_host.devices.fitted import is_fitted, panel_opener
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.matrix import open_matrix
from firmware_host.devices.sources import source_opener
from firmware_host.devices.webcam import Webcam
from firmware_host.devices.worker import explain
from firmware_host.doctor._findings import Finding
from firmware_host.doctor._picture_check import judge
from firmware_host.errors import UserError
from firmware_host.settings import Settings

WARM_UP_S = 9.0
"""For a live camera's exposure and focus to settle."""
LOOK_S = 1.0
PRESS_WAIT_S = 10.0
WEBCAM_SIZE = "camera.webcam_size"
PRIMARIES = ((1, 0, 0), (0, 1, 0), (0, 0, 1))

Trial = Callable[[], Iterator[Finding]]


class Checkup:
    def __init__(
        self,
        settings: Settings,
        hardware: Hardware,
        ask: Callable[[str], None] | None = None,
        save_to: Path | None = None,
    ) -> None:
        """`ask` speaks to whoever is at the table; without it nobody is waited for."""
        self._settings = settings
        self._hardware = hardware
        self._ask = ask
        self._save_to = save_to

    def findings(self) -> Iterator[Finding]:
        settings, hardware = self._settings, self._hardware
        trials: dict[str, tuple[bool, Trial]] = {
            "Machine": (True, self._machine),
            "Camera": (settings.camera.source != "none", self._camera),
            "Panel": (settings.panel.model != "none", self._panel),
            "LED strip": (settings.leds.port != "none", self._strip),
            "Matrix": (settings.matrix.enabled, self._matrix),
            "Status LED": (is_fitted(settings.status_led.enabled, hardware), self._status_led),
            "Buzzer": (is_fitted(settings.buzzer.enabled, hardware), self._buzzer),
            "Buttons": (is_fitted(settings.buttons.enabled, hardware), self._buttons),
        }
        for part, (fitted, trial) in trials.items():
            try:
                yield from trial() if fitted else [Finding("off", part, "Not in use.")]
            except UserError as error:
                yield Finding("FAULT", part, str(error))
            except Exception as error:  # One broken part must not hide the state of the rest.
                yield Finding("FAULT", part, explain(part.lower(), error))

    def _machine(self) -> Iterator[Finding]:
        model = self._hardware.pi_model or "Not a Raspberry Pi"
        system = f"{platform.system()} {platform.release()} on {platform.machine()}"
        yield Finding("-", "Machine", f"{model}; {system}; {os.cpu_count()} cores")
        libraries = ", ".join(f"{name} {version(name)}" for name in ("onnxruntime", "gpiozero"))
        yield Finding(
            "-",
            "Software",
            f"Cardmat {version('cardmat')}, Python {platform.python_version()}, "
            f"OpenCV {cv2.__version__}, numpy {np.__version__}, {libraries}",
        )
        yield Finding("-", "Settings", "; ".join(_changes(self._settings)) or "The defaults.")
        for alarm in self._hardware.root.glob("sys/class/hwmon/*/in0_lcrit_alarm"):
            if alarm.read_text().strip() == "1":
                advice = "Use the official power supply, and give the LED strip one of its own."
                yield Finding("FAULT", "Power", f"The voltage is too low. {advice}")

    def _camera(self) -> Iterator[Finding]:
        if self._settings.camera.source == "phone":
            yield Finding("look", "Camera", "A phone. The GM's Table tab judges its picture.")
            return
        open_source = source_opener(self._settings.camera, self._hardware.root)
        assert open_source is not None
        with closing(open_source()) as source:
            start, frames = time.monotonic(), 0
            while source.is_live and time.monotonic() - start < WARM_UP_S:
                source.advance()
                frames += 1
            rate = frames / (time.monotonic() - start)
            picture = source.picture()
        found = f"Using {source.description}, {picture.shape[1]} x {picture.shape[0]}"
        is_webcam = isinstance(source, Webcam)
        if source.is_live and rate < FRAME_RATE / 2:
            advice = "Add light, and check its lead or its Wi-Fi."
            if is_webcam:
                advice = f"Add light, plug it in with no hub, or lower {WEBCAM_SIZE}."
            yield Finding(
                "warn", "Camera", f"{found}, at only {rate:.0f} frames a second. {advice}"
            )
        else:
            yield Finding("ok", "Camera", f"{found}.")
        if self._save_to:
            yield _saved(picture, self._save_to)
        try:
            yield from judge(picture, WEBCAM_SIZE if is_webcam else None)
        except Exception as error:
            advice = "Run the installer again, and report this if it stays."
            yield Finding("FAULT", "Reading", f"It failed with {error!r}. {advice}")

    def _panel(self) -> Iterator[Finding]:
        settings = self._settings.panel
        with closing(
            panel_opener(settings, self._hardware, self._settings.pins_in_use())()
        ) as panel:
            panel.draw(screens.test_pattern(panel.size).rotate(180 * settings.upside_down))
        yield Finding(
            "look",
            "Panel",
            "It should show a test pattern, with a border all round. "
            "If that is upside down, change panel.upside_down.",
        )

    def _strip(self) -> Iterator[Finding]:
        settings = self._settings.leds
        with closing(strip.Strip(settings, self._hardware.root)) as board:
            self._hardware.pause(strip.BOOT_S)
            if not board.answers():
                yield Finding("FAULT", "LED strip", strip.IGNORES_US)
                return
            top = round(255 * settings.brightness)
            for primary in PRIMARIES:
                board.send(bytes(top * part for part in primary) * settings.count)
                self._hardware.pause(LOOK_S)
            board.send(bytes(3 * settings.count))
        yield Finding(
            "look",
            "LED strip",
            f"WLED answers at {board.port}. All {settings.count} LEDs should have shone red, "
            "green, then blue. If not, set the length and colour order in WLED's LED Preferences.",
        )

    def _matrix(self) -> Iterator[Finding]:
        with open_matrix(self._settings.matrix, self._hardware) as matrix:
            for picture in (
                Image.new("1", matrix.size, 1),
                screens.Sign("Ana", matrix.width).at(0),
            ):
                matrix.display(picture)
                self._hardware.pause(2 * LOOK_S)
        yield Finding(
            "look",
            "Matrix",
            'It should have lit every LED, then read "Ana". If it stayed dark, check its wires. '
            "If the letters were scrambled, change matrix.block_rotation.",
        )

    def _status_led(self) -> Iterator[Finding]:
        pin = self._settings.status_led.pin
        with signals.open_status_led(pin, self._hardware) as led:
            for _ in range(6):
                led.toggle()
                self._hardware.pause(LOOK_S / 4)
        advice = f"If not, turn it round: its long leg goes towards GPIO {pin}."
        yield Finding("look", "Status LED", f"It should have blinked three times. {advice}")

    def _buzzer(self) -> Iterator[Finding]:
        settings = self._settings.buzzer
        if settings.muted:
            yield Finding("off", "Buzzer", "Muted in the settings.")
            return
        with signals.open_buzzer(settings.pin, self._hardware) as buzzer:
            for hertz, seconds in screens.tune_for(["cheer"]):
                signals.sound(buzzer, hertz)
                self._hardware.pause(seconds)
        advice = (
            f"If not, check its transistor on GPIO {settings.pin}, and that it is a passive one."
        )
        yield Finding("look", "Buzzer", f"It should have played a fanfare. {advice}")

    def _buttons(self) -> Iterator[Finding]:
        settings = self._settings.buttons
        with buttons.open_buttons(settings, self._hardware) as opened:
            for press, button in opened.items():
                label = buttons.LABELS[press]
                if button.is_pressed:
                    yield Finding("FAULT", label, buttons.stuck_warning(press, settings))
                    continue
                if self._ask is None:
                    yield Finding(
                        "look", label, "Not stuck. Run this in a terminal to try a press."
                    )
                    continue
                self._ask(f"Press the {label} button.")
                if button.wait_for_press(PRESS_WAIT_S):
                    yield Finding("ok", label, "The button works.")
                else:
                    advice = f"If it is fitted, check its wires to {button.pin} and to ground."
                    yield Finding("warn", label, f"No press came. {advice}")


def _saved(picture: Picture, path: Path) -> Finding:
    try:
        path.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    except OSError as error:
        return Finding("warn", "Picture", f"Cannot save {path}: {error.strerror}. Try in /tmp.")
    return Finding("-", "Picture", f"Saved as {path.absolute()}")


def _changes(settings: Settings) -> Iterator[str]:
    """Each setting that is not at its default. The report is made public, so not the password."""
    changed = settings.model_dump(mode="json", exclude_defaults=True, exclude={"hotspot"})
    for section, values in changed.items():
        yield from (f"{section}.{key} = {value!r}" for key, value in values.items())
