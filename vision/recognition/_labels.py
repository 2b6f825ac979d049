"""What each output of the reader and the inspector means, in order."""

from enum import IntEnum

from vision.recognition._sighting import RANKS

STRANGE_LETTER = "?"
"""Such as a tarot's Cavalier. It is a class so that it never passes for a letter that is known."""
LETTERS = {
    **dict.fromkeys(["1", "E", "T"], "A"),
    **dict.fromkeys(["B", "Kn", "W"], "J"),
    **dict.fromkeys(["D", "Д"], "Q"),
    **dict.fromkeys(["R", "H"], "K"),
    "V": "JQ",
    STRANGE_LETTER: "JQK",
}
"""Other countries' index letters, and the ranks that each may mean. Russian Т and В look Latin."""

MARKS = (*RANKS, *LETTERS, "joker", "nothing")
JOKER_MARK = MARKS.index("joker")
NO_MARK = MARKS.index("nothing")

PIP_COUNTS = 11
"""Ace to Ten, then one class for every court card."""
COURTS = ("J", "Q", "K")
"""Most decks draw each in much the same way, which shows from further than its index does."""


class Kind(IntEnum):
    NOTHING = 0
    PLAIN = 1
    JOKER = 2
    BACK = 3
