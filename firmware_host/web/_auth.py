"""Authenticates the GM: the PIN, its cookie, and a rate limit on guesses."""

import hmac
import math
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from firmware_host.store import Logouts, Pin
from firmware_host.web._http import Refusal
from firmware_host.wording import http

FREE_TRIES = 3
FIRST_WAIT_S = 2
LONGEST_WAIT_S = 300
CLIENTS_REMEMBERED = 4096


@dataclass(frozen=True)
class _Failures:
    count: int = 0
    wait_s: float = 0
    last: float = 0

    def one_more(self, now: float) -> "_Failures":
        if self.count + 1 < FREE_TRIES:
            return _Failures(self.count + 1, 0, now)
        return _Failures(self.count + 1, min(2 * self.wait_s or FIRST_WAIT_S, LONGEST_WAIT_S), now)


class Auth:
    def __init__(
        self,
        pin: Callable[[], Pin],
        clock: Callable[[], float] = time.monotonic,
        logouts: Logouts | None = None,
    ) -> None:
        self._pin = pin
        self._logouts = logouts or Logouts()
        self._clock = clock
        self._lock = threading.Lock()
        self._failures: dict[str, _Failures] = {}

    def log_in(self, client: str, guess: str) -> str:
        """Gives the cookie's value. A client that must wait is refused, so it holds no thread."""
        pin = self._pin()
        with self._lock:
            now = self._clock()
            failures = self._failures.get(client, _Failures())
            if (wait := math.ceil(failures.last + failures.wait_s - now)) > 0:
                raise Refusal(429, http.too_many_pins(seconds=wait), retry_after=wait)
            self._failures.pop(client, None)
            if _same(guess.strip(), pin.digits):
                return pin.token(secrets.token_hex(16))
            self._failures[client] = failures.one_more(now)
            if len(self._failures) > CLIENTS_REMEMBERED:
                del self._failures[next(iter(self._failures))]
        raise Refusal(401, http.wrong_pin())

    def admits(self, cookie: str) -> bool:
        session, _, _ = cookie.rpartition(".")
        return _same(cookie, self._pin().token(session)) and cookie not in self._logouts

    def log_out(self, cookie: str) -> None:
        """Ends that one session. The GM's other devices stay logged in."""
        with self._lock:
            self._logouts.add(cookie)


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))
