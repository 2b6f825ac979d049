import operator
import sys
from pathlib import Path

import click
import tomlkit

from firmware_host.errors import UserError
from firmware_host.install import change_settings, prepare_boot
from firmware_host.settings import load_settings

settings_file = click.argument("settings", type=Path)


@click.group()
def main() -> None:
    pass


@main.command()
@settings_file
@click.argument("name")
def get(settings: Path, name: str) -> None:
    """Print a setting, such as web.port, as the service would read it."""
    click.echo(operator.attrgetter(name)(load_settings(settings)))


@main.command()
@settings_file
@click.argument("changes", nargs=-1)
def put(settings: Path, changes: tuple[str, ...]) -> None:
    """Change settings. Each is given as TOML, such as web.port=80."""
    pairs = (change.split("=", 1) for change in changes)
    change_settings(settings, {name: tomlkit.value(value) for name, value in pairs})


@main.command()
@settings_file
@click.argument("card", type=Path)
def boot(settings: Path, card: Path) -> None:
    """Make the PIN and the hotspot's password, or take them from the file on the SD card."""
    prepare_boot(settings, card)


try:
    main()
except UserError as error:
    click.echo(error, err=True)
    sys.exit(2)
