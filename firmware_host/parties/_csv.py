"""A party as a spreadsheet: a row for each combatant, and a column for each key."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator

from firmware_host.errors import UserError
from firmware_host.parties._headings import FOES, TABLE_COLUMNS, Tell, keys_of, plain, vocabulary
from firmware_host.rules import Party, System
from firmware_host.rules.internal import KEYS, Rules, check_room, quote

MOST_COLUMNS = 200
MOST_ROWS = 2000

_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 50
_SIDES = {**dict.fromkeys(FOES, "foe"), "pc": "player", "hero": "player", "friend": "ally"}
_SCORE_AND_MODIFIER = re.compile(r"\d+ ?\((.{1,4})\)")
"""As a stat block has it: 16 (+3)."""
_RULED_LINE = re.compile(r":?-{3,}:?")
_TOTAL = re.compile(r"totals?:?", re.IGNORECASE)
# A leading apostrophe keeps such a name from being taken for a formula, a comment or a sum.
_NEEDS_GUARD = re.compile(rf"'*([=+\-@#`]|{_TOTAL.pattern}$)", re.IGNORECASE)


Row = list[str]


def loads(text: str, system_for: Callable[[Rules | None], System], tell: Tell) -> Party:
    """The party as written, unchecked but for its columns.

    `system_for` is given the rules that the file names, and says whose traits to look for.
    """
    (line, header), *rows = _rows(text)
    table: dict[str, str] = {}
    sheets: list[dict[str, str]] = []
    rules = _rules_in(header, [row for _, row in rows])
    system = system_for(rules)
    try:
        columns = keys_of(header, system, tell)
        # A list headed "Monster" needs no column to say whose side they are on.
        named = next(plain(header[at]) for at, key in columns.items() if key == "name")
        side = {"side": "foe"} if named.startswith(FOES) else {}
        for line, row in rows:  # noqa: B007 - the handler names the line
            if sheet := _sheet(header, columns, row, table):
                sheets.append(side | sheet)
            check_room(len(sheets))
    except UserError as error:
        raise UserError(f"Line {line}: {error}") from error
    return {
        **({"rules": rules} if table.pop("rules", None) else {}),
        "house": table,
        "combatant": sheets,
    }


def dumps(party: Party) -> str:
    """A GM's own system is one cell of JSON. Other systems' traits are left out."""
    rules = party.get("rules")
    if isinstance(rules, dict):
        rules = json.dumps(rules, ensure_ascii=False)
    table = {"rules": rules, **party.get("house", {})}
    sheets = party["combatant"] or [{"name": ""}]
    rows = [{**sheet, **table} for sheet in sheets]
    used = dict.fromkeys(key for sheet in sheets for key in sheet if key != "other_traits")
    in_order = (*(key for key in KEYS if key in used), *used, *filter(table.get, table))
    columns = list(dict.fromkeys(in_order))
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


def _rows(text: str) -> Iterator[tuple[int, Row]]:
    """The header and each row that is not blank, with its line's number."""
    lines = text.split("\n")
    start, delimiter = _find_header(lines)
    rows = csv.reader(
        io.StringIO("\n".join(lines[start:])),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for count, row in enumerate(row for row in rows if "".join(row).strip()):
            if count > MOST_ROWS or "".join(row[MOST_COLUMNS:]).strip():
                raise UserError(
                    f"A sheet may have {MOST_ROWS:,} rows and {MOST_COLUMNS} columns at most."
                )
            yield start + rows.line_num, [cell.strip() for cell in row[:MOST_COLUMNS]]
    except csv.Error as error:
        raise UserError(f"Line {start + rows.line_num}: {error}. Check its quotes.") from error


def _find_header(lines: list[str]) -> tuple[int, str]:
    """The line, and the delimiter, that give a name and the most known columns."""
    known = vocabulary(None)
    best, most = (0, ","), (False, 0)
    for number, line in enumerate(lines[:_MOST_TITLE_LINES]):
        for delimiter in _DELIMITERS:
            first, *rest = map(plain, line.split(delimiter, MOST_COLUMNS))
            # Further along, "player" and "foe" are somebody's side, and no sign of a header.
            words = (first, *(word for word in rest if word not in ("player", *_SIDES)))
            keys = {known[word] for word in words if word in known}
            if (fit := ("name" in keys, len(keys))) > most:
                best, most = (number, delimiter), fit
    if not any(most):
        raise UserError("No header row was found. It needs a column called name.")
    return best


def _rules_in(header: Row, rows: list[Row]) -> Rules | None:
    known = vocabulary(None)
    columns = [at for at, heading in enumerate(header) if known.get(plain(heading)) == "rules"]
    cells = (row[at] for at in columns for row in rows if at < len(row) and not _is_aside(row))
    cell = next(filter(None, cells), None)
    try:
        return dict(json.loads(cell)) if cell and cell.startswith("{") else cell
    except (ValueError, RecursionError) as error:
        raise UserError(
            "The system in the rules column is damaged. Export it again, or name one, like dnd."
        ) from error


def _is_aside(row: Row) -> bool:
    """A comment, or a line of Markdown. A colour starts with # too, but has a name beside it."""
    if row[0].startswith(("#", "```")):
        return not (re.fullmatch(r"#[0-9a-fA-F]+", row[0]) and any(row[1:]))
    return all(_RULED_LINE.fullmatch(cell) for cell in row if cell)


def _sheet(header: Row, columns: dict[int, str], row: Row, table: dict[str, str]) -> dict[str, str]:
    """One row's combatant; empty if it holds none. Notes the table's own columns."""
    if _is_aside(row):
        return {}
    if _TOTAL.fullmatch(next(filter(None, row))):
        raise UserError("This looks like a sum. Clear the row, or write 'Total for that name.")
    sheet = {}
    for at, cell in enumerate(row):
        if cell and (at >= len(header) or not header[at]):
            raise UserError(f"{quote(cell)} is in column {at + 1}, which has no heading.")
        if not cell or not (key := columns.get(at)):
            continue
        if key not in TABLE_COLUMNS:
            sheet[key] = _value(key, cell)
        elif table.setdefault(key, cell).casefold() != cell.casefold():
            raise UserError(f"{key} is {quote(cell)} here but {quote(table[key])} above. Pick one.")
    if sheet and "name" not in sheet:
        raise UserError("This combatant has no name. Give one, or clear the row.")
    return sheet


def _value(key: str, cell: str) -> str:
    if key == "side":
        return _SIDES.get(cell.casefold(), cell)
    if key == "dex" and (both := _SCORE_AND_MODIFIER.fullmatch(cell)):
        return both[1]
    return cell.removeprefix("'") if _NEEDS_GUARD.match(cell) else cell
