"""The GM's PIN and logouts, in files of their own: `cardmat pin` works while the service runs."""

import hashlib
import hmac
import logging
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, ValidationError

from firmware_host.store._files import write_private

log = logging.getLogger(__name__)

FILE_NAME = "pin.json"
LOGOUTS_FILE_NAME = "logouts.txt"
DIGITS = 6
LOGOUTS_KEPT = 1000


class Pin(BaseModel, frozen=True):
    version: Literal[1] = 1
    digits: str = Field(min_length=1)
    secret: str = Field(min_length=32)

    @classmethod
    def random(cls) -> Self:
        digits = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        return cls(digits=digits, secret=secrets.token_hex(32))

    def token(self, session: str) -> str:
        """Proof of one login, which lasts as long as the PIN and tells nothing about it."""
        signed = f"{session}.{self.digits}".encode(errors="replace")
        return f"{session}.{hmac.digest(self.secret.encode(), signed, 'sha256').hex()}"


def read_pin(folder: Path) -> Pin | None:
    try:
        return Pin.model_validate_json((folder / FILE_NAME).read_bytes())
    except (FileNotFoundError, ValidationError):
        return None


def write_pin(folder: Path, pin: Pin) -> None:
    write_private(folder / FILE_NAME, pin.model_dump_json())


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


class Logouts:
    """The cookies that have been logged out, as hashes. With no folder, until a restart."""

    def __init__(self, folder: Path | None = None) -> None:
        self._path = folder / LOGOUTS_FILE_NAME if folder else None
        self._hashes: list[str] = []
        if self._path:
            with suppress(OSError):
                self._hashes = self._path.read_text("ascii", errors="ignore").split()

    def __contains__(self, cookie: str) -> bool:
        return _hash(cookie) in self._hashes

    def add(self, cookie: str) -> None:
        self._hashes = [*self._hashes, _hash(cookie)][-LOGOUTS_KEPT:]
        try:
            if self._path:
                write_private(self._path, "\n".join(self._hashes))
        except OSError as error:
            log.warning("Cannot write %s (%s): the logout lasts until a restart", self._path, error)


def _hash(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()
