"""The systems that ship, as TOML in the format that a group writes its own in.

They are package data, read once on import, so that the rules themselves do no I/O.
"""

import tomllib
from collections.abc import Mapping
from importlib import resources
from typing import Any

BASES = ("blank", "cards")
"""For other systems to be based on. They are not offered for play."""
NAMES = (
    "swade", "dnd", "d20", "swade-chase", "deadlands", "dragonbane", "year-zero", "chaos-1",
    "chaos-2", "cypher", "age", "bb", "savage-worlds", "yze",
)  # fmt: skip
"""In the order offered."""

TEXTS: Mapping[str, str] = {
    name: (resources.files(__package__) / f"{name}.toml").read_text(encoding="utf-8")
    for name in (*BASES, *NAMES)
}
DEFINITIONS: Mapping[str, Mapping[str, Any]] = {
    name: tomllib.loads(text) for name, text in TEXTS.items()
}
