"""Tries each part in turn, with the drivers that the service uses."""

import os
import platform
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from firmware_host.devices import buttons
from firmware_host.devices.camera import FRAME_RATE, NoCameraError, Picture
from firmware_host.devices.camera_http import Certificates
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.output import Output
from firmware_host.devices.outputs import OUTPUTS
from firmware_host.devices.sources import source_opener
from firmware_host.devices.webcam import Webcam
from firmware_host.devices.worker import explain
from firmware_host.doctor._findings import Finding
from firmware_host.doctor._picture_check import judge
from firmware_host.settings import ChosenCamera, Settings
from firmware_host.wording import ENGLISH, parts

WARM_UP_S = 9.0
"""For a live camera's exposure and focus to settle."""
LONGEST_TRIAL_S = 90.0
"""A colour Inky is this slow."""
PRESS_WAIT_S = 10.0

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
        outputs = [kind(settings, hardware) for kind in OUTPUTS]
        trials: dict[str, tuple[bool, Trial]] = {
            "camera": (settings.camera.source != "none", self._camera),
            **{each.name: (each.is_fitted, partial(_try_output, each)) for each in outputs},
            "buttons": (hardware.enables(settings.buttons.enabled), self._buttons),
        }
        yield from self._machine()
        for part, (fitted, trial) in trials.items():
            subject = parts.part_name(part=part)
            try:
                yield from trial() if fitted else [Finding("off", subject, "Not in use.")]
            except Exception as error:  # One broken part must not hide the state of the rest.
                yield Finding("FAULT", subject, explain(part, error))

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
        wanted, hardware = self._settings.camera, self._hardware
        known = Certificates(ChosenCamera.read(self._settings.table.data_folder).certificates)
        open_source = source_opener(wanted, hardware, certificates=known)
        assert open_source is not None
        try:
            source = open_source()
        except NoCameraError:
            if wanted.source != "auto" or hardware.pi_model:
                raise
            yield Finding("off", "Camera", "None is chosen. To try a webcam, add --camera 0.")
            return
        with closing(source):
            start, frames = time.monotonic(), 0
            while source.is_live and time.monotonic() - start < WARM_UP_S:
                source.advance()
                frames += 1
            rate = frames / (time.monotonic() - start)
            picture = source.picture()
        found = f"Using {source.description}, {picture.shape[1]} x {picture.shape[0]}"
        if source.is_live and rate < FRAME_RATE / 2:
            advice = "Add light, and check its lead or its Wi-Fi."
            if isinstance(source, Webcam):
                advice = "Add light, plug it in with no hub, or lower camera.webcam_size."
            yield Finding(
                "warn", "Camera", f"{found}, at only {rate:.0f} frames a second. {advice}"
            )
        else:
            yield Finding("ok", "Camera", f"{found}.")
        if source.caution:
            yield Finding("warn", "Camera", source.caution)
        if self._save_to:
            yield _saved(picture, self._save_to)
        try:
            yield from judge(picture)
        except Exception as error:
            advice = "Run the installer again, and report this if it stays."
            yield Finding("FAULT", "Reading", f"It failed with {error!r}. {advice}")

    def _buttons(self) -> Iterator[Finding]:
        settings = self._settings.buttons
        with buttons.open_buttons(settings, self._hardware) as opened:
            for press, button in opened.items():
                label = parts.button_name(press=press)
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


def _try_output(output: Output[Any]) -> Iterator[Finding]:
    expected = output.test(ENGLISH)
    with closing(output):
        output.start()
        output.tried.wait(LONGEST_TRIAL_S)
        if not output.problem:
            time.sleep(output.TEST_S)
        problem = output.problem
    yield Finding(
        "FAULT" if problem else "look", parts.part_name(part=output.name), problem or expected
    )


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
