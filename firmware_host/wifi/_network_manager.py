"""The Wi-Fi radio, through NetworkManager. systemd/cardmat.rules grants just these calls."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import Any, Self

from firmware_host.wifi._bus import PROPERTIES, Bus, RefusedError

NM = "org.freedesktop.NetworkManager"
ROOT = "/org/freedesktop/NetworkManager"
DEVICE = f"{NM}.Device"
WIRELESS = f"{DEVICE}.Wireless"
PROFILE = f"{NM}.Settings.Connection"
WIFI, SECURITY = "802-11-wireless", "802-11-wireless-security"

# From NetworkManager's nm-dbus-interface.h.
TYPE_ETHERNET, TYPE_WIFI = 1, 2
STATE_DISCONNECTED, STATE_PREPARE, STATE_ACTIVATED, STATE_FAILED = 30, 40, 100, 120
FLAG_PRIVACY, KEY_PSK, KEY_SAE = 0x1, 0x100, 0x400

STEP_S = 60.0
"""Longer than NetworkManager gives any one step of connecting."""
SCAN_S = 15.0
POLL_S = 0.25

Profile = dict[str, dict[str, tuple[str, Any]]]
"""A connection's settings, by section. Each value comes with its D-Bus type."""


class Failure(Enum):
    PASSWORD = "password"
    NOT_FOUND = "not found"
    NO_ADDRESS = "no address"
    OTHER = "other"


_FAILURES = {5: Failure.NO_ADDRESS, 7: Failure.PASSWORD, 8: Failure.PASSWORD, 53: Failure.NOT_FOUND}
"""By NMDeviceStateReason: no IP config, no secrets, supplicant disconnect, SSID not found."""


@dataclass(frozen=True)
class Network:
    ssid: bytes
    key_management: str | None
    """NetworkManager's word for how the password is used. None for an open network."""
    is_hidden: bool = False

    @property
    def name(self) -> str:
        return self.ssid.decode(errors="replace")


@dataclass(frozen=True)
class Saved:
    path: str
    name: str
    is_hotspot: bool


