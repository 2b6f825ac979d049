"""`cardmat doctor`: tries every part, and says how to mend each fault."""

import sys
import textwrap
from collections import Counter
from pathlib import Path

import click

from firmware_host.cli._folders import config_option
from firmware_host.cli._terminal import printable
from firmware_host.doctor import Finding

FAULTS_FOUND = 1
WIDTH = 100
COLOURS = {"ok": "green", "look": "cyan", "warn": "yellow", "FAULT": "red"}


@click.command("doctor")
@click.option("--camera", metavar="SOURCE", help="As for `cardmat run`.")
@click.option("--leds", metavar="SERIAL_PORT", help="The LED strip's WLED board.")
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.jpg",
    help="Keep the picture that was judged.",
)
@config_option
def command(camera: str | None, leds: str | None, save: Path | None, config: Path | None) -> int:
    """Try each part, and judge the camera's picture.

    Lay a few cards face up on the mat first, and stop any running Cardmat. The exit
    status is 1 if there is a fault.
    """
    from firmware_host.devices.hardware import Hardware
    from firmware_host.doctor import Checkup
    from firmware_host.settings import load_settings, with_choices

    settings = with_choices(load_settings(config), camera=camera, leds=leds)
    ask = (lambda words: click.secho(words, bold=True, err=True)) if sys.stdin.isatty() else None
    verdicts: Counter[str] = Counter()
    for finding in Checkup(settings, Hardware(), ask, save).findings():
        verdicts[finding.verdict] += 1
        click.echo(finding_line(finding))
    click.echo(f"\nFaults: {verdicts['FAULT']}. Warnings: {verdicts['warn']}.")
    return FAULTS_FOUND if verdicts["FAULT"] else 0


def finding_line(finding: Finding) -> str:
    verdict, subject = f"{finding.verdict:<6}", f"{finding.subject!s:<12}"
    indent = len(verdict + subject)
    text = printable(str(finding.text), instead=" ")
    lines = textwrap.wrap(text, WIDTH - indent, break_long_words=False, break_on_hyphens=False)
    coloured = click.style(verdict, fg=COLOURS.get(finding.verdict))
    return coloured + subject + f"\n{'':{indent}}".join(lines)
