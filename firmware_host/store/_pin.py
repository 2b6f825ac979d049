"""The GM's PIN, in a file of its own: `cardmat pin` can reach it while the service runs."""

import hmac
import logging
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, ValidationError

log = logging.getLogger(__name__)

FILE_NAME = "pin.json"
DIGITS = 6


class Pin(BaseModel, frozen=True):
    version: Literal[1] = 1
    digits: str = Field(min_length=1)
    secret: str = Field(min_length=32)

    @classmethod
    def random(cls) -> Self:
        digits = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        return cls(digits=digits, secret=secrets.token_hex(32))

    @property
    def token(self) -> str:
        """Proof of a login, which lasts as long as the PIN and tells nothing about it."""
        return hmac.digest(self.secret.encode(), self.digits.encode(), "sha256").hex()


def read_pin(folder: Path) -> Pin | None:
    try:
        return Pin.model_validate_json((folder / FILE_NAME).read_bytes())
    except (FileNotFoundError, ValidationError):
        return None


def write_pin(folder: Path, pin: Pin) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"{FILE_NAME}.new"
    draft.unlink(missing_ok=True)
    with open(draft, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        if os.geteuid() == 0:  # After `sudo cardmat pin` the service must still be able to read it.
            owner = folder.stat()
            os.fchown(file.fileno(), owner.st_uid, owner.st_gid)
        file.write(pin.model_dump_json())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder / FILE_NAME)


class PinKeeper:
    """The PIN in force now: the file's, whose digits `CARDMAT_PIN` overrides."""

    def __init__(self, folder: Path, override: str | None = None) -> None:
        self._folder = folder
        self._override = override
        self._pin = Pin.random()
        try:
            if read_pin(folder) is None:
                write_pin(folder, self._pin)
        except OSError as error:
            log.warning("Cannot keep the PIN in %s (%s): it lasts until a restart", folder, error)

    def __call__(self) -> Pin:
        # Read each time, so that a reset takes effect without a restart.
        with suppress(OSError):
            self._pin = read_pin(self._folder) or self._pin
        if self._override:
            return self._pin.model_copy(update={"digits": self._override})
        return self._pin
