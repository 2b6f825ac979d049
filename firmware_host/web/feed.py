"""One view, as JSON, for any number of server-sent event streams."""

import json
import threading
import time
from collections.abc import Callable, Iterator, Mapping

PING_S = 5.0
CHECK_S = 1.0
RECONNECT_MS = 1000
PING_EVENT = "event: ping\ndata: {}\n\n"
PING_COMMENT = ": ping\n\n"


class Feed:
    """Each stream holds a server thread, so there are only so many seats.

    A newcomer takes the oldest stream's. If that was a live page it reconnects by itself, and if
    it was a sleeping phone it does not: either way nobody is locked out.
    """

    def __init__(self, seats: int) -> None:
        self._seats = seats
        self._seated: list[object] = []
        self._changed = threading.Condition()
        self._closed = False
        self.text = "{}"

    def publish(self, view: Mapping[str, object]) -> None:
        text = json.dumps(view, separators=(",", ":"))
        with self._changed:
            if text != self.text:
                self.text = text
                self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._seated.clear()
            self._changed.notify_all()

    def stream(self, ping: str, wanted: Callable[[], bool]) -> Iterator[str]:
        """The view now and after each change, for as long as `wanted` holds."""
        seat = object()
        with self._changed:
            self._seated = [] if self._closed else [*self._seated, seat][-self._seats :]
            self._changed.notify_all()
            sent = self.text
        try:
            yield f"data: {sent}\nretry: {RECONNECT_MS}\n\n"
            quiet_since = time.monotonic()
            while (text := self._await_change(seat, sent)) is not None and wanted():
                if text is not sent or time.monotonic() - quiet_since >= PING_S:
                    yield ping if text is sent else f"data: {text}\n\n"
                    sent, quiet_since = text, time.monotonic()
        finally:
            with self._changed:
                self._seated = [other for other in self._seated if other is not seat]

    def _await_change(self, seat: object, sent: str) -> str | None:
        """The view, after a change or a short wait. None once the seat is lost."""
        with self._changed:
            self._changed.wait_for(
                lambda: self.text is not sent or seat not in self._seated, CHECK_S
            )
            return self.text if seat in self._seated else None
