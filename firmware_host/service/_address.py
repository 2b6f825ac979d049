"""The address that players type or scan. Wi-Fi may come up long after the service does."""

import fcntl
import ipaddress
import math
import socket
import struct
import time
from collections.abc import Iterator
from contextlib import suppress

REFRESH_S = 3.0
SIOCGIFADDR = 0x8915
"""Linux's request for an interface's IPv4 address. See netdevice(7)."""


class Address:
    def __init__(self, listener: socket.socket) -> None:
        self._host, self._port = listener.getsockname()[:2]
        self._url = ""
        self._found_at = -math.inf
        self.local_url = self._url_of("localhost")

    def url(self) -> str:
        """Empty while there is no network."""
        if time.monotonic() - self._found_at >= REFRESH_S:
            self._found_at = time.monotonic()
            everywhere = ipaddress.ip_address(self._host).is_unspecified
            host = next(_own_addresses(), None) if everywhere else self._host
            self._url = self._url_of(host) if host else ""
        return self._url

    def _url_of(self, host: str) -> str:
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}" if self._port == 80 else f"http://{host}:{self._port}"


def _own_addresses() -> Iterator[str]:
    """Wi-Fi first, as the phones are on it. A hotspot has no route out that could be asked."""
    names = [name for _, name in socket.if_nameindex()]
    names.sort(key=lambda name: (not name.startswith("w"), not name.startswith("e")))
    for name in names:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker, suppress(OSError):
            answer = fcntl.ioctl(asker, SIOCGIFADDR, struct.pack("256s", name.encode()))
            address = ipaddress.IPv4Address(answer[20:24])
            if not address.is_loopback and not address.is_link_local:
                yield str(address)
