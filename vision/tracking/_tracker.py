"""Follows cards across frames. One counts once reads agree, and until its place is seen bare."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from vision.picture import Picture, Point
from vision.recognition import JOKERS, Sighting
from vision.tracking._background import Background
from vision.tracking._motion import Cells, cells_within, share
from vision.tracking._reading import Presence

SURE_VOTES = 2.0
"""Sure reads of a still card that must agree before it counts."""
MOVING_VOTE = 1 / 3
"""What a read is worth while the card's place is moving: it may be passing in a hand."""
DOUBT_VOTES = 4.0
"""After this many reads without agreement, a card is reported as unsure."""
MISSES = 2
"""An arriving track is dropped after this many reads fail to find it."""
DOUBT_SECONDS = 10.0
"""An unsure card may be no card at all, so out of sight it is remembered only this long."""
SAME_PLACE, AT_REST = 0.35, 0.1
"""In card widths: how far a card may shift and be the same card, and be lying still."""
SAME_ANGLE = 25.0
MOVING, HIDDEN = 0.1, 0.3
"""The share of a card's place that changes when something nears it, and when it hides it."""
SLIVER = 0.12
"""A place that shows less than this from under other cards cannot be judged."""
INNER, OUTER, SURROUND = 0.88, 1.15, 2.0
"""Scales of a card's outline: safely inside it, safely round it, and the table about it."""


@dataclass(frozen=True, eq=False)
class MotionFrame:
    """One frame, as the motion check saw it."""

    thumb: Picture
    size: Point
    moved: Cells
    time: float

    def under(self, sightings: Iterable[Sighting], scale: float = 1.0) -> Cells:
        return cells_within((sighting.corners for sighting in sightings), self.size, scale)


