"""Finds the tables in a spreadsheet's text: their separator, their headers and their rows."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest

from firmware_host.errors import UserError
from firmware_host.parties._table import MOST_COLUMNS, Row, Table, check_size
from firmware_host.parties._vocabulary import (
    LABELS,
    SIDE_GROUPS,
    SUMS,
    meaning_of,
    mentions_name,
    plain,
    side_of,
    side_of_heading,
    tick,
)
from firmware_host.rules import ALL_TRAITS
from firmware_host.wording import party_files

_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 50
_TELLING_CELLS = 40
"""So many of a row's cells are enough to tell whether it is a header."""
_NUMBER = re.compile(r"[-+−–]? ?\d")
_DECORATION = re.compile(r"```\w*|sep=.?|:?-+:?|[=_*]{3,}")
_COMMENT = re.compile(r"#(?!\d|[0-9a-fA-F]{3}$|[0-9a-fA-F]{6}$)|//")
"""Not "#1 Goblin", and not a colour."""
_SENTENCE = re.compile(r".*(: |[.!:]$)|(\S+ ){5}")
_MARKUP = re.compile(r"^\*\*(.+)\*\*$|^\[\[(.+)\]\]$")
_OF_SIDES = ("side", "team")
_ALSO_CELLS = {"hidden", "absent", *(key for key, trait in ALL_TRAITS.items() if trait.is_flag)}
"""Headings that are no sign of a header, since a row may hold the same word."""


def tables_in(text: str) -> tuple[list[Table], list[Row]]:
    """Every table, one below or beside another; and the rows that belong to none."""
    tables: list[Table] = []
    others: list[Row] = []
    rows, side = list(_rows(text)), None
    for above, row, below in zip([None, *rows], rows, [*rows[1:], None], strict=False):
        table = tables[-1] if tables else None
        is_apart = above is None or _is_gap_between(above, row)
        is_alone = len(row.filled) == 1
        is_over_header = is_alone and below is not None and _is_header(below, table, is_apart=True)
        if _is_decoration(row):
            continue
        if _is_header(row, table, is_apart=is_apart) and not (table and is_alone):
            if table is None or row.cells != table.header.cells:
                tables.append(Table(row))
            side = side if above in others or (table and not table.rows) else None
            side = _side_in_title(row, is_apart=True) or side
        elif below and (title := _side_in_title(row, is_apart=is_apart or is_over_header)):
            side = title
            others.append(row)
        elif table is None or _is_aside(row, is_apart=is_apart, is_over_header=is_over_header):
            others.append(row)
        elif row.cells != table.header.cells:
            table.rows.append(replace(row, side=side))
    if not tables:
        raise UserError(party_files.no_header())
    found: list[Table] = []
    for table in tables:
        if not table.rows or _is_about_the_party(table, tables):
            others += [table.header, *table.rows]
        else:
            found += _side_by_side(_upright(table))
    return found, [row for row in others if len(row.filled) > 1 or not side_of(row.filled[0])]


def _rows(text: str) -> Iterator[Row]:
    """Each row that is not blank. Quotes count from the header on, so a title may have any."""
    lines = text.split("\n")
    start, delimiter = _find_header(lines)
    titles = (Row(_split(line, delimiter), at) for at, line in enumerate(lines[:start], 1))
    yield from (row for row in titles if row.filled)
    body = io.StringIO("\n".join(lines[start:]))
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    count, filled, line = 0, 0, start + 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                count, filled = count + 1, filled + len(cells) - cells.count("")
                is_too_wide = bool("".join(cells[MOST_COLUMNS:]).strip())
                check_size(count - 1, MOST_COLUMNS + is_too_wide, filled)
                yield Row([_tidy(cell, delimiter) for cell in cells[:MOST_COLUMNS]], line)
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise Row([], line).refusal(party_files.bad_quotes()) from error


def _find_header(lines: list[str]) -> tuple[int, str]:
    """The separator is the one that gives the best header. Reading starts at its first."""
    headers = [
        ((len(_meanings(row)), len(row.filled)), delimiter, at)
        for delimiter in _DELIMITERS
        for at, line in enumerate(lines[:_MOST_TITLE_LINES])
        if _is_header(row := Row(_split(line, delimiter)), None, is_apart=True)
    ]
    if not headers:
        raise UserError(party_files.no_header())
    _, best, _ = max(headers, key=lambda header: header[0])
    for (meanings, _), delimiter, at in headers:
        if meanings > 1 and delimiter != best and best not in lines[at]:
            raise Row([], at + 1).refusal(party_files.two_separators())
    return min(at for _, delimiter, at in headers if delimiter == best), best


def _split(line: str, delimiter: str) -> list[str]:
    cells = line.split(delimiter, MOST_COLUMNS)[:MOST_COLUMNS]
    return [_tidy(cell, delimiter).strip('"') for cell in cells]


