"""The languages: English, in which the source is written, and one gettext catalogue for each other.

A catalogue is compiled in memory when it is first needed, so there is no file to build.
"""

import io
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations, c2py
from pathlib import Path
from typing import TypedDict

from babel import Locale
from babel.messages import Catalog, Message, mofile, pofile

ENGLISH = "en"
FOLDER = Path(__file__).with_name("catalogues")


class PageCatalogue(TypedDict):
    """What `js/shared/words.js` is given."""

    messages: dict[str, list[str]]
    """Each text's forms, under gettext's key: its context, U+0004, then its English."""
    plurals: list[int]
    """Which form each count below 200 takes. Beyond, gettext's rules repeat every hundred."""
    languages: dict[str, str]


@cache
def languages() -> dict[str, str]:
    """Each language's code, and what it calls itself."""
    codes = [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))]
    return {code: (Locale.parse(code).display_name or code).title() for code in codes}


def best_language(wanted: Iterable[str]) -> str:
    """The first that we have of tags such as "de-AT", or else English."""
    known = {code.casefold(): code for code in languages()}
    for tag in wanted:
        code = tag.casefold().replace("-", "_")
        if found := known.get(code) or known.get(code.partition("_")[0]):
            return found
    return ENGLISH


@cache
def locale(language: str) -> Locale:
    return Locale.parse("en_GB" if language == ENGLISH else language)


@cache
def translations(language: str) -> NullTranslations:
    compiled = io.BytesIO()
    mofile.write_mo(compiled, _read(language))
    compiled.seek(0)
    return GNUTranslations(compiled)


@cache
def page_catalogue(language: str) -> PageCatalogue:
    catalogue, messages = _read(language), {}
    for entry in catalogue:
        english = entry.id if isinstance(entry.id, str) else entry.id[0]
        forms = [entry.string] if isinstance(entry.string, str) else list(entry.string or [""])
        if is_on_a_page(entry) and all(forms) and not entry.fuzzy:
            messages[f"{entry.context}\x04{english}" if entry.context else english] = forms
    plurals = list(map(c2py(catalogue.plural_expr), range(200)))
    return {"messages": messages, "plurals": plurals, "languages": languages()}


def is_on_a_page(entry: Message) -> bool:
    return any(path.endswith(".js") for path, _ in entry.locations)


def _read(language: str) -> Catalog:
    if language == ENGLISH or language not in languages():
        return Catalog(ENGLISH)
    with (FOLDER / f"{language}.po").open("rb") as file:
        return pofile.read_po(file, language)