@dataclass(eq=False)
class Track:
    """One physical card, followed from frame to frame."""

    id: int
    sighting: Sighting
    seen_at: float
    presence: Presence = Presence.ARRIVING
    background: Background | None = None
    votes: list[tuple[Sighting, float]] = field(default_factory=list)
    misses: int = 0
    """The reads that have failed to find it since one last did."""
    in_plain_sight: bool = True
    """The last read that found it was sure."""
    on_top: bool = True
    """And it showed both indices, or its back: nothing much lies on it."""

    @property
    def settled(self) -> bool:
        return self.presence is not Presence.ARRIVING and self.sighting.sure

    def take(self, sighting: Sighting, current: MotionFrame) -> None:
        self.seen_at, self.misses, self.in_plain_sight = current.time, 0, sighting.sure
        self.on_top = sighting.sure and (sighting.card is None or sighting.indices == 2)
        is_same_doubt = self.presence is not Presence.ARRIVING and not (sighting.sure or self.votes)
        if self.settled or is_same_doubt:
            if sighting.sure or not self.settled:  # A card half hidden by a mug is also misplaced.
                self.sighting = replace(self.sighting, corners=sighting.corners)
            self.presence = Presence.SEEN
            return
        if _apart(sighting, self.sighting) > AT_REST:
            self.votes.clear()
        moving = share(current.moved, current.under([sighting])) > MOVING
        self.votes.append((sighting, MOVING_VOTE if moving else 1.0))
        sure = [(vote, weight) for vote, weight in self.votes if vote.sure]
        unanimous = len({_kind(vote) for vote, _ in sure}) == 1
        if unanimous and round(sum(weight for _, weight in sure), 1) >= SURE_VOTES:
            self.sighting, self.presence = sure[-1][0], Presence.SEEN
            self.votes.clear()
        elif round(sum(weight for _, weight in self.votes), 1) >= DOUBT_VOTES:
            self.sighting, self.presence = _doubt([vote for vote, _ in self.votes]), Presence.SEEN
            self.votes.clear()
        elif self.presence is Presence.ARRIVING:
            self.sighting = sighting
        else:
            self.presence = Presence.SEEN


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.background: Background | None = None
        """The table as it was last seen beside a card."""
        self._ids = itertools.count(1)

    def having(self, presence: Presence) -> list[Track]:
        return [track for track in self.tracks if track.presence is presence]

    def undecided(self) -> list[Sighting]:
        """The cards that want another read."""
        return [
            track.sighting
            for track in self.tracks
            if track.votes and track.presence is not Presence.COVERED
        ]

    def missed(self) -> list[Sighting]:
        return [track.sighting for track in self.tracks if track.misses]

    def mark_occluded(self, unread: Cells, current: MotionFrame) -> None:
        """Between reads: a card is covered while much of its place looks different."""
        changed = unread.any()
        for track in self.tracks:
            if track.presence is not Presence.ARRIVING and not track.misses:
                hidden = changed and share(unread, current.under([track.sighting])) > HIDDEN
                track.presence = Presence.COVERED if hidden else Presence.SEEN
                track.seen_at = track.seen_at if hidden else current.time
        self.tracks = [
            track
            for track in self.tracks
            if track.settled
            or track.presence is not Presence.COVERED
            or current.time - track.seen_at < DOUBT_SECONDS
        ]

    def carry(self, move: Callable[[Sequence[Point]], Sequence[Point]]) -> None:
        """The mat or the picture has moved, and the cards with it."""
        for track in self.tracks:
            a, b, c, d = move(track.sighting.corners)
            track.sighting = replace(track.sighting, corners=(a, b, c, d))

    def update(self, sightings: Sequence[Sighting], read: Cells, current: MotionFrame) -> None:
        """Takes in a read that is good for every card that touches the cells `read`."""

        def was_read(sighting: Sighting) -> bool:
            return bool((current.under([sighting], INNER) & read).any())

        missing = [track for track in self.tracks if was_read(track.sighting)]
        unsettled = {track for track in self.tracks if not track.settled}
        found: list[Track] = []
        for seen in sorted(filter(was_read, sightings), key=lambda s: -s.confidence):
            sighting = replace(seen, sure=False) if self._may_be_misread(seen, sightings) else seen
            track = self._track_of(sighting, found, current)
            if track is None:
                track = Track(next(self._ids), sighting, current.time)
                self.tracks.append(track)
            track.take(sighting, current)
            found.append(track)

        for track in found:
            if track.presence is Presence.SEEN and track.background is None:
                self._update_background(track, current)
        for track in missing:
            if track not in found:
                self._miss(track, current)
        for track in found:
            if track.settled and track in unsettled:
                self._drop_superseded(track, current)

    def update_backgrounds(self, current: MotionFrame) -> None:
        """While all is calm, learns the table afresh, without the hand that dealt each card."""
        for track in self.having(Presence.SEEN):
            if track.on_top:  # Else what lies on it, and sticks out, would pass for table.
                self._update_background(track, current)

    def drop_tracks_on_background(
        self, earlier: Picture, sighting: Sighting, current: MotionFrame
    ) -> bool:
        """Drops covered tracks whose place, `earlier`, looked like the table round this new card.

        A card is always dealt onto the table, so that is background, and not a hand.
        """
        background = self._background_around(sighting, current)
        bare = [
            track
            for track in self.having(Presence.COVERED)
            if _is_bare(track, [background], earlier, current.under([track.sighting], INNER))
        ]
        self.tracks = [track for track in self.tracks if track not in bare]
        return bool(bare)

    def _may_be_misread(self, sighting: Sighting, others: Sequence[Sighting]) -> bool:
        """Half covered, a known card may look like another: a mug makes a diamond of a heart."""
        if sighting.card is None or sighting.indices == 2:
            return False
        here = {
            _kind(track.sighting)
            for track in self.tracks
            if track.settled and track.sighting.card and _lie_alike(sighting, track.sighting)
        }
        lost = here - set(map(_kind, others))
        suspects = lost if sighting.card in JOKERS else lost.intersection(sighting.likeliest)
        return bool(suspects) and _kind(sighting) not in here

    def _track_of(
        self, sighting: Sighting, taken: list[Track], current: MotionFrame
    ) -> Track | None:
        def fits(track: Track) -> bool:
            known = track.sighting
            if not _lie_alike(sighting, known):
                return False
            if not track.settled:
                return (sighting.card is None) == (known.card is None)
            if sighting.sure:
                return _kind(sighting) == _kind(known)
            # Glare or a die can make a known card doubtful; that does not make it another.
            return known.card in (sighting.card, *sighting.likeliest) or bool(
                track.background
                and track.background.still_shows(current.thumb, current.under([known]))
            )

        return min(
            (track for track in self.tracks if track not in taken and fits(track)),
            key=lambda t: (_kind(t.sighting) != _kind(sighting), _apart(sighting, t.sighting)),
            default=None,
        )

    def _miss(self, track: Track, current: MotionFrame) -> None:
        track.misses += 1
        if track.presence is Presence.ARRIVING:
            gone = track.misses >= MISSES
        else:
            track.presence = Presence.COVERED
            gone = self._has_gone(track, current)
        if gone:
            self.tracks.remove(track)

    def _has_gone(self, track: Track, current: MotionFrame) -> bool:
        place = current.under([track.sighting], INNER)
        if share(current.moved, place) > MOVING:
            return False
        others = [t for t in self.tracks if t.presence is not Presence.COVERED and t.in_plain_sight]
        if not (place & current.under((t.sighting for t in others if t.on_top), INNER)).any():
            others = []  # One index of a fan may peep out from under a hand that hides the rest.
        showing = place & ~current.under(other.sighting for other in others)
        if share(showing, place) < SLIVER:
            above = current.under(other.sighting for other in others if other.settled)
            return share(~above, place) < SLIVER
        return _is_bare(track, [track.background, self.background], current.thumb, showing)

    def _drop_superseded(self, track: Track, current: MotionFrame) -> None:
        """Drops the covered tracks that a newly settled card replaces, here or elsewhere."""
        card = track.sighting.card
        others = [other for other in self.tracks if other is not track]
        if card in JOKERS and any(
            other.settled and other.presence is Presence.SEEN and other.sighting.card == card
            for other in others
        ):
            # Read one at a time, two Jokers may well be given one colour.
            card = JOKERS[1 - JOKERS.index(card)]
            track.sighting = replace(track.sighting, card=card)
        place = current.under([track.sighting])
        for other in others:
            if other.presence is Presence.COVERED and (
                (card is not None and other.sighting.card == card)
                or _was_flipped(other, track)
                or (
                    share(place, current.under([other.sighting])) and self._has_gone(other, current)
                )
            ):
                self.tracks.remove(other)

    def _update_background(self, track: Track, current: MotionFrame) -> None:
        track.background = self._background_around(track.sighting, current)
        if track.settled:
            self.background = track.background

    def _background_around(self, sighting: Sighting, current: MotionFrame) -> Background:
        # A covered card may have gone, and left table; but one this near may lie beneath.
        cards = [
            track.sighting
            for track in self.tracks
            if track.presence is not Presence.COVERED or _apart(track.sighting, sighting) < 1
        ]
        open_table = ~(current.under([sighting, *cards], OUTER) | current.moved)
        return Background(current.thumb, open_table, current.under([sighting], SURROUND))


