"""A Raspberry Pi camera module, through Picamera2."""

import importlib
import math
from contextlib import ExitStack
from typing import Any

from firmware_host.devices.camera import (
    FRAME_RATE,
    FRAME_TIMEOUT_S,
    NoCameraError,
    Picture,
    Source,
    StillScene,
)
from firmware_host.devices.exposure import (
    SETTLING_FRAMES,
    CardExposure,
    Steps,
    frames,
    whole_flickers,
)
from firmware_host.devices.worker import DeviceError
from firmware_host.wording import camera_faults, parts

LEAST_SENSOR_WIDTH = 1600
WIDEST_PICTURE = 2400
WHOLE_VIEW = 0.98
"""A sensor mode counts as uncropped if it covers this share of the widest one's area."""
GLIMPSE_WIDTH = 256
BUFFERS = 4

# libcamera's enumerations. Picamera2 takes them as plain numbers.
AF_MANUAL, AF_AUTO, AF_START, AF_FOCUSED, AF_FAILED = 0, 1, 0, 2, 3
FLICKER_MANUAL = CONSTRAINT_HIGHLIGHT = 1

FOCUSING_FRAMES = 5 * FRAME_RATE
STALE_FRAMES = 2 * BUFFERS
"""Frames already queued when a control is set still report the state before it."""
USUAL_LENS_POSITION = 1 / 0.52
"""In 1/metres: the height of the reference build, for a mat too plain to focus on."""


class PiCamera(Source):
    """Sees the whole field of view, and fixes its lens and exposure so that hands move neither."""

    def __init__(self, mains_hz: int) -> None:
        library = _import_picamera2()
        # libcamera lists webcams too, but knows no sensor modes for them.
        cameras = library.global_camera_info()
        position = next((at for at, one in enumerate(cameras) if "/usb" not in one["Id"]), None)
        if position is None:
            raise NoCameraError(camera_faults.no_pi_camera())
        self.description = f"the Pi camera {cameras[position]['Model']}"
        try:
            self._camera = library(position)  # Not its "Num", which is libcamera's own.
        except RuntimeError as error:
            raise DeviceError(camera_faults.pi_camera_busy()) from error
        self._request: Any = None
        self._scene = StillScene()
        self._lens_position = USUAL_LENS_POSITION
        self._flicker_period = 500_000 // mains_hz if mains_hz else 0
        self._held_time, self._held_gain = 0, 1.0
        self._exposure = CardExposure(self, self._glimpse)
        self._focusing_for: int | None = None
        with ExitStack() as on_failure:
            on_failure.callback(self._camera.close)
            self._start()
            on_failure.pop_all()

    def advance(self) -> None:
        self._release()
        try:
            self._request = self._camera.capture_request(wait=FRAME_TIMEOUT_S)
        except TimeoutError as error:
            raise DeviceError(camera_faults.no_pi_camera()) from error
        self._exposure.follow()
        self._follow_focusing()

    def picture(self) -> Picture:
        return self._scene.picture(self._glimpse, lambda: self._request.make_array("main"))

    def meter(self) -> None:
        self._exposure.meter()

    def hold(self) -> Steps:
        self._set(ExposureTime=0, AnalogueGain=0, AwbEnable=True)  # Nought means automatic.
        yield from frames(SETTLING_FRAMES)
        found = self._request.get_metadata()
        self._held_time, self._held_gain = found["ExposureTime"], found["AnalogueGain"]
        if "ColourGains" in found:  # A monochrome sensor has none.
            self._set(AwbEnable=False, ColourGains=found["ColourGains"])
        return True

    def expose(self, share: float) -> None:
        """Gives up gain first, which is noise."""
        light = share * self._held_time * self._held_gain
        time = math.ceil(whole_flickers(min(self._held_time, light), self._flicker_period))
        self._set(ExposureTime=time, AnalogueGain=max(1.0, light / time))

    def focus(self) -> None:
        if "AfMode" in self._camera.camera_controls:
            self._set(AfMode=AF_AUTO, AfTrigger=AF_START)
            self._focusing_for = 0

    def close(self) -> None:
        self._release()
        # Stopping queues behind a capture that timed out, and would wait for ever.
        self._camera.cancel_all_and_flush()
        self._camera.close()

    def _start(self) -> None:
        # Left to itself, libcamera serves a small picture from a cropped part of the sensor.
        mode = whole_view_mode(self._camera.sensor_modes)
        size = _scaled(mode["size"], WIDEST_PICTURE)
        self._glimpse_size = _scaled(size, GLIMPSE_WIDTH)
        self._camera.configure(
            self._camera.create_video_configuration(
                main={"size": size, "format": "RGB888"},  # Blue comes first, despite the name.
                lores={"size": self._glimpse_size, "format": "YUV420"},
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                controls={"FrameDurationLimits": (1_000_000 // FRAME_RATE,) * 2},
                buffer_count=BUFFERS,
            )
        )
        if self._flicker_period:
            self._set(AeFlickerMode=FLICKER_MANUAL, AeFlickerPeriod=self._flicker_period)
        self._set(AeConstraintMode=CONSTRAINT_HIGHLIGHT)  # Spares cards that are there already.
        self._camera.start()
        self.focus()

    def _glimpse(self) -> Picture:
        width, height = self._glimpse_size
        grey: Picture = self._request.make_array("lores")[:height, :width]
        return grey

    def _follow_focusing(self) -> None:
        if self._focusing_for is None:
            return
        self._focusing_for += 1
        if self._focusing_for <= STALE_FRAMES:
            return
        found = self._request.get_metadata()
        state = found.get("AfState")
        if state == AF_FOCUSED:
            self._lens_position = found["LensPosition"]
        if state in (AF_FOCUSED, AF_FAILED) or self._focusing_for >= FOCUSING_FRAMES:
            self._set(AfMode=AF_MANUAL, LensPosition=self._lens_position)
            self._focusing_for = None

    def _set(self, **controls: Any) -> None:
        known = self._camera.camera_controls
        self._camera.set_controls({name: controls[name] for name in controls if name in known})

    def _release(self) -> None:
        request, self._request = self._request, None
        if request is not None:
            request.release()


def whole_view_mode(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The smallest uncropped sensor mode that still has the detail to read a card."""

    def area(mode: dict[str, Any]) -> int:
        *_, width, height = mode["crop_limits"]
        return int(width * height)

    whole = [mode for mode in modes if area(mode) >= WHOLE_VIEW * max(map(area, modes))]
    whole.sort(key=lambda mode: (mode["size"], -mode["bit_depth"]))
    return next((mode for mode in whole if mode["size"][0] >= LEAST_SENSOR_WIDTH), whole[-1])


def _scaled(size: tuple[int, int], most_width: int) -> tuple[int, int]:
    width = min(size[0], most_width)
    return width, round(size[1] * width / size[0] / 2) * 2


def _import_picamera2() -> Any:
    try:
        return importlib.import_module("picamera2").Picamera2
    except (ImportError, ValueError) as error:
        if "numpy" in str(error):
            raise DeviceError(camera_faults.numpy_clash()) from error
        command = "sudo apt install --no-install-recommends python3-picamera2"
        raise NoCameraError(parts.needs_library(library="Picamera2", command=command)) from error
