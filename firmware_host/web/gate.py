"""Who is the GM: the PIN, the cookie that proves it, and the brake on guessing."""

import hmac
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from werkzeug.exceptions import TooManyRequests, Unauthorized

from firmware_host.store.pin import Pin

FREE_TRIES = 3
FIRST_WAIT_S = 2
LONGEST_WAIT_S = 300
CLIENTS_REMEMBERED = 4096


@dataclass(frozen=True)
class _Misses:
    count: int = 0
    wait_s: float = 0
    last: float = 0

    def one_more(self, now: float) -> "_Misses":
        if self.count + 1 < FREE_TRIES:
            return _Misses(self.count + 1, 0, now)
        return _Misses(self.count + 1, min(2 * self.wait_s or FIRST_WAIT_S, LONGEST_WAIT_S), now)


class Gate:
    def __init__(self, pin: Callable[[], Pin], clock: Callable[[], float] = time.monotonic) -> None:
        self._pin = pin
        self._clock = clock
        self._lock = threading.Lock()
        self._misses: dict[str, _Misses] = {}

    def log_in(self, client: str, guess: str) -> str:
        """Gives the cookie's value. A client that must wait is refused, so it holds no thread."""
        pin = self._pin()
        with self._lock:
            now = self._clock()
            misses = self._misses.get(client, _Misses())
            if (wait := math.ceil(misses.last + misses.wait_s - now)) > 0:
                raise TooManyRequests(
                    f"Too many wrong PINs. Try again in {wait} s.", retry_after=wait
                )
            self._misses.pop(client, None)
            if _same(guess.strip(), pin.digits):
                return pin.token
            self._misses[client] = misses.one_more(now)
            if len(self._misses) > CLIENTS_REMEMBERED:
                del self._misses[next(iter(self._misses))]
        raise Unauthorized("That is not the PIN. Running “cardmat pin” on the device shows it.")

    def admits(self, cookie: str) -> bool:
        return _same(cookie, self._pin().token)


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))
