"""What a command costs the service with 30 pages open, in one language and in four: Linux only.

python -m tests.benchmarks.languages
"""

import itertools
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from firmware_host.parties import example_party
from tests.service.helpers import running

PAGES, GM_PAGES, COMMANDS, TRIES = 30, 2, 60, 3
MOST_DEARER = 1.25


def processor_time(gm):
    threads = Path(f"/proc/{gm.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def cost(gm, languages):
    """Processor time for a command, until every page has been sent its view."""
    routes = ["/api/gm/events"] * GM_PAGES + ["/api/events"] * (PAGES - GM_PAGES)
    with ExitStack() as stack:
        pages = [
            stack.enter_context(gm.events(f"{route}?lang={language}"))
            for route, language in zip(routes, itertools.cycle(languages))
        ]
        state, *_ = map(next, pages)
        began = processor_time(gm)
        for _ in range(COMMANDS):
            gm.do("next" if state["complete"] else "deal_for_me")
            state, *_ = map(next, pages)
        spent = processor_time(gm) - began
    time.sleep(1.5)  # For the closed streams to end.
    return spent / COMMANDS


def main():
    party = example_party("dnd")
    party["combatant"] = [sheet for sheet in party["combatant"] if not sheet.get("hidden")]
    with tempfile.TemporaryDirectory() as folder, running(folder, "--camera", "none") as gm:
        known = list(gm.do("set_party", party=party)["setup"]["languages"])
        assert len(known) >= 4, "The catalogues are missing."
        tries = [(cost(gm, known[:1]), cost(gm, known[:4])) for _ in range(TRIES)]
    one, four = map(min, zip(*tries, strict=True))
    print(f"A command: {one * 1000:.1f} ms in one language, {four * 1000:.1f} ms in four.")
    return four <= MOST_DEARER * one


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
