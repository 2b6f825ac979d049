"""From the camera named in the settings to a way of opening it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from firmware_host.devices.camera import Source
from firmware_host.devices.file_cameras import VIDEO_SUFFIXES, ImageFile, VideoFile
from firmware_host.devices.pi_camera import NoPiCameraError, PiCamera
from firmware_host.devices.webcam import Webcam, webcams
from firmware_host.devices.worker import DeviceError
from firmware_host.errors import UserError
from firmware_host.settings import CameraSettings


def source_opener(settings: CameraSettings, root: Path) -> Callable[[], Source] | None:
    """None for no camera. A bad file is a UserError, but a missing device may yet be plugged in."""
    match settings.source:
        case "none":
            return None
        case "auto":
            return partial(_first_found, settings, root)
        case "picamera":
            return partial(PiCamera, settings.mains_hz)
        case number if number.isdecimal():
            return _webcam_opener(root / f"dev/video{number}", settings, root)
    path = Path(settings.source).absolute()
    if path.is_relative_to(root / "dev") and not path.is_relative_to("/dev/shm"):
        return _webcam_opener(path, settings, root)
    opener = partial(VideoFile if path.suffix.lower() in VIDEO_SUFFIXES else ImageFile, path)
    try:
        opener().close()
    except DeviceError as error:
        hint = "" if path.suffix else " A camera is auto, picamera, none, a device or a file."
        raise UserError(f"{error}{hint}") from error
    return opener


def _first_found(settings: CameraSettings, root: Path) -> Source:
    fault = DeviceError(
        "No camera was found. Connect a Pi camera or a USB webcam, or choose the camera none."
    )
    openers: list[Callable[[], Source]] = [partial(PiCamera, settings.mains_hz)]
    openers += [partial(Webcam, device, settings.webcam_size) for device in webcams(root)]
    for opener in openers:
        try:
            return opener()
        except NoPiCameraError:
            continue
        except DeviceError as error:
            fault = error
    raise fault


def _webcam_opener(device: Path, settings: CameraSettings, root: Path) -> Callable[[], Source]:
    def open_webcam() -> Source:
        nonlocal device
        # From the first sight of it, follow this camera and not its number.
        device = next((name for name in webcams(root) if name.resolve() == device), device)
        return Webcam(device, settings.webcam_size)

    return open_webcam
