"""From tables to a party: a sheet for each row."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from firmware_host.errors import UserError
from firmware_host.parties import _cells as cells
from firmware_host.parties._columns import Column, columns_of, tell_of_other_rules
from firmware_host.parties._table import Row, Table
from firmware_host.parties._vocabulary import (
    CHALLENGE,
    COLOURS,
    COUNTER,
    LONGEST_WORD,
    NOTHING,
    SUMS,
    meaning_of,
    plain,
    side_of,
    side_of_heading,
    system_named,
    tick,
    trait_named,
)
from firmware_host.rules import HOUSE_RULES, System
from firmware_host.text import Report
from firmware_host.wording import party_files

Sheet = dict[str, Any]

TEXT_KEYS = ("name", "note", "acts_with")
"""A leading apostrophe marks these as text, as it does in a spreadsheet."""
_LIST_SEPARATOR = re.compile(r"(?:[,;/\n•]|\s(?:and|&)\s)(?![^(]{0,60}\))")


def rules_in(tables: Iterable[Table], others: Iterable[Row]) -> object:
    """The system that a column names, or a row such as "Rules: D&D". None if there is none."""
    named = [
        (row, row[at])
        for table in tables
        for at, heading in enumerate(table.header.cells)
        if meaning_of(heading) == "rules"
        for row in table.rows
        if row[at]
    ]
    named += [(row, cell) for row in others if (cell := rules_in_title(row))]
    if not named:
        return None
    first = named[0][1]
    for row, cell in named:
        if cell != first and system_named(cell) != system_named(first):
            here, above = cell[:LONGEST_WORD], first[:LONGEST_WORD]
            raise row.refusal(party_files.two_values(column="rules", here=here, above=above))
    try:
        return json.loads(first) if first.startswith("{") else system_named(first)
    except (ValueError, RecursionError) as error:
        raise UserError(party_files.system_damaged()) from error


def rules_in_title(row: Row) -> str | None:
    label, _, cell = re.sub(r"::", ":", ":".join(row.filled)).partition(":")
    is_system = system_named(cell.strip()) != cell.strip() or cell.strip().isidentifier()
    return cell.strip() if meaning_of(label) == "rules" and is_system else None


@dataclass
class SheetReader:
    system: System
    report: Report
    house: dict[str, object] = field(default_factory=dict)
    """The house rules so far. They hold for the whole party, so one row's cell is enough."""
    skipped: list[Row] = field(default_factory=list)
    _unknown_traits: dict[str, None] = field(default_factory=dict)

    def sheets(self, table: Table) -> Iterator[Sheet]:
        """Each side is still the word that the file has for it."""
        columns = columns_of(table, self.system, self.report)
        names = next(column for column in columns if column.key == "name")
        if _has_sides_for_names(table, names, columns):
            raise table.header.refusal(party_files.sides_for_names(column=names.heading))
        usual_side = side_of_heading(names.heading) or _side_of_the_unticked(table, columns)
        ratings = [at for at, cell in enumerate(table.header.cells) if plain(cell) in CHALLENGE]
        for row in table.rows:
            _check_headings(row, table.header)
            sheet = self._sheet(row, columns)
            if "name" in sheet:
                is_rated = any(row[at].casefold() not in ("", *NOTHING) for at in ratings)
                side = row.side or usual_side or ("foe" if is_rated else None)
                yield ({"side": side} if side else {}) | sheet
            elif any(value for key, value in sheet.items() if key != "note"):
                raise row.refusal(party_files.no_name())
            elif not any(row[each.at] for each in columns if each.key in ("rules", *HOUSE_RULES)):
                self.skipped.append(row)

    def finish(self) -> None:
        if self._unknown_traits:
            self.report.tell(party_files.traits_skipped(traits=list(self._unknown_traits)))
        if self.skipped:
            rows = sorted(self.skipped, key=lambda row: row.line or 0)
            texts = [", ".join(row.filled)[:LONGEST_WORD] for row in rows]
            self.report.tell(party_files.rows_skipped(rows=texts))

    def _sheet(self, row: Row, columns: list[Column]) -> Sheet:
        sheet: Sheet = {}
        defences, notes = [], []
        for column in columns:
            key, cell = column.key, row[column.at]
            if not cell or key == "rules" or (key != "name" and cell.casefold() in NOTHING):
                continue
            cell = cell.removeprefix("'") if key in TEXT_KEYS and needs_guard(cell[1:]) else cell
            if key in HOUSE_RULES:
                self._set_house_rule(row, column)
            elif key.startswith(COUNTER):
                if cells.number(cell) != 0:
                    sheet.setdefault("counters", {})[key.removeprefix(COUNTER)] = cells.amount(cell)
            elif key == "defence":
                label = column.heading.replace("_", " ")
                defences.append(f"{label.upper() if len(label) == 2 else label} {cell}")
            elif key == "note":
                notes.append(cell)
            elif key == "traits":
                sheet = dict.fromkeys(self._traits(cell), "yes") | sheet
            elif key == "is_side":
                sheet |= _side_by_tick(column.heading, cell)
            else:
                sheet[key] = self._value(column, cell, row, columns)
        if note := "\n".join(filter(None, [", ".join(defences), *notes])):
            sheet["note"] = note
        return sheet

    def _value(self, column: Column, cell: str, row: Row, columns: list[Column]) -> object:
        if column.key in (*TEXT_KEYS, "side", "place"):
            return cell
        if column.key == "colour":
            return COLOURS.get(plain(cell), cell)
        if column.key == "count" and (average := cells.average(cell)):
            name = next(row[each.at] for each in columns if each.key == "name")
            self.report.tell(party_files.dice_averaged(name=name, dice=cell, count=average))
            return average
        if column.key == "count":
            return cell.strip("xX× ") or cell
        if (is_ticked := tick(cell)) is not None:
            return "yes" if is_ticked else 0
        return 0 if cells.number(cell) == 0 else column.read(cell)

    def _traits(self, cell: str) -> Iterator[str]:
        for word in filter(None, map(str.strip, _LIST_SEPARATOR.split(cell))):
            if key := trait_named(word, self.system):
                yield key
            elif not tell_of_other_rules(word, trait_named(word, None), self.system, self.report):
                self._unknown_traits[word[:LONGEST_WORD]] = None

    def _set_house_rule(self, row: Row, column: Column) -> None:
        cell = row[column.at]
        value = cell if tick(cell) is None else tick(cell)
        if (above := self.house.setdefault(column.key, value)) != value:
            fault = party_files.two_values(column=column.heading, here=cell, above=str(above))
            raise row.refusal(fault)


