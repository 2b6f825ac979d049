"""Refusals, in the players' words."""

import difflib
from collections.abc import Iterable

from firmware_host.errors import UserError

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


def unknown(kind: str, word: object, known: Iterable[str]) -> RuleError:
    hint = nearest(word, known)
    return RuleError(
        f"Unknown {kind} {quote(word)}." + (f" Did you mean {hint!r}?" if hint else "")
    )
