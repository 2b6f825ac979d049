"""Suppresses false cards: those of the wrong size for the deck, and parts of better-read ones."""

import math
import statistics

import numpy as np

from vision.recognition._labels import Kind
from vision.recognition._pairing import FAINT, STRONG
from vision.recognition._reader import Index
from vision.recognition._scoring import Verdict

SIZE_RATIO = 1.6
"""Perspective makes cards differ by less than this."""
SAME_CARD = 0.15
"""In card widths, between middles."""
OWN_INDEX = 1.3
"""A corner's strength plus its index's legibility. Above this it is no part of a picture."""


def suppress_cards(verdicts: list[Verdict], card_width: float | None) -> list[Verdict]:
    """Drops what is the wrong size, or is only part of a better-read card."""
    cards = sorted((v for v in verdicts if v.kind != Kind.NOTHING), key=_priority, reverse=True)
    usual = usual_width(cards) or card_width
    kept: list[Verdict] = []
    for card in cards:
        odd_size = usual and not 1 / SIZE_RATIO < card.candidate.width / usual < SIZE_RATIO
        if (_well_read(card) or not odd_size) and not any(_suppresses(k, card) for k in kept):
            kept.append(card)
    return kept


def usual_width(verdicts: list[Verdict]) -> float | None:
    widths = [v.candidate.width for v in verdicts if _well_read(v)]
    return statistics.median(widths) if widths else None


def _well_read(card: Verdict) -> bool:
    ends = card.candidate.ends
    return card.sure and card.kind == Kind.PLAIN and len(ends) == 2 and ends[1].is_legible


def _priority(card: Verdict) -> tuple[bool, bool, float]:
    return _well_read(card), card.sure, card.candidate.found + card.confidence


def _suppresses(better: Verdict, card: Verdict) -> bool:
    """Whether `card` is a duplicate of the better one, or only a detail of its artwork."""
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
