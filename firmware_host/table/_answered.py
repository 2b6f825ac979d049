"""The ids of the latest requests, stored so that a retry across a restart does not count twice."""

import json

from firmware_host.store import Bucket, Database

REMEMBERED = 1000


class Answered:
    """A ring of rows, so that each request writes one small row."""

    def __init__(self, database: Database) -> None:
        self._bucket = Bucket(database, "request")
        stored = (json.loads(self._bucket.get(slot) or b"") for slot in self._bucket.names())
        self._numbers: dict[str, int] = {request_id: n for n, request_id in sorted(stored)}

    def __contains__(self, request_id: str | None) -> bool:
        return request_id in self._numbers

    def add(self, request_id: str) -> None:
        number = next(reversed(self._numbers.values()), 0) + 1
        self._numbers[request_id] = number
        if len(self._numbers) > REMEMBERED:
            del self._numbers[next(iter(self._numbers))]
        self._bucket.put(str(number % REMEMBERED), json.dumps([number, request_id]).encode())
