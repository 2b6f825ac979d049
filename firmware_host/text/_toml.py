"""Parses TOML from a user's file, refusing first what would take tomllib gigabytes."""

import re
import tomllib
from typing import Any

from firmware_host.errors import UserError
from firmware_host.wording import files

MOST_DOTS_IN_A_LINE = 50
MOST_DOTS = 5000
"""tomllib's time and memory grow with the square of the parts in a dotted key."""
LONGEST_QUOTE = 60

_TEXT_VALUE = re.compile(r'\s*\w+\s*=\s*"(?:[^"\\]|\\.)*"\s*$')
"""A plain key and one string: the full stops of a long note do not count."""


def parse_toml(text: str, *, has_secrets: bool = False) -> dict[str, Any]:
    """Raises UserError with the cause, and with the faulty line unless the file `has_secrets`."""
    lines = text.split("\n")
    dots = [
        len(re.findall(r"\.+", line))
        for line in lines
        if "." in line and not line.lstrip().startswith("#") and not _TEXT_VALUE.match(line)
    ]
    if max(dots, default=0) > MOST_DOTS_IN_A_LINE or sum(dots) > MOST_DOTS:
        raise UserError(files.too_many_dots(in_a_line=MOST_DOTS_IN_A_LINE, in_all=MOST_DOTS))
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise UserError(files.nested_too_deeply(format="TOML")) from error
    except ValueError as error:
        # Before Python 3.14, tomllib gives the line's number only in its text.
        at = None if has_secrets else re.search(r"at line (\d+)", str(error))
        line = f" in {lines[int(at[1]) - 1].strip()[:LONGEST_QUOTE]!r}" if at else ""
        raise UserError(files.not_toml(detail=f"{error}{line}")) from error
