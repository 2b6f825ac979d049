"""From the camera named in the settings to a way of opening it."""

from functools import partial
from pathlib import Path

from firmware_host.devices.camera import NoCameraError, Opener, Source
from firmware_host.devices.camera_http import Certificates
from firmware_host.devices.file_cameras import VIDEO_SUFFIXES, ImageFile, VideoFile
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.network_camera import open_network_camera
from firmware_host.devices.phone_camera import FrameInbox, PhoneCamera
from firmware_host.devices.pi_camera import PiCamera
from firmware_host.devices.webcam import Webcam, has_device_files, webcams
from firmware_host.devices.worker import DeviceError
from firmware_host.errors import UserError
from firmware_host.settings import CameraSettings, CameraUrl, is_url
from firmware_host.wording import camera_faults, verbatim

KINDS = "auto, phone, picamera, none, a webcam's number, a URL or a file"


def source_opener(
    settings: CameraSettings,
    hardware: Hardware,
    inbox: FrameInbox | None = None,
    certificates: Certificates | None = None,
) -> Opener | None:
    """None for no camera. A bad file is a UserError, but a missing device may yet be plugged in."""
    root = hardware.root
    match settings.source:
        case "none":
            return None
        case "auto":
            return partial(_pis_own, settings, hardware)
        case "picamera":
            return partial(PiCamera, settings.mains_hz)
        case "phone":
            return partial(PhoneCamera, inbox or FrameInbox())
        case url if is_url(url):
            return partial(
                open_network_camera, CameraUrl.parse(url), certificates or Certificates()
            )
        case number if number.isdecimal() and not has_device_files():
            return partial(Webcam, int(number), settings)
        case number if number.isdecimal():
            return _webcam_opener(root / f"dev/video{number}", settings, root)
    path = Path(settings.source).absolute()
    if path.is_relative_to(root / "dev") and not path.is_relative_to("/dev/shm"):
        return _webcam_opener(path, settings, root)
    opener = partial(VideoFile if path.suffix.lower() in VIDEO_SUFFIXES else ImageFile, path)
    try:
        opener().close()
    except DeviceError as error:
        if path.suffix:
            raise
        raise UserError(verbatim(text=f"{error} A camera is {KINDS}.")) from error
    return opener


def _pis_own(settings: CameraSettings, hardware: Hardware) -> Source:
    """A Pi's module, or a webcam plugged into a Pi. A laptop's would only film the GM's face."""
    fault: DeviceError = NoCameraError(camera_faults.none_found())
    devices = webcams(hardware.root) if hardware.pi_model else []
    openers: list[Opener] = [partial(PiCamera, settings.mains_hz)]
    openers += [partial(Webcam, device, settings) for device in devices]
    for opener in openers:
        try:
            return opener()
        except NoCameraError:
            continue
        except DeviceError as error:
            fault = error
    raise fault


def _webcam_opener(device: Path, settings: CameraSettings, root: Path) -> Opener:
    def open_webcam() -> Source:
        nonlocal device
        # From the first sight of it, follow this camera and not its number.
        device = next((name for name in webcams(root) if name.resolve() == device), device)
        return Webcam(device, settings)

    return open_webcam
