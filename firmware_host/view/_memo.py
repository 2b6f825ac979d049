"""A command changes few combatants, so a view takes the others' parts from the view before it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Part = TypeVar("Part")


class Memo:
    """For one series of views. Their parts are shared, words and all, so nothing may change one."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[object, Any]] = {}
        self._parts: dict[Hashable, tuple[object, Any]] = {}

    def begin_view(self) -> None:
        self._last, self._parts = self._parts, {}

    def part(self, key: Hashable, inputs: object, build: Callable[[], Part]) -> Part:
        """The last view's, if it was built from the same `inputs`."""
        last = self._last.get(key)
        part: Part = last[1] if last and last[0] == inputs else build()
        self._parts[key] = inputs, part
        return part
