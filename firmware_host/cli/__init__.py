"""The `cardmat` command: options in, text out."""

import importlib
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from firmware_host.cli._windows import check_runtime
from firmware_host.errors import UserError

USER_MISTAKE = 2
INTERRUPTED = 130
COMMANDS = (
    "demo",
    "run",
    "app",
    "read",
    "order",
    "rules",
    "mat",
    "doctor",
    "report",
    "pin",
    "replay",
    "bench",
)


class LazyCommands(click.Group):
    """Imports only the command asked for, so that `cardmat order` never loads OpenCV."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}._{cmd_name}").command
        return command


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardmat", prog_name="cardmat")
@click.pass_context
def cardmat(context: click.Context) -> None:
    """Deal real cards, see the turn order."""
    if sys.platform == "win32" and context.invoked_subcommand in ("demo", "run", "read"):
        check_runtime()


def main(args: Sequence[str] | None = None) -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows writes to a file or pipe in a code page, which has no suit signs.
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    try:
        sys.exit(cardmat.main(args, prog_name="cardmat", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        sys.exit(0)
    except click.ClickException as error:
        _refuse(error.format_message())
    except UserError as error:
        _refuse(str(error))
    except click.Abort:
        sys.exit(INTERRUPTED)


def _refuse(reason: str) -> NoReturn:
    click.echo(f"cardmat: {' '.join(reason.splitlines())}", err=True)
    sys.exit(USER_MISTAKE)