class Radio:
    def __init__(self, bus: Bus, path: str) -> None:
        self._bus = bus
        self._path = path

    @classmethod
    def find(cls, bus: Bus) -> Self | None:
        return next((cls(bus, path) for path, _ in _devices(bus, TYPE_WIFI)), None)

    def is_cabled(self) -> bool:
        return any(state == STATE_ACTIVATED for _, state in _devices(self._bus, TYPE_ETHERNET))

    def connected(self) -> Saved | None:
        device = self._get(self._path, DEVICE)
        if device["State"] != STATE_ACTIVATED:
            return None
        active = self._get(device["ActiveConnection"], f"{NM}.Connection.Active")
        return self._saved(active["Connection"])

    def saved(self) -> list[Saved]:
        paths = self._call(f"{ROOT}/Settings", f"{NM}.Settings.ListConnections")
        return [each for each in map(self._saved, paths) if each and not each.is_hotspot]

    def password_of(self, profile: Saved) -> str:
        secrets = self._call(profile.path, f"{PROFILE}.GetSecrets", "s", SECURITY)
        return str(secrets.get(SECURITY, {}).get("psk", ("s", ""))[1])

    def switch_on(self) -> None:
        """Raspberry Pi OS leaves the radio off until it is given a country."""
        if not self._get(ROOT, NM)["WirelessEnabled"]:
            self._call(ROOT, f"{PROPERTIES}.Set", "ssv", NM, "WirelessEnabled", ("b", True))
        for _ in _polling(SCAN_S):
            if self._get(self._path, DEVICE)["State"] >= STATE_DISCONNECTED:
                return

    def scan(self) -> list[Network]:
        """The networks that one password, or none, can join: the strongest first."""
        before = self._get(self._path, WIRELESS)["LastScan"]
        with suppress(RefusedError):  # It is scanning already.
            self._call(self._path, f"{WIRELESS}.RequestScan", "a{sv}", {})
        for _ in _polling(SCAN_S):
            if self._get(self._path, WIRELESS)["LastScan"] != before:
                break
        points = []
        for path in self._get(self._path, WIRELESS)["AccessPoints"]:
            with suppress(RefusedError):  # It has gone out of range since.
                points.append(self._get(path, f"{NM}.AccessPoint"))
        networks: dict[bytes, Network] = {}
        for point in sorted(points, key=lambda point: -point["Strength"]):
            if network := _joinable(point):
                networks.setdefault(network.ssid, network)
        return list(networks.values())

    def rejoin(self, profile: Saved) -> Failure | None:
        with self._state_changes() as changes:
            self._call(ROOT, f"{NM}.ActivateConnection", "ooo", profile.path, self._path, "/")
            return _outcome(changes)

    def join(self, network: Network, password: str) -> Failure | None:
        """Only a password that works is saved, and only then does it replace an older one."""
        older = [each for each in self.saved() if each.name == network.name]
        wifi = {"ssid": ("ay", network.ssid), "hidden": ("b", network.is_hidden)}
        profile: Profile = {"connection": {"id": ("s", network.name)}, WIFI: wifi}
        if network.key_management:
            profile[SECURITY] = {"key-mgmt": ("s", network.key_management), "psk": ("s", password)}
        path, failure = self._add(profile, "memory")
        self._call(path, f"{PROFILE}.Delete" if failure else f"{PROFILE}.Save")
        for each in () if failure else older:
            self._call(each.path, f"{PROFILE}.Delete")
        return failure

    def start_hotspot(self, name: str, password: str) -> Failure | None:
        """Plain WPA2 on channel 6, which every phone can join and every country allows."""
        profile: Profile = {
            "connection": {"id": ("s", "cardmat-hotspot"), "autoconnect": ("b", False)},
            WIFI: {
                "ssid": ("ay", name.encode()),
                "mode": ("s", "ap"),
                "band": ("s", "bg"),
                "channel": ("u", 6),
            },
            SECURITY: {
                "key-mgmt": ("s", "wpa-psk"),
                "proto": ("as", ["rsn"]),
                "pairwise": ("as", ["ccmp"]),
                "group": ("as", ["ccmp"]),
                "pmf": ("i", 1),  # Off: the Pi's radio cannot do it as an access point.
                "psk": ("s", password),
            },
            "ipv4": {"method": ("s", "shared")},
            "ipv6": {"method": ("s", "disabled")},
        }
        return self._add(profile, "volatile")[1]

    def _add(self, profile: Profile, persist: str) -> tuple[str, Failure | None]:
        profile["connection"]["type"] = ("s", WIFI)
        arguments = profile, self._path, "/", {"persist": ("s", persist)}
        with self._state_changes() as changes:
            path = self._call(
                ROOT, f"{NM}.AddAndActivateConnection2", "a{sa{sv}}ooa{sv}", *arguments
            )
            return path, _outcome(changes)

    def _state_changes(self) -> Any:
        return self._bus.signals(self._path, f"{DEVICE}.StateChanged", STEP_S)

    def _saved(self, path: str) -> Saved | None:
        try:
            wifi = self._call(path, f"{PROFILE}.GetSettings").get(WIFI)
        except RefusedError:  # It is another user's own.
            return None
        if not wifi:
            return None
        return Saved(
            path, wifi["ssid"][1].decode(errors="replace"), wifi.get("mode") == ("s", "ap")
        )

    def _call(self, path: str, method: str, signature: str = "", *body: Any) -> Any:
        return self._bus.call(NM, path, method, signature, *body)

    def _get(self, path: str, interface: str) -> dict[str, Any]:
        return self._bus.properties(NM, path, interface)


def set_country(bus: Bus, country: str) -> None:
    """This needs root, so systemd is asked to run the one unit that does it."""
    systemd, unit = "org.freedesktop.systemd1", f"cardmat-country@{country}.service"
    root, start = "/org/freedesktop/systemd1", f"{systemd}.Manager.StartUnit"
    job = bus.call(systemd, root, start, "ss", unit, "replace")
    with suppress(RefusedError):  # A job that is done is gone.
        for _ in _polling(SCAN_S):
            bus.properties(systemd, job, f"{systemd}.Job")


def _devices(bus: Bus, kind: int) -> Iterator[tuple[str, int]]:
    for path in bus.call(NM, ROOT, f"{NM}.GetDevices"):
        device = bus.properties(NM, path, DEVICE)
        if device["DeviceType"] == kind:
            yield path, device["State"]


def _joinable(point: dict[str, Any]) -> Network | None:
    """Not a hidden one, nor one that wants a user name, nor WEP."""
    keys, ssid = point["WpaFlags"] | point["RsnFlags"], point["Ssid"]
    if not ssid.strip(b"\0"):
        return None
    if keys & (KEY_PSK | KEY_SAE):
        return Network(ssid, "wpa-psk" if keys & KEY_PSK else "sae")
    return None if point["Flags"] & FLAG_PRIVACY else Network(ssid, None)


def _outcome(changes: Iterator[tuple[int, int, int]]) -> Failure | None:
    has_begun = False  # The first changes are those of the connection that is being left.
    with suppress(TimeoutError):
        for state, _, reason in changes:
            has_begun |= state == STATE_PREPARE
            if has_begun and state == STATE_ACTIVATED:
                return None
            if has_begun and (state == STATE_FAILED or state <= STATE_DISCONNECTED):
                return _FAILURES.get(reason, Failure.OTHER)
    return Failure.OTHER


def _polling(seconds: float) -> Iterator[None]:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        yield
        time.sleep(POLL_S)
