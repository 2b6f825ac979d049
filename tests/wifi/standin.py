"""A system D-Bus with NetworkManager on it, for one radio. It speaks the real wire protocol.

It grants only what systemd/cardmat.rules does, and cannot scan while it is a hotspot.
.ci/check-image runs the same story against the real NetworkManager.
"""

import itertools
import re
import socket
import threading
from contextlib import suppress
from pathlib import Path

from jeepney import DBusAddress, HeaderFields, Parser, new_error, new_method_return, new_signal

NM, ROOT = "org.freedesktop.NetworkManager", "/org/freedesktop/NetworkManager"
RADIO, CABLE, ACTIVE = f"{ROOT}/Devices/1", f"{ROOT}/Devices/2", f"{ROOT}/ActiveConnection/1"
WIFI, SECURITY = "802-11-wireless", "802-11-wireless-security"
RULES = (Path(__file__).parents[2] / "systemd/cardmat.rules").read_text()
RIGHTS = {
    "Set": ["enable-disable-wifi"],
    "RequestScan": ["wifi.scan"],
    "ActivateConnection": ["network-control"],
    "AddAndActivateConnection2": ["network-control", "settings.modify.system"],
    **{method: ["settings.modify.system"] for method in ("Save", "Delete", "GetSecrets")},
}
OPEN, WPA2, WPA3, ENTERPRISE = 0, 0x188, 0x488, 0x288
KEY_MANAGEMENT = {OPEN: None, WPA2: "wpa-psk", WPA3: "sae"}


