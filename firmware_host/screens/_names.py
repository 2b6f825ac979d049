"""Names that a display has no letters for, and names that would look alike when cut short."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, cast

from firmware_host.screens._view import DisplayView
from firmware_host.wording import displays

_SENTENCE_KEYS = ("text", "banner")
_JOINED_EMOJI = re.compile("\u200d[\u2190-\u2bff\U0001f000-\U0001faff]|\u20e3")
"""Only a colour font has the whole, so its first part stands for it."""
_FLAG_LETTERS = {0x1F1E6 + at: ord("A") + at for at in range(26)}


def drawable(text: str, can_draw: Callable[[str], bool]) -> str:
    """On one line, each accent joined to its letter, and without what cannot be drawn."""
    text = _JOINED_EMOJI.sub("", text).translate(_FLAG_LETTERS)
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return " ".join("".join(filter(can_draw, text)).split())


def with_drawable_names(view: DisplayView, can_draw: Callable[[str], bool]) -> DisplayView:
    """Someone goes by their zone, if their name would lose a letter or become another's."""
    drawn = {who["name"]: drawable(who["name"], can_draw) for who in view["combatants"]}
    alike = Counter(drawn.values())
    aliases = {}
    for number, who in enumerate(view["combatants"], 1):
        name = who["name"]
        lost = [each for each in unicodedata.normalize("NFC", name) if not can_draw(each)]
        if any(map(str.isalnum, lost)) or not drawn[name] or (lost and alike[drawn[name]] > 1):
            alias = displays.zone_alias if who["zone"] else displays.number_alias
            aliases[name] = alias(number=who["zone"] or number).in_language(view["language"])
    return cast(DisplayView, _renamed(view, aliases)) if aliases else view


def differs_at(name: str, names: Iterable[str]) -> int:
    """How many letters it shares with the name that begins most like it."""
    others = (other for other in names if other != name)
    shared = (len(os.path.commonprefix([name, other])) for other in others)  # noqa: RUF071
    return max(shared, default=0)


def _renamed(value: Any, aliases: dict[str, str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _renamed(each, aliases, key) for key, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, aliases, key) for each in value]
    if isinstance(value, str) and key in _SENTENCE_KEYS:
        for name in sorted(aliases, key=len, reverse=True):
            value = value.replace(name, aliases[name])
        return value
    return aliases.get(value, value) if key == "name" else value
