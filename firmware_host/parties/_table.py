"""A table of text: what a spreadsheet holds, and what other tools' files are turned into."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from firmware_host.errors import UserError
from firmware_host.wording import Message, party_files

MOST_COLUMNS = 200
MOST_ROWS = 2000
MOST_CELLS = 20_000
"""That are filled: a hundred for each of the most combatants that a fight holds."""


@dataclass(frozen=True)
class Row:
    cells: list[str]
    line: int | None = None
    side: str | None = None
    """The word for the side that a title above has given."""

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def refusal(self, fault: Message) -> UserError:
        return UserError(party_files.on_line(line=self.line, fault=fault) if self.line else fault)


@dataclass
class Table:
    header: Row
    rows: list[Row] = field(default_factory=list)

    @staticmethod
    def of(records: Iterable[Mapping[str, object]], side: str | None = None) -> "Table":
        """From each combatant's values by heading."""
        records = list(records)
        headings = list(dict.fromkeys(heading for record in records for heading in record))
        check_size(len(records), len(headings), sum(map(len, records)))
        cells = ([_text(record.get(heading)) for heading in headings] for record in records)
        return Table(Row(headings), [Row(each, side=side) for each in cells])

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows if row[at]]


def check_size(rows: int, columns: int, cells: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or cells > MOST_CELLS:
        raise UserError(
            party_files.too_many_cells(rows=MOST_ROWS, columns=MOST_COLUMNS, cells=MOST_CELLS)
        )


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(item for item in value if isinstance(item, str))
    return "" if value is None or isinstance(value, Mapping) else str(value).strip()
