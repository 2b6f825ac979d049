"""Matches cards against a taught deck's pictures. One deck's print never varies."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.recognition import _prints as prints
from vision.recognition._deck import SAMPLE_WINDOW, Sample
from vision.recognition._geometry import HALF_TURN, INDEX_WINDOW, Floats, Window
from vision.recognition._labels import JOKER_MARK, LETTERS, MARKS, NO_MARK, Kind
from vision.recognition._pairing import FAINT
from vision.recognition._pyramid import Pyramid
from vision.recognition._reader import classify, inspect
from vision.recognition._scoring import OFFERED, SURE, Verdict
from vision.recognition._sighting import JOKERS, RANKS, SUITS

INDEX_AREA = np.s_[8:46, 8:28]
FACE_WINDOW = Window(size=(76, 100), origin=(-0.12, -0.11), card_width=62)
FACE_AREA = np.s_[13:88, 14:63]
"""The parts of each window that show none of the table, even if it is framed a tenth too wide."""
SHORTLIST, FACES = 6, 20
"""How many pictures are compared: by their index, and by their face where they have no index."""
LEAST_LIKENESS = 0.15
"""The correlation of two thumbnails. It is low, since either may be framed askew."""
LEAST_SIMILARITY = 0.8
"""The cosine similarity of the reader's features. It keeps an untaught V♦ from passing for V♥."""
SAME_PRINT = 0.2
"""The largest mismatch between two pictures of one card."""
MARGIN = 1.5
"""How many times worse every other card must match."""


@dataclass(frozen=True, eq=False)
class _View:
    """A card seen from one end."""

    index: Floats
    whole: Floats
    features: Floats
    mark: str
    suit: str
    """What the reader alone takes it for."""

    def has_index_of(self, card: str) -> bool:
        """A corner with only some art in it may read as a Joker's."""
        return self.mark != MARKS[NO_MARK] and (self.mark != MARKS[JOKER_MARK] or card in JOKERS)

    @property
    def readings(self) -> list[str]:
        return [rank + self.suit for rank in LETTERS.get(self.mark, [self.mark])]


