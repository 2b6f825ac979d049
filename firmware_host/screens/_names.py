"""Names that a display has no letters for, and names that would look alike when cut short."""

import os
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, cast

from firmware_host.view import PublicView

_NAME_KEYS = ("name", "up", "next", "text")


def drawable(text: str, can_draw: Callable[[str], bool]) -> str:
    """On one line, each accent joined to its letter, and without what cannot be drawn."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return " ".join("".join(filter(can_draw, text)).split())


def with_drawable_names(view: PublicView, can_draw: Callable[[str], bool]) -> PublicView:
    """Someone goes by their zone, if their name would lose a letter or become another's."""
    drawn = {who["name"]: drawable(who["name"], can_draw) for who in view["combatants"]}
    alike = Counter(drawn.values())
    aliases = {}
    for number, who in enumerate(view["combatants"], 1):
        name = who["name"]
        lost = [each for each in unicodedata.normalize("NFC", name) if not can_draw(each)]
        if lost and (any(map(str.isalnum, lost)) or not drawn[name] or alike[drawn[name]] > 1):
            aliases[name] = f"Zone {who['zone']}" if who["zone"] else f"No. {number}"
    return cast(PublicView, _renamed(view, aliases)) if aliases else view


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
    if isinstance(value, str) and key == "text":
        for name in sorted(aliases, key=len, reverse=True):
            value = value.replace(name, aliases[name])
        return value
    return aliases.get(value, value) if key in _NAME_KEYS else value
