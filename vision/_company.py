"""Judges each card by the company it keeps: one size to a deck, one card to a place."""

import math
import statistics
from dataclasses import replace

import numpy as np

from vision._geometry import CARD_WINDOW
from vision._labels import Kind
from vision._pairing import FAINT, STRONG
from vision._pyramid import Pyramid
from vision._reader import Index
from vision._sighting import JOKERS, Picture
from vision._verdict import Verdict

SIZE_RATIO = 1.6
"""Perspective makes cards differ by less than this."""
SAME_CARD = 0.15
"""In card widths, between middles."""
OWN_INDEX = 1.3
"""A corner's strength plus its index's legibility. Above this it is no part of a picture."""
COLOURFUL = 0.16
"""The colourfulness above which a lone Joker is the red one."""
FACE, CORNER = np.s_[7:-7, 8:-8], np.s_[6:32, 6:14]
"""Of the card's window: all that is card, and what shows from under another."""


def weed(verdicts: list[Verdict], card_width: float | None) -> list[Verdict]:
    """Drops what is the wrong size, or is only part of a better-read card."""
    cards = sorted((v for v in verdicts if v.kind != Kind.NOTHING), key=_standing, reverse=True)
    usual = usual_width(cards) or card_width
    kept: list[Verdict] = []
    for card in cards:
        odd_size = usual and not 1 / SIZE_RATIO < card.candidate.width / usual < SIZE_RATIO
        if (_well_read(card) or not odd_size) and not any(_silences(k, card) for k in kept):
            kept.append(card)
    return kept


def usual_width(verdicts: list[Verdict]) -> float | None:
    widths = [v.candidate.width for v in verdicts if _well_read(v)]
    return statistics.median(widths) if widths else None


def _well_read(card: Verdict) -> bool:
    ends = card.candidate.ends
    return card.sure and card.kind == Kind.PLAIN and len(ends) == 2 and ends[1].is_legible


def _standing(card: Verdict) -> tuple[bool, bool, float]:
    return _well_read(card), card.sure, card.candidate.found + card.confidence


def _silences(better: Verdict, card: Verdict) -> bool:
    """Whether `card` is the better one over again, or only something in its picture."""
    top, other = better.candidate, card.candidate
    wider = max(top.width, other.width)
    apart = math.dist(top.middle, other.middle) / wider
    if apart > 1.5:
        return False
    if better.kind == card.kind and _is_its_own_corner(better, card, apart):
        return True
    if wider > 1.4 * min(top.width, other.width):
        return top.holds(other.middle) or other.holds(top.middle)
    # A faint corner inside a card is not trusted: a pip beside an edge can read as a Seven.
    if other.strength > FAINT and other.ends[0].legibility + other.strength > OWN_INDEX:
        return False
    if card.kind == Kind.BACK and card.sure:
        return apart < SAME_CARD
    return apart < SAME_CARD or all(top.holds(end.corner.anchor, -0.05) for end in other.ends)


def _is_its_own_corner(better: Verdict, card: Verdict, apart: float) -> bool:
    """A corner that matches a neighbouring card is mostly that card's, with its pose misjudged."""
    top, other = better.candidate, card.candidate
    if card.kind == Kind.PLAIN:
        is_whole = _well_read(card) or other.found > 2 * STRONG
        return card.likeliest[0] == better.likeliest[0] and (apart < 0.5 or not is_whole)
    if card.kind == Kind.BACK:
        return len(other.ends) == 1
    # A false Joker ruins a round, so a second must lie clear of the first, or in a fan with it.
    sticks_out = not top.holds(other.ends[-1].corner.anchor, -0.1)
    is_clear = sticks_out and (len(top.ends) == 2 or apart > 1)
    is_fanned = any(_side_by_side(end, other.ends[-1]) for end in top.ends)
    return not (card.sure and (is_clear or is_fanned))


def _side_by_side(one: Index, other: Index) -> bool:
    """Two Jokers' corners, the same way up. One word may be found twice, but along its length."""
    this, that = one.corner, other.corner
    across, down = abs(np.linalg.solve(this.pose[:, :2], that.anchor - this.anchor))
    is_beside = this.is_same_way_up(that) and down < SAME_CARD < across
    return one.is_joker and other.is_joker and is_beside


def name_jokers(verdicts: list[Verdict], pyramid: Pyramid) -> list[Verdict]:
    """Of two Jokers the more colourful is red. A deck has no third, so a third is in doubt."""
    jokers = [v for v in verdicts if v.kind == Kind.JOKER]
    jokers.sort(key=lambda joker: -joker.confidence)
    redness = [_redness(joker, verdicts, pyramid) for joker in jokers]
    named = [v for v in verdicts if v.kind != Kind.JOKER]
    for place, joker in enumerate(jokers):
        red = redness[place] > COLOURFUL
        if place < 2 <= len(jokers) and jokers[1].sure:
            red = place == int(redness[1] > redness[0])
        confidence = joker.confidence if place < 2 else min(joker.confidence, 0.5)
        named.append(replace(joker, confidence=confidence, likeliest=JOKERS[:: 1 if red else -1]))
    return named


def _redness(joker: Verdict, company: list[Verdict], pyramid: Pyramid) -> float:
    if joker.likeliest:  # A taught deck has named it.
        return math.inf if joker.likeliest[0] == "RJ" else -math.inf
    card = pyramid.cut(joker.candidate.pose, CARD_WINDOW)
    face, corner = _colourfulness(card[FACE]), _colourfulness(card[CORNER])
    ends, middle = joker.candidate.ends, joker.candidate.middle
    if len(ends) == 1 and any(v is not joker and v.candidate.holds(middle) for v in company):
        return corner
    # With a corner hidden, the colour may be a hand's: enough to be red alone, but not to win.
    return min(face, COLOURFUL + corner) if sum(end.is_joker for end in ends) == 1 else face


def _colourfulness(card: Picture) -> float:
    """How much of the ink is coloured, once the paper is taken as white."""
    pixels = card.reshape(-1, 3).astype(np.float32)
    paper = np.maximum(np.percentile(pixels, 85, axis=0), 1)
    ink = np.clip(1 - pixels / paper, 0, 1)
    return float(np.ptp(ink, axis=1).sum() / max(1, ink.max(axis=1).sum()))
