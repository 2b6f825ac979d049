"""The names that the GM gives to saved things."""

import itertools
import unicodedata
from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator

from firmware_host.errors import UserError
from firmware_host.wording import in_language, names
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


def restored_titles(kind: str, title: str, language: str) -> Iterator[str]:
    """The title itself, then "Cellar (restored)", "Cellar (restored 2)" and so on."""
    yield title
    shown: str = in_language(names.shown_title(kind, title), language)
    for count in itertools.count(1):
        room = LONGEST_TITLE - len(names.restored("", count).in_language(language))
        yield names.restored(shown[:room].rstrip(), count).in_language(language)
