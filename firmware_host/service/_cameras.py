"""Which camera is in use: the GM may choose another at any time, and the choice is kept."""

import logging
import threading
from pathlib import Path
from typing import TypedDict

from firmware_host.devices.camera import Camera
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.jpeg import BrokenFrameError
from firmware_host.devices.phone_camera import FrameInbox
from firmware_host.devices.sources import source_opener
from firmware_host.devices.webcam import connected_webcams
from firmware_host.errors import UserError
from firmware_host.settings import CameraUrl, ChosenCamera, Settings, is_url
from firmware_host.store import write_private
from firmware_host.wording import Message, equipment

log = logging.getLogger(__name__)


class Choice(TypedDict):
    source: str
    label: str


class CameraState(Choice):
    problem: str | None
    has_phone: bool
    choices: list[Choice]


class CameraChooser:
    """With no folder, the choice and the pairing last until a restart."""

    def __init__(self, settings: Settings, hardware: Hardware, folder: Path | None) -> None:
        self._settings = settings
        self._hardware = hardware
        self._folder = folder
        self._lock = threading.Lock()
        self._inbox = FrameInbox()
        self._source = settings.camera.source
        self._chosen = ChosenCamera.read(folder) if folder else ChosenCamera()
        self.warnings: tuple[Message, ...] = ()
        self.camera = Camera(source_opener(settings.camera, hardware.root, self._inbox))
        if self.wants_frames:  # The phone must still be paired after a restart.
            self._keep(self._chosen)

    @property
    def pairing_key(self) -> str:
        return self._chosen.pairing_key

    @property
    def wants_frames(self) -> bool:
        return self._source == "phone"

    def state(self) -> CameraState:
        labels, source = self._labels(), _shown(self._source)
        return CameraState(
            source=source,
            label=labels.get(source, source),
            problem=self.camera.problem,
            has_phone=self._inbox.is_fresh(),
            choices=[Choice(source=each, label=label) for each, label in labels.items()],
        )

    def choose(self, source: str) -> None:
        """Takes a listed camera, a webcam's number or a URL. No page may name a file to be read."""
        source = source.strip()
        if source == _shown(self._settings.camera.source):
            source = self._settings.camera.source
        elif not (source in ("auto", *self._labels()) or source.isdecimal() or is_url(source)):
            raise UserError("Choose one of the listed cameras, or give an http or rtsp address.")
        wanted = self._settings.camera.with_source(source)
        opener = source_opener(wanted, self._hardware.root, self._inbox)
        with self._lock:
            if source != self._source:
                self._source = source
                self.camera.switch(opener)
                log.info("The camera is now: %s", _shown(source))
            self._keep(self._chosen.model_copy(update={"source": source}))

    def unpair(self) -> None:
        with self._lock:
            self._keep(ChosenCamera(source=self._chosen.source))

    def put_frame(self, jpeg: bytes) -> None:
        try:
            self._inbox.put(jpeg)
        except BrokenFrameError as error:
            raise UserError(f"That frame {error}. Send a JPEG of about 1920 x 1080.") from error
        if self.camera.problem:
            self.camera.retry()

    def confirm_frame(self) -> bool:
        return self._inbox.confirm()

    def _labels(self) -> dict[str, str]:
        labels = {"phone": "A spare phone"}
        if self._hardware.pi_model:
            labels["picamera"] = "The Pi camera"
        labels |= connected_webcams(self._hardware.root)
        first = _shown(self._settings.camera.source)  # So that there is a way back to it.
        labels.setdefault(first, _label(first))
        labels.pop("none", None)
        return labels | {"none": "No camera"}

    def _keep(self, chosen: ChosenCamera) -> None:
        self._chosen, self.warnings = chosen, ()
        try:
            if self._folder:
                write_private(self._folder / chosen.FILE_NAME, chosen.model_dump_json())
        except OSError as error:
            self.warnings = (equipment.camera_not_kept(cause=error.strerror or "unknown"),)


def _label(source: str) -> str:
    if source == "auto":
        return "Whichever is plugged in"
    return Path(source).name if Path(source).suffix and not is_url(source) else source


def _shown(source: str) -> str:
    return str(CameraUrl.parse(source)) if is_url(source) else source
