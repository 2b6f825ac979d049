"""`cardmat report`: writes a bug report."""

from pathlib import Path
from typing import TextIO

import click

from firmware_host.cli._doctor import finding_line
from firmware_host.cli._folders import config_option, data_option, pin_override


@click.command("report")
@click.option(
    "-o",
    "--output",
    type=click.File("w", encoding="utf-8", lazy=True),
    default="cardmat-report.txt",
    show_default=True,
    help="The file to write, or - to print it.",
)
@click.option(
    "--log",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The log to quote.  [default: the data folder's]",
)
@click.option("--camera", metavar="SOURCE", help="As for `cardmat run`.")
@data_option
@config_option
def command(
    output: TextIO, log: Path | None, camera: str | None, data: Path | None, config: Path | None
) -> None:
    """Write a bug report with nothing secret in it.

    It holds the versions, the settings, the doctor's findings and the end of the log. Lay a few
    cards face up on the mat first, and stop any running Cardmat.
    """
    from firmware_host.devices.hardware import Hardware
    from firmware_host.doctor import Checkup, bug_report
    from firmware_host.service import LOG_NAME
    from firmware_host.settings import load_settings, with_choices

    settings = load_settings(config).overridden(table={"data": data})
    settings = with_choices(settings, camera=camera)
    findings = [click.unstyle(finding_line(f)) for f in Checkup(settings, Hardware()).findings()]
    log = log or settings.table.data_folder / LOG_NAME
    output.write(bug_report(settings, findings, log, pin_override()))
    if output.name != "-":
        click.echo(f"Wrote {output.name}. It holds no PIN or password.", err=True)
