import time

import pytest

PATIENCE_S = 30


def eventually(condition):
    """Waits for a condition to hold, and returns what it gave."""
    deadline = time.monotonic() + PATIENCE_S
    while not (outcome := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"Never came true: line {condition.__code__.co_firstlineno}")
        time.sleep(0.005)
    return outcome
