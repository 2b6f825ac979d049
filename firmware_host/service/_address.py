"""The address that players type or scan. Wi-Fi may come up long after the service does."""

import ipaddress
import math
import re
import socket
import time

import ifaddr

REFRESH_S = 3.0
VIRTUAL = re.compile(
    r"^(docker|br-|virbr|veth|tun|utun|tap|wg|zt|bridge)|virtual|vmware|vmnet|vpn|tunnel|tailscale",
    re.IGNORECASE,
)
"""Adapters of containers, virtual machines and VPNs, which no phone in the room can reach."""
WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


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
            hosts = own_addresses() if everywhere else [self._host]
            self._url = self._url_of(hosts[0]) if hosts else ""
        return self._url

    def _url_of(self, host: str) -> str:
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}" if self._port == 80 else f"http://{host}:{self._port}"


def own_addresses() -> list[str]:
    """Wi-Fi first, as the phones are on it. A hotspot has no route out that could be asked."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        return []
    adapters.sort(
        key=lambda one: (bool(VIRTUAL.search(one.nice_name)), not WIRELESS.search(one.nice_name))
    )
    found = (ipaddress.IPv4Address(ip.ip) for one in adapters for ip in one.ips if ip.is_IPv4)
    return [str(each) for each in found if not each.is_loopback and not each.is_link_local]
