"""Tells systemd that the service is ready, and that its main loop is still turning."""

import logging
import os
import socket
import time
from collections.abc import Callable, Mapping

log = logging.getLogger(__name__)


class Notifier:
    """Does nothing when systemd did not start the program. See sd_notify(3)."""

    def __init__(
        self, environ: Mapping[str, str] = os.environ, clock: Callable[[], float] = time.monotonic
    ) -> None:
        address = environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._ping_every_s = int(environ.get("WATCHDOG_USEC", "0")) / 1e6 / 2
        self._clock = clock
        self._next_ping = clock()

    def ready(self) -> None:
        self._send("READY=1")

    def alive(self) -> None:
        """Call on each turn of the main loop and from nowhere else, so that a hang is noticed."""
        now = self._clock()
        if self._ping_every_s and now >= self._next_ping:
            self._next_ping = now + self._ping_every_s
            self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.sendto(message.encode(), socket.MSG_DONTWAIT, self._address)
        except OSError as error:
            log.warning("Could not send %s to systemd: %s", message, error)
