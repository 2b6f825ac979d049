"""Parses TOML from a user's file, refusing first what would take tomllib gigabytes."""

import re
import tomllib
from typing import Any

from firmware_host.errors import UserError

MOST_DOTS_IN_A_LINE = 50
MOST_DOTS = 5000
"""tomllib's time and memory grow with the square of the parts in a dotted key."""
LONGEST_QUOTE = 60


def parse_toml(text: str, *, has_secrets: bool = False) -> dict[str, Any]:
    """Raises UserError, whose text gives the cause. The caller adds the file's name and advice.

    The error quotes the faulty line, unless the file `has_secrets`.
    """
    lines = text.split("\n")
    dots = [
        len(re.findall(r"\.+", line))
        for line in lines
        if "." in line and not line.lstrip().startswith("#")
    ]
    if max(dots, default=0) > MOST_DOTS_IN_A_LINE or sum(dots) > MOST_DOTS:
        raise UserError(
            f"This has too many dotted keys: the limit is {MOST_DOTS_IN_A_LINE} dots in a line, "
            f"and {MOST_DOTS:,} in all."
        )
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise UserError("This is not valid TOML: its lists are nested too deeply.") from error
    except ValueError as error:
        # Before Python 3.14, tomllib gives the line's number only in its text.
        at = None if has_secrets else re.search(r"at line (\d+)", str(error))
        line = f" in {lines[int(at[1]) - 1].strip()[:LONGEST_QUOTE]!r}" if at else ""
        raise UserError(f"This is not valid TOML: {error}{line}.") from error
