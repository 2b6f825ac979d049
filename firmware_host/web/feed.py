"""One view, as JSON, for any number of server-sent event streams."""

import json
import queue
import threading
from collections.abc import Callable, Generator, Mapping
from contextlib import suppress

PING_S = 5
CHECK_S = 1
RECONNECT_MS = 1000
PING_EVENT = "event: ping\ndata: {}\n\n"
PING_COMMENT = ": ping\n\n"

Seat = queue.SimpleQueue[str | None]
"""One stream's messages. None ends it."""


class Feed:
    """Each stream holds a server thread, so there are only so many seats.

    A newcomer takes the oldest stream's. If that was a live page it reconnects by itself, and if
    it was a sleeping phone it does not: either way nobody is locked out.
    """

    def __init__(self, seats: int) -> None:
        self._seats = seats
        self._seated: list[Seat] = []
        self._lock = threading.Lock()
        self.text = "{}"

    def publish(self, view: Mapping[str, object]) -> None:
        text = json.dumps(view, separators=(",", ":"))
        with self._lock:
            if text != self.text:
                self.text = text
                for seat in self._seated:
                    seat.put(f"data: {text}\n\n")

    def close(self) -> None:
        with self._lock:
            self._seats = 0
            self._make_room()

    def stream(self, ping: str, wanted: Callable[[], bool]) -> Generator[str, None, None]:
        """The view now and after each change, for as long as `wanted` holds."""
        seat: Seat = queue.SimpleQueue()
        with self._lock:
            seat.put(f"data: {self.text}\nretry: {RECONNECT_MS}\n\n")
            self._seated.append(seat)
            self._make_room()
        try:
            while (message := _next_message(seat, ping, wanted)) is not None:
                yield message
        finally:
            with self._lock:
                self._seated = [other for other in self._seated if other is not seat]

    def _make_room(self) -> None:
        while len(self._seated) > self._seats:
            self._seated.pop(0).put(None)


def _next_message(seat: Seat, ping: str, wanted: Callable[[], bool]) -> str | None:
    for _ in range(PING_S // CHECK_S):
        if not wanted():
            return None
        with suppress(queue.Empty):
            return seat.get(timeout=CHECK_S)
    return ping
