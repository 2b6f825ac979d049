"""System files: a group's own rules, as TOML. `docs/systems.md` gives the format."""

from pathlib import Path
from typing import Any

import tomli_w

from firmware_host import systems
from firmware_host.errors import UserError
from firmware_host.rules import LONGEST_NAME, SYSTEMS, RuleError, Rules, as_key, find_system, quote
from firmware_host.text._decoding import to_text
from firmware_host.text._files import as_typed, faults_in, first_bytes
from firmware_host.text._report import Report, Tell, terminal_report
from firmware_host.text._toml import parse_toml
from firmware_host.wording import files, verbatim

LARGEST_FILE = 64 * 1024

_BY_TITLE = {as_key(system.title): name for name, system in SYSTEMS.items()}


def load_rules(name_or_path: str, tell: Tell | None = None, *, only_shown: bool = False) -> Rules:
    """What `--rules` means: the system of that name, or else the one in that file."""
    try:
        return find_system(name_or_path).name
    except RuleError as unknown_name:
        path = Path(name_or_path)
        try:
            data = first_bytes(path, LARGEST_FILE)
        except OSError as error:
            if not path.suffix and len(path.parts) < 2:
                raise unknown_name from None
            fault = f"Cannot read the system file {path}: {error.strerror}."
            raise UserError(verbatim(text=fault)) from error
        except ValueError as error:
            fault = f"{quote(name_or_path)} is neither a system nor a file."
            raise UserError(verbatim(text=fault)) from error
    with terminal_report(tell, only_shown=only_shown) as report:
        return parse_system(data, name_or_path, report)


def parse_system(data: bytes, filename: str, report: Report | None = None) -> dict[str, Any]:
    """A checked, clean definition. With no title of its own, it takes the file's name."""
    with faults_in(filename):
        if len(data) > LARGEST_FILE:
            raise UserError(files.too_large(limit="64 KB"))
        written = parse_toml(as_typed(to_text(data, report or Report())))
        keys = {as_key(key) for key in written}
        if "combatant" in keys:
            raise UserError(files.party_for_system())
        if base := _BY_TITLE.get(as_key(written.get("based_on"))):
            written["based_on"] = base
        stem = " ".join(Path(filename).stem.split())[:LONGEST_NAME]
        if "title" not in keys and stem and stem.isprintable():
            written = {"title": stem, **written}
        return _without_id(find_system(written).definition_table)


def system_text(rules: Rules) -> str:
    """The system as a file, to keep or to start one's own from."""
    system = find_system(rules)
    if system.definition:
        return tomli_w.dumps(_without_id(system.definition_table))
    return systems.TEXTS[system.name]


def _without_id(definition: dict[str, Any]) -> dict[str, Any]:
    """An id means something only in the library that gave it."""
    return {key: value for key, value in definition.items() if key != "id"}
