"""A camera on the network that speaks HTTP: an MJPEG stream, or a snapshot to ask for again."""

import time
from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import partial

from firmware_host.devices.camera import Picture, Source, StillScene
from firmware_host.devices.camera_http import Certificates, Response, explained, http_client
from firmware_host.devices.jpeg import BrokenFrameError, Jpeg
from firmware_host.devices.video_stream import VideoStream
from firmware_host.devices.worker import DeviceError
from firmware_host.settings import CameraUrl
from firmware_host.wording import camera_faults

TIMEOUT_S = 5.0
"""For connecting, and again for each frame."""
LARGEST_FRAME_MB = 8
PIECE = 2**18
SNAPSHOT_EVERY_S = 0.125
MOST_BAD_FRAMES = 10
JPEG_START = b"\xff\xd8\xff"
BUSY_PAGE = b"droidcam is busy"
TOO_SMALL = 800
"""Pixels on the longer side. Across a table, that leaves a card under 40."""


def open_network_camera(url: CameraUrl, certificates: Certificates) -> Source:
    """The kind is told by what the camera answers, since addresses follow no rule."""
    if url.scheme == "rtsp":
        return VideoStream(url, TIMEOUT_S)
    fetch = partial(http_client(url, certificates).open, url.without_login, timeout=TIMEOUT_S)
    with explained(url):
        response: Response = fetch()
        kind = response.headers.get_content_type()
        if kind.startswith("multipart/"):
            return MjpegStream(url, response)
        with response:
            if kind == "text/html":
                is_busy = BUSY_PAGE in b"".join(_pieces_of_a_frame(response)).lower()
                fault = camera_faults.busy if is_busy else camera_faults.web_page
                raise DeviceError(fault(url=str(url)))
    if kind.startswith("video/") or kind.endswith("mpegurl"):
        return VideoStream(url, TIMEOUT_S)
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
        with explained(self._url):
            self._data = self._next_jpeg()

    def picture(self) -> Picture:
        for _ in range(MOST_BAD_FRAMES):
            try:
                return self._scene.picture(
                    lambda: self._decoded().glimpse,
                    lambda: self._decoded().picture,
                    len(self._data),
                )
            except BrokenFrameError as error:
                fault = error
                self.advance()
        raise DeviceError(fault.message)

    def _decoded(self) -> Jpeg:
        if self._frame is None or self._frame.data != self._data:
            self._frame = Jpeg(self._data)
            width, height = self._frame.size
            small = camera_faults.small_pictures(width=width, height=height)
            self.caution = small if max(width, height) <= TOO_SMALL else None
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
        searched = 0
        while (span := self._first_part(searched)) is None:
            if not (piece := next(pieces, b"")):
                raise ConnectionResetError
            searched = len(self._buffer) - len(self._boundary)
            self._buffer += piece
        jpeg = bytes(memoryview(self._buffer)[span])
        del self._buffer[: span.stop]
        return jpeg

    def _first_part(self, searched: int) -> slice | None:
        if (start := self._buffer.find(JPEG_START)) < 0:
            return None
        _, stated, after = self._buffer[:start].lower().rpartition(b"content-length:")
        if stated:
            end = start + int(after.partition(b"\n")[0])
        else:
            end = self._buffer.find(self._boundary, max(start, searched))
        return slice(start, end) if start < end <= len(self._buffer) else None

    def close(self) -> None:
        self._response.close()


def _pieces_of_a_frame(response: Response) -> Iterator[bytes]:
    """A camera that trickles never trips the socket's timeout, so the frame has a deadline too."""
    deadline, size = time.monotonic() + TIMEOUT_S, 0
    while piece := response.read1(PIECE):
        size += len(piece)
        if size > LARGEST_FRAME_MB * 2**20:
            raise BrokenFrameError(camera_faults.frame_too_long(megabytes=LARGEST_FRAME_MB))
        if time.monotonic() > deadline:
            raise TimeoutError
        yield piece
