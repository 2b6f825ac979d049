"""Reads the cards in one picture."""

import math
from collections.abc import Sequence
from dataclasses import replace

from vision._company import name_jokers, usual_width, weed
from vision._deck import Lesson, Sample, TaughtDeck
from vision._echoes import each_once
from vision._finder import CLOSE_UPS, Corner, distinct, find_corners, in_focus, look_closer
from vision._labels import Kind
from vision._lesson import in_dealt_order
from vision._likeness import Likeness
from vision._pairing import Candidate, pair_up
from vision._piles import hidden_backs
from vision._pyramid import Pyramid
from vision._reader import inspect, look_again, read_indices
from vision._sighting import Picture, Sighting
from vision._verdict import Verdict, from_all_witnesses, from_indices

MOST_FANS = 30
"""Cards to look closer at. It bounds the time that a heap of them can take."""


class Recogniser:
    """Finds and reads poker cards of any ordinary deck, at any rotation, touching or fanned.

    A frame is rows of blue, green and red bytes. `card_width` is a card's short side in pixels;
    without it every size is tried, which takes several times as long.
    """

    def __init__(self, deck: TaughtDeck | None = None) -> None:
        self.deck = deck

    @property
    def deck(self) -> TaughtDeck | None:
        """The taught deck that it consults, if any. May be assigned."""
        return self._deck

    @deck.setter
    def deck(self, deck: TaughtDeck | None) -> None:
        self._likeness = Likeness(deck._samples) if deck and deck._samples else None
        self._deck = deck

    def read(self, frame: Picture, card_width: float | None = None) -> tuple[Sighting, ...]:
        """One sighting for each card, face up or face down, from left to right."""
        pyramid = Pyramid(frame)
        verdicts = _judge_all(pyramid, card_width)
        if likeness := self._likeness:
            verdicts = [likeness.review(pyramid, verdict) for verdict in verdicts]
        verdicts = name_jokers(weed(verdicts, card_width), pyramid)
        if width := usual_width(verdicts) or card_width:
            verdicts += hidden_backs(verdicts, pyramid, width)
        sightings = [_sighting(v) for v in verdicts if v.sure or v.kind != Kind.BACK]
        return tuple(sorted(sightings, key=lambda sighting: sighting.center))

    def study(
        self, frame: Picture, cards: Sequence[str], card_width: float | None = None
    ) -> Lesson:
        """Learns `cards` from a frame where they lie apart, in rows, in that order.

        Raises LessonError when it sees more cards or fewer.
        """
        verdicts = in_dealt_order(_judge_all(Pyramid(frame), card_width), cards)
        sightings = tuple(
            _sighting(replace(verdict, confidence=1.0, likeliest=(card,)))
            for verdict, card in zip(verdicts, cards, strict=True)
        )
        named = zip(sightings, cards, strict=True)
        return Lesson(sightings, tuple(Sample.cut(frame, seen, card) for seen, card in named))


def _judge_all(pyramid: Pyramid, card_width: float | None) -> list[Verdict]:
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
    candidates = pair_up(each_once(read_indices(pyramid, corners)))
    if card_width:
        candidates = _with_fans_parted(pyramid, candidates, card_width)
    return [
        from_indices(candidate) or _inspect(pyramid, candidate)
        for candidate in candidates
        if not candidate.is_blank
    ]


def _with_fans_parted(
    pyramid: Pyramid, candidates: list[Candidate], card_width: float
) -> list[Candidate]:
    """From afar a fan's corners run together, and an index may be given its neighbour's pip."""
    fans = [candidate for candidate in candidates if candidate.suggests_a_fan]
    for window in CLOSE_UPS:
        fans = fans[:MOST_FANS]
        if close := look_closer(pyramid, card_width, [fan.middle for fan in fans], window):
            # A zone's number beside a card can pass for a fan, but only from afar.
            rumours = {end for fan in fans for end in fan.ends if end.is_rumour}
            known = [end for each in candidates for end in each.ends if end not in rumours]
            candidates = pair_up(each_once(known + read_indices(pyramid, close)))
        fans = [each for each in candidates if each.suggests_a_fan and each.is_shaky]
    return candidates


def _inspect(pyramid: Pyramid, candidate: Candidate) -> Verdict:
    candidate = Candidate(tuple(look_again(pyramid, end) for end in candidate.ends))
    return from_all_witnesses(candidate, inspect(pyramid, candidate.poses))


def _sighting(verdict: Verdict) -> Sighting:
    a, b, c, d = ((x, y) for x, y in verdict.candidate.outline.tolist())
    card = verdict.likeliest[0] if verdict.likeliest else None
    indices = sum(end.has_mark for end in verdict.candidate.ends)
    return Sighting(
        card, verdict.sure, verdict.confidence, (a, b, c, d), verdict.likeliest, indices
    )
