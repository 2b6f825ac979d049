"""What the GM has chosen on the Table tab, which outranks the settings file.

These belong to this machine, and some are secrets, so they have files of their own, outside
backups and recordings.
"""

import logging
import secrets
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from firmware_host.errors import UserError
from firmware_host.settings._sections import CameraSource
from firmware_host.settings._settings import Settings

log = logging.getLogger(__name__)

Changes = dict[str, dict[str, Any]]
"""New values, by section and key."""

CHOOSABLE = {
    "camera": {"mains_hz"},
    "panel": {"model", "upside_down"},
    "leds": {"port", "host", "count", "brightness", "segments", "others"},
    "matrix": {"enabled"},
}


class Chosen(BaseModel, frozen=True):
    FILE_NAME: ClassVar[str]

    version: Literal[1] = 1

    @classmethod
    def read(cls, folder: Path | None) -> Self:
        """A missing or damaged file gives no choice."""
        try:
            return (
                cls.model_validate_json((folder / cls.FILE_NAME).read_bytes()) if folder else cls()
            )
        except (OSError, ValidationError):
            return cls()


class ChosenCamera(Chosen, frozen=True):
    FILE_NAME = "camera.json"

    source: CameraSource | None = None
    """None leaves it to the settings file."""
    pairing_key: str = Field(default_factory=lambda: secrets.token_urlsafe(16), min_length=16)
    certificates: dict[str, str] = {}
    """By "host:port", the SHA-256 of each local camera's certificate."""


class ChosenParts(Chosen, frozen=True):
    FILE_NAME = "parts.json"

    changes: Changes = {}

    def adding(self, changes: Changes) -> "ChosenParts":
        merged = {name: self.changes.get(name, {}) | values for name, values in changes.items()}
        return ChosenParts(changes=self.changes | merged)


def with_choices(
    settings: Settings, *, camera: str | None = None, leds: str | None = None
) -> Settings:
    """`camera` and `leds` are the command line's, which outrank the Table tab in their turn."""
    folder = settings.table.data_folder
    for section, values in ChosenParts.read(folder).changes.items():
        try:
            settings = settings.changed({section: values})
        except UserError as error:  # The file has changed since, and is the later word.
            log.warning("The Table tab's choice of %s is left out. %s", section, error)
    return settings.overridden(
        camera={"source": ChosenCamera.read(folder).source if camera is None else camera},
        leds={"port": leds, "host": None if leds is None else ""},
    )
