"""A camera on the network: an MJPEG stream, a snapshot to be asked for again, or video by FFmpeg.

A library's error may quote the URL, password and all, so none is ever shown or logged.
"""

import http.client
import ipaddress
import os
import ssl
import time
import urllib.request
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from urllib.error import HTTPError, URLError

import cv2

from firmware_host.devices.camera import Picture, Source, StillScene
from firmware_host.devices.jpeg import BrokenFrameError, Jpeg
from firmware_host.devices.worker import DeviceError
from firmware_host.settings import CameraUrl

TIMEOUT_S = 5.0
"""For connecting, and again for each frame."""
LARGEST_FRAME = 8 * 2**20
PIECE = 2**16
SNAPSHOT_EVERY_S = 0.125
MOST_BAD_FRAMES = 10
JPEG_START = b"\xff\xd8\xff"
LOCAL_SUFFIXES = (".local", ".lan", ".home.arpa", ".internal")

Response = http.client.HTTPResponse


def open_network_camera(url: CameraUrl) -> Source:
    """The kind is told by what the camera answers, since addresses follow no rule."""
    if url.scheme == "rtsp":
        return VideoStream(url)
    fetch = partial(_http_client(url).open, url.without_login, timeout=TIMEOUT_S)
    with _explained(url):
        response: Response = fetch()
    kind = response.headers.get_content_type()
    if kind.startswith("multipart/"):
        return MjpegStream(url, response)
    response.close()
    if kind.startswith("video/") or kind.endswith("mpegurl"):
        return VideoStream(url)
    if kind == "text/html":
        raise DeviceError(
            f"The camera at {url} answers with a web page, not pictures. "
            "Give the address of its stream, which often ends in /video or /shot.jpg."
        )
    return Snapshots(url, fetch)


class _JpegCamera(Source):
    def __init__(self, url: CameraUrl) -> None:
        self.description = f"the camera at {url}"
        self._url = url
        self._data = b""
        self._frame: Jpeg | None = None
        self._scene = StillScene()

    @abstractmethod
    def _next_jpeg(self) -> bytes: ...

    def advance(self) -> None:
        with _explained(self._url):
            self._data = self._next_jpeg()

    def picture(self) -> Picture:
        for _ in range(MOST_BAD_FRAMES):
            try:
                return self._scene.picture(
                    lambda: self._decoded().glimpse, lambda: self._decoded().picture
                )
            except BrokenFrameError as error:
                fault = error
                self.advance()
        raise DeviceError(
            f"What the camera at {self._url} sends {fault}. Set it to JPEG or MJPEG, at 1080p."
        )

    def _decoded(self) -> Jpeg:
        if self._frame is None or self._frame.data != self._data:
            self._frame = Jpeg(self._data)
        return self._frame


class Snapshots(_JpegCamera):
    def __init__(self, url: CameraUrl, fetch: Callable[[], Response]) -> None:
        super().__init__(url)
        self._fetch = fetch
        self._due = time.monotonic()

    def _next_jpeg(self) -> bytes:
        time.sleep(max(0.0, self._due - time.monotonic()))
        self._due = time.monotonic() + SNAPSHOT_EVERY_S
        with self._fetch() as response:
            return b"".join(_pieces_of_a_frame(response))


class MjpegStream(_JpegCamera):
    """A part ends after its stated length, or else at the next boundary."""

    def __init__(self, url: CameraUrl, response: Response) -> None:
        super().__init__(url)
        self._response = response
        # Cameras disagree on whether the two dashes belong to the boundary that they declare.
        self._boundary = b"--" + response.headers.get_boundary("").strip("-").encode("latin-1")
        self._buffer = bytearray()

    def _next_jpeg(self) -> bytes:
        pieces = _pieces_of_a_frame(self._response)
        while (span := self._first_part()) is None:
            if not (piece := next(pieces, b"")):
                raise ConnectionResetError
            self._buffer += piece
        jpeg = bytes(self._buffer[span])
        del self._buffer[: span.stop]
        return jpeg

    def _first_part(self) -> slice | None:
        if (start := self._buffer.find(JPEG_START)) < 0:
            return None
        _, stated, after = self._buffer[:start].lower().rpartition(b"content-length:")
        if stated:
            end = start + int(after.partition(b"\n")[0])
        else:
            end = self._buffer.find(self._boundary, start)
        return slice(start, end) if start < end <= len(self._buffer) else None

    def close(self) -> None:
        self._response.close()


