"""Reads a casino card, whose suit stands in the corner next to its rank and not beneath it."""

from dataclasses import replace

import numpy as np

from vision.recognition._geometry import INDEX_WINDOW, Window
from vision.recognition._labels import JOKER_MARK
from vision.recognition._pairing import Candidate
from vision.recognition._pyramid import Pyramid
from vision.recognition._reader import DISTINCT, classify, indices_of

SEEN_SUIT = 0.99
"""With no suit in view, the reader guesses one from the colour, and can be nearly this sure."""
CORNER = Window(size=(40, 28), origin=(-0.18, -0.08), card_width=42)
"""Half as high as an index, and from further off, since a casino's print is huge."""
TO_THE_SUIT = np.array([[-1, 0, 1], [0, 1, 0.04], [0, 0, 1]])


def with_casino_suit(pyramid: Pyramid, card: Candidate) -> Candidate:
    """Sets the next corner beneath each rank. If that makes an index, its suit is the card's."""
    mark, sureness = card.ends[0].reading[0], [end.suits.max() for end in card.ends]
    suit_seen = max(sureness) > SEEN_SUIT and min(sureness) > DISTINCT
    if suit_seen or len(card.ends) < 2 or mark >= JOKER_MARK:
        return card
    poses = [each for pose in card.poses for each in (pose, pose @ TO_THE_SUIT)]
    corners = pyramid.cut_all(poses, CORNER)
    marks, suits, _ = classify("reader", corners.reshape(-1, *INDEX_WINDOW.size[::-1], 3))
    if any(marks.argmax(axis=1) != mark) or suits.min(axis=0).max() < DISTINCT:
        return card
    ranks = np.array([end.marks for end in card.ends])
    return replace(card, ends=tuple(indices_of([end.corner for end in card.ends], ranks, suits)))
