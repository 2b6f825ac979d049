"""CI runs no benchmark, so nothing else would notice one that the code has left behind."""

import importlib
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
NAMES = sorted(path.stem for path in FOLDER.glob("*.py") if path != Path(__file__))


@pytest.mark.parametrize("name", NAMES)
def test_a_benchmark_loads_and_says_what_it_is_for(name):
    assert importlib.import_module(f"tests.benchmarks.{name}").__doc__
