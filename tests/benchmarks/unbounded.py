"""Sends the service each input that could cost a Pi too much, and presses Next meanwhile.

    python -m tests.benchmarks.unbounded [WORD]

Linux only. Each gets a service of its own, which is killed once it holds 512 MB, as it would be
on a Pi Zero 2. An address-space limit would count its threads' unused stacks instead.
"""

import io
import json
import os
import re
import socket
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
from PIL import Image

from tests.service.helpers import running

CAP_MB = 512
SLOWEST_NEXT_S = 0.2
PAUSE_S = 0.02


def party(size):
    return {"rules": "d20", "combatant": [{"name": f"Goblin {n}"} for n in range(size)]}


def picture(size, kind, **options):
    noise = np.random.default_rng(1).integers(0, 255, (60, 80, 3), np.uint8)
    image = Image.new("L", size) if kind == "PNG" else Image.fromarray(noise).resize(size)
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def backup_of(*bodies):
    index = {"format": 1, "items": [{"kind": "party", "name": str(n)} for n in range(len(bodies))]}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("backup.json", json.dumps(index))
        for number, body in enumerate(bodies):
            archive.writestr(str(number), body)
    return file.getvalue()


def sending(route, content_type, make, at_once=1):
    def prepare(gm, stack):
        body = make()

        def send():
            with ThreadPoolExecutor(at_once) as senders:
                post = lambda _: gm.post(route, body, {"Content-Type": content_type})  # noqa: E731
                return sorted({answer.status for answer in senders.map(post, range(at_once))})

        return send

    return prepare


def restoring(make):
    return sending("/api/gm/backup", "application/octet-stream", make)


def stalled_streams(gm, stack):
    gm.do("set_party", party=party(100))
    address = urlsplit(gm.url)
    for route in ["/api/events"] * 25 + ["/api/gm/events"] * 5:
        page = stack.enter_context(socket.create_connection((address.hostname, address.port)))
        page.sendall(f"GET {route} HTTP/1.1\r\nHost: a\r\nCookie: {gm.cookie}\r\n\r\n".encode())
    return lambda: time.sleep(20)


def large_library(gm, stack):
    for number in range(100):
        for kind in "party", "group":
            gm.do("put_saved", kind=kind, name=f"Week {number}", party=party(10))
    return lambda: time.sleep(3)


def parties(count, size):
    return backup_of(*[json.dumps({"party": party(size)})] * count)


INPUTS = {
    "nothing": lambda gm, stack: lambda: time.sleep(3),
    "200 saved parties and encounters": large_library,
    "30 streams that stop reading, 100 combatants": stalled_streams,
    "eight 20 MP progressive frames at once": sending(
        "/api/gm/frame", "image/jpeg", lambda: picture((5120, 3840), "JPEG", progressive=True), 8
    ),
    "a 50 MP progressive photo": sending(
        "/api/gm/photo", "image/jpeg", lambda: picture((8160, 6120), "JPEG", progressive=True)
    ),
    "a 1 x 15,000,000 PNG": sending(
        "/api/gm/photo", "image/png", lambda: picture((1, 15_000_000), "PNG")
    ),
    "a backup of 27 MB of {},": restoring(
        lambda: backup_of('{"party": {"combatant": [' + "{}," * 9_000_000 + "{}]}}")
    ),
    "a backup of 1,000 parties": restoring(lambda: parties(1000, 50)),
    "a backup of 300 parties, which is restored": restoring(lambda: parties(300, 50)),
}


def peak_mb(gm):
    status = Path(f"/proc/{gm.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


def cpu_s(gm):
    fields = Path(f"/proc/{gm.process.pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK")


def press_next(gm, until):
    waits = []
    while not (waits and until.done()):
        began = time.perf_counter()
        status = gm.post("/api/gm/commands", {"type": "next"}).status
        waits.append(time.perf_counter() - began)
        assert status == 200
        if peak_mb(gm) > CAP_MB:
            gm.process.kill()
        time.sleep(PAUSE_S)
    return waits


def survives(name, prepare):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        gm = stack.enter_context(running(folder, "--camera", "phone"))
        gm.do("set_party", party=party(6))
        send = prepare(gm, stack)
        gm.do("deal_for_me")
        cpu_before = cpu_s(gm)
        began, sent = time.perf_counter(), stack.enter_context(ThreadPoolExecutor(1)).submit(send)
        try:
            waits = press_next(gm, sent)
        except OSError:
            print(f"{name}: killed at {CAP_MB} MB")
            return False
        answered = f", {sent.result()} in {time.perf_counter() - began:.1f} s" * bool(sent.result())
        print(
            f"{name}: {peak_mb(gm):.0f} MB{answered}; "
            f"Next {np.median(waits) * 1000:.0f} ms, at worst {max(waits) * 1000:.0f} ms; "
            f"{(cpu_s(gm) - cpu_before) / len(waits) * 1000:.0f} ms of CPU for each, in all"
        )
        return max(waits) < SLOWEST_NEXT_S


if __name__ == "__main__":
    chosen = [each for each in INPUTS.items() if "".join(sys.argv[1:]) in each[0]]
    sys.exit(0 if all([survives(*each) for each in chosen]) else 1)  # noqa: C419 - runs them all