class Templates:
    def __init__(self, samples: tuple[Sample, ...]) -> None:
        pose = np.linalg.inv(SAMPLE_WINDOW.to_card)[:2]
        poses, pyramids = [pose, pose @ HALF_TURN], [Pyramid(each.picture()) for each in samples]
        self._known = [
            (sample.card, view)
            for sample, pyramid in zip(samples, pyramids, strict=True)
            for view in _views(pyramid, poses)
        ]
        self._cards = {sample.card for sample in samples}
        self._untaught_ranks = {*RANKS} - {card[:-1] for card in self._cards}
        self._passes_for_a_back = any(inspect(p, [poses])[0, Kind.BACK] > 0.2 for p in pyramids)
        self._features = np.array([view.features for _, view in self._known])
        self._thumbnails = np.array([_thumbnail(view) for _, view in self._known])
        self._has_index = np.array([view.has_index_of(card) for card, view in self._known])
        self._misread = {
            reading
            for card, view in self._known
            if card not in view.readings
            for reading in view.readings
        }
        self.letters = {
            view.mark: card[:-1]
            for card, view in self._known
            if view.mark == "V"
            if card in view.readings
        }
        """The rank that the GM gave to a letter of two meanings."""

    def review(self, pyramid: Pyramid, verdict: Verdict) -> Verdict:
        """The verdict, changed if the card is plainly one that was taught."""
        if verdict.sure and self._trusts(verdict):
            return verdict
        if verdict.kind == Kind.NOTHING and verdict.candidate.found < FAINT:
            return verdict
        # Either end may be framed too loosely to tell, so each card counts by its best match.
        mismatches: dict[str, float] = {}
        for view in (views := _views(pyramid, verdict.candidate.poses)):
            for card, mismatch in self._mismatches(view, uncovered=len(views) == 2):
                mismatches[card] = min(mismatch, mismatches.get(card, 1))
        return self._matched(verdict, mismatches)

    def _trusts(self, verdict: Verdict) -> bool:
        """Unless a taught card is known to pass for what it says."""
        if verdict.kind == Kind.BACK:
            return not self._passes_for_a_back
        return verdict.kind == Kind.PLAIN and verdict.likeliest[0] not in self._misread

    def _matched(self, verdict: Verdict, mismatches: dict[str, float]) -> Verdict:
        ranked = sorted(mismatches, key=lambda card: mismatches[card])
        if not ranked or mismatches[ranked[0]] > SAME_PRINT:
            return verdict
        best, mismatch = ranked[0], mismatches[ranked[0]]
        rivals = [mismatches[card] for card in ranked[1:] if not {card, best} <= {*JOKERS}]
        clear = all(rival > mismatch * MARGIN + 0.005 for rival in rivals)
        clear &= not self._may_be_untaught(verdict, best, mismatch)
        if not clear and verdict.sure and verdict.likeliest[:1] == (best,):
            return verdict
        return replace(
            verdict,
            kind=Kind.JOKER if best in JOKERS else Kind.PLAIN,
            confidence=1 - (1 - SURE) * max(mismatch, 0) / SAME_PRINT if clear else 0.5,
            likeliest=tuple(dict.fromkeys([*ranked[:2], *verdict.likeliest]))[:OFFERED],
            is_taught=True,
        )

    def _may_be_untaught(self, verdict: Verdict, best: str, mismatch: float) -> bool:
        """With no picture of the card that was read, a near match may be only its lookalike."""
        ends, is_rough = verdict.candidate.ends, mismatch > SAME_PRINT / 2
        if verdict.kind != Kind.PLAIN or len({end.has_mark for end in ends}) == 2:
            # At most it has a number, with no suit.
            return is_rough and MARKS[ends[0].reading[0]] in self._untaught_ranks
        read = verdict.likeliest[0]
        return read not in self._cards and (read[:-1] == best[:-1] or (verdict.sure and is_rough))

    def _mismatches(self, view: _View, *, uncovered: bool) -> Iterator[tuple[str, float]]:
        """For the few taught cards that it is most like."""
        similarity = self._features @ view.features
        likeness = self._thumbnails @ _thumbnail(view)
        by_face = ~self._has_index & (likeness > LEAST_LIKENESS) & uncovered
        by_index = self._has_index & (similarity >= LEAST_SIMILARITY)
        ranked = np.argsort(-similarity - uncovered * likeness)
        for number in (*ranked[by_index[ranked]][:SHORTLIST], *ranked[by_face[ranked]][:FACES]):
            card, known = self._known[number]
            if by_face[number]:
                mismatch = prints.worst_mismatch(view.whole, known.whole, FACE_AREA)
            else:
                mismatch = prints.mismatch(view.index, known.index, INDEX_AREA)
                if uncovered:
                    mismatch = (mismatch + prints.mismatch(view.whole, known.whole, FACE_AREA)) / 2
            yield card, mismatch


def _views(pyramid: Pyramid, poses: list[Floats]) -> list[_View]:
    indices, wholes = pyramid.cut_all(poses, INDEX_WINDOW), pyramid.cut_all(poses, FACE_WINDOW)
    return [
        _View(
            prints.ink(index, INDEX_AREA),
            prints.ink(whole, FACE_AREA),
            prints.unit(features),
            MARKS[marks.argmax()],
            SUITS[suits.argmax()],
        )
        for index, whole, marks, suits, features in zip(
            indices, wholes, *classify("reader", indices), strict=True
        )
    ]


def _thumbnail(view: _View) -> Floats:
    small = cv2.resize(view.whole[FACE_AREA], (8, 12), interpolation=cv2.INTER_AREA)
    return prints.centred(np.asarray(small, np.float32))
