"""Made-up evidence, for the steps that follow the networks."""

import numpy as np

from vision.recognition import ANCHOR, MARKS, MIDDLE, SUITS, Candidate, Kind
from vision.recognition._finder import Corner
from vision.recognition._geometry import HALF_TURN, place
from vision.recognition._reader import indices_of
from vision.recognition._scoring import Verdict


def index(card, x, *, width=63, is_far=False, rank=1.0, suit=1.0):
    """Of an upright card whose near index is at that x, with each part's chance of being right."""
    pose = np.column_stack([np.eye(2) * width, (x, 0) - ANCHOR * width])
    pose = pose @ HALF_TURN if is_far else pose
    corner = Corner(place(pose, ANCHOR), pose, place(pose, MIDDLE), width, 0.8, False, 2, "finder")
    right, rival = np.eye(len(MARKS))[[MARKS.index(card[:-1]), MARKS.index("Q")]]
    marks = rank * right + (1 - rank) * rival
    suits = np.where([each == card[-1] for each in SUITS], suit, (1 - suit) / 3)
    return indices_of([corner], marks[None], suits[None])[0]


def verdict(card, x, *, ends=2, confidence=0.999, others=None, **how):
    """`others` has the chance of each other card that it may be."""
    indices = tuple(index(card, x, is_far=bool(end), **how) for end in range(ends))
    others = others or {}
    return Verdict(Candidate(indices), Kind.PLAIN, confidence, (card, *others), (*others.values(),))
