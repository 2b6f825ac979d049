"""From the camera named in the settings to a way of opening it."""

from functools import partial
from pathlib import Path

from firmware_host.devices.camera import Opener, Source
from firmware_host.devices.file_cameras import VIDEO_SUFFIXES, ImageFile, VideoFile
from firmware_host.devices.network_camera import open_network_camera
from firmware_host.devices.phone_camera import FrameInbox, PhoneCamera
from firmware_host.devices.pi_camera import NoPiCameraError, PiCamera
from firmware_host.devices.webcam import Webcam, has_device_files, webcams
from firmware_host.devices.worker import DeviceError
from firmware_host.errors import UserError
from firmware_host.settings import CameraSettings, CameraUrl, is_url

KINDS = "auto, phone, picamera, none, a webcam's number, a URL or a file"


def source_opener(
    settings: CameraSettings, root: Path, inbox: FrameInbox | None = None
) -> Opener | None:
    """None for no camera. A bad file is a UserError, but a missing device may yet be plugged in."""
    match settings.source:
        case "none":
            return None
        case "auto":
            return partial(_first_found, settings, root)
        case "picamera":
            return partial(PiCamera, settings.mains_hz)
        case "phone":
            return partial(PhoneCamera, inbox or FrameInbox())
        case url if is_url(url):
            return partial(open_network_camera, CameraUrl.parse(url))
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
        hint = "" if path.suffix else f" A camera is {KINDS}."
        raise UserError(f"{error}{hint}") from error
    return opener


def _first_found(settings: CameraSettings, root: Path) -> Source:
    fault = DeviceError(
        "No camera was found. Connect a Pi camera or a webcam, "
        "or choose a phone or no camera on the GM's Table tab."
    )
    openers: list[Opener] = [partial(PiCamera, settings.mains_hz)]
    devices = webcams(root) if has_device_files() else [0]
    openers += [partial(Webcam, device, settings) for device in devices]
    for opener in openers:
        try:
            return opener()
        except NoPiCameraError:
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
