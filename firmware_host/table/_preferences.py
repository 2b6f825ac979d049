"""What the GM has chosen for every campaign. Stored: add fields with defaults, and rename none."""

from contextlib import suppress
from typing import Self

from pydantic import BaseModel

from firmware_host.store import Bucket
from firmware_host.wording import ENGLISH

ROW = "choices"


class Preferences(BaseModel, frozen=True):
    muted: bool | None = None
    """None leaves it to the settings file."""
    language: str = ENGLISH
    """Of the displays that everyone shares."""

    @classmethod
    def read(cls, bucket: Bucket, row: str = ROW) -> Self:
        with suppress(ValueError):
            return cls.model_validate_json(bucket.get(row) or "{}")
        return cls()

    def is_muted(self, by_default: bool) -> bool:
        return by_default if self.muted is None else self.muted

    def write(self, bucket: Bucket) -> None:
        bucket.put(ROW, self.model_dump_json().encode())
