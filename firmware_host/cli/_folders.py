"""The options that `run` and `pin` share, so that both find the same fights and the same PIN."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
import platformdirs

if TYPE_CHECKING:
    from firmware_host.files.settings import Settings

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


def data_folder(settings: "Settings") -> Path:
    return settings.table.data or platformdirs.user_data_path("cardmat")
