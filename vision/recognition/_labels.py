"""What each output of the reader and the inspector means, in order."""

from enum import IntEnum

from vision.recognition._sighting import RANKS

FOREIGN_RANKS = ("1", "V", "D", "R", "B", "C", "T", "E", "H", "Д")
"""Other countries' index letters. They are classes so that they never pass for 7, Q, K or 8."""

MARKS = (*RANKS, *FOREIGN_RANKS, "joker", "nothing")
JOKER_MARK = MARKS.index("joker")
NO_MARK = MARKS.index("nothing")

PIP_COUNTS = 11
"""Ace to Ten, then one class for every court card."""


class Kind(IntEnum):
    NOTHING = 0
    PLAIN = 1
    JOKER = 2
    BACK = 3
