"""One of the table's two views: the newest, and those who listen for the next."""

import json
import logging
import threading
from collections.abc import Callable, Hashable, Mapping
from typing import Any, Generic, TypeVar

from firmware_host.view import Memo
from firmware_host.wording import ENGLISH, Multilingual

log = logging.getLogger(__name__)

View = TypeVar("View", bound=Mapping[str, Any])

ROWS = ("combatants", "slots")


class Channel(Generic[View]):
    def __init__(self) -> None:
        self._newest = Multilingual({})
        self._memo = Memo()
        self._plain: tuple[str, View] | None = None
        self._listeners: list[Callable[[Multilingual], None]] = []
        self._lock = threading.RLock()

    def publish(self, view: View) -> None:
        """Tells nobody of a view like the last: a hidden foe must not make a display blink."""
        worded = Multilingual(self._in_parts(view))
        with self._lock:
            if worded == self._newest:
                return
            self._newest = worded
            for listener in self._listeners:
                try:
                    listener(worded)
                except Exception:  # A failed display never stops play.
                    log.exception("A display failed")

    def subscribe(self, listener: Callable[[Multilingual], None]) -> None:
        """Calls it now and on each change, on the loop's thread: it must wait for nothing."""
        with self._lock:
            self._listeners.append(listener)
            listener(self._newest)

    def watch(self, listener: Callable[[View], None]) -> None:
        """Like `subscribe`, for plain JSON in English."""
        self.subscribe(lambda _: listener(self.read()))

    def read(self, language: str = ENGLISH) -> View:
        """The newest, as plain JSON. Its readers share it."""
        text, plain = self._newest.json(language), self._plain
        if plain is None or plain[0] is not text:
            plain = self._plain = text, json.loads(text)
        return plain[1]

    def _in_parts(self, view: View) -> dict[str, object]:
        """With each row, and each other list or table, as JSON that is kept until it changes."""

        def part(key: Hashable, value: object) -> object:
            if not (value and isinstance(value, dict | list)):
                return value
            return self._memo.part(key, value, lambda: Multilingual(value))

        self._memo.begin_view()
        rows = {key: [part((key, at), row) for at, row in enumerate(view[key])] for key in ROWS}
        return {key: rows.get(key) or part(key, value) for key, value in view.items()}
