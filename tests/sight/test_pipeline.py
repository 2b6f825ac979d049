"""The loop never waits for the camera's thread."""

import threading
from concurrent.futures import ThreadPoolExecutor

from firmware_host.sight import Pipeline
from vision import TaughtDeck
from vision.recognition import Survey
from vision.scenes import lay

PATIENCE_S = 30


class SlowRecogniser:
    def __init__(self):
        self.deck, self.read_with = None, []
        self.reading, self.may_finish = threading.Event(), threading.Event()

    def survey(self, *_, **__):
        self.read_with.append(self.deck)
        self.reading.set()
        assert self.may_finish.wait(PATIENCE_S)
        return Survey((), None)


def test_a_deck_given_during_a_read_is_learnt_by_the_next_and_all_is_read_again():
    recogniser, deck, cloth = SlowRecogniser(), TaughtDeck(), lay([], size=(320, 180))
    pipeline = Pipeline(recogniser)
    with ThreadPoolExecutor() as camera:
        first = camera.submit(pipeline.process, cloth, 0)
        assert recogniser.reading.wait(PATIENCE_S)
        pipeline.use(deck)
        assert (first.done(), recogniser.deck) == (False, None)
        recogniser.may_finish.set()
    pipeline.process(cloth, 0.1)
    pipeline.process(cloth, 0.2)
    assert recogniser.read_with == [None, deck]
