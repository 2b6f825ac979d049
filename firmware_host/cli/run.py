"""`cardmat run`: the service."""

import logging
import os
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_host.cli._folders import PIN_VARIABLE, config_option, data_folder, data_option

if TYPE_CHECKING:
    from firmware_host.files.settings import Settings


@click.command("run")
@click.option(
    "--camera",
    metavar="SOURCE",
    help="auto, picamera, a V4L2 device, a video or image file, or none.  [default: auto]",
)
@click.option(
    "--party",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A TOML or CSV party file, to fill an empty table.",
)
@click.option("--rules", metavar="NAME", help="The system for an empty table.  [default: dnd]")
@click.option("--zones", metavar="5x2", help="Columns by rows.  [default: as last time, or 5x2]")
@click.option("--leds", metavar="SERIAL_PORT", help="The LED strip's WLED board.")
@data_option
@click.option("--host", metavar="H", help="The address to listen on.  [default: 0.0.0.0]")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="[default: 8080]")
@config_option
@click.option(
    "--record",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Keep the evening's settled frames and commands there, for `cardmat replay`.",
)
@click.option(
    "--record-limit",
    type=click.IntRange(min=8),
    metavar="MB",
    help="The oldest of a recording makes way beyond this size.  [default: 500]",
)
def command(
    camera: str | None,
    party: Path | None,
    rules: str | None,
    zones: str | None,
    leds: str | None,
    data: Path | None,
    host: str | None,
    port: int | None,
    config: Path | None,
    record: Path | None,
    record_limit: int | None,
) -> None:
    """Watch the mat, and serve the turn order.

    A fight stored in the data folder resumes. Options override the settings file, and
    CARDMAT_PIN sets the GM's PIN.
    """
    from firmware_host.files.settings import load_settings

    settings = load_settings(config).overridden(
        camera={"source": camera},
        table={"party": party, "rules": rules, "zones": zones, "data": data},
        recording={"folder": record, "limit_mb": record_limit},
        leds={"port": leds},
        web={"host": host, "port": port},
    )
    logging.basicConfig(level=logging.INFO, format="%(levelname)s: %(message)s")
    _run(settings)


def _run(settings: "Settings") -> None:
    from firmware_host.cli._service import open_table, serve
    from firmware_host.files.party import read_party
    from firmware_host.files.recorder import Recorder
    from firmware_host.mat import Zones
    from firmware_host.rules._systems import find_system
    from firmware_host.store import Database
    from firmware_host.store.pin import PinKeeper
    from firmware_host.web.gate import Gate
    from firmware_host.web.server import listen

    wanted, folder = settings.table, data_folder(settings)
    rules = None if wanted.rules is None else find_system(wanted.rules).name
    zones = None if wanted.zones is None else Zones.parse(wanted.zones)
    party = read_party(wanted.party, rules) if wanted.party else None

    with ExitStack() as stack:
        listener = stack.enter_context(listen(settings.web.host, settings.web.port))
        database = stack.enter_context(Database(folder))
        pin = PinKeeper(folder, os.environ.get(PIN_VARIABLE, "").strip())
        record, limit = settings.recording.folder, settings.recording.limit_mb * 10**6
        recorder = stack.enter_context(Recorder(record, limit)) if record else None
        table = open_table(database, zones=zones, party=party, rules=rules, recorder=recorder)

        def greet(address: str) -> None:
            click.echo(f"Players: {address}\nGM:      {address}/gm\nPIN:     {pin().digits}")
            if table.was_resumed:
                fight = table.fight
                click.echo(f"Resumed the fight in {folder}: {fight.rules}, round {fight.round}.")
                if party or rules:
                    click.echo("The party and rules given apply only to an empty table: see /gm.")

        serve(table, settings, listener, gate=Gate(pin), ready=greet)
