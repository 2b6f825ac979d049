"""Which camera is in use: the GM may choose another at any time, and the choice is kept."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypedDict

from firmware_host.devices.camera import Camera, Opener
from firmware_host.devices.camera_http import Certificates
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.phone_camera import FrameInbox
from firmware_host.devices.sources import source_opener
from firmware_host.devices.webcam import connected_webcams
from firmware_host.errors import UserError
from firmware_host.settings import CameraSettings, CameraUrl, Chosen, ChosenCamera, Settings, is_url
from firmware_host.store import write_private
from firmware_host.wording import Message, Words, camera_choice, equipment

log = logging.getLogger(__name__)


class Choice(TypedDict):
    source: str
    label: Words | str


class CameraState(Choice):
    problem: Message | None
    caution: Message | None
    is_present: bool
    has_new_certificate: bool
    has_phone: bool
    choices: list[Choice]


class CameraChooser:
    """With no folder, the choice and the pairing last until a restart."""

    def __init__(self, settings: Settings, hardware: Hardware, folder: Path | None) -> None:
        self._settings = settings
        self._hardware = hardware
        self._folder = folder
        self._lock = threading.RLock()
        self._inbox = FrameInbox()
        self._in_use = settings.camera
        self._chosen = ChosenCamera.read(folder)
        self._certificates = Certificates(self._chosen.certificates, self._keep)
        self.warnings: tuple[Message, ...] = ()
        self.camera = Camera(self._opener(self._in_use), is_optional=self._in_use.source == "auto")
        if self.wants_frames:  # The phone must still be paired after a restart.
            self._keep()

    @property
    def pairing_key(self) -> str:
        return self._chosen.pairing_key

    @property
    def wants_frames(self) -> bool:
        return self._in_use.source == "phone"

    def state(self) -> CameraState:
        labels, source = self._labels(), _shown(self._in_use.source)
        if not self.camera.present:
            source = source if source in labels else "none"
        return CameraState(
            source=source,
            label=labels.get(source, source),
            problem=self.camera.problem,
            caution=self.camera.caution,
            is_present=self.camera.present,
            has_new_certificate=bool(self._certificates.refused),
            has_phone=self._inbox.is_fresh(),
            choices=[Choice(source=each, label=label) for each, label in labels.items()],
        )

    def choose(self, source: str) -> None:
        """Takes a listed camera, a webcam's number or a URL. No page may name a file to be read."""
        source = source.strip()
        if source == _shown(self._settings.camera.source):
            source = self._settings.camera.source
        elif not (source in ("auto", *self._labels()) or source.isdecimal() or is_url(source)):
            raise UserError(camera_choice.not_a_camera())
        with self._lock:
            checked = self._settings.changed({"camera": {"source": source}}).camera.source
            if checked != self._in_use.source:
                wanted = self._in_use.model_copy(update={"source": checked})
                self.camera.switch(self._opener(wanted), is_optional=checked == "auto")
                self._in_use, self._certificates.refused = wanted, {}
                log.info("The camera is now: %s", _shown(source))
            self._keep(source=source)

    def adjust(self, settings: CameraSettings) -> None:
        """Takes all of these but the source."""
        with self._lock:
            self._in_use = settings.model_copy(update={"source": self._in_use.source})
            self.camera.reopen(self._opener(self._in_use))

    def trust_certificate(self) -> None:
        self._certificates.trust_refused()
        self.camera.retry()

    def unpair(self) -> None:
        self._keep(pairing_key=ChosenCamera().pairing_key)

    def put_frame(self, jpeg: bytes, *, is_moving: bool) -> None:
        self._inbox.put(jpeg, is_moving=is_moving)
        if self.camera.problem:
            self.camera.retry()

    def confirm_frame(self) -> bool:
        return self._inbox.confirm()

    def _opener(self, settings: CameraSettings) -> Opener | None:
        return source_opener(settings, self._hardware, self._inbox, self._certificates)

    def _labels(self) -> dict[str, Words | str]:
        labels: dict[str, Words | str] = {"phone": camera_choice.PHONE}
        if self._hardware.pi_model:
            labels |= {"auto": camera_choice.PLUGGED_IN, "picamera": camera_choice.PI_CAMERA}
        labels |= connected_webcams(self._hardware.root)
        first = _shown(self._settings.camera.source)  # So that there is a way back to it.
        if first not in ("auto", "none"):
            is_file = Path(first).suffix and not is_url(first)
            labels.setdefault(first, Path(first).name if is_file else first)
        return labels | {"none": camera_choice.NO_CAMERA}

    def _keep(self, **changes: str) -> None:
        with self._lock:
            update = {"certificates": self._certificates.known, **changes}
            self._chosen = self._chosen.model_copy(update=update)
            self.warnings = kept(self._chosen, self._folder, equipment.camera_not_kept)


def kept(
    chosen: Chosen, folder: Path | None, failure: Callable[..., Message]
) -> tuple[Message, ...]:
    """Writes a choice down, and gives the alert if it could not."""
    try:
        if folder:
            write_private(folder / chosen.FILE_NAME, chosen.model_dump_json())
    except OSError as error:
        return (failure(cause=error.strerror or type(error).__name__),)
    return ()


def _shown(source: str) -> str:
    return str(CameraUrl.parse(source)) if is_url(source) else source
