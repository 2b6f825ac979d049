"""A WLED board on the network, fed by DDP: http://www.3waylabs.com/ddp/"""

import math
import socket
import struct
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from firmware_host.devices.worker import DeviceError
from firmware_host.wording import Message, parts

PORT = 4048
HEADER = struct.Struct("!BBBBIH")
"""Flags, sequence, type, destination, the data's offset in the frame, and its length."""
VERSION_1, PUSH, NO_SEQUENCE, RGB_24, DISPLAY = 0x40, 0x01, 0, 0x0B, 1
LONGEST_DATA = 3 * 480

PROBE_EVERY_S = 3.0
PROBE_TIMEOUT_S = 3.5
"""Time for TCP's third try, since Wi-Fi loses packets."""
REFUSAL_LASTS_S = 2.0


def packets(pixels: bytes) -> Iterator[bytes]:
    """WLED shows the frame when the last one comes, which says "push"."""
    for offset in range(0, len(pixels), LONGEST_DATA):
        data = pixels[offset : offset + LONGEST_DATA]
        flags = VERSION_1 | PUSH * (offset + len(data) == len(pixels))
        yield HEADER.pack(flags, NO_SEQUENCE, RGB_24, DISPLAY, offset, len(data)) + data


class NetworkBoard:
    """DDP acknowledges nothing, so a dead board is known by two other signs.

    A machine that is on but has no WLED refuses the datagrams. One that is off is silent even to
    a TCP connection, which any other would accept or refuse. Frames go out either way.
    """

    frame_s = 0.0

    def __init__(self, host: str) -> None:
        self._host = host
        self._address = _resolve(host)
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._refused_at = -math.inf
        self._is_connected = self._is_silent = self._has_moved = False
        self._closed = threading.Event()
        threading.Thread(target=self._keep_probing, name="leds probe", daemon=True).start()

    def show(self, pixels: bytes, *, is_resting: bool) -> Message | None:
        """At rest it sends only to learn if WLED listens, and so WLED's own effect comes back."""
        silent = parts.host_silent(host=self._host)
        if self._has_moved:
            raise DeviceError(silent)
        try:
            if self._is_connected:
                with suppress(BlockingIOError):
                    self._socket.recv(HEADER.size)  # Raises if an earlier frame was refused.
        except OSError:
            self._refused_at = time.monotonic()
        if not is_resting or not self._is_connected or self._is_refusing():
            self._send(pixels)
        return silent if self._is_silent or self._is_refusing() else None

    def close(self) -> None:
        self._closed.set()
        self._socket.close()

    def _send(self, pixels: bytes) -> None:
        try:
            if not self._is_connected:
                self._socket.connect(self._address)
                self._is_connected = True
            for packet in packets(pixels):
                self._socket.send(packet)
        except BlockingIOError:  # The network is behind, and the next frame will do.
            pass
        except OSError:
            self._refused_at = time.monotonic()

    def _is_refusing(self) -> bool:
        return time.monotonic() - self._refused_at < REFUSAL_LASTS_S

    def _keep_probing(self) -> None:
        while not self._closed.is_set():
            self._is_silent = not _is_on(self._address)
            if self._is_silent and not self._closed.is_set():
                with suppress(DeviceError):  # The router may have given it another address.
                    self._has_moved = _resolve(self._host) != self._address
            self._closed.wait(PROBE_EVERY_S)


def _resolve(host: str) -> Any:
    name, _, port = host.partition(":")
    try:
        found = socket.getaddrinfo(name, int(port or PORT), socket.AF_INET, socket.SOCK_DGRAM)
    except (OSError, UnicodeError) as error:
        raise DeviceError(parts.host_unknown(host=name)) from error
    return found[0][4]


def _is_on(address: Any) -> bool:
    try:
        with suppress(ConnectionRefusedError):
            socket.create_connection(address, PROBE_TIMEOUT_S).close()
    except OSError:
        return False
    return True
