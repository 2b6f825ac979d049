"""Gives each candidate its verdict. A small network, the scorer, weighs the evidence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from vision.recognition import _models
from vision.recognition._alphabets import ranks_of
from vision.recognition._backs import is_printed
from vision.recognition._evidence import INSPECTED, closer_evidence, evidence_of
from vision.recognition._geometry import Floats
from vision.recognition._labels import Kind
from vision.recognition._pairing import Candidate
from vision.recognition._pyramid import Pyramid, spans
from vision.recognition._reader import CLEAR
from vision.recognition._sighting import PLAIN_CARDS

SURE = 0.95
"""The probability from which a reading is acted on."""
SURE_OF_A_BACK = 0.55
"""Lower, since a back is only ever counted."""
WORTH_ASKING = 0.8
"""The probability of being a face at all, from which one is shown. A "?" holds up the table."""
SETTLED, DISMISSED = 0.99, 0.8
"""Indices that alone make a plain card this likely, or no card, save a look at the whole."""
LEAST_PIXELS = {1: (30, 20), 2: (26, 14)}
"""By how many indices show: a card that is narrower, across the gaze or along it, is never sure."""
OFFERED = 4


@dataclass(frozen=True, eq=False)
class Verdict:
    candidate: Candidate
    kind: Kind
    confidence: float
    likeliest: tuple[str, ...] = ()
    """Best first. Empty for a back, and for a Joker until its colour is judged."""
    other_chances: tuple[float, ...] = ()
    """Of each of those after the first. Only for a plain card that is not taught."""
    is_taught: bool = False
    """It matches a taught picture, and so needs no index."""
    colour_known: bool = True

    @property
    def sure(self) -> bool:
        return self.confidence >= (SURE_OF_A_BACK if self.kind == Kind.BACK else SURE)

    @property
    def is_well_read(self) -> bool:
        ends = self.candidate.ends
        return self.sure and self.kind == Kind.PLAIN and len(ends) == 2 and ends[1].is_legible

    @property
    def has_shape(self) -> bool:
        """One corner of a back says too little of how it lies: it has no print to go by."""
        return self.kind != Kind.BACK or len(self.candidate.ends) == 2

    def contradicts(self, card: str) -> bool:
        return self.sure and self.kind == Kind.PLAIN and self.likeliest[0] != card


def judge(
    pyramid: Pyramid, candidates: Sequence[Candidate], taught_letters: Mapping[str, str]
) -> list[Verdict]:
    """`taught_letters` has the ranks that the GM has given to letters of two meanings."""
    if not candidates:
        return []
    first = evidence_of(pyramid, candidates)
    kinds, marks, suits = _score(first)
    plain = kinds[:, Kind.PLAIN] * marks.max(axis=1) * suits.max(axis=1)
    # One index has no witness, however clearly it reads.
    is_settled = (plain >= SETTLED) & [len(each.ends) == 2 for each in candidates]
    if (unsettled := np.flatnonzero(~is_settled & (kinds[:, Kind.NOTHING] < DISMISSED))).size:
        doubted = [candidates[number] for number in unsettled.tolist()]
        evidence = closer_evidence(pyramid, doubted, first[unsettled])
        kinds[unsettled], marks[unsettled], suits[unsettled] = _score(evidence)
        # Blank corners make a back likely, but other games' cards have them too.
        like_a_back = evidence[:, INSPECTED][:, Kind.BACK]
        kinds[unsettled, Kind.BACK] = np.minimum(kinds[unsettled, Kind.BACK], like_a_back)
    for number in np.flatnonzero(kinds.argmax(axis=1) == Kind.BACK).tolist():
        kinds[number, Kind.BACK] *= is_printed(pyramid, candidates[number].pose)
    ranks = ranks_of(marks, kinds[:, Kind.PLAIN], taught_letters)
    cards = (suits[:, :, None] * ranks[:, None]).reshape(len(candidates), -1)
    pixels = spans(pyramid.axes_in_pixels(np.array([each.pose for each in candidates])))
    least = [LEAST_PIXELS[len(each.ends)] for each in candidates]
    caps = np.where((pixels < least).any(axis=1), WORTH_ASKING, 1).tolist()
    return list(map(_verdict, candidates, kinds.tolist(), cards, caps))


def _score(evidence: Floats) -> list[Floats]:
    return _models.run("scorer", evidence)


def _verdict(candidate: Candidate, kinds: list[float], cards: Floats, cap: float) -> Verdict:
    """A face's confidence is at most `cap`."""
    kind = Kind(kinds.index(max(kinds)))
    if kind != Kind.BACK and kinds[Kind.PLAIN] + kinds[Kind.JOKER] < WORTH_ASKING:
        kind = Kind.NOTHING
    if kind == Kind.JOKER:
        return Verdict(candidate, kind, kinds[kind] * cap)
    if kind != Kind.PLAIN:
        return Verdict(candidate, kind, kinds[kind] if kind else 0)
    # Each of two indices that clearly differ may be right, and the scorer backs the clearer.
    rivals = len({end.reading for end in candidate.ends if end.clarity > CLEAR}) or 1
    offers = np.argsort(-cards)[:OFFERED].tolist()
    best, *others = (kinds[kind] * cards[offers] * cap / rivals).tolist()
    return Verdict(candidate, kind, best, tuple(PLAIN_CARDS[n] for n in offers), tuple(others))
