"""RTSP, or any other video from the network, through OpenCV's FFmpeg."""

import http.client
import os
import re
import socket
from functools import cache

import cv2

from firmware_host.devices.camera import Picture, Source, StillScene
from firmware_host.devices.file_cameras import require_ffmpeg
from firmware_host.devices.worker import DeviceError
from firmware_host.settings import CameraUrl
from firmware_host.wording import Message, camera_faults

RTSP_PORT = 554
BEYOND_FFMPEG = re.compile(r'algorithm="?SHA', re.IGNORECASE)
"""Its only Digest login is MD5."""


class VideoStream(Source):
    """Each frame builds on the last, so FFmpeg must decode them all."""

    def __init__(self, url: CameraUrl, timeout_s: float) -> None:
        require_ffmpeg()
        self.description = f"the camera at {url}"
        self._url = url
        os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"  # Its errors quote the password.
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        options = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: round(2000 * timeout_s),  # It waits for a key frame.
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: round(1000 * timeout_s),
            cv2.CAP_PROP_N_THREADS: 1,  # Each further thread holds a frame back.
        }
        flat = [number for option in options.items() for number in option]
        self._video = cv2.VideoCapture(url.with_login, cv2.CAP_FFMPEG, flat)
        if not self._video.isOpened():
            raise DeviceError(_why_not(url, timeout_s))
        self._scene = StillScene()

    def advance(self) -> None:
        if not self._video.grab():
            raise DeviceError(camera_faults.stalled(url=str(self._url)))

    def picture(self) -> Picture:
        frame = cache(self._retrieve)  # Turning it into blue, green and red is costly too.
        return self._scene.picture(lambda: frame()[::2, ::2, 1], frame)

    def close(self) -> None:
        self._video.release()

    def _retrieve(self) -> Picture:
        found, frame = self._video.retrieve()
        if not found:
            raise DeviceError(camera_faults.stalled(url=str(self._url)))
        return frame


def _why_not(url: CameraUrl, timeout_s: float) -> Message:
    """OpenCV gives no cause, so ask the camera which logins it takes."""
    try:
        logins = _logins_offered(url, timeout_s) if url.scheme == "rtsp" else []
    except (OSError, ValueError, http.client.HTTPException):
        return camera_faults.unreachable(url=str(url))
    if not logins:
        return camera_faults.no_stream(url=str(url))
    if all(map(BEYOND_FFMPEG.search, logins)):
        return camera_faults.login_unsupported(url=str(url))
    return camera_faults.login_refused(url=str(url))


def _logins_offered(url: CameraUrl, timeout_s: float) -> list[str]:
    with (
        socket.create_connection((url.host, url.port or RTSP_PORT), timeout_s) as link,
        link.makefile("rb") as answer,
    ):
        link.sendall(f"DESCRIBE {url.without_login} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
        answer.readline(256)
        return http.client.parse_headers(answer).get_all("WWW-Authenticate", [])
