"""What the GM fills in to join a network."""

import re

from babel import Locale
from babel.core import get_global
from pydantic import BaseModel, Field, field_validator

from firmware_host.errors import UserError
from firmware_host.wording import wifi as words

LONGEST_NAME = 32
"""In bytes."""
PASSWORD = re.compile(r".{8,63}|[0-9a-fA-F]{64}")


def countries(language: str = "en") -> dict[str, str]:
    """Each one's two letters, and its name. Babel also lists the world (001), and nowhere (ZZ)."""
    names = Locale.parse(language).territories
    return {code: names[code] for code in get_global("territory_zones").keys() - {"001", "ZZ"}}


class JoinRequest(BaseModel, frozen=True, extra="forbid", strict=True):
    name: str
    password: str = Field("", repr=False)
    """Empty for an open network, or to use the one that is saved."""
    country: str = ""

    @field_validator("name")
    @classmethod
    def _fits(cls, name: str) -> str:
        if not 0 < len(name.encode()) <= LONGEST_NAME:
            raise UserError(words.bad_name())
        return name

    @field_validator("password")
    @classmethod
    def _could_be_right(cls, password: str) -> str:
        if password and not PASSWORD.fullmatch(password):
            raise UserError(words.bad_password())
        return password

    @field_validator("country")
    @classmethod
    def _exists(cls, country: str) -> str:
        if country and country.upper() not in countries():
            raise UserError(words.bad_country())
        return country.upper()
