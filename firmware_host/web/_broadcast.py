"""One view, as JSON, for any number of server-sent event streams."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator

from firmware_host.wording import Multilingual

PING_S = 5
CHECK_S = 1
CATCH_UP_S = 0.1
RECONNECT_MS = 1000
VIEWS_QUEUED = 3
"""A page that falls further behind skips to the newest views."""
PING_EVENT = "event: ping\ndata: {}\n\n"
PING_COMMENT = ": ping\n\n"
# An id makes a browser mark its next connection, with a Last-Event-ID header.
TURNED_AWAY = "id: full\n\n"


class _Subscriber:
    """The views that one stream has yet to send. They are shared, never copied."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._views: deque[Multilingual] = deque(maxlen=VIEWS_QUEUED)
        self.is_turned_away = False

    def put(self, view: Multilingual) -> None:
        with self._changed:
            self._views.append(view)
            self._changed.notify()

    def turn_away(self) -> None:
        with self._changed:
            self.is_turned_away = True
            self._changed.notify()

    def take(self, timeout: float) -> Multilingual | None:
        with self._changed:
            self._changed.wait_for(lambda: self._views or self.is_turned_away, timeout)
            return self._views.popleft() if self._views else None


class Broadcaster:
    """Each stream holds a server thread, so their number is limited.

    A newly opened page evicts the oldest stream, which is often a sleeping phone's. A page that
    reconnects evicts nobody, or they would go round for ever: while there is no room it is sent
    the view once, and so polls.
    """

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._subscribers: list[_Subscriber] = []
        self._lock = threading.Lock()
        self._wording = threading.Lock()
        self._view = Multilingual({})

    def publish(self, view: Multilingual) -> None:
        with self._lock:
            self._view = view
            for subscriber in self._subscribers:
                subscriber.put(view)

    def text(self, language: str) -> str:
        return self._worded(self._view, language)

    def close(self) -> None:
        with self._lock:
            self._capacity = 0
            self._make_room()

    def stream(
        self,
        language: str,
        ping: str,
        wanted: Callable[[], bool],
        is_behind: Callable[[], bool] = lambda: False,
        *,
        evict: bool = True,
    ) -> Generator[str, None, None]:
        """The view now and after each change, for as long as `wanted` holds.

        A page that `is_behind` is sent nothing more, so one that has stopped reading costs nothing.
        """
        subscriber = _Subscriber()
        with self._lock:
            first = self._view
            if evict or len(self._subscribers) < self._capacity:
                self._subscribers.append(subscriber)
            else:
                subscriber.turn_away()
            self._make_room()
        try:
            yield f"data: {self._worded(first, language)}\nretry: {RECONNECT_MS}\n\n"
            del first
            quiet_s = 0
            while True:
                view = subscriber.take(CHECK_S)
                while is_behind() and wanted() and not subscriber.is_turned_away:
                    time.sleep(CATCH_UP_S)
                    view = subscriber.take(0) or view
                # Asked after the wait, since a logout may have come during it.
                if not wanted() or (subscriber.is_turned_away and is_behind()):
                    return
                if view:
                    quiet_s = 0
                    yield f"data: {self._worded(view, language)}\n\n"
                elif subscriber.is_turned_away:
                    yield TURNED_AWAY
                    return
                elif (quiet_s := quiet_s + CHECK_S) % PING_S == 0:
                    yield ping
        finally:
            with self._lock:
                self._subscribers = [each for each in self._subscribers if each is not subscriber]

    def _worded(self, view: Multilingual, language: str) -> str:
        with self._wording:  # Streams wake together, and only the first should do the work.
            return view.json(language)

    def _make_room(self) -> None:
        while len(self._subscribers) > self._capacity:
            self._subscribers.pop(0).turn_away()
