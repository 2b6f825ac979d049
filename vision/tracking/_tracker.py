"""Gives each read to its track. A card counts once reads agree, and until its place is bare."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from vision.picture import Point
from vision.recognition import JOKERS, Sighting
from vision.tracking._background import Background, is_bare
from vision.tracking._cells import Cells, share
from vision.tracking._motion import MotionFrame
from vision.tracking._reading import Presence
from vision.tracking._similarity import FAN, SAME_PLACE, apart, kind, lie_alike
from vision.tracking._track import Track
from vision.tracking._votes import Vote, vote_of

MISSES, ELUSIVE_MISSES = 2, 8
"""An arriving track is dropped after this many reads fail to find it."""
DOUBT_SECONDS = 10.0
"""An unsure card may be no card at all, so out of sight it is remembered only this long."""
ARRIVAL_SECONDS = 2.0
"""Cards do not come unseen. Where nothing has moved for this long, an unsure one is a shadow."""
FLIP_SECONDS = 0.4
"""A hand that turns a card over pauses no longer than this."""
HIDDEN = 0.3
"""The share of a card's place that changes when something hides it."""
SLIVER = 0.12
"""A place that shows less than this from under other cards cannot be judged."""
INNER, OUTER = 0.88, 1.15
"""Scales of a card's outline: safely inside it, and safely round it."""


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.copies = 1
        """How many of one card may lie on the table."""
        self.background: Background | None = None
        """The table as it was last seen beside a card."""

    def having(self, presence: Presence) -> list[Track]:
        return [track for track in self.tracks if track.presence is presence]

    def in_view(self) -> list[Sighting]:
        """The settled cards that can be seen."""
        return [track.sighting for track in self.having(Presence.SEEN) if track.settled]

    def undecided(self) -> list[Sighting]:
        """The cards that want another read."""
        return [
            track.sighting
            for track in self.tracks
            if track.presence is Presence.ARRIVING
            or track.awaited
            or (track.votes and not track.misses)
        ]

    def mark_occluded(self, unread: Cells, current: MotionFrame) -> None:
        """Between reads: a card is covered while much of its place looks different."""
        changed = unread.any()
        for track in self.having(Presence.SEEN) + self.having(Presence.COVERED):
            if track.misses or (
                changed and share(unread, current.under([track.sighting])) > HIDDEN
            ):
                track.presence = Presence.COVERED
            else:
                track.presence, track.seen_at = Presence.SEEN, current.time
            if not track.settled and current.time - track.seen_at >= DOUBT_SECONDS:
                self.tracks.remove(track)

    def carry(self, move: Callable[[Sequence[Point]], Sequence[Point]]) -> None:
        """The mat or the picture has moved, and the cards with it."""

        def moved(sighting: Sighting) -> Sighting:
            a, b, c, d = move(sighting.corners)
            return replace(sighting, corners=(a, b, c, d))

        for track in self.tracks:
            track.sighting, track.rested = moved(track.sighting), moved(track.rested)

    def expected(self, read: Cells, current: MotionFrame) -> list[Track]:
        """The tracks that a read of those cells should find."""
        return [track for track in self.tracks if _touches(track.sighting, read, current)]

    def keep_within(self, watched: Cells, current: MotionFrame) -> None:
        self.tracks = self.expected(watched, current)

    def update(self, sightings: Sequence[Sighting], read: Cells, current: MotionFrame) -> None:
        """Takes in a read that is good for every card that touches the cells `read`."""
        expected = self.expected(read, current)
        votes = [vote_of(seen, sightings, current) for seen in sightings]
        # Any other may have been cut by the edge of what was read, unless it is plainly whole.
        votes = [vote for vote in votes if vote.is_firm or _touches(vote.sighting, read, current)]
        found = self._assign(votes, current)
        arriving = self.having(Presence.ARRIVING)
        settled = [track for track, vote in found.items() if track.take(vote, current.time)]
        _follow_joker_colours(found, self.copies)
        for track in {*arriving, *settled}.intersection(found):
            self._learn_background(track, current)
        for track in expected:
            if track not in found:
                self._miss(track, current)
        for track in settled:
            self._drop_superseded(track, current)

    def learn_backgrounds(self, current: MotionFrame) -> None:
        """Learns the table afresh: in the present light, and without the hand that dealt."""
        # What lies on any other card, and sticks out, would pass for table.
        for track in self._top_cards():
            self._learn_background(track, current)

    def drop_tracks_on_background(
        self, earlier: MotionFrame, sighting: Sighting, current: MotionFrame
    ) -> bool:
        """Drops covered tracks whose place, `earlier`, looked like the table round this new card.

        A card is always dealt onto the table, so that is background, and not a hand.
        """
        table = self._background_around(sighting, current)
        bare = [
            track
            for track in self.having(Presence.COVERED)
            if is_bare(earlier, earlier.under([track.sighting], INNER), track.background, table)
        ]
        for track in bare:
            self.tracks.remove(track)
        return bool(bare)

    def _top_cards(self) -> list[Track]:
        return [track for track in self.having(Presence.SEEN) if track.on_top]

    def _assign(self, votes: list[Vote], current: MotionFrame) -> dict[Track, Vote]:
        """The best pairs first, so that no card of a fan takes its neighbour's track."""
        named = {kind(vote.sighting.card) for vote in votes}
        lost = [track.sighting for track in self.tracks if kind(track.sighting.card) not in named]
        pairs = [
            (track, vote)
            for track in self.tracks
            for vote in votes
            if _fits(track, vote, lost, current)
        ]
        found: dict[Track, Vote] = {}
        for track, vote in sorted(pairs, key=lambda pair: _cost(*pair)):
            if track not in found and vote not in found.values():
                found[track] = vote
        unclaimed = [vote for vote in votes if vote not in found.values()]
        for vote in sorted(unclaimed, key=lambda vote: -vote.sighting.confidence):
            table = self._background_around(vote.sighting, current)
            if _is_credible(vote, table, current):
                self.tracks.append(Track(vote.sighting, vote.sighting, table, current.time))
                found[self.tracks[-1]] = vote
        return found

    def _miss(self, track: Track, current: MotionFrame) -> None:
        track.misses += 1
        if track.presence is Presence.ARRIVING:
            # A whole card that was surely read, and is still there, is only hard to find.
            track.votes = [vote for vote in track.votes if vote.is_firm]
            place = current.under([track.sighting])
            is_elusive = track.votes and track.background.still_shows(current, place)
            gone = track.misses >= (ELUSIVE_MISSES if is_elusive else MISSES)
        else:
            track.presence = Presence.COVERED
            gone = self._has_gone(track, current)
            track.awaited = gone and self._may_come_back(track, current)
        if gone and not track.awaited:
            self.tracks.remove(track)

    def _may_come_back(self, track: Track, current: MotionFrame) -> bool:
        """A card just lifted from a fan may land face down, where only its track can find it."""
        is_fanned = any(apart(seen, track.sighting) < FAN for seen in self.in_view())
        return is_fanned and not current.is_still(current.under([track.sighting]), FLIP_SECONDS)

    def _has_gone(self, track: Track, current: MotionFrame) -> bool:
        """Whether its place shows only table, and cards that can be seen."""
        place = current.under([track.sighting], INNER)
        if not current.is_still(place):
            return False
        others = self._top_cards()
        # A back is missed whenever it is overlapped, so for it only the top cards count. And with
        # none on top here, one index of a fan may peep out from under a hand that hides the rest.
        if track.sighting.card and (place & _under(others, current, INNER)).any():
            others = [other for other in self.having(Presence.SEEN) if other.read_surely]
        showing = place & ~_under(others, current)
        latest = self.background or track.background
        return share(showing, place) < SLIVER or is_bare(current, showing, track.background, latest)

    def _drop_superseded(self, track: Track, current: MotionFrame) -> None:
        """Drops the covered tracks that a newly settled card replaces, here or elsewhere."""
        card = track.sighting.card
        place = current.under([track.sighting])
        for other in self.having(Presence.COVERED):
            is_surplus = sum(each.sighting.card == card for each in self.tracks) > self.copies
            if (
                (card and other.sighting.card == card and is_surplus)
                or _was_flipped(other, track)
                or (_touches(other.sighting, place, current) and self._has_gone(other, current))
            ):
                self.tracks.remove(other)

    def _learn_background(self, track: Track, current: MotionFrame) -> None:
        track.background = self._background_around(track.sighting, current)
        if track.settled:
            self.background = track.background

    def _background_around(self, sighting: Sighting, current: MotionFrame) -> Background:
        # A covered card may have gone, and left table; but one this near may lie beneath.
        cards = [
            track.sighting
            for track in self.tracks
            if track.presence is not Presence.COVERED or apart(track.sighting, sighting) < 1
        ]
        open_table = ~(current.under([sighting, *cards], OUTER) | current.moved)
        return Background(current, open_table, sighting)


