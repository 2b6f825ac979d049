import time

import pytest

from firmware_host.settings import Settings

PATIENCE_S = 30


def eventually(condition):
    """Waits for a condition to hold, and returns what it gave."""
    deadline = time.monotonic() + PATIENCE_S
    while not (outcome := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"Never came true: line {condition.__code__.co_firstlineno}")
        time.sleep(0.005)
    return outcome


def problem_of(part):
    """Waits for it to have one, and gives it in English."""
    return str(eventually(lambda: part.problem))


def fitted(**sections):
    return Settings.model_validate({"camera": {"source": "none"}, **sections})
