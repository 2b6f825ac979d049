"""A malformed command, in words that name the field and what it should be."""

from pydantic import ValidationError

from firmware_host.errors import UserError
from firmware_host.rules.internal import quote

_SHOULD = {
    "missing": "is missing",
    "extra_forbidden": "is not one of its fields",
    "string_type": "must be text",
    "string_too_short": "cannot be empty",
    "string_too_long": "may be {max_length} characters at most",
    "string_pattern_mismatch": "holds characters that it may not",
    "too_short": "needs at least {min_length}",
    "too_long": "may hold {max_length} at most",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be {ge} or more",
    "less_than_equal": "must be {le} or less",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "must be a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(("list_type", "tuple_type"), "must be a list"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), "must be an object"),
}


class BadCommandError(UserError):
    """Not a command at all, whatever the state of the fight."""


def explain(error: ValidationError, type_: str) -> str:
    """One sentence on the first fault in a command of that type."""
    fault = error.errors()[0]
    context = fault.get("ctx", {})
    if fault["type"] == "value_error":  # A check of our own, which has its own words.
        return str(context["error"]).rstrip(".") + "."
    path = [part for part in fault["loc"] if isinstance(part, str) and part != type_] or [type_]
    # Deeper in the path are pydantic's own tags, unless the fault is in a key itself.
    field = quote(path[-1 if fault["type"] in ("missing", "extra_forbidden") else 0])
    return f"In {type_}, {field} {_SHOULD.get(fault['type'], 'is not valid').format(**context)}."
