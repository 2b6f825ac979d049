"""Where the recogniser looks closer."""

from tests.vision.recognition.evidence import index
from vision.recognition import Candidate, Pyramid
from vision.recognition._search import _magnified
from vision.scenes import Laid, lay


def test_a_heap_of_lone_corners_does_not_use_up_the_closer_looks():
    pyramid = Pyramid(lay([Laid("7H", (640, 60), 0)]))
    lone = [Candidate((index("2C", x, width=120),)) for x in [*[200] * 40, 596]]
    found = _magnified(pyramid, lone, 120)
    assert index("7H", 0).reading in [each.ends[0].reading for each in found]
