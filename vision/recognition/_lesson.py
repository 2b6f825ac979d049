"""Works out which card is which in a layout that the GM dealt in a known order."""

import math
import statistics
from collections.abc import Iterator, Sequence

import numpy as np

from vision.errors import VisionError
from vision.recognition._labels import Kind
from vision.recognition._pairing import FAINT
from vision.recognition._scoring import Verdict

ROW_GAP = 0.6
"""In card widths: a step this large between middles starts a new row."""


class LessonError(VisionError):
    """The layout cannot be learnt from. The text says what to change."""


def in_dealt_order(verdicts: list[Verdict], cards: Sequence[str]) -> list[Verdict]:
    """The verdict for each of `cards`, which lie in rows, whichever way up the camera is."""
    whole = whole_cards(verdicts)
    # The rest of the deck may lie by, face down. But a strange face can pass for a back too.
    faces = [verdict for verdict in whole if verdict.kind != Kind.BACK]
    if len(whole) != len(cards) or 2 * sum(face.sure for face in faces) > len(cards):
        whole = faces if 2 * len(faces) > len(cards) else whole
    if len(whole) != len(cards) or not cards:
        remedy = (
            "Take everything else off the mat."
            if len(whole) > len(cards)
            else "Lay them face up, in view, and not touching."
        )
        text = f"The camera sees {len(whole)} of {len(cards)} cards. {remedy}"
        raise LessonError(text, "miscount", seen=len(whole), wanted=len(cards))

    def agreement(order: list[Verdict]) -> float:
        pairs = zip(order, cards, strict=True)
        return sum(
            seen.confidence for seen, card in pairs if seen.sure and card in seen.likeliest[:1]
        )

    return max(_reading_orders(whole), key=agreement)


def whole_cards(verdicts: list[Verdict]) -> list[Verdict]:
    """Goes by shape, not by print: the deck is being taught because its print is strange."""
    paired = [v for v in verdicts if v.has_shape and (len(v.candidate.ends) == 2 or v.sure)]
    paired.sort(key=lambda v: -v.sure - sum(end.corner.strength for end in v.candidate.ends))
    whole: list[Verdict] = []
    for verdict in paired:
        card = verdict.candidate
        usual = statistics.median(v.candidate.width for v in whole) if whole else card.width
        apart = all(math.dist(card.middle, v.candidate.middle) > 0.75 * usual for v in whole)
        if apart and 0.65 < card.width / usual < 1.5 and card.found > FAINT:
            whole.append(verdict)
    return whole


def _reading_orders(cards: list[Verdict]) -> Iterator[list[Verdict]]:
    """Row by row, from each corner of the layout. The picture's own top left comes first."""
    axes = np.array([verdict.candidate.pose[:, 0] for verdict in cards])
    # Rows run along the cards' edges. Quadrupling the angles makes quarter turns agree.
    skew = np.angle(np.sum(np.exp(4j * np.arctan2(axes[:, 1], axes[:, 0])))) / 4
    places = np.array([complex(*verdict.candidate.middle) for verdict in cards])
    places *= np.exp(-1j * skew) / statistics.median(v.candidate.width for v in cards)
    for downward in (1, -1):
        for turn in (1, -1, 1j, -1j):
            x, y = (places * turn).real, (places * turn).imag * downward
            by_height = np.argsort(y)
            rows = np.split(by_height, np.flatnonzero(np.diff(y[by_height]) > ROW_GAP) + 1)
            yield [cards[i] for row in rows for i in row[np.argsort(x[row])]]
