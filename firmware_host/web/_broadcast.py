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

Subscriber = queue.SimpleQueue[str | None]
"""One stream's messages. None ends it."""


class Broadcaster:
    """Each stream holds a server thread, so their number is limited.

    A newly opened page evicts the oldest stream, which is often a sleeping phone's. A page that
    reconnects evicts nobody, or they would go round for ever: while there is no room it is sent
    the view once, and so polls.
    """

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._subscribers: list[Subscriber] = []
        self._lock = threading.Lock()
        self.text = "{}"

    def publish(self, view: Mapping[str, object]) -> None:
        text = json.dumps(view, separators=(",", ":"))
        with self._lock:
            if text != self.text:
                self.text = text
                for subscriber in self._subscribers:
                    subscriber.put(f"data: {text}\n\n")

    def close(self) -> None:
        with self._lock:
            self._capacity = 0
            self._make_room()

    def stream(
        self, ping: str, wanted: Callable[[], bool], *, evict: bool = True
    ) -> Generator[str, None, None]:
        """The view now and after each change, for as long as `wanted` holds."""
        subscriber: Subscriber = queue.SimpleQueue()
        with self._lock:
            subscriber.put(f"data: {self.text}\nretry: {RECONNECT_MS}\n\n")
            if evict or len(self._subscribers) < self._capacity:
                self._subscribers.append(subscriber)
            else:
                _turn_away(subscriber)
            self._make_room()
        try:
            # Asked again, since a logout may have come during the wait.
            while (message := _next_message(subscriber, ping, wanted)) and wanted():
                yield message
        finally:
            with self._lock:
                self._subscribers = [
                    other for other in self._subscribers if other is not subscriber
                ]

    def _make_room(self) -> None:
        while len(self._subscribers) > self._capacity:
            _turn_away(self._subscribers.pop(0))


def _turn_away(subscriber: Subscriber) -> None:
    # An id makes a browser mark its next connection, with a Last-Event-ID header.
    subscriber.put("id: full\n\n")
    subscriber.put(None)


def _next_message(subscriber: Subscriber, ping: str, wanted: Callable[[], bool]) -> str | None:
    for _ in range(PING_S // CHECK_S):
        if not wanted():
            return None
        with suppress(queue.Empty):
            return subscriber.get(timeout=CHECK_S)
    return ping
