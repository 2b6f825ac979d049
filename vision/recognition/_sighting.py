"""What the recogniser reports: one sighting for each physical card in a picture."""

import math
from dataclasses import dataclass

from vision.picture import Point

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
PLAIN_CARDS = tuple(rank + suit for suit in SUITS for rank in RANKS)
JOKERS = ("RJ", "BJ")


@dataclass(frozen=True)
class Sighting:
    """One card, face up or face down. Places are in the picture's pixels."""

    card: str | None
    """The likeliest reading, such as "KS", "10H" or "RJ"; None for a card that lies face down."""
    sure: bool
    """Whether to act on it. A Joker may be sure while its colour is only a guess."""
    confidence: float
    corners: tuple[Point, Point, Point, Point]
    """Clockwise from an index corner; the first two span a short side. Hidden ones are inferred."""
    likeliest: tuple[str, ...] = ()
    """The readings to offer a person when it is not sure, best first."""
    indices: int = 2
    """How many of its two corner indices show. Of a card that lies on top, both do."""
    colour_known: bool = True
    """False for a Joker whose colour is a guess: it is untaught, and no other lies in view."""
    too_small: bool = False
    """It is too small or too steep in the picture for it, or those beyond it, to be read surely."""

    @property
    def center(self) -> Point:
        across, down = zip(*self.corners, strict=True)
        return sum(across) / 4, sum(down) / 4

    @property
    def width(self) -> float:
        return math.dist(self.corners[0], self.corners[1])
