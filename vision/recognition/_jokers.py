"""Tells the red Joker from the black."""

import math
from dataclasses import replace

import numpy as np

from vision.picture import Picture
from vision.recognition._geometry import CARD_WINDOW
from vision.recognition._labels import Kind
from vision.recognition._pairing import FAINT
from vision.recognition._pyramid import Pyramid
from vision.recognition._scoring import Verdict
from vision.recognition._sighting import JOKERS

COLOURFUL = 0.16
"""The colourfulness above which a lone Joker is the red one."""
FACE, CORNER = np.s_[7:-7, 8:-8], np.s_[6:32, 6:14]
"""Of the card's window: all that is card, and what shows from under another."""


def name_jokers(verdicts: list[Verdict], pyramid: Pyramid, copies: int) -> list[Verdict]:
    """The more colourful are red. With so many `copies` of each, any further one is in doubt."""
    # An index that is framed askew reads as a Joker's, but is only faintly found.
    jokers = [v for v in verdicts if v.kind == Kind.JOKER and v.candidate.found > FAINT]
    jokers.sort(key=lambda joker: -joker.confidence)
    redness = [_redness(joker, verdicts, pyramid) for joker in jokers]
    reds = _red_ones(redness[: min(2 * copies, sum(joker.sure for joker in jokers))], copies)
    named = [v for v in verdicts if v.kind != Kind.JOKER]
    for place, joker in enumerate(jokers):
        red = reds.get(place, redness[place] > COLOURFUL)
        confidence = joker.confidence if place < 2 * copies else min(joker.confidence, 0.5)
        colours, known = JOKERS[:: 1 if red else -1], place in reds or joker.is_taught
        named.append(replace(joker, confidence=confidence, likeliest=colours, colour_known=known))
    return named


def _red_ones(redness: list[float], copies: int) -> dict[int, bool]:
    """Whether each is red, if both colours lie there. The widest step in colour parts them."""
    order = sorted(range(len(redness)), key=lambda place: -redness[place])
    steps = -np.diff(np.clip([redness[place] for place in order], -1, 2))
    cuts = [cut for cut in range(1, len(order)) if max(cut, len(order) - cut) <= copies]
    cut = max(cuts, key=lambda cut: steps[cut - 1], default=0)
    if not cut or (len(order) <= copies and steps[cut - 1] < COLOURFUL):
        return {}
    return {place: rank < cut for rank, place in enumerate(order)}


def _redness(joker: Verdict, others: list[Verdict], pyramid: Pyramid) -> float:
    if joker.likeliest:  # A taught deck has named it.
        return math.inf if joker.likeliest[0] == "RJ" else -math.inf
    card = pyramid.cut(joker.candidate.pose, CARD_WINDOW)
    face, corner = _colourfulness(card[FACE]), _colourfulness(card[CORNER])
    ends, middle = joker.candidate.ends, joker.candidate.middle
    if len(ends) == 1 and sum(v.candidate.holds(middle) for v in others) > 1:
        return corner
    # With a corner hidden, the colour may be a hand's. The cap lets it make a lone Joker red,
    # but not outscore the other Joker.
    return min(face, COLOURFUL + corner) if sum(end.is_joker for end in ends) == 1 else face


def _colourfulness(card: Picture) -> float:
    """How much of the ink is coloured, once the paper is taken as white."""
    pixels = card.reshape(-1, 3).astype(np.float32)
    paper = np.maximum(np.percentile(pixels, 85, axis=0), 1)
    ink = np.clip(1 - pixels / paper, 0, 1)
    return float(np.ptp(ink, axis=1).sum() / max(1, ink.max(axis=1).sum()))
