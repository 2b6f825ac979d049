"""Party files, TOML and CSV, as people really save them."""

import re
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import Any

import tomli_w

from firmware_host.errors import UserError
from firmware_host.parties import _csv as party_csv
from firmware_host.parties._headings import Tell
from firmware_host.rules import Fight, Party, System, party_of, set_party
from firmware_host.rules.internal import Rules, find_system
from firmware_host.text import decode, parse_toml
from firmware_host.wording import Message, party_files

LARGEST_FILE = 1024 * 1024

_TOML_LINE = re.compile(r"^[ \t]*(\[|rules\s*=)", re.MULTILINE)
_EMPTY_TABLE = Fight()
_LEAST_SCORE = 8
"""No hero has a Dexterity modifier this high, and few have a lower score."""


def _tell_nobody(_: object) -> None:
    pass


def read_party(path: Path | str, rules: Rules | None = None, tell: Tell = _tell_nobody) -> Party:
    """The party in a file, under `rules` if given instead of its own. Raises UserError."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UserError(f"Cannot read the party file {path}: {error.strerror}.") from error
    return parse_party(data, str(path), rules, tell)


def parse_party(
    data: bytes,
    filename: str,
    rules: Rules | None = None,
    tell: Tell = _tell_nobody,
    table: Fight = _EMPTY_TABLE,
) -> Party:
    """A checked, clean party. It has a "rules" key only if the file or caller names a system.

    If neither does, its traits are those of the system in use at `table`.
    """
    override = {"rules": find_system(rules).rules} if rules is not None else {}

    def system_for(in_file: Rules | None) -> System:
        named = rules or in_file
        return find_system(named) if named else table.system

    notices: list[Message] = []
    try:
        if len(data) > LARGEST_FILE:
            raise UserError("A party file may be 1 MB at most. Is this the right file?")
        text, encoding = decode(data)
        if encoding:
            notices.append(party_files.read_as(encoding=encoding))
        if not text.strip():
            raise UserError("The file is empty. For an example, run: cardmat rules dnd --example")
        if _is_toml(text, filename):
            written = _from_toml(text) | override
        else:
            written = party_csv.loads(text, system_for, notices.append) | override
        party = party_of(set_party(table, written))
        if not party["combatant"] and not _is_toml(text, filename):
            raise UserError("There is nobody under the header. Add a row for each combatant.")
    except (UserError, ValueError) as error:  # Python refuses to print a 5,000-digit number.
        raise UserError(f"{filename}: {error}") from error
    if "rules" not in written:
        del party["rules"]
    for notice in (*notices, *_scores(party)):
        tell(notice)
    return party


def is_foe_group(party: Party) -> bool:
    return {sheet.get("side") for sheet in party["combatant"]} == {"foe"}


def to_toml(party: Party) -> str:
    party = _for_export(party)
    sheets = party.pop("combatant")
    # One table each, where tomli_w would pack short ones into an array that is harder to edit.
    tables = (f"\n[[combatant]]\n{_sheet_text(sheet)}" for sheet in sheets)
    return tomli_w.dumps(party) + "".join(tables)


def to_csv(party: Party) -> str:
    return party_csv.dumps(_for_export(party))


def example_text(rules: str) -> str:
    """The example party file that ships for a system."""
    example = resources.files(__package__) / "examples" / f"{find_system(rules).name}.toml"
    return example.read_text(encoding="utf-8")


def example_party(rules: str) -> Party:
    return parse_party(example_text(rules).encode(), f"{rules}.toml")


def _for_export(party: Party) -> Party:
    """Portraits stay on the device, where their keys mean something."""
    sheets = [
        {key: value for key, value in sheet.items() if key != "portrait"}
        for sheet in party.get("combatant", ())
    ]
    return party | {"combatant": sheets}


def _sheet_text(sheet: dict[str, Any]) -> str:
    """With dotted keys for other systems' traits, which need no table of their own that way."""
    others = tomli_w.dumps(sheet.pop("other_traits", {})).splitlines(keepends=True)
    return tomli_w.dumps(sheet) + "".join(f"other_traits.{line}" for line in others)


def _is_toml(text: str, filename: str) -> bool:
    suffix = Path(filename).suffix.casefold()
    return suffix == ".toml" or (suffix not in (".csv", ".tsv") and bool(_TOML_LINE.search(text)))


def _from_toml(text: str) -> Party:
    try:
        return {key.casefold(): value for key, value in parse_toml(text).items()}
    except UserError as error:
        raise UserError(
            f'{error} Write name = "Ana", dex = -2 or alert = true,'
            " with straight quotes and a plain minus."
        ) from error


def _scores(party: Party) -> Iterator[Message]:
    for sheet in party["combatant"]:
        if (score := sheet.get("dex", 0)) >= _LEAST_SCORE:
            modifier = (score - 10) // 2
            yield party_files.score_for_modifier(name=sheet["name"], score=score, modifier=modifier)
