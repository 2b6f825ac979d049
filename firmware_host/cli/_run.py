"""`cardmat run`: the service."""

import logging
import sys
from collections.abc import Callable
from pathlib import Path

import click

from firmware_host.cli._folders import config_option, data_option, pin_override


@click.command("run")
@click.option(
    "--camera",
    metavar="SOURCE",
    help="auto, phone, picamera, a webcam's number or device, an http, https or rtsp URL, "
    "a video or image file, or none.  [default: as last chosen on the Table tab, or auto]",
)
@click.option(
    "--party",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A TOML or CSV party file, to fill an empty table.",
)
@click.option("--rules", metavar="NAME|FILE", help="The system for an empty table.  [default: dnd]")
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
@click.option(
    "--own-wifi", is_flag=True, help="Manage this machine's Wi-Fi, as an installed Pi does."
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
    own_wifi: bool,
) -> None:
    """Watch the mat, and serve the turn order.

    A fight stored in the data folder resumes. Options override the settings file, and
    CARDMAT_PIN sets the GM's PIN.
    """
    from firmware_host.service import run
    from firmware_host.settings import load_settings, with_choices

    settings = load_settings(config).overridden(
        table={"party": party, "rules": rules, "zones": zones, "data": data},
        recording={"folder": record, "limit_mb": record_limit},
        web={"host": host, "port": port},
    )
    settings = with_choices(settings, camera=camera, leds=leds)
    log_to_the_terminal()
    run(settings, click.echo, greet, pin_override=pin_override(), own_wifi=own_wifi)


def log_to_the_terminal() -> None:
    logging.basicConfig(level=logging.INFO, format="%(levelname)s: %(message)s")


def greet(address: Callable[[], str], local_address: str, pin: Callable[[], str]) -> None:
    """Output that is not a terminal is somebody's log, such as systemd's journal."""
    url = address() or local_address
    digits = pin() if sys.stdout.isatty() else "run `cardmat pin` to see it"
    click.echo(f"Players: {url}\nGM:      {url}/gm\nPIN:     {digits}")
