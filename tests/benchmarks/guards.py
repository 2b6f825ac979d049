"""Counts the guards in the mat and the tracker: the places where the code may go two ways.

    python -m tests.benchmarks.guards [FILE...]

Name another version's files to count those instead.
"""

import ast
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDERS = ("firmware_host/mat", "vision/tracking")


def count(path):
    found = Counter()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        found["if statements"] += isinstance(node, ast.If | ast.While)
        found["conditional expressions"] += isinstance(node, ast.IfExp)
        if isinstance(node, ast.comprehension):
            found["filters"] += len(node.ifs)
        if isinstance(node, ast.BoolOp):
            found["and, or"] += len(node.values) - 1
    return found


def main(*paths):
    paths = paths or [path for folder in FOLDERS for path in (ROOT / folder).glob("*.py")]
    found = sum(map(count, paths), Counter())
    for kind, times in (*sorted(found.items()), ("in all", found.total())):
        print(f"{times:4} {kind}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
