"""The finder is shown only what holds detail, which must leave out no part of any card."""

import numpy as np
import pytest

from vision.recognition._detail import detailed_boxes
from vision.recognition._finder import FROM_AFAR
from vision.scenes import BACK, Laid, lay

SIZE = (480, 270)
CARDS = [Laid("AS", (60, 60), 20), Laid("2H", (400, 80), 100), Laid(BACK, (230, 200), 45)]


def shown(view):
    """How many times each pixel is."""
    times = np.zeros(view.shape[:2], int)
    for box in detailed_boxes(view):
        times[box] += 1
    return times


@pytest.mark.parametrize("light", [1, 0.2])
def test_each_card_is_shown_whole_and_once_and_most_of_the_cloth_is_not(light):
    view = lay(CARDS, SIZE, FROM_AFAR)
    is_card = (view != lay([], SIZE)).any(axis=2)
    times = shown((view * light).astype(np.uint8))
    assert set(times[is_card]) == {1}
    assert times.mean() < 0.3


def test_bare_cloth_and_the_tables_edge_are_not_shown():
    view = lay([], SIZE)
    view[200:] = 40
    assert detailed_boxes(view) == []
