"""The real service for tests: on a thread of this process, or as `cardmat run` in another."""

import http.client
import json
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from unittest.mock import patch
from urllib.parse import urlsplit

from firmware_host.mat import Zones
from firmware_host.service import open_table, serve
from firmware_host.settings import Settings
from firmware_host.store import Database, Pin, PinKeeper, read_pin
from firmware_host.web import Auth, listen

PIN = "246810"
PATIENCE_S = 60
CARDMAT = (sys.executable, "-c", "from firmware_host.cli import main; main()")
TRIO = {"combatant": [{"name": "Ana"}, {"name": "Bo"}, {"name": "Orc", "side": "foe"}]}


def until(condition, seconds=PATIENCE_S):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return outcome


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    """A script, as the HTTP reference describes one: nothing but a cookie."""

    def __init__(self, url, cookie=None):
        self.url = url
        self.cookie = cookie

    def connect(self):
        return http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE_S)

    def request(self, method, path, body=None, headers=None):
        with closing(self.connect()) as connection:
            connection.request(method, path, body, self._headers() | (headers or {}))
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, data, headers=None):
        body = data if isinstance(data, bytes) else json.dumps(data)
        return self.request(
            "POST", path, body, {"Content-Type": "application/json"} | (headers or {})
        )

    def log_in(self, pin=PIN):
        answer = self.post("/api/gm/login", {"pin": pin})
        if answer.status == 200:
            self.cookie = answer.headers["Set-Cookie"].partition(";")[0]
        return answer

    def do(self, kind, /, **fields):
        answer = self.post("/api/gm/commands", {"type": kind, **fields})
        assert answer.status == 200, answer.body
        return answer.json

    def state(self):
        return self.get("/api/state").json

    def gm_state(self):
        return self.get("/api/gm/state").json

    @contextmanager
    def events(self, path="/api/events"):
        """Gives an iterator over the views that the stream sends."""
        with closing(self.connect()) as connection:
            connection.request("GET", path, headers=self._headers())
            with connection.getresponse() as response:
                assert response.status == 200
                yield (json.loads(line[5:]) for line in response if line.startswith(b"data:"))

    def _headers(self):
        return {"Cookie": self.cookie} if self.cookie else {}


@contextmanager
def serving(*, party=None, rules=None, zones=None, data=None, port=0, settings=None, **wiring):
    """Gives a Client that is logged in with PIN, and has the service's `url` and `table`.

    There is no camera unless `settings` or a `feed` gives one; `wiring` goes to `serve`.
    """
    settings = settings or Settings().overridden(camera={"source": "none"})
    fixed = Pin(digits=PIN, secret="0" * 32)
    auth = Auth(PinKeeper(data, PIN) if data else lambda: fixed)
    stop, ready = threading.Event(), Future()
    with ExitStack() as stack:
        # An idle table sees `stop` only on its next turn, and every test would wait for that.
        stack.enter_context(patch("firmware_host.table._loop.IDLE_TURN_S", 0.02))
        listener = stack.enter_context(listen("127.0.0.1", port))
        table = open_table(
            stack.enter_context(Database(data)),
            zones=Zones.parse(zones) if zones else None,
            party=party,
            rules=rules,
            dice=Random(1),
        )
        wiring = {"auth": auth, "ready": ready.set_result, "stop": stop} | wiring
        service = stack.enter_context(ThreadPoolExecutor(1)).submit(
            serve, table, settings, listener, **wiring
        )
        stack.callback(service.result, PATIENCE_S)
        stack.callback(stop.set)
        until(lambda: ready.done() or service.done())
        client = Client(ready.result(0))
        client.table = table
        if wiring["auth"]:
            client.log_in()
        yield client


@contextmanager
def running(data, *options, environment=None, program=CARDMAT):
    """The same for `cardmat run`. The Client has its `process` and its `pin`."""
    command = [*program, "run", "--host", "127.0.0.1", "--port", "0", "--data", data, *options]
    environment = os.environ | {"CARDMAT_PIN": PIN} | (environment or {})
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            url, _, _ = (process.stdout.readline().split()[-1] for _ in range(3))
            pin = environment["CARDMAT_PIN"] or read_pin(Path(data)).digits
            client = Client(url)
            client.process, client.pin = process, pin
            assert client.log_in(pin).status == 200
            yield client
        finally:
            process.kill()
