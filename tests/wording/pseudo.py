"""A pseudo-language: English in Greek letters. A Latin word left over is bare English."""

import re
import string
from contextlib import contextmanager
from unittest.mock import patch

from firmware_host.wording import _catalogues
from tests.wording import catalogues

PSEUDO = "el"
GREEK = "αβψδεφγηιξκλμνοπϙρστυϋωχύζ"
LETTERS = str.maketrans(string.ascii_letters, GREEK + GREEK.upper())


def disguised(text):
    return re.sub(r"(\{.*?\})|[^{]+", lambda part: part[1] or part[0].translate(LETTERS), text)


def latin_words(text):
    return set(re.findall(r"[A-Za-z]{2,}", text))


@contextmanager
def pseudo_language(folder):
    """Adds it as any language is added: by one file."""

    def translate(entry):
        return tuple(map(disguised, entry.id)) if entry.pluralizable else disguised(entry.id)

    def forget():
        for cached in (_catalogues.languages, _catalogues.translations, _catalogues.page_catalogue):
            cached.cache_clear()

    catalogues.write(catalogues.translated(PSEUDO, translate), folder)
    try:
        with patch.object(_catalogues, "FOLDER", folder):
            forget()
            yield PSEUDO
    finally:
        forget()
