"""How soon 30 open pages hear of a command, and whether 100 abandoned streams lock the GM out.

    python -m tests.benchmarks.pages

Each time runs from just before the command is sent, so it includes the write to disk. Then the
service's CPU time for a command, with those pages in one language and in all of them.
"""

import selectors
import socket
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from firmware_host.wording import languages
from tests.service.helpers import PATIENCE_S, Client, running

PAGES, ABANDONED, CHANGES, COMBATANTS = 30, 100, 200, 10
TARGET_MS = 100
MOST_FOR_LANGUAGES = 1.25


def open_stream(url, language="en"):
    address = urlsplit(url)
    stream = socket.create_connection((address.hostname, address.port), PATIENCE_S)
    headers = f"Host: {address.netloc}\r\nAccept-Language: {language}\r\n"
    stream.sendall(f"GET /api/events HTTP/1.1\r\n{headers}\r\n".encode())
    return stream


def arrivals(pages):
    """When each page had the whole of its next view."""
    times = []
    with selectors.DefaultSelector() as waiting:
        for page in pages:
            waiting.register(page, selectors.EVENT_READ, bytearray())
        while waiting.get_map():
            ready = waiting.select(PATIENCE_S)
            assert ready, "A page never heard of the change."
            for key, _ in ready:
                key.data.extend(received := key.fileobj.recv(2**20))
                assert received, "A live page was disconnected."
                if b"\n\n" in key.data.partition(b"data:")[2]:
                    times.append(time.perf_counter())
                    waiting.unregister(key.fileobj)
    return times


def delays_ms(gm, spoken=("en",), changes=CHANGES):
    delays = []
    with ExitStack() as stack, ThreadPoolExecutor(1) as phone:
        pages = [
            stack.enter_context(open_stream(gm.url, each)) for each in islice(cycle(spoken), PAGES)
        ]
        arrivals(pages)
        for _ in range(changes):
            kind = "next" if gm.state()["complete"] else "deal_for_me"
            sent = time.perf_counter()
            answer = phone.submit(gm.do, kind)
            delays += [1000 * (arrived - sent) for arrived in arrivals(pages)]
            answer.result()
    return delays


def cpu_ms(process):
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


def cost_ms(gm, spoken):
    before = cpu_ms(gm.process)
    delays_ms(gm, spoken, CHANGES // 2)
    return (cpu_ms(gm.process) - before) / (CHANGES // 2)


def main():
    with tempfile.TemporaryDirectory() as folder, running(folder, "--camera", "none") as gm:
        gm.do("add", combatants=[{"name": f"Hero {n}"} for n in range(COMBATANTS)])
        quiet = delays_ms(gm)
        costs = [(cost_ms(gm, ["en"]), cost_ms(gm, languages())) for _ in range(5)]
        with ExitStack() as stack:
            for _ in range(ABANDONED):
                stack.enter_context(open_stream(gm.url))
            began, phone = time.perf_counter(), Client(gm.url)
            phone.log_in()
            phone.do("undo")
            entry_ms = 1000 * (time.perf_counter() - began)
            crowded = delays_ms(gm)
    for label, delays in ((f"{PAGES} pages", quiet), (f"beside {ABANDONED} abandoned", crowded)):
        median, slow = np.percentile(delays, (50, 95))
        print(f"{label}: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"Beside {ABANDONED} abandoned streams, a login and a command took {entry_ms:.0f} ms.")
    one, several = np.median(costs, axis=0)
    print(f"CPU a command: {one:.1f} ms in one language, {several:.1f} ms in {len(languages())}.")
    slowest = max(np.percentile(quiet, 95), np.percentile(crowded, 95))
    return slowest > TARGET_MS or several > one * MOST_FOR_LANGUAGES


if __name__ == "__main__":
    sys.exit(int(main()))
