"""`cardmat pin`: shows the GM's PIN, or makes a new one."""

from pathlib import Path

import click

from firmware_host.cli._folders import PIN_VARIABLE, config_option, data_option, pin_override


@click.command("pin")
@click.option("--reset", is_flag=True, help="Make a new PIN, which logs every phone out.")
@data_option
@config_option
def command(reset: bool, data: Path | None, config: Path | None) -> None:
    """Show the GM's PIN, or make a new one.

    The service may be running: a new PIN takes effect at once.
    """
    from firmware_host.settings import load_settings
    from firmware_host.store import Pin, read_pin, write_pin

    folder = load_settings(config).overridden(table={"data": data}).table.data_folder
    try:
        pin = None if reset else read_pin(folder)
        if pin is None:
            pin = Pin.random()
            write_pin(folder, pin)
    except OSError as error:
        raise click.ClickException(
            f"Cannot reach the PIN in {folder}: {error.strerror}. "
            "Run this as the service's user, or name its folder with --data."
        ) from error
    override = pin_override()
    if override:
        click.echo(f"{PIN_VARIABLE} is set, and overrides the stored PIN.", err=True)
    click.echo(override or pin.digits)
