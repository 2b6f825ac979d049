"""Wires the table to its parts and to the web. `run` and `demo` differ only in what they pass."""

import signal
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from random import Random

from firmware_host import commands
from firmware_host.cli._address import Address
from firmware_host.cli._parts import Parts, open_parts
from firmware_host.cli._thrift import Thrift
from firmware_host.cli._watch import Watch
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.notify import Notifier
from firmware_host.files.settings import Settings
from firmware_host.mat import Zones
from firmware_host.rules import Party
from firmware_host.store import Database
from firmware_host.table import ClosedError, GmState, Recorder, Surroundings, Table
from firmware_host.web.app import Demo, create_app
from firmware_host.web.gate import Gate
from firmware_host.web.server import served

LAST_FRAME_S = 5.0
"""How long a stop waits for the frame that is being read."""

Feed = Callable[[threading.Event], None]
"""Gives the table its frames, on a thread of its own, until the event is set."""


def open_table(
    database: Database,
    *,
    zones: Zones | None = None,
    party: Party | None = None,
    rules: str | None = None,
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
    gate: Gate | None,
    ready: Callable[[str], None] = lambda address: None,
    stop: threading.Event | None = None,
    feed: Feed | None = None,
    demo: Demo | None = None,
    hardware: Hardware | None = None,
) -> None:
    """Runs the table's loop on this thread until `stop` is set, or else until SIGTERM or Ctrl-C.

    `ready` is told the address once pages are answered. `feed` takes the camera's place.
    """
    notifier, address, thrift = Notifier(), Address(listener), Thrift()
    with ExitStack() as stack:
        stop = stop or stack.enter_context(_stop_on_signal())
        parts = stack.enter_context(
            open_parts(
                settings, lambda press: table.send({"type": press}), hardware, table.portrait
            )
        )
        watch = Watch(table, parts.camera)
        feed = feed or (watch.run if parts.camera.present else None)

        def look_around() -> Surroundings:
            notifier.alive()
            thrift.tidy()
            return Surroundings(
                address=address.url(),
                warnings=(*parts.warnings(), *watch.warnings),
                has_camera=feed is not None,
                has_buzzer=parts.has_buzzer,
                muted=settings.buzzer.muted,
            )

        table.place_in(look_around())
        table.subscribe(parts.show)
        table.subscribe_gm(lambda state: _follow_mute(parts, state))
        app, hang_up = create_app(table, parts.display_png, gate, demo)
        stack.enter_context(served(app, listener))
        stack.callback(hang_up)
        if feed:
            stack.enter_context(_beside(feed, stop))
        ready(address.url() or address.local_url)
        notifier.ready()
        table.run(stop, look_around)
        notifier.stopping()


@contextmanager
def _beside(feed: Feed, stop: threading.Event) -> Iterator[None]:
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


def _follow_mute(parts: Parts, state: GmState) -> None:
    parts.muted = state["setup"]["muted"]


@contextmanager
def _stop_on_signal() -> Iterator[threading.Event]:
    stop = threading.Event()
    before = {
        number: signal.signal(number, lambda *_: stop.set())
        for number in (signal.SIGTERM, signal.SIGINT)
    }
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
