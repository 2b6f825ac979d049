"""One line of the doctor's report."""

from typing import Literal, NamedTuple

Verdict = Literal["ok", "look", "warn", "FAULT", "off", "-"]
"""A part that cannot answer gets "look": it was driven, and a person must see if it obeyed."""


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    text: str
    """For a warning or a fault: what is wrong, then the remedy."""
