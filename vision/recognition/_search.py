"""From a frame to a verdict on all that may be a card, looking closer wherever it must."""

import math

from vision.recognition._card_suppression import SAME_CARD, usual_width
from vision.recognition._finder import (
    CLOSE_UPS,
    Corner,
    distinct,
    find_corners,
    in_focus,
    look_closer,
)
from vision.recognition._index_suppression import suppress_indices
from vision.recognition._labels import Kind
from vision.recognition._pairing import Candidate, pair_up
from vision.recognition._pyramid import Pyramid
from vision.recognition._reader import inspect, read_indices, reread_with_jitter
from vision.recognition._scoring import Verdict, from_all_evidence, from_indices

MOST_FANS = 30
"""Cards to look closer at. It bounds the time that a heap of them can take."""


def judge_all(pyramid: Pyramid, card_width: float | None) -> list[Verdict]:
    if card_width is not None and not 0 < card_width < math.inf:
        raise ValueError(f"A card cannot be {card_width} pixels wide. Give a positive width.")
    corners = find_corners(pyramid, card_width)
    verdicts = _judge(pyramid, distinct(corners), card_width)
    if card_width is None and (usual := usual_width(verdicts)):
        return _judge(pyramid, distinct(in_focus(corners, usual) or corners), usual)
    return verdicts


def _judge(pyramid: Pyramid, corners: list[Corner], card_width: float | None) -> list[Verdict]:
    if not corners:
        return []
    candidates = pair_up(suppress_indices(read_indices(pyramid, corners)))
    if card_width:
        candidates = _with_fans_parted(pyramid, candidates, card_width)
    verdicts = [
        from_indices(candidate) or _inspect(pyramid, candidate)
        for candidate in candidates
        if not candidate.is_blank
    ]
    return [_closer_to_back(pyramid, v) if _is_faint_back(v) else v for v in verdicts]


def _with_fans_parted(
    pyramid: Pyramid, candidates: list[Candidate], card_width: float
) -> list[Candidate]:
    """From afar a fan's corners run together, and an index may be given its neighbour's pip."""
    fans = [candidate for candidate in candidates if candidate.suggests_a_fan]
    for window in CLOSE_UPS:
        fans = fans[:MOST_FANS]
        if close := look_closer(pyramid, card_width, [fan.middle for fan in fans], window):
            # A zone's number beside a card can pass for a fan, but only from afar.
            unconfirmed = {end for fan in fans for end in fan.ends if end.is_unconfirmed}
            known = [end for each in candidates for end in each.ends if end not in unconfirmed]
            candidates = pair_up(suppress_indices(known + read_indices(pyramid, close)))
        fans = [each for each in candidates if each.suggests_a_fan and each.is_shaky]
    return candidates


def _is_faint_back(verdict: Verdict) -> bool:
    return verdict.kind == Kind.BACK and not verdict.sure and len(verdict.candidate.ends) == 2


def _closer_to_back(pyramid: Pyramid, back: Verdict) -> Verdict:
    """A fine lattice shimmers when it is shrunk, and at some sizes that hides its corners."""
    card = back.candidate
    corners = look_closer(pyramid, card.width, [card.middle], CLOSE_UPS[0])
    for again in pair_up(read_indices(pyramid, corners)) if corners else ():
        if len(again.ends) == 2 and math.dist(again.middle, card.middle) < SAME_CARD * card.width:
            verdict = _inspect(pyramid, again)
            if verdict.kind == Kind.BACK and verdict.sure:
                return verdict
    return back


def _inspect(pyramid: Pyramid, candidate: Candidate) -> Verdict:
    candidate = Candidate(tuple(reread_with_jitter(pyramid, end) for end in candidate.ends))
    return from_all_evidence(candidate, inspect(pyramid, candidate.poses))
