"""The camera chosen on the Table tab, and the key that pairs a phone.

Both are secrets of this machine, so they have a file of their own, outside backups and recordings.
"""

import secrets
from pathlib import Path
from typing import ClassVar, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from firmware_host.settings._settings import CameraSource, Settings


class ChosenCamera(BaseModel, frozen=True):
    FILE_NAME: ClassVar[str] = "camera.json"

    version: Literal[1] = 1
    source: CameraSource | None = None
    """None leaves it to the settings file."""
    pairing_key: str = Field(default_factory=lambda: secrets.token_urlsafe(16), min_length=16)

    @classmethod
    def read(cls, folder: Path) -> Self:
        """A missing or damaged file gives no choice, and a new key."""
        try:
            return cls.model_validate_json((folder / cls.FILE_NAME).read_bytes())
        except (OSError, ValidationError):
            return cls()


def with_chosen_camera(settings: Settings) -> Settings:
    """The Table tab's choice outranks the settings file. Apply `--camera` after it."""
    chosen = ChosenCamera.read(settings.table.data_folder)
    return settings.overridden(camera={"source": chosen.source})


def with_choices(
    settings: Settings, *, camera: str | None = None, leds: str | None = None
) -> Settings:
    """`camera` and `leds` are the command line's, which outrank the Table tab in their turn."""
    return with_chosen_camera(settings).overridden(camera={"source": camera}, leds={"port": leds})