def _was_flipped(old: Track, new: Track) -> bool:
    other_side = (old.sighting.card is None) != (new.sighting.card is None)
    return other_side and old.misses > 0 and _apart(old.sighting, new.sighting) < SAME_PLACE


def _is_bare(
    track: Track, tables: Iterable[Background | None], thumb: Picture, place: Cells
) -> bool:
    if not place.any():
        return True  # It has slid out of the picture.
    if track.background and track.background.still_shows(thumb, place):
        return False
    return any(table.is_bare(thumb, place) for table in tables if table)


def _doubt(votes: Sequence[Sighting]) -> Sighting:
    best = max(votes, key=lambda vote: vote.confidence)
    guesses = (best.card, *(vote.card for vote in votes), *best.likeliest)
    likeliest = tuple(dict.fromkeys(guess for guess in guesses if guess))
    return replace(best, sure=False, likeliest=likeliest)


def _kind(sighting: Sighting) -> str | None:
    """A Joker's colour is a guess, and may differ from read to read."""
    return JOKERS[0] if sighting.card in JOKERS else sighting.card


def _apart(this: Sighting, that: Sighting) -> float:
    return math.dist(this.center, that.center) / max(this.width, that.width, 1.0)


def _lie_alike(this: Sighting, that: Sighting) -> bool:
    turn = (bearing(*this.corners[:2]) - bearing(*that.corners[:2])) % 180
    return _apart(this, that) <= SAME_PLACE and not SAME_ANGLE < turn < 180 - SAME_ANGLE


def bearing(start: Point, end: Point) -> float:
    """Degrees clockwise from the picture's x axis."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
