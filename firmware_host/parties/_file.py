"""Party files, as people really save them."""

import re
from collections.abc import Callable, Mapping
from importlib import resources
from pathlib import Path

from firmware_host.errors import UserError
from firmware_host.parties import _csv as spreadsheets
from firmware_host.parties import _trackers as trackers
from firmware_host.parties._cells import amount
from firmware_host.parties._groups import checked
from firmware_host.parties._party import with_modifiers, with_sides, without_repeats
from firmware_host.parties._sheets import (
    Sheet,
    SheetReader,
    rules_in,
    rules_in_title,
)
from firmware_host.parties._table import Row, Table
from firmware_host.parties._vocabulary import COUNTER, meaning_of, system_named
from firmware_host.rules import (
    KEYS,
    SYSTEMS,
    Fight,
    Party,
    Rules,
    System,
    as_key,
    check_room,
    find_system,
)
from firmware_host.text import (
    Report,
    Tell,
    as_typed,
    faults_in,
    first_bytes,
    parse_toml,
    terminal_report,
    to_text,
)
from firmware_host.wording import files, party_files, verbatim

LARGEST_FILE = 1024 * 1024

_SUFFIXES = {"csv": "csv", "tsv": "csv", "json": "json", "yaml": "yaml", "yml": "yaml"}
_SIGNS = {
    "json": re.compile(r'\A\s*(\{|\[\s*[{"])'),
    "toml": re.compile(r"^[ \t]*(\[\[?[\w. ]+\]\]?[ \t]*(#.*)?$|\w+[ \t]*=[ \t]*[\"'[{])", re.M),
    "yaml": re.compile(r"^[> ]*```encounter|^creatures:", re.M),
}
_EMPTY_TABLE = Fight()

SystemFor = Callable[[object], System]
"""Given the rules that a file names, if any, says whose traits and counters to look for."""


def read_party(
    path: Path | str,
    rules: Rules | None = None,
    tell: Tell | None = None,
    *,
    only_shown: bool = False,
) -> Party:
    """The party in a file, under `rules` if given instead of its own. Raises UserError."""
    try:
        data = first_bytes(path, LARGEST_FILE)
    except OSError as error:
        fault = f"Cannot read the party file {path}: {error.strerror}."
        raise UserError(verbatim(text=fault)) from error
    with terminal_report(tell, only_shown=only_shown) as report:
        return parse_party(data, str(path), rules, report)


def parse_party(
    data: bytes,
    filename: str,
    rules: Rules | None = None,
    report: Report | None = None,
    table: Fight = _EMPTY_TABLE,
) -> Party:
    """A checked, clean party. It has a "rules" key only if the file or caller names a system.

    If neither does, its traits are those of the system in use at `table`.
    """
    report = report or Report()
    if rules is None:
        rules = report.answers.get("rules") or None
    override = {"rules": find_system(rules).rules} if rules is not None else {}

    def system_for(in_file: object) -> System:
        named = rules or in_file
        return find_system(named) if named else table.system

    with faults_in(filename):
        if len(data) > LARGEST_FILE:
            raise UserError(files.too_large(limit="1 MB"))
        text = as_typed(to_text(data, report))
        written = _written(text, filename, system_for, report) | override
        party = checked(written, table)
    if "rules" not in written:
        del party["rules"]
    has_others = any(notice.code == "column_of_other_rules" for notice in report.notices)
    if report.is_preview and ("rules" in report.answers or (has_others and "rules" not in party)):
        others = {name: each.worded_title for name, each in SYSTEMS.items() if name != table.rules}
        report.ask(
            "rules", party_files.which_system(), {"": table.system.worded_title} | others, ""
        )
    return party


def example_text(rules: str) -> str:
    """The example party file that ships for a system."""
    example = resources.files(__package__) / "examples" / f"{find_system(rules).name}.toml"
    return example.read_text(encoding="utf-8")


def example_party(rules: str) -> Party:
    return parse_party(example_text(rules).encode(), f"{rules}.toml")


def _written(text: str, filename: str, system_for: SystemFor, report: Report) -> Party:
    """The party in Cardmat's keys, with its values still unchecked."""
    if not text.strip():
        raise UserError(party_files.empty())
    match _format(text, filename):
        case "csv":
            return _from_tables(*spreadsheets.tables_in(text), system_for, report)
        case "toml":
            check_room(text.count("\n[[combatant]]"))  # Parsing a megabyte takes a Pi seconds.
            return _from_keys(parse_toml(text), system_for, report)
        case "json":
            documents = [trackers.parse_json(text)]
        case _:
            documents = trackers.parse_yaml(text)
    match documents:
        case [dict(party)] if "combatant" in party:
            return _from_keys(party, system_for, report)
    return _from_tables(trackers.tables_in(documents, report), [], system_for, report)


def _format(text: str, filename: str) -> str:
    suffix = Path(filename).suffix.casefold().removeprefix(".")
    by_content = (name for name, sign in _SIGNS.items() if sign.search(text))
    return _SUFFIXES.get(suffix) or next(by_content, "toml" if suffix == "toml" else "csv")


def _from_tables(
    tables: list[Table], others: list[Row], system_for: SystemFor, report: Report
) -> Party:
    rules = rules_in(tables, others)
    reader = SheetReader(system_for(rules), report)
    reader.skipped += [row for row in others if not rules_in_title(row)]
    sheets, names = [], set()
    for sheet in (sheet for table in tables for sheet in reader.sheets(table)):
        sheets.append(sheet)
        names.add(sheet["name"])
        check_room(len(names))
    if not sheets:
        raise UserError(party_files.nobody())
    reader.finish()
    party = {
        "house": reader.house,
        "combatant": without_repeats(with_sides(sheets, report), report),
    }
    return party | ({"rules": rules} if rules else {})


def _from_keys(written: Mapping[str, object], system_for: SystemFor, report: Report) -> Party:
    """Cardmat's own format, where an unknown key is a mistake and is left for the rules to name."""
    party: Party = {as_key(key): value for key, value in written.items()}
    if "based_on" in party:
        raise UserError(party_files.system_for_party())
    if "rules" in party:
        party["rules"] = system_named(party["rules"])
    sheets = party.get("combatant")
    if isinstance(sheets, list) and all(isinstance(sheet, dict) for sheet in sheets):
        check_room(len(sheets))
        reader = SheetReader(system_for(party.get("rules")), report)
        sheets = [_in_own_keys(each, reader) for each in sheets]
        party["combatant"] = with_modifiers(with_sides(sheets, report), report)
        reader.finish()
    return party


def _in_own_keys(written: Sheet, reader: SheetReader) -> Sheet:
    """Keys such as hp, ac and edges are read as they are in a spreadsheet."""
    system = reader.system

    def is_heading(key: str) -> bool:
        is_own = as_key(key) in (*KEYS, *system.values({}))
        meaning = "" if is_own else meaning_of(key, system) or ""
        return meaning.startswith(COUNTER) or meaning in ("defence", "note", "traits")

    sheet = {
        as_key(k) if as_key(k) == "side" else k: v for k, v in written.items() if not is_heading(k)
    }
    if isinstance(counters := sheet.get("counters"), dict):
        sheet["counters"] = {k: amount(n) if isinstance(n, str) else n for k, n in counters.items()}
    if extras := {key: value for key, value in written.items() if is_heading(key)}:
        (more,) = reader.sheets(Table.of([{"name": "-", "note": sheet.pop("note", ""), **extras}]))
        del more["name"]
        if isinstance(counters, dict):
            sheet["counters"] = more.get("counters", {}) | sheet["counters"]
        sheet = more | sheet
    return sheet
