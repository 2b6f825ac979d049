"""Stand-ins for Picamera2 and for OpenCV's V4L2 capture, with their known bad habits."""

import threading
import time
from collections import deque
from types import SimpleNamespace

import cv2
import numpy as np

FRAME_S = 0.004
AUTO_EXPOSURE, EXPOSURE = cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_EXPOSURE
AUTO_WB, AUTOFOCUS = cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_AUTOFOCUS


def exposed(scene, light):
    """The scene, whose levels are reflectances, in this much light: 1 shows it as it is."""
    levels = np.clip(np.arange(256) * light ** (1 / 2.2), 0, 255)
    return cv2.LUT(scene, levels.astype(np.uint8))


def automatic_light(scene, spares_highlights=False):
    """libcamera drives the mean to 0.16, however far that pushes the whites, unless told not to."""
    linear = (cv2.cvtColor(scene, cv2.COLOR_BGR2GRAY)[::4, ::4] / 255) ** 2.2
    ceiling = 1.15 / np.percentile(linear, 99) if spares_highlights else np.inf
    return min(0.16 / np.mean(linear), ceiling)


def mode(size, crop, bit_depth=10):
    return {"size": size, "crop_limits": crop, "bit_depth": bit_depth}


MODULE_3 = [
    mode((1536, 864), (768, 432, 3072, 1728)),
    mode((2304, 1296), (0, 0, 4608, 2592)),
    mode((4608, 2592), (0, 0, 4608, 2592)),
]
MODULE_2 = [
    mode(size, crop, depth)
    for depth in (8, 10)
    for size, crop in (
        ((640, 480), (1000, 752, 1280, 960)),
        ((1640, 1232), (0, 0, 3280, 2464)),
        ((1920, 1080), (680, 692, 1920, 1080)),
        ((3280, 2464), (0, 0, 3280, 2464)),
    )
]
EXPOSURE_CONTROLS = [
    "ExposureTime",
    "AnalogueGain",
    "ColourGains",
    "AwbEnable",
    "AeConstraintMode",
    "AeFlickerMode",
    "AeFlickerPeriod",
    "FrameDurationLimits",
]


class PiModule:
    """A camera module looking at `scene`, which fills its whole field of view."""

    def __init__(self, scene, modes=MODULE_3, motor=True):
        self.scene = scene
        self.modes = modes
        self.known = EXPOSURE_CONTROLS + motor * ["AfMode", "AfTrigger", "LensPosition"]
        self.connected = True
        self.stalled = False
        self.can_focus = True
        self.lamp = None
        """The light of each microsecond at a gain of 1. None shows the scene as it is."""
        self.controls = {}
        self.in_use = False
        self.openings = self.copies = self.frames = 0

    def library(module):  # noqa: N805
        class Picamera2(Session):
            def __init__(self, number):
                # Picamera2 takes a place in its own sorted list, which is not libcamera's "Num".
                assert self.global_camera_info()[number]["Model"] == "imx708"
                super().__init__(module)

            @staticmethod
            def global_camera_info():
                found = [{"Id": "/base/axi/i2c@88000/imx708@1a", "Model": "imx708", "Num": 1}]
                webcam = {"Id": "/base/axi/usb@200000-1", "Model": "Webcam", "Num": 0}
                return [*found * module.connected, webcam]

        return SimpleNamespace(Picamera2=Picamera2)


class Session:
    def __init__(self, module):
        if module.in_use:
            raise RuntimeError("Camera __init__ sequence did not complete.")
        module.in_use, module.controls = True, {}
        module.openings += 1
        self._module = module
        self.sensor_modes = module.modes
        self.camera_controls = dict.fromkeys(module.known)
        self._started = self._has_job = False
        self._held = self._since_trigger = 0
        self._exposures = deque(maxlen=6)  # A control shows only after the queued frames.

    def create_video_configuration(self, main, lores, controls, buffer_count, sensor=None):
        assert lores["format"] == "YUV420", "only a Pi 5 has any other"
        assert lores["size"][0] <= main["size"][0]
        return SimpleNamespace(**locals())

    def configure(self, configuration):
        self._streams = configuration
        self.set_controls(configuration.controls)
        # With no sensor mode named, the smallest that covers the output is taken, crop and all.
        wanted = (configuration.sensor or {}).get("output_size", configuration.main["size"])
        fitting = (one for one in self.sensor_modes if one["size"][0] >= wanted[0])
        self._crop = min(fitting, key=lambda one: one["size"])["crop_limits"]

    def set_controls(self, controls):
        for name in controls:
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self._module.controls |= controls
        if "AfTrigger" in controls:
            self._since_trigger = 0

    def start(self):
        self._started = True

    def capture_request(self, wait=None):
        assert self._started
        if self._module.stalled or self._held >= self._streams.buffer_count:
            assert not isinstance(wait, bool | None), "this would wait for ever"
            self._has_job = True
            raise TimeoutError
        time.sleep(FRAME_S)
        self._held += 1
        self._since_trigger += 1
        self._module.frames += 1
        self._exposures.append(self._exposure())
        return SimpleNamespace(
            make_array=self._array, get_metadata=self._metadata, release=self._release
        )

    def cancel_all_and_flush(self):
        self._has_job = False

    def close(self):
        assert not self._has_job, "this would wait for ever"
        self._module.in_use = False

    def _release(self):
        self._held -= 1

    def _exposure(self):
        module = self._module
        spares = module.controls.get("AeConstraintMode") == 1
        wanted = automatic_light(module.scene, spares) / module.lamp if module.lamp else 16000
        time = module.controls.get("ExposureTime") or min(round(wanted / 2), 60000)
        return time, module.controls.get("AnalogueGain") or wanted / time

    def _metadata(self):
        module, age = self._module, self._since_trigger
        # A few frames of the last outcome, then a scan, then the new outcome.
        state = 2 if age < 4 else 1 if age < 20 else 2 if module.can_focus else 3
        return {
            "ExposureTime": self._exposures[0][0],
            "AnalogueGain": self._exposures[0][1],
            "ColourGains": (1.8, 1.6),
            "AfState": state,
            "LensPosition": 2.25 if age >= 20 and module.can_focus else 9.0,
        }

    def _array(self, name):
        scene = self._module.scene
        if self._module.lamp:
            scene = exposed(scene, self._module.lamp * np.prod(self._exposures[0]))
        scale = scene.shape[1] / max(one["crop_limits"][2] for one in self.sensor_modes)
        left, top, width, height = (round(edge * scale) for edge in self._crop)
        stream = getattr(self._streams, name)
        seen = cv2.resize(scene[top : top + height, left : left + width], stream["size"])
        if name == "lores":
            return np.pad(cv2.cvtColor(seen, cv2.COLOR_BGR2YUV_I420), ((0, 0), (0, 64)))
        self._module.copies += 1
        return seen if stream["format"] == "RGB888" else cv2.cvtColor(seen, cv2.COLOR_BGR2RGBA)


