"""What 50 campaigns of 1,000 steps each cost the start, a command and a switch: Linux only.

python -m tests.benchmarks.campaigns
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

from firmware_host.parties import example_party
from firmware_host.service import open_table
from firmware_host.store import STEPS_KEPT, Database, History, Step
from firmware_host.wording import verbatim
from tests.benchmarks.languages import processor_time
from tests.service.helpers import running

CAMPAIGNS, STARTS, COMMANDS = 50, 3, 100
MOST_SLOWER, SLOWEST_SWITCH_S = 1.1, 0.2
PARTY = example_party("dnd")


def play(table):
    table.do({"type": "next" if table.gm["complete"] else "deal_for_me"})
    return table.fight.to_json().encode()


def fill(folder, campaigns):
    """A few rounds' steps are repeated up to the limit, and each campaign is given them all."""
    with Database(folder) as database:
        table, history = open_table(database, party=PARTY), History(database)
        steps = [Step("gm", verbatim(text="Next"), 1, "[]", play(table)) for _ in range(20)]
        for step in steps * (STEPS_KEPT // len(steps)):
            history.add(step)
        evenings = history.dump()
        for number in range(1, campaigns):
            table.do({"type": "new_campaign", "name": f"Group {number}"})
            history.load(evenings)
            table.do({"type": "set_party", "party": PARTY})


def session(folder, switches=None):
    """The processor time of the start and of a command. A switch is timed by the clock as well."""
    with running(folder, "--camera", "none") as gm:
        start, state = processor_time(gm), gm.gm_state()
        for _ in range(COMMANDS):
            state = gm.do("next" if state["complete"] else "deal_for_me")
        command = (processor_time(gm) - start) / COMMANDS
        for name in state["setup"]["campaigns"][:4] if switches is not None else ():
            if name != state["setup"]["campaign"]:
                began, spent = time.perf_counter(), processor_time(gm)
                state = gm.do("open_campaign", name=name)
                switches.append((time.perf_counter() - began, processor_time(gm) - spent))
    return start, command


def main():
    root, switches = Path(tempfile.mkdtemp()), []
    fill(root / "one", 1)
    fill(root / "many", CAMPAIGNS)
    runs = [(session(root / "one"), session(root / "many", switches)) for _ in range(STARTS)]
    shutil.rmtree(root)
    one, many = ([min(run[side][part] for run in runs) for part in (0, 1)] for side in (0, 1))
    for what, few, more in zip(("The start", "A command"), one, many, strict=True):
        print(f"{what}: {few * 1000:.1f} ms with one, {more * 1000:.1f} ms with {CAMPAIGNS}.")
    worst, spent = map(max, zip(*switches, strict=True))
    print(f"A switch: at worst {worst * 1000:.0f} ms, and {spent * 1000:.0f} ms of processor time.")
    is_quick = all(more <= MOST_SLOWER * few for few, more in zip(one, many, strict=True))
    return is_quick and worst < SLOWEST_SWITCH_S


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
