"""`cardmat app`: what a double-click on the app does."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import click

from firmware_host.cli._folders import config_option, data_option, pin_override
from firmware_host.cli._run import greet, log_to_the_terminal
from firmware_host.cli._windows import check_runtime
from firmware_host.errors import UserError

SPARE_PORTS = 10


@click.command("app")
@data_option
@config_option
def command(data: Path | None, config: Path | None) -> None:
    """Run the table, and open a page with its QR code and PIN.

    If it is running already, this only opens the page.
    """
    from firmware_host.app import Ready, launch
    from firmware_host.settings import Settings, load_settings, with_choices

    @cache
    def settings() -> Settings:
        return with_choices(load_settings(config).overridden(table={"data": data}))

    def play(show: Ready) -> None:
        from firmware_host.service import run

        def ready(address: Callable[[], str], local_address: str, pin: Callable[[], str]) -> None:
            show(address, local_address, pin)
            greet(address, local_address, pin)

        if sys.platform == "win32":
            check_runtime()
        port = _free_port(settings().web.host, settings().web.port)
        run(
            settings().overridden(web={"port": port}),
            click.echo,
            ready,
            pin_override=pin_override(),
        )

    log_to_the_terminal()
    launch(lambda: settings().table.data_folder, play)


def _free_port(host: str, wanted: int) -> int:
    """A double-click cannot say --port, and the QR code holds whichever this is."""
    from firmware_host.web import listen

    for port in range(wanted, wanted + SPARE_PORTS):
        with suppress(UserError, OverflowError), listen(host, port):
            return port
    return wanted
