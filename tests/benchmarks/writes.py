"""How many bytes a command costs the SD card, checkpoints included: Linux only.

python -m tests.benchmarks.writes
"""

import sys
import tempfile
import uuid
from pathlib import Path

from firmware_host.parties import example_party
from firmware_host.service import open_table
from firmware_host.store import Database

COMMANDS = 1500
MOST_KB = 34


def written():
    """What this process has handed to the kernel, and what the kernel has sent on to the disk."""
    counts = dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())
    return int(counts["wchar"]), int(counts["write_bytes"])


def main():
    with tempfile.TemporaryDirectory() as folder, Database(Path(folder)) as database:
        table = open_table(database, party=example_party("dnd"))
        before = written()
        for _ in range(COMMANDS):
            kind = "next" if table.public["complete"] else "deal_for_me"
            table.do({"type": kind, "request_id": uuid.uuid4().hex[:20]})
        sizes = [(new - old) / COMMANDS / 1000 for old, new in zip(before, written(), strict=True)]
    print(f"A command writes {sizes[0]:.1f} kB, which is {sizes[1]:.1f} kB in whole disk blocks.")
    return max(sizes) <= MOST_KB


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
