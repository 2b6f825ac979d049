"""One card, followed from frame to frame, and the vote on which card it is.

A track is *arriving* until its reads agree, or plainly will not. Then it is *settled* or in
*doubt*. Either may be voted on again: a doubt after any sure read, and a settled card after a
read that differs and had a better view of it.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from vision.picture import Point
from vision.recognition import JOKERS, Sighting
from vision.tracking._background import Background
from vision.tracking._reading import Presence

SURE_VOTES = 2.0
"""By how many sure reads of a still card one reading must lead all others."""
DOUBT_VOTES = 4.0
"""After this many reads without such a lead, a card is reported as unsure."""
SAME_PLACE, AT_REST = 0.35, 0.1
"""In card widths: how far a card may shift and be the same card, and be lying still."""
SAME_ANGLE = 25.0

_ids = itertools.count(1)


class View(IntEnum):
    """How well a read could see a card. Half an index can look just like another."""

    HANDLED = 0
    """One index, and a hand about."""
    PART = 1
    """One index, and all is steady: the rest lies under a card or a mug, or out of the picture."""
    WHOLE = 2
    """Both indices, or its back."""


@dataclass(frozen=True)
class Vote:
    sighting: Sighting
    view: View
    weight: float

    @property
    def is_firm(self) -> bool:
        return self.sighting.sure and self.view is View.WHOLE


@dataclass(eq=False)
class Track:
    sighting: Sighting
    background: Background
    seen_at: float
    id: int = field(default_factory=lambda: next(_ids))
    presence: Presence = Presence.ARRIVING
    votes: list[Vote] = field(default_factory=list)
    best_view: View = View.HANDLED
    """The best that has surely shown it to be this card."""
    misses: int = 0
    """The reads that have failed to find it since one last did."""
    in_plain_sight: bool = True
    """The last read that found it was sure."""
    on_top: bool = True
    """And it showed the whole card: nothing much lies on it."""

    @property
    def settled(self) -> bool:
        return self.presence is not Presence.ARRIVING and self.sighting.sure

    def could_be(self, vote: Vote) -> bool:
        """Whether a read that names another card is of this one: a mug makes a diamond of a heart.

        Only two whole views that differ prove that the card has been exchanged.
        """
        known, seen = self.sighting, vote.sighting
        alike = known.card in seen.likeliest or seen.card in (*known.likeliest, *JOKERS)
        exchanged = vote.is_firm and self.best_view is View.WHOLE
        return alike and not exchanged

    def take(self, vote: Vote, now: float) -> bool:
        """Takes in a read, and says whether that has made it sure of a card that it was not."""
        seen = vote.sighting
        self.seen_at, self.misses, self.in_plain_sight = now, 0, seen.sure
        self.on_top = vote.is_firm
        if self.presence is Presence.ARRIVING:
            if apart(seen, self.sighting) > AT_REST:
                self.votes.clear()
            self.sighting = seen
            return self._count(vote)
        self.presence = Presence.SEEN
        if self._is_disputed_by(vote):
            return self._count(vote)
        self.votes.clear()
        if seen.sure == self.sighting.sure:  # A card half hidden by a mug is also misplaced.
            self.sighting = replace(self.sighting, corners=seen.corners)
            self.best_view = max(self.best_view, vote.view)
        return False

    def _is_disputed_by(self, vote: Vote) -> bool:
        if self.settled:
            return kind(vote.sighting) != kind(self.sighting) and vote.view > self.best_view
        return vote.sighting.sure or bool(self.votes)

    def _count(self, vote: Vote) -> bool:
        self.votes.append(vote)
        tally: dict[str | None, float] = defaultdict(float)
        for each in self.votes:
            tally[kind(each.sighting)] += each.weight * each.sighting.sure
        lead = 2 * tally[kind(vote.sighting)] - sum(tally.values())
        if round(lead, 1) >= SURE_VOTES:
            self.sighting, self.best_view = vote.sighting, vote.view
        elif round(sum(each.weight for each in self.votes), 1) >= DOUBT_VOTES:
            self.sighting = _doubt([each.sighting for each in self.votes])
        else:
            return False
        self.presence = Presence.SEEN
        self.votes.clear()
        return self.sighting.sure


def _doubt(reads: Sequence[Sighting]) -> Sighting:
    best = max(reads, key=lambda read: read.confidence)
    guesses = (best.card, *(read.card for read in reads), *best.likeliest)
    likeliest = tuple(dict.fromkeys(guess for guess in guesses if guess))
    return replace(best, sure=False, likeliest=likeliest)


def kind(sighting: Sighting) -> str | None:
    """A Joker's colour is a guess, and may differ from read to read."""
    return JOKERS[0] if sighting.card in JOKERS else sighting.card


def apart(this: Sighting, that: Sighting) -> float:
    """In card widths."""
    return math.dist(this.center, that.center) / max(this.width, that.width, 1.0)


def lie_alike(this: Sighting, that: Sighting) -> bool:
    turn = (bearing(*this.corners[:2]) - bearing(*that.corners[:2])) % 180
    return apart(this, that) <= SAME_PLACE and not SAME_ANGLE < turn < 180 - SAME_ANGLE


def bearing(start: Point, end: Point) -> float:
    """Degrees clockwise from the picture's x axis."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
