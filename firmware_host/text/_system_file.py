"""System files: a group's own rules, as TOML. `docs/systems.md` gives the format."""

from pathlib import Path
from typing import Any

import tomli_w

from firmware_host import systems
from firmware_host.errors import UserError
from firmware_host.rules import RuleError
from firmware_host.rules.internal import LONGEST_NAME, Rules, as_key, find_system, quote
from firmware_host.text._decoding import decode
from firmware_host.text._toml import parse_toml

LARGEST_FILE = 64 * 1024


def load_rules(name_or_path: str) -> Rules:
    """What `--rules` means: the system of that name, or else the one in that file."""
    try:
        return find_system(name_or_path).name
    except RuleError as unknown_name:
        path = Path(name_or_path)
        try:
            with path.open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
        except OSError as error:
            if not path.suffix and len(path.parts) < 2:
                raise unknown_name from None
            raise UserError(f"Cannot read the system file {path}: {error.strerror}.") from error
        except ValueError as error:
            raise UserError(f"{quote(name_or_path)} is neither a system nor a file.") from error
    return parse_system(data, name_or_path)


def parse_system(data: bytes, filename: str) -> dict[str, Any]:
    """A checked, clean definition. With no title of its own, it takes the file's name."""
    try:
        if len(data) > LARGEST_FILE:
            raise UserError("A system file may be 64 KB at most. Is this the right file?")
        written = _parse(decode(data)[0])
        keys = {as_key(key) for key in written}
        if "combatant" in keys:
            raise UserError("This is a party, not a system. Give it as the party instead.")
        stem = " ".join(Path(filename).stem.split())[:LONGEST_NAME]
        if "title" not in keys and stem and stem.isprintable():
            written = {"title": stem, **written}
        return dict(find_system(written).definition_table)
    except (UserError, ValueError) as error:  # Python refuses to print a 5,000-digit number.
        raise UserError(f"{filename}: {error}") from error


def system_text(rules: Rules) -> str:
    """The system as a file, to keep or to start one's own from."""
    system = find_system(rules)
    return (
        tomli_w.dumps(system.definition_table) if system.definition else systems.TEXTS[system.name]
    )


def _parse(text: str) -> dict[str, Any]:
    try:
        return parse_toml(text)
    except UserError as error:
        raise UserError(f'{error} Write first = "lowest", with straight quotes.') from error
