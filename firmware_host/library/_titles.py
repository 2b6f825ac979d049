"""The names that the GM gives to saved things."""

import itertools
import unicodedata
from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator

from firmware_host.errors import UserError
from firmware_host.wording import library as words

LONGEST_TITLE = 60


def tidy(title: str) -> str:
    title = unicodedata.normalize("NFC", " ".join(title.split()))
    if not title or any(unicodedata.category(letter) == "Cc" for letter in title):
        raise UserError(words.no_name())
    if len(title) > LONGEST_TITLE:
        raise UserError(words.name_too_long(most=LONGEST_TITLE))
    return title


Title = Annotated[str, AfterValidator(tidy)]


def restored_titles(title: str) -> Iterator[str]:
    """The title itself, then "Cellar (restored)", "Cellar (restored 2)" and so on."""
    yield title
    for count in itertools.count(1):
        ending = " (restored)" if count == 1 else f" (restored {count})"
        yield title[: LONGEST_TITLE - len(ending)].rstrip() + ending
