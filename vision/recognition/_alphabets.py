"""Turns index letters into ranks. One deck has one alphabet, so its cards explain each other.

V is a Jack beside a French D, and a Queen beside a Dutch H. A smudged K beside a J is no "Kn".
"""

from collections.abc import Mapping

import numpy as np

from vision.recognition._geometry import Floats
from vision.recognition._labels import JOKER_MARK, LETTERS, MARKS
from vision.recognition._sighting import RANKS

ALPHABETS = {
    "English": "A J Q K",
    "French": "A/1 V D R",
    "German": "A B D K",
    "Dutch": "A B V H",
    "Scandinavian": "A/E Kn/B D K",
    "Polish": "A W D K",
    "Russian": "T B Д K",
}
"""The letters of the Ace, Jack, Queen and King."""
STRAY = 0.01
"""How likely a card is to be of another deck, or in letters that are not listed."""
RARITY = 3
"""How much rarer than a J a foreign letter is, in the pictures that the scorer was fitted to."""


def _meanings(letters: str) -> Floats:
    """How likely each mark is to be printed for each rank."""
    meanings = np.zeros((JOKER_MARK, len(RANKS)))
    for row, mark in zip(meanings, MARKS, strict=False):
        ranks = [RANKS.index(rank) for rank in LETTERS.get(mark) or [mark]]
        row[ranks] = 1 if mark in RANKS[1:10] else STRAY / len(ranks)
    for rank, marks in zip("AJQK", letters.split(), strict=True):
        meanings[[MARKS.index(mark) for mark in marks.split("/")], RANKS.index(rank)] = 1
    meanings[len(RANKS) :] *= RARITY
    return meanings


MEANINGS = np.array([_meanings(letters) for letters in ALPHABETS.values()])
PRIORS = np.array([RARITY * 2 if name == "English" else 1 for name in ALPHABETS], float)


def ranks_of(marks: Floats, is_plain: Floats, taught: Mapping[str, str]) -> Floats:
    """For each candidate, the probability of each rank, given the marks of them all.

    `taught` has the ranks that the GM has given to letters of two meanings.
    """
    meanings = MEANINGS.copy()
    for letter, rank in taught.items():
        row = meanings[:, MARKS.index(letter)]
        row[:] = row.sum(axis=1, keepdims=True) * np.equal(RANKS, rank)
    ranks = marks @ meanings
    support = np.log(is_plain * ranks.sum(axis=2) + 1 - is_plain)
    # A letter that is misread is misread in every suit, so each letter has one vote, and only on
    # the cards that show another.
    letters = marks.argmax(axis=1)
    alike = letters[:, None] == letters
    by_others = (support / alike.sum(axis=1)) @ ~alike
    weights = PRIORS[:, None] * np.exp(by_others - by_others.max(axis=0))
    weighed = (weights[:, :, None] * ranks).sum(axis=0)
    return np.asarray(weighed / weighed.sum(axis=1, keepdims=True))