def _tidy(cell: str, delimiter: str) -> str:
    """A table with bars is Markdown's, where a name may be bold or a link."""
    return _MARKUP.sub(r"\1\2", cell.strip()) if delimiter == "|" else cell.strip()


def _meanings(row: Row) -> set[str]:
    words = (cell for cell in row.filled[:_TELLING_CELLS] if cell[0] != "'")
    return set(filter(None, map(meaning_of, words)))


def _is_header(row: Row, table: Table | None, *, is_apart: bool) -> bool:
    """Below a table it takes more to be one, since "Orc, foe, Quick" are nearly all headings."""
    meanings, has_number = _meanings(row), any(map(_NUMBER.match, row.filled[:_TELLING_CELLS]))
    if table is None:
        has_name = "name" in meanings or any(map(mentions_name, row.filled))
        return len(meanings) > 1 or (has_name and bool(meanings) and not has_number)
    under = zip(table.header.cells, row.cells, strict=False)
    if has_number or any(side_of(cell) and meaning_of(up) in _OF_SIDES for up, cell in under):
        return False
    first, *rest = row.filled
    is_named = _meanings(Row([first])) == {"name"} and not any(map(side_of, rest))
    is_under_title = not table.rows and len(table.header.filled) == 1
    return len(meanings - _ALSO_CELLS) > 1 or (is_named and (is_apart or is_under_title))


def _is_gap_between(above: Row, row: Row) -> bool:
    lines = 1 + sum(cell.count("\n") for cell in above.cells)
    return (row.line or 0) - (above.line or 0) > lines


def _is_decoration(row: Row) -> bool:
    return all(map(_DECORATION.fullmatch, row.filled))


def _side_in_title(row: Row, *, is_apart: bool) -> str | None:
    """The plural is a title anywhere. "Monster" and "Encounter 2: the cave" must stand apart."""
    text, *rest = row.filled
    if rest or text[0] == "'":
        return None
    if plain(text) in SIDE_GROUPS or (is_apart and side_of(text)):
        return text
    opening = re.match(r"\W*([^\W\d]+)\s*[\d:(#]", text)
    return opening[1] if is_apart and opening and plain(opening[1]) in SIDE_GROUPS else None


def _is_aside(row: Row, *, is_apart: bool, is_over_header: bool) -> bool:
    """A comment, a sum, the next table's title, or a remark under this one."""
    first, *rest = row.filled
    if _COMMENT.match(row[0]) and (row[0] != "#" or not rest):
        return True
    if plain(first) in SUMS and first[0] != "'":
        return True
    return is_apart and not rest and (is_over_header or bool(_SENTENCE.match(first)))


def _is_about_the_party(table: Table, tables: list[Table]) -> bool:
    """Lines such as "Name, The Bold" and "Level, 5" look like a table, beside the real one."""
    label, *values = table.header.filled
    real = [each for each in tables if each is not table and each.rows]
    if len(values) != 1 or meaning_of(values[0]) or plain(values[0]) in LABELS or not real:
        return False
    down = Row([row[0] for row in table.rows])
    if _meanings(down) - {"name", "rules", "note"}:  # One combatant, with headings down the side.
        return False
    if _meanings(down) - {"name"} or not LABELS.isdisjoint(map(plain, down.cells)):
        return True
    # A table of names and nothing else would hardly be followed by more names of no side.
    fuller = (each.header for each in real if len(_meanings(each.header)) > 1)
    return not side_of_heading(label) and any(
        not any(map(side_of_heading, header.cells)) for header in fuller
    )


def _upright(table: Table) -> Table:
    """Some sheets have a column for each combatant, and the headings down the side."""
    down = Row([row[0] for row in table.rows])
    if len(_meanings(table.header)) > 1 or not _meanings(down) - {"name"} - _ALSO_CELLS:
        return table
    columns = zip_longest(*(row.cells for row in (table.header, *table.rows)), fillvalue="")
    header, *rows = (Row(list(cells)) for cells in columns)
    return Table(header, [row for row in rows if row.filled]) if rows else table


def _side_by_side(table: Table) -> Iterator[Table]:
    """Another table starts at a second column of names: after an empty one, or of another side."""
    header = table.header
    names = [at for at, heading in enumerate(header.cells) if meaning_of(heading) == "name"]
    starts = [
        at
        for before, at in pairwise(names)
        if not (header[at - 1] or table.column(at - 1)) or _are_rivals(table, before, at)
    ]
    for start, end in pairwise([0, *starts, None]):
        rows = (replace(row, cells=row.cells[start:end]) for row in table.rows)
        yield Table(replace(header, cells=header.cells[start:end]), [r for r in rows if r.filled])


def _are_rivals(table: Table, one: int, other: int) -> bool:
    sides = {side_of_heading(table.header[at]) for at in (one, other)}
    are_ticks = any(tick(cell) is not None for at in (one, other) for cell in table.column(at))
    return sides == {"player", "foe"} and not are_ticks
