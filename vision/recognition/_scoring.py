"""Scores one candidate from its evidence: its indices, its pips, and the card as a whole."""

import math
from dataclasses import dataclass

import numpy as np

from vision.recognition._geometry import Floats
from vision.recognition._labels import JOKER_MARK, NO_MARK, PIP_COUNTS, Kind
from vision.recognition._pairing import STRONG, Candidate
from vision.recognition._reader import CLEAR, CardScores, Index
from vision.recognition._sighting import PLAIN_CARDS, RANKS

SURE = 0.95
"""The probability from which a reading is acted on."""
AGREED = 0.93
"""Two indices that each read the same card this clearly need no other evidence."""
FAINTEST_ALONE = 0.35
"""A lone corner weaker than this is more often handwriting than a card."""
SUSPECT = 0.8
CARD_LIKE = 0.6
JOKER_LIKE = 0.4
"""Wood grain and small print can pass for the word in a corner, so the whole card must agree."""
OFFERED = 4
PIPS_OF_RANK = np.minimum(np.arange(len(RANKS)), PIP_COUNTS - 1)


@dataclass(frozen=True, eq=False)
class Verdict:
    candidate: Candidate
    kind: Kind
    confidence: float
    likeliest: tuple[str, ...] = ()
    """Best first. Empty for a back, and for a Joker until its colour is judged."""

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE


def from_indices(candidate: Candidate) -> Verdict | None:
    """The quick verdict for a card whose two indices agree; None for any other."""
    near, far = candidate.ends[0], candidate.ends[-1]
    if near is far or near.reading != far.reading or far.clarity < AGREED or near.is_blurred:
        return None
    confidence = 1 - (1 - near.clarity) * (1 - far.clarity) ** 0.5
    card = PLAIN_CARDS[near.reading[1] * len(RANKS) + near.reading[0]]
    return Verdict(candidate, Kind.PLAIN, confidence, (card,))


def from_all_evidence(candidate: Candidate, scores: CardScores) -> Verdict:
    kinds = scores.kinds
    marks, suits = _pooled(candidate.ends)
    ranked = float(marks[:JOKER_MARK].sum())
    if kinds[Kind.BACK] > CARD_LIKE and ranked < 0.5:
        return Verdict(candidate, Kind.BACK, _as_back(candidate, float(kinds[Kind.BACK])))
    as_joker = kinds[Kind.JOKER] + marks[JOKER_MARK]
    if kinds[Kind.JOKER] > JOKER_LIKE and as_joker > max(0.7, kinds[Kind.PLAIN] + ranked):
        confidence = _as_joker(candidate, kinds, marks)
        is_card = min(confidence, candidate.strength + 0.15) > CARD_LIKE
        return Verdict(candidate, Kind.JOKER if is_card else Kind.NOTHING, confidence)

    # Another card or a mug may hide pips, so they can cast doubt but never overrule an index.
    trust = (0.9 if len(candidate.ends) == 2 else 0.5) * kinds[Kind.PLAIN]
    by_pips = trust * scores.pips[PIPS_OF_RANK] + (1 - trust) / PIP_COUNTS
    ranks = marks[: len(RANKS)] * by_pips
    foreign = marks[len(RANKS) : JOKER_MARK].sum() * by_pips.max()
    ranks = ranks / (ranks.sum() + foreign + marks[JOKER_MARK:].sum() * by_pips.max())
    suits = suits * (trust * scores.suits + (1 - trust) / len(suits))
    suits = suits / suits.sum()
    probability = np.outer(suits, ranks).ravel()
    hints = probability + 0.01 * np.outer(suits, by_pips).ravel()
    likeliest = tuple(PLAIN_CARDS[i] for i in np.argsort(-hints)[:OFFERED])
    confidence = float(probability.max())
    if kinds[Kind.PLAIN] < 0.1:
        confidence = min(confidence, candidate.strength + 0.3)
    if len(candidate.ends) == 1 and candidate.strength < FAINTEST_ALONE:
        return Verdict(candidate, Kind.NOTHING, 0.0, likeliest)
    if _is_suspect(candidate.ends):
        confidence = min(confidence, SUSPECT)
    is_card = confidence >= SURE or (kinds[Kind.PLAIN] + ranked) / 2 > CARD_LIKE
    return Verdict(candidate, Kind.PLAIN if is_card else Kind.NOTHING, confidence, likeliest)


def _is_suspect(ends: tuple[Index, ...]) -> bool:
    """The networks' scores cannot be trusted out of focus, or between two indices that differ."""
    readings = {end.reading for end in ends if end.clarity > CLEAR}
    return len(readings) > 1 or all(end.is_blurred for end in ends)


def _pooled(ends: tuple[Index, ...]) -> tuple[Floats, Floats]:
    """Two ends multiply their scores. One with no mark, under glare or a die, is left out."""
    if len(ends) == 1:
        return ends[0].marks, ends[0].suits
    near, far = ends
    blank = near.marks[NO_MARK], far.marks[NO_MARK]
    marks = (near.marks + 0.01 + blank[0] / 3) * (far.marks + 0.01 + blank[1] / 3)
    marks -= (0.01 + blank[0] / 3) * (0.01 + blank[1] / 3)
    marks[NO_MARK] = blank[0] * blank[1] / 3
    suits = (near.suits * (1 - blank[0]) + 0.01 + blank[0]) * (
        far.suits * (1 - blank[1]) + 0.01 + blank[1]
    ) - (0.01 + blank[0]) * (0.01 + blank[1])
    # Blur that turns one club into a spade turns the other too, so the two are not independent.
    suits = (np.maximum(suits, 0) + 1e-9) ** (1 if max(blank) > 0.5 else 0.7)
    return marks / marks.sum(), suits / suits.sum()


def _as_back(candidate: Candidate, probability: float) -> float:
    """Tiles and parquet look like backs too, but their corners are faint."""
    faintness = math.prod(1 - end.corner.strength for end in candidate.ends)
    return min(1 - (1 - probability) * faintness / 0.8, 1.25 - faintness)


def _as_joker(candidate: Candidate, kinds: Floats, marks: Floats) -> float:
    """A false Joker ruins a round, so the whole card must look it, and no corner show a rank."""
    whole, corner = float(kinds[Kind.JOKER]), float(marks[JOKER_MARK])
    marked = sum(end.is_joker and end.corner.strength > STRONG for end in candidate.ends)
    trust = 0.97 if marked == 2 else 0.9
    doubt = (1 - whole) * (1 - trust * corner) + float(marks[: len(RANKS)].sum()) / 2
    if len(candidate.ends) == 1:
        doubt = max(doubt, (1 - corner) / 2)
    return max(0.0, 1 - max(doubt, 0.1 * (1 - corner), 0.55 - candidate.strength))
