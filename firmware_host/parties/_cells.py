"""Numbers as stat blocks and spreadsheets write them. The rules refuse what is none."""

import re

HIGHEST_USUAL_MODIFIER = 5
"""Few creatures have a Dexterity score this low."""
HIGHEST_MODIFIER = 7
"""Of a hero's Dexterity. A higher number looks like a score."""

_MINUS = str.maketrans("−–", "--")
_NUMBER = re.compile(r"[+-]?\d{1,9}(?:[.,]0{1,2})?")
_WITH_MODIFIER = re.compile(r"\d+[(/]([+-]?\d+)\)?|([+-]\d+)\(\d+\)|1?[dw]20([+-]\d+)")
"""As in 16 (+3), 16/+3, +3 (16) and d20+3."""
_DICE = re.compile(r"(\d{0,3})[dw](\d{1,3})([+-]\d{1,4})?")
_AMOUNT = re.compile(r"(?:\d+/|[^(]*d[^(]*\()?(\d+)(?:\)|\(.*\)|[a-z]{2})?")
"""As in 27 (5d8+5), 5d8+5 (27), 12/27 and 27 hp."""
_THOUSANDS = re.compile(r"(?<=^[1-9])[.,'’](?=\d{3}\b)")
"""No counter has three decimals."""


def _bare(cell: str) -> str:
    return "".join(cell.split()).casefold().translate(_MINUS)


def number(cell: str) -> int | None:
    return int(float(_bare(cell).replace(",", "."))) if _NUMBER.fullmatch(_bare(cell)) else None


def is_signed(cell: str) -> bool:
    """Whether it says of itself that it is a modifier."""
    return _bare(cell).startswith(("+", "-")) or bool(_WITH_MODIFIER.fullmatch(_bare(cell)))


def modifier(cell: str) -> str:
    both = _WITH_MODIFIER.fullmatch(_bare(cell))
    return both[1] or both[2] or both[3] if both else cell


def modifier_for_score(cell: str) -> int | str:
    score = number(cell)
    return modifier(cell) if score is None or is_signed(cell) else (score - 10) // 2


def average(cell: str) -> int | None:
    """Of dice such as 2d6+2, rounded down as stat blocks do."""
    if dice := _DICE.fullmatch(_bare(cell)):
        return max(1, int(dice[1] or 1) * (int(dice[2]) + 1) // 2 + int(dice[3] or 0))
    return None


def amount(cell: str) -> int | str:
    """A counter's most."""
    stated = _AMOUNT.fullmatch(_THOUSANDS.sub("", _bare(cell)[:40]))
    return int(stated[1]) if stated else average(cell) or cell