class UsbCamera:
    """A webcam that queues four frames, starts at 640 x 480 YUYV, and can change its number."""

    def __init__(self, root, scene, has_mjpg=True):
        self.root = root
        self.scene = scene
        self.has_mjpg = has_mjpg
        self.name = root / "dev/v4l/by-id/usb-Acme_Cam-video-index0"
        self.node = None
        self.stalled = False
        self.backend = cv2.CAP_V4L2
        self.padding = b""
        self.largest = (1920, 1080)
        self.is_allowed = True
        """As on macOS, where only an opening on the main thread gets the user asked."""
        self.lamp = None
        """The light of each unit of exposure. None is a webcam with no controls."""
        self.longest_exposure = 5000
        self.blurs_by_hand = self.tints_by_hand = False
        # Settings outlast a program, and the exposure that it reports is the last set by hand.
        self.controls = {AUTO_EXPOSURE: 3, EXPOSURE: 40, AUTO_WB: 1, AUTOFOCUS: 1}
        self.broken_frames = self.grabs = self.retrievals = 0

    def plug_in(self, number):
        self.node = self.root / f"dev/video{number}"
        self.name.parent.mkdir(parents=True, exist_ok=True)
        self.node.touch()
        self.name.symlink_to(self.node)

    def unplug(self):
        node, self.node = self.node, None
        self.name.unlink()
        node.unlink()

    def picture(self):
        if not self.lamp:
            return self.scene
        by_hand = self.controls[AUTO_EXPOSURE] == 1
        light = self.lamp * self.controls[EXPOSURE] if by_hand else automatic_light(self.scene)
        picture = exposed(self.scene, light)
        if self.tints_by_hand and not self.controls[AUTO_WB]:
            picture[..., 0] //= 2
        if self.blurs_by_hand and not self.controls[AUTOFOCUS]:
            picture = cv2.blur(picture, (9, 9))
        return picture

    def capture(self, path, backend):
        assert backend == self.backend
        assert isinstance(path, str if backend == cv2.CAP_V4L2 else int)
        path = path if isinstance(path, str) else f"dev/video{path}"
        self.last_capture = Capture(self, (self.root / path).resolve() if self.is_allowed else "no")
        self.is_allowed |= threading.current_thread() is threading.main_thread()
        return self.last_capture


class Capture:
    def __init__(self, camera, node):
        self._camera, self._node = camera, node
        self._queue = deque([camera.scene] * 4)
        self.properties = {
            cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"YUYV"),
            cv2.CAP_PROP_FRAME_WIDTH: 640,
            cv2.CAP_PROP_FRAME_HEIGHT: 480,
            cv2.CAP_PROP_CONVERT_RGB: 1,
        }

    def isOpened(self):  # noqa: N802
        return self._node == self._camera.node

    def set(self, name, value):
        controls = self._camera.controls
        if name in controls:
            refused = {AUTO_EXPOSURE: value not in (1, 3), EXPOSURE: controls[AUTO_EXPOSURE] != 1}
            if not self._camera.lamp or refused.get(name):
                return False
            controls[name] = min(value, self._camera.longest_exposure)
        elif name != cv2.CAP_PROP_FOURCC or self._camera.has_mjpg:
            self.properties[name] = value
        return True

    def get(self, name):
        return float((self.properties | self._camera.controls)[name])

    def grab(self):
        time.sleep(FRAME_S)
        self._queue.append(self._camera.picture())
        self._frame = self._queue.popleft()
        self._camera.grabs += 1
        return self.isOpened() and not self._camera.stalled

    def retrieve(self):
        self._camera.retrievals += 1
        size = [self.properties[n] for n in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)]
        picture = cv2.resize(self._frame, min(tuple(size), self._camera.largest))
        if self.properties[cv2.CAP_PROP_CONVERT_RGB]:
            return True, picture
        assert self._camera.has_mjpg, "raw YUYV is no picture"
        whole = cv2.imencode(".jpg", picture)[1].tobytes()
        padded = whole[:-2] + self._camera.padding + whole[-2:]
        jpeg = np.frombuffer(padded, np.uint8).reshape(1, -1)
        if self._camera.broken_frames:
            self._camera.broken_frames -= 1
            jpeg = jpeg[:, 100:]
        return True, jpeg

    def release(self):
        self._node = "closed"
