"""Values as people type them into a party file or a spreadsheet."""

import re
import unicodedata

from firmware_host.rules._errors import RuleError, quote

LONGEST_NAME = 80

_YES = frozenset({"yes", "y", "x", "true", "on", "1", "✓", "✔"})
_NO = frozenset({"no", "n", "false", "off", "0", "-", ""})
_MINUS = str.maketrans("−–", "--")
_WHOLE_NUMBER = re.compile(r"([+-]?) ?d?([0-9]{1,9})(?:[.,]0{1,2})?")
# Controls, lone surrogates, and the marks that turn the following text round.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def as_key(word: object) -> str:
    """A key however it is cased or spaced: "Speed Edge" is speed_edge."""
    return "_".join(str(word).casefold().replace("-", " ").split())


def one_line(value: object, what: str, longest: int = LONGEST_NAME) -> str:
    if not isinstance(value, str):
        raise RuleError(f"{what} must be text in quotes, not {quote(value)}.")
    text = unicodedata.normalize("NFC", " ".join(value.split()))
    if not text:
        raise RuleError(f"{what} cannot be empty.")
    if len(text) > longest:
        raise RuleError(f"{what} may be {longest} characters at most: {quote(text)} is longer.")
    if _UNPRINTABLE.search(text):
        raise RuleError(f"{what} cannot hold control characters, as {quote(text)} does.")
    return text


def yes_or_no(value: object, what: str) -> bool:
    word = str(value).strip().casefold()
    if word not in _YES | _NO:
        raise RuleError(f"{what} must be true or false (or yes, no, x), not {quote(value)}.")
    return word in _YES


def whole_number(value: object, what: str, least: int, most: int) -> int:
    """Takes "+3", "−2", a die such as "d6", and a spreadsheet's "3.0"."""
    match = _WHOLE_NUMBER.fullmatch(" ".join(str(value).split()).casefold().translate(_MINUS))
    if not match or not least <= int(match[1] + match[2]) <= most:
        raise RuleError(
            f"{what} must be a whole number from {least} to {most}, not {quote(value)}."
        )
    return int(match[1] + match[2])
