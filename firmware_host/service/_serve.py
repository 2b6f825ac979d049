"""Wires the table to its parts and to the web. `run` and `demo` differ only in what they pass."""

import logging
import signal
import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from random import Random

from firmware_host import commands
from firmware_host.devices.camera import Camera
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.notify import Notifier
from firmware_host.doctor import judge
from firmware_host.errors import UserError
from firmware_host.mat import Zones
from firmware_host.rules import Party, Rules
from firmware_host.service._address import Address
from firmware_host.service._capture import CaptureLoop
from firmware_host.service._certificate import tls_context
from firmware_host.service._heap import HeapTrimmer
from firmware_host.service._parts import open_parts
from firmware_host.settings import Settings
from firmware_host.store import Database
from firmware_host.table import ClosedError, Recorder, ServiceStatus, Table
from firmware_host.web import Auth, Demo, Routes, create_app, parts_routes, served

log = logging.getLogger(__name__)

LAST_FRAME_S = 5.0
"""How long a stop waits for the frame that is being read."""
CAMERA_CHECK_S = 0.25
STOP_SIGNALS = ("SIGTERM", "SIGINT", "SIGBREAK")
"""The last is Windows's Ctrl-Break."""

FrameSource = Callable[[threading.Event], None]
"""Gives the table its frames, on a thread of its own, until the event is set."""


def open_table(
    database: Database,
    *,
    zones: Zones | None = None,
    party: Party | None = None,
    rules: Rules | None = None,
    recorder: Recorder | None = None,
    dice: Random | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> Table:
    """Resumes the stored fight. `party` and `rules` apply only if the table is empty."""
    table = Table(database, clock=clock, dice=dice)
    if zones:
        table.do({"type": "set_zones", "zones": str(zones)})
    if party:
        table.set_out([commands.SetParty(party=party | ({"rules": rules} if rules else {}))])
    elif rules:
        table.set_out([commands.SetRules(rules=rules)])
    if recorder:
        table.record(recorder)
    return table


def serve(
    table: Table,
    settings: Settings,
    listener: socket.socket,
    *,
    auth: Auth | None,
    ready: Callable[[str], None] = lambda address: None,
    stop: threading.Event | None = None,
    feed: FrameSource | None = None,
    demo: Demo | None = None,
    hardware: Hardware | None = None,
    folder: Path | None = None,
    routes: Iterable[Routes] = (),
    setup: Callable[[], Mapping[str, object]] = dict,
) -> None:
    """Runs the table's loop on this thread until `stop` is set, or else until SIGTERM or Ctrl-C.

    `ready` is told the address once pages are answered. `feed` takes the camera's place.
    `folder` keeps the choice of camera and the certificate. `setup` is polled for more keys of
    the GM's `setup`.
    """
    notifier, address, heap = Notifier(), Address(listener), HeapTrimmer()
    with ExitStack() as stack:
        stop = stop or stack.enter_context(_stop_on_signal())
        press, portrait = partial(_press, table), table.library.portraits.get
        parts = stack.enter_context(open_parts(settings, press, hardware, portrait, folder))
        capture = CaptureLoop(table, parts.camera)

        def poll_service() -> ServiceStatus:
            notifier.alive()
            heap.trim()
            return ServiceStatus(
                address=address.url(),
                warnings=(*parts.poll(), *capture.warnings),
                has_camera=feed is not None or parts.camera.present,
                has_buzzer=parts.has_buzzer,
                muted=settings.buzzer.muted,
                setup=setup(),
            )

        table.views.service = poll_service()
        table.publish()
        table.views.gm.subscribe(lambda _: setattr(parts, "muted", table.views.is_muted))
        table.views.show_on(parts.show)
        cameras = None if feed else parts.cameras
        if not feed:
            routes = [*routes, lambda _, auth: parts_routes(parts, auth)]
        app, close_streams = create_app(
            table, parts.display_png, auth, demo, cameras=cameras, judge=judge, routes=routes
        )
        stack.enter_context(served(app, listener, cache(partial(tls_context, folder))))
        stack.callback(close_streams)
        frames = feed or partial(_once_there_is_a_camera, parts.camera, capture.run)
        stack.enter_context(_on_its_own_thread(frames, stop))
        ready(address.url() or address.local_url)
        notifier.ready()
        table.run(stop, poll_service)
        notifier.stopping()


def _once_there_is_a_camera(camera: Camera, feed: FrameSource, stop: threading.Event) -> None:
    while not camera.present:
        if stop.wait(CAMERA_CHECK_S):
            return
    feed(stop)


@contextmanager
def _on_its_own_thread(feed: FrameSource, stop: threading.Event) -> Iterator[None]:
    def work() -> None:
        with suppress(ClosedError):
            feed(stop)

    thread = threading.Thread(target=work, name="recognition", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(LAST_FRAME_S)


def _press(table: Table, button: str) -> None:
    """Waits for nothing, so a refusal is only logged."""
    table.submit({"type": button}, "button").add_done_callback(_log_failure)


def _log_failure(press: Future[None]) -> None:
    if isinstance(error := press.exception(), UserError):
        log.info("Refused: %s", error)
    elif error:
        log.error("A command failed", exc_info=error)


@contextmanager
def _stop_on_signal() -> Iterator[threading.Event]:
    stop = threading.Event()
    numbers = [each for each in signal.Signals if each.name in STOP_SIGNALS]
    before = {number: signal.signal(number, lambda *_: stop.set()) for number in numbers}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