class VideoStream(Source):
    """RTSP, or any other video. Each frame builds on the last, so FFmpeg must decode them all."""

    def __init__(self, url: CameraUrl) -> None:
        self.description = f"the camera at {url}"
        self._url = url
        os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        options = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: round(2000 * TIMEOUT_S),  # It waits for a key frame.
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: round(1000 * TIMEOUT_S),
            cv2.CAP_PROP_N_THREADS: 1,  # Each further thread holds a frame back.
        }
        flat = [number for option in options.items() for number in option]
        self._video = cv2.VideoCapture(url.with_login, cv2.CAP_FFMPEG, flat)
        if not self._video.isOpened():
            raise DeviceError(
                f"Cannot open the camera at {url}. Check that it is on and on this network, "
                "and its address, user and password."
            )
        self._scene = StillScene()

    def advance(self) -> None:
        if not self._video.grab():
            raise DeviceError(_stalled(self._url))

    def picture(self) -> Picture:
        found, frame = self._video.retrieve()
        if not found:
            raise DeviceError(_stalled(self._url))
        return self._scene.picture(lambda: frame[::2, ::2, 1], lambda: frame)

    def close(self) -> None:
        self._video.release()


def _pieces_of_a_frame(response: Response) -> Iterator[bytes]:
    """A camera that trickles never trips the socket's timeout, so the frame has a deadline too."""
    deadline, size = time.monotonic() + TIMEOUT_S, 0
    while piece := response.read1(PIECE):
        size += len(piece)
        if size > LARGEST_FRAME:
            raise BrokenFrameError(f"is over {LARGEST_FRAME // 2**20} MB a frame")
        if time.monotonic() > deadline:
            raise TimeoutError
        yield piece


def _http_client(url: CameraUrl) -> urllib.request.OpenerDirector:
    logins = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if url.user or url.password:
        logins.add_password(None, str(url), url.user, url.password)
    tls = ssl.create_default_context()
    if _is_local(url.host):  # No authority vouches for such a name, so cameras sign their own.
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    return urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPSHandler(context=tls),
        urllib.request.HTTPBasicAuthHandler(logins),
        urllib.request.HTTPDigestAuthHandler(logins),
    )


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(LOCAL_SUFFIXES)


@contextmanager
def _explained(url: CameraUrl) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, http.client.HTTPException, BrokenFrameError) as error:
        raise DeviceError(_explanation(url, error)) from None


def _explanation(url: CameraUrl, error: object) -> str:
    match error:
        case HTTPError(code=401 | 403):
            return (
                f"The camera at {url} wants a user and password, or refuses those given. "
                f"Put them in its address: {url.scheme}://user:password@..."
            )
        case HTTPError(code=code):
            return f"The camera at {url} answers with error {code}. Check the end of its address."
        case URLError(reason=ssl.SSLError()):
            return f"The camera at {url} has no certificate that can be trusted. Try http://."
        case URLError():
            return f"Cannot reach the camera at {url}. Check that it is on and on this network."
        case OSError() | http.client.IncompleteRead():
            return _stalled(url)
        case BrokenFrameError():
            return f"What the camera at {url} sends {error}. Set it to JPEG or MJPEG, at 1080p."
        case _:
            return f"The camera at {url} does not answer in HTTP. Check its port, or try rtsp://."


def _stalled(url: CameraUrl) -> str:
    return f"The camera at {url} has stopped sending pictures. Check its power and its Wi-Fi."
