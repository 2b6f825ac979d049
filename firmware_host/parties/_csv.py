"""A party as a spreadsheet: a row for each combatant, and a column for each key."""

import csv
import io
import re

from firmware_host.errors import UserError
from firmware_host.rules import Party
from firmware_host.rules.internal import (
    ALL_TRAITS,
    HOUSE_RULES,
    KEYS,
    check_room,
    quote,
    sheet_key,
    unknown,
)

_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 50
_TABLE_COLUMNS = ("rules", *HOUSE_RULES)
"""These hold for the whole party, so one row's cell is enough."""
_COLUMNS = (*KEYS, *ALL_TRAITS, *_TABLE_COLUMNS)
_TOTAL = re.compile(r"totals?:?", re.IGNORECASE)
# A leading apostrophe keeps such a name from being taken for a formula, a comment or a sum.
_NEEDS_GUARD = re.compile(rf"'*([=+\-@#`]|{_TOTAL.pattern}$)", re.IGNORECASE)


def loads(text: str) -> Party:
    """The party as written, unchecked but for its columns."""
    lines = text.split("\n")
    start, delimiter = _find_header(lines)
    rows = csv.reader(
        io.StringIO("\n".join(lines[start:])),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
    )
    table: dict[str, str] = {}
    sheets: list[dict[str, str]] = []
    try:
        header = _checked(next(rows))
        for row in rows:
            if sheet := _sheet(header, row, table):
                sheets.append(sheet)
            check_room(len(sheets))
    except csv.Error as error:
        raise UserError(f"Line {start + rows.line_num}: {error}. Check its quotes.") from error
    except UserError as error:
        raise UserError(f"Line {start + rows.line_num}: {error}") from error
    rules = {"rules": table.pop("rules")} if "rules" in table else {}
    return {**rules, "house": table, "combatant": sheets}


def dumps(party: Party) -> str:
    table = {"rules": party.get("rules"), **party.get("house", {})}
    rows = [{**sheet, **table} for sheet in party["combatant"] or [{"name": ""}]]
    columns = [key for key in _COLUMNS if any(row.get(key) is not None for row in rows)]
    # Without a byte-order mark, Excel reads UTF-8 as the local code page.
    text = io.StringIO()
    text.write("\ufeff")
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(key, row.get(key)) for key in columns] for row in rows)
    return text.getvalue()


def _cell(key: str, value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"'{value}" if key == "name" and _NEEDS_GUARD.match(str(value)) else value


def _find_header(lines: list[str]) -> tuple[int, str]:
    """The line, and the delimiter, that give the most known columns."""
    best, most = (0, ","), 0
    for number, line in enumerate(lines[:_MOST_TITLE_LINES]):
        for delimiter in _DELIMITERS:
            keys = {sheet_key(cell.strip(' "')) for cell in line.split(delimiter, len(_COLUMNS))}
            known = len(keys & {*_COLUMNS})
            if known > most:
                best, most = (number, delimiter), known
    if not most:
        raise UserError("No header row was found. It needs a column called name.")
    return best


def _checked(cells: list[str]) -> list[str]:
    header = [sheet_key(cell) for cell in cells]
    seen = set()
    for cell, key in zip(cells, header, strict=True):
        if key and key not in _COLUMNS:
            raise unknown("column", cell.strip(), _COLUMNS)
        if key and key in seen:
            raise UserError(f"The column {key} is there twice. Remove one.")
        seen.add(key)
    if "name" not in seen:
        raise UserError("The header has no column called name. Add one.")
    return header


def _sheet(header: list[str], row: list[str], table: dict[str, str]) -> dict[str, str]:
    """One row's combatant; empty for a blank row or a comment. Notes the table's own columns."""
    if row and row[0].startswith(("#", "```")) and header[0] != "colour":
        return {}
    if row and _TOTAL.fullmatch(row[0].strip()):
        raise UserError("This looks like a sum. Clear the row, or write 'Total for that name.")
    sheet = {}
    for column, cell in enumerate(map(str.strip, row)):
        if not cell:
            continue
        key = header[column] if column < len(header) else ""
        if not key:
            raise UserError(f"{quote(cell)} is in column {column + 1}, which has no heading.")
        if key not in _TABLE_COLUMNS:
            sheet[key] = cell.removeprefix("'") if _NEEDS_GUARD.match(cell) else cell
        elif table.setdefault(key, cell).casefold() != cell.casefold():
            raise UserError(f"{key} is {quote(cell)} here but {quote(table[key])} above. Pick one.")
    if sheet and "name" not in sheet:
        raise UserError("This combatant has no name. Give one, or clear the row.")
    return sheet
