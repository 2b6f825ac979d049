"""Reads index corners, and inspects whole cards."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.picture import Picture
from vision.recognition import _models
from vision.recognition._finder import Corner
from vision.recognition._geometry import ANCHOR, CARD_WINDOW, INDEX_WINDOW, Floats
from vision.recognition._labels import JOKER_MARK, NO_MARK
from vision.recognition._pyramid import Pyramid

BATCH = 16
"""Windows at a time. Small batches stay in the CPU's cache, and bound memory."""
LEGIBLE, DISTINCT, CLEAR = 0.7, 0.9, 0.97
WHITE, OVEREXPOSED = 254, 0.2
"""Where this share of a corner is pure white, its ink has faded too."""
DARKER = (255 * np.linspace(0, 1, 256) ** 6).astype(np.uint8)
JITTER = [
    np.array(
        [[size, 0, (1 - size) * ANCHOR[0] + x], [0, size, (1 - size) * ANCHOR[1] + y], [0, 0, 1]]
    )
    for size, x, y in [(0.9, -0.015, -0.02), (1.1, 0.015, 0.02), (1, 0.02, -0.02), (1, -0.02, 0.02)]
]


@dataclass(frozen=True, eq=False)
class Index:
    """A corner, and the probability of each thing that may be printed in it."""

    corner: Corner
    marks: Floats
    suits: Floats
    reading: tuple[int, int]
    """Its likeliest mark and suit."""
    clarity: float
    """The probability of its likeliest rank and suit."""
    legibility: float
    """The same, or of its being a Joker's."""
    is_joker: bool
    has_mark: bool
    """Something is printed here, whether or not it can be read."""

    @property
    def is_legible(self) -> bool:
        return self.legibility > LEGIBLE

    @property
    def is_distinct(self) -> bool:
        return self.legibility > DISTINCT


def classify(network: str, windows: Picture) -> list[Floats]:
    """Each output of the network as probabilities, for each window; and lastly its features."""
    batches = [_models.run(network, windows[i : i + BATCH]) for i in range(0, len(windows), BATCH)]
    *answers, features = (np.concatenate(part) for part in zip(*batches, strict=True))
    return [*map(_softmax, answers), features]


def read_indices(pyramid: Pyramid, corners: list[Corner]) -> list[Index]:
    if not corners:
        return []
    windows = pyramid.cut_all([corner.pose for corner in corners], INDEX_WINDOW)
    marks, suits, _ = classify("reader", windows)
    return indices_of(corners, marks, suits)


def proofread(pyramid: Pyramid, index: Index, pose: Floats) -> Index:
    """Averages a doubtful index over slightly different framings: a misreading seldom holds."""
    windows = pyramid.cut_all([pose @ jitter for jitter in JITTER], INDEX_WINDOW)
    if (windows.min(axis=3) >= WHITE).mean() > OVEREXPOSED:
        windows = DARKER[windows]
    opinions = zip((index.marks, index.suits), classify("proofreader", windows), strict=False)
    marks, suits = (
        _softmax(np.log(np.vstack(answers) + 1e-6).mean(axis=0, keepdims=True))
        for answers in opinions
    )
    return indices_of([index.corner], marks, suits)[0]


def indices_of(corners: list[Corner], marks: Floats, suits: Floats) -> list[Index]:
    readings = zip(marks.argmax(axis=1).tolist(), suits.argmax(axis=1).tolist(), strict=True)
    clarities = marks[:, :JOKER_MARK].max(axis=1) * suits.max(axis=1)
    jokers, has_marks = marks[:, JOKER_MARK], 1 - marks[:, NO_MARK] > LEGIBLE
    summary = (clarities, np.maximum(clarities, jokers), jokers > LEGIBLE, has_marks)
    return list(map(Index, corners, marks, suits, readings, *(each.tolist() for each in summary)))


def inspect(pyramid: Pyramid, cards: Sequence[list[Floats]]) -> Floats:
    """For each card, averaged over its poses: how likely is each of the inspector's answers."""
    windows = pyramid.cut_all([pose for poses in cards for pose in poses], CARD_WINDOW)
    answers = np.hstack(classify("inspector", windows)[:-1])
    counts = np.array([len(poses) for poses in cards])
    return np.asarray(np.add.reduceat(answers, counts.cumsum() - counts) / counts[:, None])


def _softmax(logits: Floats) -> Floats:
    probability = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(probability / probability.sum(axis=-1, keepdims=True))
