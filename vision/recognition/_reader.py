"""Reads an index corner, and inspects a whole card."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import _models
from vision.recognition._finder import Corner
from vision.recognition._geometry import ANCHOR, CARD_WINDOW, INDEX_WINDOW, Floats
from vision.recognition._labels import JOKER_MARK, NO_MARK
from vision.recognition._pyramid import Pyramid
from vision.recognition._sighting import RANKS

BATCH = 16
"""Windows at a time. Small batches stay in the CPU's cache, and bound memory."""
CLEAR = 0.97
"""An index read this surely, or this surely blank, needs no second look."""
DISTINCT = 0.9
LEGIBLE = 0.7
BLURRED = 4.3
"""The width of an edge, in the window's pixels, at which a club melts into a spade."""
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
    window: Picture

    @cached_property
    def reading(self) -> tuple[int, int]:
        return int(self.marks.argmax()), int(self.suits.argmax())

    @cached_property
    def clarity(self) -> float:
        """The probability of its likeliest plain card."""
        return float(self.marks[: len(RANKS)].max() * self.suits.max())

    @cached_property
    def legibility(self) -> float:
        """The same, or of its being a Joker's."""
        return max(self.clarity, float(self.marks[JOKER_MARK]))

    @property
    def is_blurred(self) -> bool:
        green = cv2.GaussianBlur(self.window[6:50, 6:30, 1], (3, 3), 0)
        across = cv2.Sobel(green, cv2.CV_32F, 1, 0, ksize=1)
        down = cv2.Sobel(green, cv2.CV_32F, 0, 1, ksize=1)
        steepest = cv2.minMaxLoc(cv2.magnitude(across, down))[1] / 2
        darkest, lightest, *_ = cv2.minMaxLoc(green)
        return lightest - darkest > BLURRED * steepest

    @property
    def is_joker(self) -> bool:
        return bool(self.marks[JOKER_MARK] > LEGIBLE)

    @property
    def is_blank(self) -> bool:
        return bool(self.marks[NO_MARK] > CLEAR)

    @property
    def has_mark(self) -> bool:
        """Something is printed here, whether or not it can be read."""
        return bool(self.marks[NO_MARK] < 0.3)

    @property
    def is_unconfirmed(self) -> bool:
        """A mark that was found only from afar, and not read distinctly."""
        return self.has_mark and not self.corner.is_close and self.legibility < DISTINCT

    @property
    def is_legible(self) -> bool:
        return self.legibility > LEGIBLE


@dataclass(frozen=True, eq=False)
class CardScores:
    """The probability that a whole card is of each kind, has so many pips, and is of each suit."""

    kinds: Floats
    pips: Floats
    suits: Floats


def classify(network: str, windows: Picture) -> list[Floats]:
    """Each output of the network as probabilities, for each window; and lastly its features."""
    batches = [_models.run(network, windows[i : i + BATCH]) for i in range(0, len(windows), BATCH)]
    *answers, features = (np.concatenate(part) for part in zip(*batches, strict=True))
    return [*map(_softmax, answers), features]


def inspect(pyramid: Pyramid, poses: list[Floats]) -> CardScores:
    """One card, averaged over these views of it."""
    *answers, _ = classify("inspector", pyramid.cut_all(poses, CARD_WINDOW))
    return CardScores(*(probability.mean(axis=0) for probability in answers))


def read_indices(pyramid: Pyramid, corners: list[Corner]) -> list[Index]:
    windows = pyramid.cut_all([corner.pose for corner in corners], INDEX_WINDOW)
    marks, suits, _ = classify("reader", windows)
    return [Index(*parts) for parts in zip(corners, marks, suits, windows, strict=True)]


def reread_with_jitter(pyramid: Pyramid, index: Index) -> Index:
    """Averages a doubtful index over slightly different framings: a misreading seldom holds."""
    if max(index.clarity, index.marks[len(RANKS) : NO_MARK + 1].max()) > CLEAR:
        return index
    poses = [index.corner.pose @ jitter for jitter in JITTER]
    marks, suits, _ = classify("reader", pyramid.cut_all(poses, INDEX_WINDOW))
    return replace(
        index, marks=_consensus(index.marks, marks), suits=_consensus(index.suits, suits)
    )


def _consensus(first: Floats, others: Floats) -> Floats:
    return _softmax(np.log(np.vstack([first, others]) + 1e-6).mean(axis=0))


def _softmax(logits: Floats) -> Floats:
    probability = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(probability / probability.sum(axis=-1, keepdims=True))
