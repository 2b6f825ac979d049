"""One line of the doctor's report."""

from typing import Literal, NamedTuple

from firmware_host.wording import Words

Verdict = Literal["ok", "look", "warn", "FAULT", "off", "-"]
"""A part that cannot answer gets "look": it was driven, and a person must see if it obeyed."""


class Finding(NamedTuple):
    verdict: Verdict
    subject: Words | str
    text: Words | str
    """For a warning or a fault: what is wrong, then the remedy."""
    check: str = ""
    """For a picture, which check it was: a key that is the same in every language."""
