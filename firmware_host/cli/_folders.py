"""The options that `run` and `pin` share, so that both find the same fights and the same PIN."""

import os
from pathlib import Path

import click

PIN_VARIABLE = "CARDMAT_PIN"

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where fights, parties, decks and the PIN are kept.  [default: ~/.local/share/cardmat]",
)
config_option = click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings file."
)


def pin_override() -> str:
    return os.environ.get(PIN_VARIABLE, "").strip()
