"""A malformed command, in words that name the field and what it should be."""

from pydantic import ValidationError

from firmware_host.errors import UserError
from firmware_host.rules import quote, worded_fault
from firmware_host.wording import Message, bad_input, verbatim


class BadCommandError(UserError):
    """Not a command at all, whatever the state of the fight."""


def explain(error: ValidationError, type_: str) -> Message:
    """One sentence on the first fault in a command of that type."""
    fault = error.errors()[0]
    if fault["type"] == "value_error":  # A check of our own, which has its own words.
        return verbatim(text=str(fault["ctx"]["error"]).rstrip(".") + ".")
    path = [part for part in fault["loc"] if isinstance(part, str) and part != type_] or [type_]
    # Deeper in the path are pydantic's own tags, unless the fault is in a key itself.
    field = quote(path[-1 if fault["type"] in ("missing", "extra_forbidden") else 0])
    return bad_input.within(where=type_, fault=worded_fault(fault, field))
