"""Refusals, and the hints that go with them."""

import difflib
import re
from collections.abc import Iterable

from pydantic_core import ErrorDetails

from firmware_host.errors import UserError
from firmware_host.wording import Message, bad_input

LONGEST_QUOTE = 60
NEAR = 0.5
"""How alike two words must be for one to be offered as a hint for the other."""


class RuleError(UserError):
    """Something unknown, or forbidden by the rules. Its text is one line, fit to show a player."""


class NewerFightError(RuleError):
    """A stored fight that is sound, but was saved by a later version."""


def quote(value: object) -> str:
    """Someone's own text, short enough for one line and with control characters spelt out."""
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def nearest(word: object, known: Iterable[str], cutoff: float = NEAR) -> str | None:
    by_folded = {each.casefold(): each for each in known}
    typed = str(word)[:LONGEST_QUOTE].casefold()
    closest = difflib.get_close_matches(typed, by_folded, n=1, cutoff=cutoff)
    return by_folded[closest[0]] if closest else None


def hinted(fault: Message, word: object, known: Iterable[str], cutoff: float = NEAR) -> Message:
    """The fault, and then the known word that is nearest to the one typed, if any is near."""
    if hint := nearest(word, known, cutoff):
        return bad_input.advised(fault=fault, advice=bad_input.did_you_mean(hint=repr(hint)))
    return fault


def unknown(
    kind: str, word: object, known: Iterable[str], advice: Message | None = None
) -> RuleError:
    fault = hinted(bad_input.unknown(kind=kind, given=quote(word)), word, known)
    return RuleError(bad_input.advised(fault=fault, advice=advice) if advice else fault)


def worded_fault(fault: ErrorDetails, key: str) -> Message:  # noqa: C901 - one case a kind
    """What pydantic found wrong with the value of one key."""
    limits, given = fault.get("ctx", {}), quote(fault["input"])
    match fault["type"]:
        case "missing":
            return bad_input.missing(what=key)
        case "extra_forbidden":
            return bad_input.unknown(kind="key", given=key)
        case "string_type":
            return bad_input.not_text(what=key, given=given)
        case "string_too_short":
            return bad_input.empty(what=key)
        case "string_too_long":
            return bad_input.too_long(what=key, most=limits["max_length"])
        case "too_short":
            return bad_input.too_few(what=key, least=limits["min_length"])
        case "too_long":
            return bad_input.too_many(what=key, most=limits["max_length"])
        case "literal_error":
            choices = re.findall(r"'[^']*'|\d+", limits["expected"])
            refusal = bad_input.not_one_of(what=key, choices=choices, given=given)
            return hinted(refusal, fault["input"], [choice.strip("'") for choice in choices])
        case "greater_than_equal":
            return bad_input.too_small(what=key, least=limits["ge"])
        case "less_than_equal":
            return bad_input.too_large(what=key, most=limits["le"])
        case "int_type" | "int_parsing" | "int_from_float":
            return bad_input.not_whole(what=key, given=given)
        case "float_type" | "float_parsing" | "finite_number":
            return bad_input.not_a_number(what=key, given=given)
        case "bool_type" | "bool_parsing":
            return bad_input.not_yes_or_no(what=key, given=given)
        case "list_type" | "tuple_type":
            return bad_input.not_a_list(what=key)
        case "dict_type" | "model_type" | "model_attributes_type":
            return bad_input.not_a_table(what=key)
    return bad_input.not_valid(what=key, given=given)
