from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from firmware_host.web import wifi_routes
from firmware_host.wifi import Wifi
from tests.service.helpers import serving, until
from tests.wifi.standin import ENTERPRISE, OPEN, WPA2, WPA3, NetworkManager

HOTSPOT = ("Cardmat", "dragons at dawn")
HOUSE = ("Zoë’s house", "the right one")


@pytest.fixture
def radio(monkeypatch):
    for name in ("PATIENCE_S", "STRANGER_PATIENCE_S", "FAREWELL_S", "LOOK_S"):
        monkeypatch.setattr(f"firmware_host.wifi._wifi.{name}", 0.02)
    # A socket's path must be short.
    with TemporaryDirectory() as folder, closing(NetworkManager(Path(folder, "bus"))) as standin:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={folder}/bus")
        monkeypatch.setattr("firmware_host.wifi._wifi.COUNTRY_AT_BOOT", Path(folder, "none"))
        standin.in_the_air = {
            "Café": (OPEN, "", 40),
            HOUSE[0]: (WPA2, HOUSE[1], 90),
            "Upstairs": (WPA3, "newer than most", 60),
            "Campus": (ENTERPRISE, "", 70),
            "": (WPA2, "a hidden one", 50),
        }
        yield standin


@contextmanager
def a_pi(mode, hotspot=HOTSPOT):
    """Gives the GM's client, once the Wi-Fi is in that mode."""
    with (
        Wifi(hotspot) as wifi,
        serving(
            routes=[lambda _, auth: wifi_routes(wifi, auth)], setup=lambda: {"wifi": wifi.state()}
        ) as gm,
    ):
        gm.wifi = wifi
        until(lambda: (gm.gm_state()["setup"].get("wifi") or {}).get("mode") == mode)
        yield gm
