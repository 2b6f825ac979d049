"""Values as people type them into a party file or a spreadsheet."""

import re
import unicodedata
from collections.abc import Mapping

from firmware_host.rules._errors import RuleError, quote
from firmware_host.wording import Message, bad_input

LONGEST_NAME = 80

_YES_OR_NO = dict.fromkeys(("yes", "y", "x", "true", "on", "1", "✓", "✔"), True) | dict.fromkeys(
    ("no", "n", "false", "off", "0", "-", ""), False
)
_MINUS = str.maketrans("−–", "--")
_WHOLE_NUMBER = re.compile(r"([+-]?) ?d?([0-9]{1,9})(?:[.,]0{1,2})?")
# Controls, lone surrogates, and the marks that turn the following text round.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_KEY = re.compile(r"\w{1,40}")
_OTHER_SPELLINGS = {"color": "colour", "gray": "grey"}


def fold(name: str) -> str:
    """The same for two names that people would take for one."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def as_key(word: object) -> str:
    """A key however it is cased or spaced: "Speed Edge" is speed_edge."""
    key = "_".join(str(word).casefold().replace("-", " ").split())
    return _OTHER_SPELLINGS.get(key, key)


def own_key(word: object) -> str:
    """What a trait, a modifier or a counter is called."""
    if not isinstance(word, str) or not _KEY.fullmatch(as_key(word)):
        raise RuleError(bad_input.bad_key(given=quote(word)))
    return as_key(word)


def keyed(table: Mapping[str, object]) -> dict[str, object]:
    cleaned: dict[str, object] = {}
    for word, value in table.items():
        if as_key(word) in cleaned:
            raise RuleError(bad_input.key_twice(given=quote(word)))
        cleaned[as_key(word)] = value
    return cleaned


def one_line(value: object, what: Message | str, longest: int = LONGEST_NAME) -> str:
    text = lines(" ".join(value.split()) if isinstance(value, str) else value, what, longest)
    if not text:
        raise RuleError(bad_input.empty(what=what))
    return text


def lines(value: object, what: Message | str, longest: int) -> str:
    if not isinstance(value, str):
        raise RuleError(bad_input.not_text(what=what, given=quote(value)))
    tidy = (" ".join(line.split()) for line in value.strip().splitlines())
    text = unicodedata.normalize("NFC", "\n".join(tidy))
    if len(text) > longest:
        raise RuleError(bad_input.too_long(what=what, most=longest))
    if _UNPRINTABLE.search(text):
        raise RuleError(bad_input.unprintable(what=what, given=quote(text)))
    return text


def as_flag(value: object) -> bool | None:
    return _YES_OR_NO.get(str(value).strip().casefold())


def yes_or_no(value: object, what: Message | str) -> bool:
    if (flag := as_flag(value)) is None:
        raise RuleError(bad_input.not_yes_or_no(what=what, given=quote(value)))
    return flag


def as_number(value: object) -> int | None:
    """Takes "+3", "−2", a die such as "d6", and a spreadsheet's "3.0"."""
    match = _WHOLE_NUMBER.fullmatch(" ".join(str(value).split()).casefold().translate(_MINUS))
    return int(match[1] + match[2]) if match else None


def whole_number(value: object, what: bad_input.Text, least: int, most: int) -> int:
    number = as_number(value)
    if number is None or not least <= number <= most:
        given = quote(value)
        raise RuleError(bad_input.out_of_range(what=what, least=least, most=most, given=given))
    return number