def needs_guard(text: str) -> bool:
    """Whether a spreadsheet would run this text, or Cardmat take it for more than a name."""
    text = text.lstrip("'")
    is_word = bool(meaning_of(text)) or plain(text) in SUMS or text.casefold() in NOTHING
    return text.startswith((*"=+-@#`", "//")) or is_word


def _has_sides_for_names(table: Table, names: Column, columns: list[Column]) -> bool:
    """So it is when the header is missing, or the column of names."""
    sides = {side_of(cell) for cell in table.column(names.at) if cell[0] != "'"}
    if None in sides or any(column.key == "side" for column in columns):
        return False
    is_headless = len(columns) == 1 < len(table.header.filled) and bool(side_of(names.heading))
    return len(sides) > 1 or (is_headless and bool(sides))


def _check_headings(row: Row, header: Row) -> None:
    """A cell past the last heading means that the row has slipped."""
    width = len(header.cells)
    for at, cell in enumerate(row.cells[width:], width):
        if cell:
            raise row.refusal(party_files.no_heading(cell=cell[:LONGEST_WORD], column=at + 1))


def _side_by_tick(heading: str, cell: str) -> Sheet:
    """Under "Enemy?" or "Is player"."""
    return {"side": side_of_heading(heading)} if tick(cell) or cell == "1" else {}


def _side_of_the_unticked(table: Table, columns: list[Column]) -> str | None:
    """Where the players are ticked, the rest are the GM's."""
    ticked = (each for each in columns if each.key == "is_side" and table.column(each.at))
    return "npc" if any(side_of_heading(each.heading) == "player" for each in ticked) else None
