"""Matches cards against a taught deck's pictures. One deck's print never varies."""

import contextlib
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition._deck import SAMPLE_WINDOW, Sample
from vision.recognition._geometry import CARD_WINDOW, HALF_TURN, INDEX_WINDOW, Floats
from vision.recognition._labels import LETTERS, MARKS, Kind
from vision.recognition._pairing import FAINT
from vision.recognition._pyramid import Pyramid
from vision.recognition._reader import classify
from vision.recognition._scoring import OFFERED, SURE, Verdict
from vision.recognition._sighting import JOKERS, SUITS

INDEX_AREA = np.s_[8:46, 8:28]
CARD_AREA = np.s_[6:66, 8:48]
"""The parts of each window that show only the card, and none of the table."""
SHORTLIST = 6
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

    @property
    def readings(self) -> list[str]:
        return [rank + self.suit for rank in LETTERS.get(self.mark, [self.mark])]


class Templates:
    def __init__(self, samples: tuple[Sample, ...]) -> None:
        pose = np.linalg.inv(SAMPLE_WINDOW.to_card)[:2]
        self._known = [
            (sample.card, view)
            for sample in samples
            for view in _views(Pyramid(sample.picture()), [pose, pose @ HALF_TURN])
        ]
        self._features = np.array([view.features for _, view in self._known])
        self._thumbnails = np.array([_thumbnail(view) for _, view in self._known])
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
        trusted = verdict.kind == Kind.PLAIN and verdict.likeliest[0] not in self._misread
        if verdict.sure and (trusted or verdict.kind == Kind.BACK):
            return verdict
        if verdict.kind == Kind.NOTHING and verdict.candidate.strength < FAINT:
            return verdict
        near, *far = _views(pyramid, verdict.candidate.poses)
        reviewed = self._seen_as(near, verdict)
        # An Ace has little print, and one end of it may be framed too loosely to tell.
        if far and not reviewed.sure and (again := self._seen_as(far[0], verdict)).sure:
            return again if again.likeliest[:1] == reviewed.likeliest[:1] else reviewed
        return reviewed

    def _seen_as(self, view: _View, verdict: Verdict) -> Verdict:
        mismatches = self._mismatches(view, uncovered=len(verdict.candidate.ends) == 2)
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
        )

    def _may_be_untaught(self, verdict: Verdict, best: str, mismatch: float) -> bool:
        """With no picture of the card that was read, a near match may be only its lookalike."""
        read = verdict.likeliest[0] if verdict.kind == Kind.PLAIN else best
        if any(card == read for card, _ in self._known):
            return False
        return read[:-1] == best[:-1] or (verdict.sure and mismatch > SAME_PRINT / 2)

    def _mismatches(self, view: _View, *, uncovered: bool) -> dict[str, float]:
        similarity = self._features @ view.features
        priority = similarity + uncovered * (self._thumbnails @ _thumbnail(view))
        mismatches: dict[str, float] = {}
        for number in np.argsort(-priority)[:SHORTLIST]:
            card, known = self._known[number]
            if similarity[number] >= LEAST_SIMILARITY:
                mismatch = _mismatch(view.index, known.index, INDEX_AREA)
                if uncovered:
                    mismatch = (mismatch + _mismatch(view.whole, known.whole, CARD_AREA)) / 2
                mismatches[card] = min(mismatch, mismatches.get(card, 1))
        return mismatches


def _views(pyramid: Pyramid, poses: list[Floats]) -> list[_View]:
    indices, wholes = pyramid.cut_all(poses, INDEX_WINDOW), pyramid.cut_all(poses, CARD_WINDOW)
    views = []
    for index, whole, marks, suits, features in zip(
        indices, wholes, *classify("reader", indices), strict=True
    ):
        inks = _ink(index, INDEX_AREA), _ink(whole, CARD_AREA)
        views.append(_View(*inks, _unit(features), MARKS[marks.argmax()], SUITS[suits.argmax()]))
    return views


def _ink(window: Picture, area: tuple[slice, slice]) -> Floats:
    """How much of each colour the print takes from the paper, which leaves the lamp out of it."""
    soft = cv2.GaussianBlur(window.astype(np.float32), (0, 0), 0.9)
    paper = np.percentile(soft[area].reshape(-1, 3), 90, axis=0)
    return np.asarray(np.clip(1 - soft / np.maximum(paper, 1), 0, 1), np.float32)


def _thumbnail(view: _View) -> Floats:
    small = cv2.resize(view.whole[CARD_AREA], (8, 12), interpolation=cv2.INTER_AREA)
    return _unit(np.asarray(small - small.mean(), np.float32))


def _mismatch(seen: Floats, known: Floats, area: tuple[slice, slice]) -> float:
    """0 for the same print and about 1 for unrelated ones, once the two are lined up."""
    patch = seen[area]
    warp = np.array([[1, 0, area[1].start], [0, 1, area[0].start]], np.float32)
    grey, known_grey = patch.mean(axis=2), known.mean(axis=2)
    with contextlib.suppress(cv2.error):  # Unlike pictures do not converge.
        for motion in (cv2.MOTION_TRANSLATION, cv2.MOTION_AFFINE):
            stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 1e-3)
            warp = np.asarray(cv2.findTransformECC(grey, known_grey, warp.copy(), motion, stop)[1])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    lined_up = np.asarray(cv2.warpAffine(known, warp, grey.shape[::-1], flags=flags), np.float32)
    return 1 - float(_unit(patch - patch.mean()) @ _unit(lined_up - lined_up.mean()))


def _unit(values: Floats) -> Floats:
    return np.asarray(values.ravel() / (np.linalg.norm(values) + 1e-9))
