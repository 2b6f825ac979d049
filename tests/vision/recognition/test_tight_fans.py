"""Which of two indices that lie close together are two cards'."""

from dataclasses import replace

import pytest

from tests.vision.recognition.evidence import index
from vision.recognition._suppression import suppress_indices


@pytest.mark.parametrize(
    ("network", "second", "gap", "cards"),
    [
        ("magnifier", "6S", 0.1, 2),
        ("magnifier", "6S", 0.05, 1),
        ("magnifier", "AC", 0.1, 1),
        ("finder", "6S", 0.1, 1),
    ],
)
def test_only_the_magnifier_parts_the_tightest_fan(network, second, gap, cards):
    pair = index("AS", 0), index(second, gap * 63)
    found = [replace(each, corner=replace(each.corner, network=network)) for each in pair]
    assert len(suppress_indices(found)) == cards
