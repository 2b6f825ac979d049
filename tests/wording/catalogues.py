"""Brings the catalogues in line with the source, and starts one for each new language named.

python -m tests.wording.catalogues [CODE...]
"""

import sys
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, extract, pofile

import firmware_host
from firmware_host import rules
from firmware_host.wording._catalogues import FOLDER
from firmware_host.wording._words import GAME, RIVALS, Term

PACKAGE = Path(firmware_host.__file__).parent
SOURCES = {"python": "wording/*.py", "javascript": "web/static/js/**/*.js"}
KEYWORDS = {
    "say": (1,),
    **dict.fromkeys(("say_count", "sayCount"), (1, 2)),
    **dict.fromkeys(("say_as", "sayAs"), ((1, "c"), 2)),
}
HEADER = "# Cardmat in {name}. Model-made and unreviewed: see docs/languages.md."


@cache
def template():
    """Every text that the source says."""
    found = Catalog()
    options = {"jsx": False, "parse_template_string": True}
    for method, pattern in SOURCES.items():
        for path in sorted(PACKAGE.glob(pattern)):
            with path.open("rb") as file:
                for _, text, _, context in extract.extract(method, file, KEYWORDS, (), options):
                    found.add(text, locations=[(path.name, None)], context=context)
    for text in sorted(set(rules.shipped_texts())):
        found.add(text, context=GAME)
    for text, rival in RIVALS.items():
        found.add(text, context=Term.among(text, [rival]).context)
    return found


def forms(texts):
    return [texts or ""] if isinstance(texts, str | None) else list(texts)


def entries(catalogue):
    return [entry for entry in catalogue if entry.id]


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def read(code):
    path = FOLDER / f"{code}.po"
    if not path.exists():
        return Catalog(code)
    with path.open("rb") as file:
        return pofile.read_po(file, code)


def translated(code, translate):
    """A catalogue of all that the source says, with `translate(entry)` for each entry's text."""
    catalogue = Catalog(code)
    catalogue.mime_headers = [("Plural-Forms", read(code).plural_forms)]
    for entry in entries(template()):
        blank = ("",) * catalogue.num_plurals if entry.pluralizable else ""
        text = translate(entry) or blank
        catalogue.add(entry.id, text, entry.locations, context=entry.context).flags.clear()
    return catalogue


def write(catalogue, folder=FOLDER):
    """Its header has no dates or addresses, so that only a changed text changes the file."""
    catalogue.header_comment = HEADER.format(name=catalogue.locale.english_name)
    folder.mkdir(exist_ok=True)
    with (folder / f"{catalogue.locale}.po").open("wb") as file:
        file.write(
            f'{catalogue.header_comment}\nmsgid ""\nmsgstr ""\n"Language: {catalogue.locale}\\n"\n'
            f'"Plural-Forms: {catalogue.plural_forms}\\n"\n'
            '"Content-Type: text/plain; charset=utf-8\\n"\n\n'.encode()
        )
        pofile.write_po(file, catalogue, width=0, omit_header=True, include_lineno=False)


def update(code):
    old = read(code)

    def kept(entry):
        found = old.get(entry.id, entry.context)
        return found and found.id == entry.id and not found.fuzzy and found.string

    new = translated(code, kept)
    write(new)
    missing = sum(not all(forms(entry.string)) for entry in entries(new))
    print(f"{code}.po: {len(new)} texts, {missing} to translate")


if __name__ == "__main__":
    for code in sorted({*sys.argv[1:], *(path.stem for path in FOLDER.glob("*.po"))}):
        update(code)
