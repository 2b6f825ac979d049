"""Party files, TOML and CSV, as people really save them."""

import re
import tomllib
from importlib import resources
from pathlib import Path

import tomli_w

from firmware_host.errors import UserError
from firmware_host.parties import _csv as party_csv
from firmware_host.parties._text import LARGEST_FILE, Tell, decode
from firmware_host.rules import SYSTEMS, Fight, Party, party_of, set_party
from firmware_host.rules.internal import find_system, quote

_TOML_LINE = re.compile(r"^[ \t]*(\[|rules\s*=)", re.MULTILINE)
_TAKES_ANY_TRAIT = next(name for name, system in SYSTEMS.items() if system.chaos)


def _tell_nobody(_: object) -> None:
    pass


def read_party(path: Path | str, rules: str | None = None, tell: Tell = _tell_nobody) -> Party:
    """The party in a file, under `rules` if given instead of its own. Raises UserError."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UserError(f"Cannot read the party file {path}: {error.strerror}.") from error
    return parse_party(data, str(path), rules, tell)


def parse_party(
    data: bytes, filename: str, rules: str | None = None, tell: Tell = _tell_nobody
) -> Party:
    """A checked, clean party. It has a "rules" key only if the file or caller names a system."""
    override = {"rules": find_system(rules).name} if rules is not None else {}
    try:
        written = {
            key.casefold(): value for key, value in _parse(decode(data, tell), filename).items()
        }
        written |= override
        party = party_of(set_party(Fight(_TAKES_ANY_TRAIT), written))
    except (UserError, ValueError) as error:  # Python refuses to print a 5,000-digit number.
        raise UserError(f"{filename}: {error}") from error
    if "rules" not in written:
        del party["rules"]
    return party


def to_toml(party: Party) -> str:
    party = _for_export(party)
    sheets = party.pop("combatant")
    # One table each, where tomli_w would pack short ones into an array that is harder to edit.
    tables = (f"\n[[combatant]]\n{tomli_w.dumps(sheet)}" for sheet in sheets)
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


def _parse(text: str, filename: str) -> Party:
    if not text.strip():
        raise UserError("The file is empty. For an example, run: cardmat rules dnd --example")
    suffix = Path(filename).suffix.casefold()
    is_toml = suffix == ".toml" or (suffix not in (".csv", ".tsv") and _TOML_LINE.search(text))
    return _from_toml(text) if is_toml else party_csv.loads(text)


def _from_toml(text: str) -> Party:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        at = re.search(r"at line (\d+)", str(error))
        line = f" in {quote(text.split(chr(10))[int(at[1]) - 1].strip())}" if at else ""
        raise UserError(
            f'This is not valid TOML: {error}{line}. Write name = "Ana", dex = -2 or alert = true,'
            " with straight quotes and a plain minus."
        ) from error
