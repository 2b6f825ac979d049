"""Plain tables for the terminal."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence


def columns(rows: Iterable[Sequence[str]]) -> Iterator[str]:
    rows = list(rows)
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        padded = (cell + " " * (width - _width(cell)) for cell, width in cells if width)
        yield ("  " + "  ".join(padded)).rstrip()


def _width(text: str) -> int:
    """Chinese characters and emoji take two cells."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