class NetworkManager:
    def __init__(self, path):
        self.in_the_air = {}
        """By name: the kind of security, the password and the strength."""
        self.profiles, self.on_disk = {}, set()
        self.active = None
        self.is_on, self.is_cabled = False, False
        self.activations, self.units_started, self.refuses = [], [], set()
        self.looks = 0
        self._seen, self._scans, self._numbers = [], 0, itertools.count(1)
        self._listener = socket.create_server(str(path), family=socket.AF_UNIX)
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def knows(self, name, password, *, is_joined=False):
        path = f"{ROOT}/Settings/{next(self._numbers)}"
        security = {"key-mgmt": ("s", "wpa-psk"), "psk": ("s", password)}
        self.profiles[path] = {WIFI: {"ssid": ("ay", name.encode())}, SECURITY: security}
        self.on_disk.add(path)
        if is_joined:
            self.active, self.is_on = path, True

    def summary(self, path):
        """A profile's name and password."""
        profile = self.profiles[path]
        return profile[WIFI]["ssid"][1].decode(), profile.get(SECURITY, {}).get("psk", "s ")[
            1
        ].strip()

    def _accept(self):
        with suppress(OSError):
            while True:
                with self._listener.accept()[0] as client, suppress(OSError):
                    self._talk(client)

    def _talk(self, client):
        with client.makefile("rb", buffering=0) as lines:
            assert lines.readline().startswith(b"\0AUTH EXTERNAL")
            client.sendall(b"OK 0123456789abcdef\r\n")
            assert lines.readline() == b"BEGIN\r\n"
        parser, self._is_heard = Parser(), False
        while data := client.recv(4096):
            for call in parser.feed(data):
                self._signals = []
                fields = call.header.fields
                try:
                    answer = self._answer(
                        fields[HeaderFields.path], fields[HeaderFields.member], *call.body
                    )
                    reply = (
                        new_method_return(call, answer[0], answer[1:])
                        if answer
                        else new_method_return(call)
                    )
                except (KeyError, PermissionError) as error:
                    reply = new_error(call, f"{NM}.Failed", "s", (str(error),))
                for message in (reply, *(self._signals if self._is_heard else ())):
                    client.sendall(message.serialise(next(self._numbers)))

    def _answer(self, path, method, *body):
        self._require(*RIGHTS.get(method, ()))
        if method in self.refuses:
            raise PermissionError("Not authorized")
        return getattr(self, f"_{re.sub('(?<!^)(?=[A-Z])', '_', method).lower()}")(path, *body)

    def _require(self, *rights):
        if any(f'"{NM}.{right}"' not in RULES for right in rights):
            raise PermissionError("Not authorized")

    def _hello(self, _):
        return "s", ":1.1"

    def _add_match(self, _, rule):
        self._is_heard = "member='StateChanged'" in rule and f"path='{RADIO}'" in rule

    def _start_unit(self, _, unit, mode):
        self.units_started.append(unit)
        return "o", "/org/freedesktop/systemd1/job/1"

    def _get_devices(self, _):
        return "ao", [CABLE, RADIO]

    def _list_connections(self, _):
        self.looks += 1
        return "ao", list(self.profiles)

    def _get_all(self, path, interface):
        points = [f"{ROOT}/AccessPoint/{at}" for at in range(len(self._seen))]
        state = 100 if self.active else 30 if self.is_on else 20
        radio = {"DeviceType": ("u", 2), "State": ("u", state), "ActiveConnection": ("o", ACTIVE)}
        cable = {"DeviceType": ("u", 1), "State": ("u", 100 if self.is_cabled else 20)}
        scan = {"LastScan": ("x", self._scans), "AccessPoints": ("ao", points)}
        objects = {
            (ROOT, NM): {"WirelessEnabled": ("b", self.is_on)},
            (CABLE, f"{NM}.Device"): cable,
            (RADIO, f"{NM}.Device"): radio,
            (RADIO, f"{NM}.Device.Wireless"): scan,
            (ACTIVE, f"{NM}.Connection.Active"): {"Connection": ("o", self.active or "/")},
        }
        for point, (name, (kind, _, strength)) in zip(points, self._seen, strict=True):
            objects[point, f"{NM}.AccessPoint"] = {
                "Ssid": ("ay", name.encode()), "Strength": ("y", strength),
                "Flags": ("u", int(kind != OPEN)), "WpaFlags": ("u", 0), "RsnFlags": ("u", kind),
            }  # fmt: skip
        return "a{sv}", objects[path, interface]

    def _set(self, _, interface, name, value):
        assert name == "WirelessEnabled"
        self.is_on = value[1]

    def _request_scan(self, _, options):
        is_deaf = not self.is_on or (self.active and "mode" in self.profiles[self.active][WIFI])
        self._seen, self._scans = [] if is_deaf else list(self.in_the_air.items()), self._scans + 1

    def _get_settings(self, path):
        return "a{sa{sv}}", {WIFI: self.profiles[path][WIFI]}

    def _get_secrets(self, path, section):
        return "a{sa{sv}}", {section: self.profiles[path][section]}

    def _save(self, path):
        self.on_disk.add(path)

    def _delete(self, path):
        del self.profiles[path]
        self.on_disk.discard(path)

    def _add_and_activate_connection2(self, _, profile, device, point, options):
        path = f"{ROOT}/Settings/{next(self._numbers)}"
        self.profiles[path] = profile
        if options.get("persist", ("s", "disk"))[1] == "disk":
            self.on_disk.add(path)
        return "ooa{sv}", path, self._activate_connection(_, path, device, point)[1], {}

    def _activate_connection(self, _, path, device, point):
        if not self.is_on:
            raise PermissionError("The device is not available")
        profile, (name, password) = self.profiles[path], self.summary(path)
        if profile[WIFI].get("mode") == ("s", "ap"):
            self._require("wifi.share.protected" if password else "wifi.share.open")
            reason = 0
        elif name not in self.in_the_air:
            reason = 53
        else:
            kind, right, _ = self.in_the_air[name]
            key_management = profile.get(SECURITY, {}).get("key-mgmt", (None, None))[1]
            reason = 53 if key_management != KEY_MANAGEMENT[kind] else 7 if password != right else 0
        changes = [(110, 60), (30, 60)] if self.active else []
        changes += [(40, 0), (50, 0), *([(120, reason), (30, 0)] if reason else [(100, 0)])]
        sender = DBusAddress(RADIO, interface=f"{NM}.Device")
        self._signals = [
            new_signal(sender, "StateChanged", "uuu", (new, 0, why)) for new, why in changes
        ]
        if self.active and self.active not in self.on_disk:
            del self.profiles[self.active]
        self.active = None if reason else path
        self.activations.append(name)
        return "o", ACTIVE
