"""Refusals, in the players' words."""

import difflib
from collections.abc import Iterable

from firmware_host.errors import UserError

LONGEST_QUOTE = 60


class RuleError(UserError):
    """Something unknown, or forbidden by the rules. Its text is one line, fit to show a player."""


def quote(value: object) -> str:
    """Someone's own text, short enough for one line and with control characters spelt out."""
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def nearest(word: object, known: Iterable[str]) -> str | None:
    by_folded = {each.casefold(): each for each in known}
    typed = str(word)[:LONGEST_QUOTE].casefold()
    closest = difflib.get_close_matches(typed, by_folded, n=1, cutoff=0)
    return by_folded[closest[0]] if closest else None


def unknown(kind: str, word: object, known: Iterable[str]) -> RuleError:
    hint = nearest(word, known)
    return RuleError(
        f"Unknown {kind} {quote(word)}." + (f" Did you mean {hint!r}?" if hint else "")
    )