def _follow_joker_colours(found: dict[Track, Vote], copies: int) -> None:
    """Jokers that were named apart take their colours from a read of them side by side."""
    read = {track: vote.sighting for track, vote in found.items()}
    jokers = [track for track in read if {track.sighting.card, read[track].card} <= {*JOKERS}]
    colours = [track.sighting.card for track in jokers]
    for track in jokers:
        is_guess = not track.sighting.colour_known or max(map(colours.count, JOKERS)) > copies
        if is_guess and read[track].colour_known:
            track.sighting = replace(track.sighting, card=read[track].card, colour_known=True)


def _under(tracks: Sequence[Track], current: MotionFrame, scale: float = 1.0) -> Cells:
    return current.under((track.sighting for track in tracks), scale)


def _touches(sighting: Sighting, cells: Cells, current: MotionFrame) -> bool:
    return bool((current.under([sighting], INNER) & cells).any())


def _is_credible(vote: Vote, table: Background, current: MotionFrame) -> bool:
    """Whether a sighting that fits no track deserves one."""
    seen, place = vote.sighting, current.under([vote.sighting], INNER)
    # A pattern in the cloth can pass for a taught card, but not for the paper it is printed on.
    if seen.indices == 0 and not vote.is_firm and table.matches(current, place):
        return False
    return seen.sure or not current.is_still(place, ARRIVAL_SECONDS)


def _fits(track: Track, vote: Vote, lost: Sequence[Sighting], current: MotionFrame) -> bool:
    """`lost` are the known cards that this read has not named anywhere."""
    known, seen = track.sighting, vote.sighting
    if not lie_alike(seen, known):
        return False
    same_side = (seen.card is None) == (known.card is None)
    if not track.settled:
        return same_side
    if kind(seen.card) == kind(known.card):
        # Backs are all alike. One that lies nearer to a lost face is that card, turned over.
        return bool(seen.card) or all(apart(seen, face) >= apart(seen, known) for face in lost)
    # A card that is named elsewhere is not this one, misread.
    if known in lost and track.could_be(vote):
        return True
    # Glare or a die can make a known card doubtful; that does not make it another.
    return not seen.sure and track.background.still_shows(current, current.under([known]))


def _cost(track: Track, vote: Vote) -> tuple[bool, float]:
    return kind(track.sighting.card) != kind(vote.sighting.card), apart(
        track.sighting, vote.sighting
    )


def _was_flipped(old: Track, new: Track) -> bool:
    other_side = (old.sighting.card is None) != (new.sighting.card is None)
    distance = min(apart(place, new.sighting) for place in (old.sighting, old.rested))
    return other_side and distance < SAME_PLACE
