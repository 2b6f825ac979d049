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


def name_jokers(verdicts: list[Verdict], pyramid: Pyramid) -> list[Verdict]:
    """Of two Jokers the more colourful is red. A deck has no third, so a third is in doubt."""
    # An index that is framed askew reads as a Joker's, but is only faintly found.
    jokers = [v for v in verdicts if v.kind == Kind.JOKER and v.candidate.found > FAINT]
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
