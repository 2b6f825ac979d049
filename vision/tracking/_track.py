"""One card, followed from frame to frame, and the vote on which card it is.

A track is *arriving* until its reads agree, or plainly will not. Then it is *settled* or in
*doubt*. Either may be voted on again: a doubt after any sure read, and a settled card after a
read that differs and had a better view of it.
"""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from vision.recognition import JOKERS, Sighting
from vision.tracking._background import Background
from vision.tracking._reading import Presence
from vision.tracking._similarity import AT_REST, apart, kind
from vision.tracking._votes import SURE_VOTES, Visibility, Vote

DOUBT_VOTES = 4.0
"""After this many reads without such a lead, a card is reported as unsure."""

_ids = itertools.count(1)


@dataclass(eq=False)
class Track:
    sighting: Sighting
    rested: Sighting
    """As it last lay still and whole, which places it best. A hand that flips it draws it aside."""
    background: Background
    seen_at: float
    id: int = field(default_factory=lambda: next(_ids))
    presence: Presence = Presence.ARRIVING
    votes: list[Vote] = field(default_factory=list)
    best_visibility: Visibility = Visibility.HANDLED
    """The best that has surely shown it to be this card."""
    misses: int = 0
    """The reads that have failed to find it since one last did."""
    read_surely: bool = True
    """The last read that found it was sure."""
    on_top: bool = True
    """And it showed the whole card: nothing much lies on it."""
    awaited: bool = False
    """Its place is bare, but it may be in the air, being turned over."""

    @property
    def settled(self) -> bool:
        return self.presence is not Presence.ARRIVING and self.sighting.sure

    def could_be(self, vote: Vote) -> bool:
        """Whether a read that names another card is of this one: a mug makes a diamond of a heart.

        Only two whole views that differ prove that the card has been exchanged.
        """
        known, seen = self.sighting, vote.sighting
        alike = known.card in seen.likeliest or seen.card in (*known.likeliest, *JOKERS)
        exchanged = vote.is_firm and self.best_visibility is Visibility.WHOLE
        return alike and not exchanged

    def take(self, vote: Vote, now: float) -> bool:
        """Takes in a read, and says whether that has made it sure of a card that it was not."""
        seen = vote.sighting
        self.seen_at, self.misses, self.read_surely = now, 0, seen.sure
        self.on_top, self.awaited = vote.is_firm, False
        if self.presence is Presence.ARRIVING:
            if apart(seen, self.sighting) > AT_REST:
                self.votes.clear()
            self.sighting = self.rested = seen
            return self._count(vote)
        if vote.is_firm and vote.weight >= 1:
            self.rested = seen
        self.presence = Presence.SEEN
        if self._is_disputed_by(vote):
            return self._count(vote)
        self.votes.clear()
        if seen.sure == self.sighting.sure:  # A card half hidden by a mug is also misplaced.
            self.sighting = replace(self.sighting, corners=seen.corners)
            self.best_visibility = max(self.best_visibility, vote.visibility)
        return False

    def _is_disputed_by(self, vote: Vote) -> bool:
        if self.settled:
            return (
                kind(vote.sighting.card) != kind(self.sighting.card)
                and vote.visibility > self.best_visibility
            )
        return vote.sighting.sure or bool(self.votes)

    def _count(self, vote: Vote) -> bool:
        self.votes.append(vote)
        tally: dict[str | None, float] = defaultdict(float)
        for each in self.votes:
            tally[kind(each.sighting.card)] += each.weight * each.sighting.sure
        lead = 2 * tally[kind(vote.sighting.card)] - sum(tally.values())
        if round(lead, 1) >= SURE_VOTES:
            self.sighting, self.best_visibility = vote.sighting, vote.visibility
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
