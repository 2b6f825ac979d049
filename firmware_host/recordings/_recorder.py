"""Writes an evening to disk as it is played, without ever making the table wait."""

import logging
import os
import tarfile
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal, Self

import cv2

from firmware_host.errors import UserError
from firmware_host.recordings import _format as recording
from firmware_host.recordings._format import Blind, Command, Event, Frame, Order, Shown, Start
from firmware_host.wording import Message, storage, verbatim
from vision.picture import Picture
from vision.tracking import Reading

log = logging.getLogger(__name__)

PARTS_WITHIN_LIMIT = 8
LONGEST_PART = 2
"""A full part ends at the next calm moment, or failing that at this many times its share."""
JPEG_QUALITY = 85
MOST_WAITING_FRAMES = 8
"""Each holds megabytes, so frames are dropped rather than queued for a disk that is too slow."""


class Recorder:
    """Keeps the newest frames and commands. Its methods are for the table's loop."""

    def __init__(self, folder: Path, limit_bytes: int) -> None:
        self.problem: Message | None = None
        """Why it has stopped, for the GM."""
        self._parts = _Parts(folder, limit_bytes)
        self._writer = ThreadPoolExecutor(1, "recorder")
        self._room = threading.Semaphore(MOST_WAITING_FRAMES)
        self._checkpoint: Callable[[], dict[str, Any]] = dict
        self._began: float | None = None
        self._part = 0
        self._order: Order | None = None
        self._state: str | None = None
        self._passed_over: tuple[Picture, Reading] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._writer.shutdown()

    def start(self, checkpoint: Callable[[], dict[str, Any]]) -> None:
        self._checkpoint, self._began, self._state = checkpoint, None, None
        self._part += 1
        with self._reporting():
            self._write(Start(cardmat=version("cardmat"), table=checkpoint()))

    def frame(self, picture: Picture, reading: Reading) -> None:
        """Keeps the frames that were read or that changed the mat's state.

        The frame before each is kept too, since a replay needs both to tell what was moving.
        """
        is_calm = reading.state != "moving" and not reading.looked
        part, fullness = self._parts.progress
        if part == self._part and fullness >= (1 if is_calm else LONGEST_PART):
            self.start(self._checkpoint)
            if order := self._order:
                self._write(Shown(at=self._since(reading.time), order=order))
        if not reading.looked and reading.state == self._state:
            self._passed_over = picture, reading
            return
        if self._passed_over and self._state == "moving":
            self._keep(*self._passed_over)
        self._keep(picture, reading)
        self._state, self._passed_over = reading.state, None

    def blind(self, now: float) -> None:
        if self._state is not None:
            self._state = None
            self._write(Blind(at=self._since(now)))

    def command(
        self, command: dict[str, Any], by: Literal["gm", "button", "camera", "player"], now: float
    ) -> None:
        with self._reporting():
            self._write(Command(at=self._since(now), by=by, command=command))

    def order(self, public: Mapping[str, Any], now: float) -> None:
        if (order := Order.of(public)) != self._order:
            self._order = order
            self._write(Shown(at=self._since(now), order=order))

    def flush(self) -> None:
        """Waits until all so far is written, for a table that runs faster than real time."""
        self._writer.submit(int).result()

    def _since(self, now: float) -> float:
        if self._began is None:
            self._began = now
        return round(now - self._began, 3)

    def _keep(self, picture: Picture, reading: Reading) -> None:
        if not self.problem and self._room.acquire(blocking=False):
            self._write(Frame(at=self._since(reading.time), moving=bool(reading.moving)), picture)

    def _write(self, event: Event, picture: Picture | None = None) -> None:
        self._writer.submit(partial(self._store, event, picture))

    def _store(self, event: Event, picture: Picture | None) -> None:
        with self._reporting():
            if not self.problem:
                self._parts.append(event, picture)
        if picture is not None:
            self._room.release()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Any error stops the recording and is shown to the GM. None may stop play."""
        try:
            yield
        except Exception as error:
            cause = getattr(error, "strerror", None) or repr(error)
            self.problem = storage.recording_stopped(cause=cause)
            log.warning("%s", self.problem, exc_info=not isinstance(error, OSError))


class _Parts:
    """The folder. Old parts make way for new events, so that it never outgrows its limit."""

    def __init__(self, folder: Path, limit: int) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._sizes = {part: part.stat().st_size for part in recording.parts_in(folder)}
        except OSError as error:
            raise UserError(
                verbatim(text=f"Cannot record in {folder}: {error.strerror}.")
            ) from error
        if not os.access(folder, os.W_OK):
            raise UserError(verbatim(text=f"Cannot record in {folder}: it is not writable."))
        self._folder, self._limit = folder, limit
        self._number = max((int(part.stem.split("-")[1]) for part in self._sizes), default=0)
        self._begun = self._events = 0
        self.progress = (0, 0.0)
        """Which part of this run is being written, and how much of its share it has had."""

    def append(self, event: Event, picture: Picture | None) -> None:
        if isinstance(event, Start):
            self._number, self._begun, self._events = self._number + 1, self._begun + 1, 0
        self._events += 1
        members = _member(f"{self._events:06}.json", event.model_dump_json().encode())
        if picture is not None:
            _, jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY))
            members = _member(f"{self._events:06}.jpg", jpeg.tobytes()) + members
        part = self._folder / recording.PART_NAME.format(self._number)
        if self._make_room(len(members), part):
            with part.open("ab") as file:
                file.write(members)
            self._sizes[part] = self._sizes.get(part, 0) + len(members)
        self.progress = self._begun, self._sizes.get(part, 0) * PARTS_WITHIN_LIMIT / self._limit

    def _make_room(self, needed: int, current: Path) -> bool:
        while sum(self._sizes.values()) + needed > self._limit:
            oldest = min(self._sizes, default=current)
            if oldest == current:
                return False
            oldest.unlink(missing_ok=True)
            del self._sizes[oldest]
        return True


def _member(name: str, data: bytes) -> bytes:
    header = tarfile.TarInfo(name)
    header.size = len(data)
    return header.tobuf() + data + bytes(-len(data) % tarfile.BLOCKSIZE)
