"""From the settings to a running table: the real one, or the demo."""

from collections.abc import Callable
from contextlib import ExitStack

from firmware_host.mat import Zones
from firmware_host.parties import read_party
from firmware_host.recordings import Recorder
from firmware_host.service._address import Address
from firmware_host.service._log import logging_to
from firmware_host.service._serve import open_table, serve
from firmware_host.settings import Settings
from firmware_host.store import Database, Logouts, PinKeeper
from firmware_host.text import load_rules
from firmware_host.web import Auth, listen, wifi_routes
from firmware_host.wifi import Wifi

Say = Callable[[str], None]
"""Prints a line for whoever started the service."""
Ready = Callable[[Callable[[], str], str, Callable[[], str]], None]
"""Is given the phones' address (empty with no network), this computer's own, and the PIN."""


def run(
    settings: Settings, say: Say, ready: Ready, *, pin_override: str = "", own_wifi: bool = False
) -> None:
    """`own_wifi` is for an installed Pi, whose Wi-Fi is the table's to manage."""
    wanted, folder = settings.table, settings.table.data_folder
    rules = None if wanted.rules is None else load_rules(wanted.rules)
    zones = None if wanted.zones is None else Zones.parse(wanted.zones)
    party = None
    if wanted.party:
        party = read_party(wanted.party, rules, lambda note: say(f"{wanted.party}: {note}"))

    with ExitStack() as stack:
        listener = stack.enter_context(listen(settings.web.host, settings.web.port))
        database = stack.enter_context(Database(folder))
        stack.enter_context(logging_to(folder))
        pin = PinKeeper(folder, pin_override)
        record, limit = settings.recording.folder, settings.recording.limit_mb * 10**6
        recorder = stack.enter_context(Recorder(record, limit)) if record else None
        table = open_table(database, zones=zones, party=party, rules=rules, recorder=recorder)

        wifi = stack.enter_context(Wifi(_hotspot(settings))) if own_wifi else None

        def greet(_: str) -> None:
            address = Address(listener)
            ready(address.url, address.local_url, lambda: pin().digits)
            if table.was_resumed:
                fight = table.fight
                say(f"Resumed the fight in {folder}: {fight.rules}, round {fight.round}.")
                if party or rules:
                    say("The party and rules given apply only to an empty table: see /gm.")

        serve(
            table,
            settings,
            listener,
            auth=Auth(pin, logouts=Logouts(folder)),
            ready=greet,
            folder=folder,
            routes=[lambda _, auth: wifi_routes(wifi, auth)] if wifi else [],
            setup=lambda: {"wifi": wifi.state()} if wifi else {},
        )


def _hotspot(settings: Settings) -> tuple[str, str] | None:
    hotspot = settings.hotspot
    return (hotspot.name, hotspot.password) if hotspot.enabled and hotspot.password else None


def run_demo(rules: str | None, host: str, port: int, say: Say) -> None:
    from firmware_host.demo import ScriptPlayer  # Megabytes that a real table has no use for.

    def greet(address: str) -> None:
        say(f"Watch the fight:  {address}\nTake over as GM:  {address}/gm\nCtrl-C stops it.")

    settings = Settings().overridden(camera={"source": "none"})
    with listen(host, port) as listener, Database() as database:
        table = open_table(database)
        player = ScriptPlayer(table, load_rules(rules) if rules else None)
        serve(table, settings, listener, auth=None, ready=greet, feed=player.run, demo=player)
