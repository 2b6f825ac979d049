"""Decides which network the Pi is on. One radio cannot be a hotspot and look for a network."""

import logging
import socket
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Self

from firmware_host.errors import UserError
from firmware_host.wifi._bus import Bus
from firmware_host.wifi._network_manager import Failure, Network, Radio, Saved, set_country
from firmware_host.wifi._request import JoinRequest
from firmware_host.wording import Message
from firmware_host.wording import wifi as words

log = logging.getLogger(__name__)

PATIENCE_S = 45.0
"""How long a Pi that has just started waits for a network that it knows, or a cable."""
STRANGER_PATIENCE_S = 15.0
"""The same, when it knows none."""
LOOK_S = 5.0
FAREWELL_S = 1.5
"""Time for the GM's phone to hear the answer, before the network that carries it goes."""
COUNTRY_AT_BOOT = Path("/sys/module/cfg80211/parameters/ieee80211_regdom")

_TROUBLE = {
    Failure.PASSWORD: words.wrong_password,
    Failure.NOT_FOUND: words.not_found,
    Failure.NO_ADDRESS: words.no_address,
    Failure.OTHER: words.not_joined,
}

Job = Callable[[Bus, Radio], None]


class Wifi:
    """Talks to NetworkManager on a thread of its own, so no method waits for the radio."""

    def __init__(self, hotspot: tuple[str, str] | None) -> None:
        """`hotspot` is its name and password, or None if the Pi must not make one."""
        self._hotspot = hotspot
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._stop = threading.Event()
        self._switching = threading.Lock()
        self._started_at = time.monotonic()
        self._has_radio = False
        self._stays_put = False
        """Once on a network, a router's hiccup must not move the table off the players' Wi-Fi."""
        self._connected: Saved | None = None
        self._joining: str | None = None
        self._networks: list[Network] = []
        self._saved: list[Saved] = []
        self._country = ""
        self._trouble: Message | None = None

    def __enter__(self) -> Self:
        threading.Thread(target=self._work, name="wifi", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        """The network stays as it is, so that a restart drops no phone."""
        self._stop.set()

    def state(self) -> dict[str, Any] | None:
        """For the GM's view. None while there is no radio to manage."""
        if not self._has_radio:
            return None
        connected, joining, trouble = self._connected, self._joining, self._trouble
        mode = "none" if connected is None else "hotspot" if connected.is_hotspot else "joined"
        saved = [each.name for each in self._saved]
        locked = dict.fromkeys(saved, True) if not self._networks else {}
        locked |= {each.name: bool(each.key_management) for each in self._networks}
        hotspot = self._hotspot
        return {
            "mode": "joining" if joining else mode,
            "name": joining or (connected.name if connected else ""),
            "networks": [
                {"name": name, "locked": is_locked, "saved": name in saved}
                for name, is_locked in locked.items()
            ],
            "hotspot": {"name": hotspot[0], "password": hotspot[1]} if hotspot else None,
            "host": f"{socket.gethostname()}.local",
            "country": self._country,
            "trouble": trouble.view() if trouble else None,
        }

    def scan(self) -> None:
        if self._jobs.empty():
            self._jobs.put(self._scan)

    def join(self, request: JoinRequest) -> None:
        is_saved = any(each.name == request.name for each in self._saved)
        if self._network_for(request).key_management and not (request.password or is_saved):
            raise UserError(words.needs_password(name=request.name))
        self._switch(request.name, partial(self._join, request))

    def use_hotspot(self) -> None:
        if self._hotspot is None:
            raise UserError(words.hotspot_is_off())
        self._switch(self._hotspot[0], lambda _, radio: self._start_hotspot(radio))

    def _switch(self, name: str, job: Job) -> None:
        if not self._has_radio:
            raise UserError(words.no_radio())
        with self._switching:
            if self._joining:
                raise UserError(words.still_joining(name=self._joining))
            self._joining, self._trouble = name, None

        def switch(bus: Bus, radio: Radio) -> None:
            time.sleep(FAREWELL_S)
            self._stays_put = False  # Whatever goes wrong now, the hotspot is the way back in.
            try:
                job(bus, radio)
                self._look(radio)
            except OSError as error:
                self._trouble = words.refused(reason=str(error))
                raise
            finally:
                self._joining = None

        self._jobs.put(switch)

    def _work(self) -> None:
        with suppress(OSError):
            self._country = COUNTRY_AT_BOOT.read_text().strip().removeprefix("00")
        last_fault = ""
        while not self._stop.is_set():
            try:
                self._take_a_turn()
            except OSError as error:
                if str(error) != last_fault:
                    log.warning("Cannot manage the Wi-Fi: %s", error)
                last_fault = str(error)
                self._stop.wait(LOOK_S)

    def _take_a_turn(self) -> None:
        with closing(Bus()) as bus:
            radio = Radio.find(bus)
            self._has_radio = radio is not None
            if radio is None:
                raise OSError("there is no radio")
            self._keep_reachable(radio)
            with suppress(Empty):
                self._jobs.get(timeout=LOOK_S)(bus, radio)

    def _look(self, radio: Radio) -> None:
        self._connected, self._saved = radio.connected(), radio.saved()

    def _keep_reachable(self, radio: Radio) -> None:
        before = self._connected
        self._look(radio)
        now = self._connected
        if now and now.is_hotspot:
            # One that outlived a restart of the service may be of older settings.
            if now != before and self._hotspot not in (None, (now.name, radio.password_of(now))):
                self._start_hotspot(radio)
            return
        self._stays_put |= now is not None or radio.is_cabled()
        patience = PATIENCE_S if self._saved else STRANGER_PATIENCE_S
        if not self._stays_put and time.monotonic() - self._started_at >= patience:
            self._start_hotspot(radio)

    def _scan(self, _: Bus, radio: Radio) -> None:
        if not (self._connected and self._connected.is_hotspot):
            radio.switch_on()
            self._networks = radio.scan()

    def _start_hotspot(self, radio: Radio) -> None:
        if self._hotspot is None:
            return
        radio.switch_on()
        before = radio.connected()
        if not (before and before.is_hotspot):
            self._networks = radio.scan()
        if radio.start_hotspot(*self._hotspot):
            self._trouble = words.no_hotspot()
            raise OSError("the hotspot did not start")
        log.info("Started the hotspot")
        self._look(radio)

    def _network_for(self, request: JoinRequest) -> Network:
        unseen = Network(request.name.encode(), "wpa-psk" if request.password else None, True)
        return next((each for each in self._networks if each.name == request.name), unseen)

    def _join(self, request: JoinRequest, bus: Bus, radio: Radio) -> None:
        before = radio.connected()
        if request.country not in ("", self._country):
            set_country(bus, request.country)
            self._country = request.country
        radio.switch_on()
        saved = next((each for each in radio.saved() if each.name == request.name), None)
        if saved and not request.password:
            failure = radio.rejoin(saved)
        else:
            failure = radio.join(self._network_for(request), request.password)
        if failure:
            log.warning("Could not join a Wi-Fi network: %s", failure.value)
            self._trouble = _TROUBLE[failure](name=request.name)
            if before is None or before.is_hotspot or radio.rejoin(before):
                self._start_hotspot(radio)
