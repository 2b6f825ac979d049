"""Finds the seats of earlier photos in this one, and says how sure that is.

Between two photos the table has turned and shifted under the lens: seat = turn * hand + shift.
Each way of giving the hands to the seats is a hypothesis, with a Kalman filter on that turn and
shift, and is weighed by how likely it makes what is seen: where the hands lie, which way they
face, how many cards each is due, and where the camera would have stood. A beam keeps the
likeliest.
"""

import cmath
import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from vision.calibration import Motion

Array = NDArray[Any]
Key = TypeVar("Key", bound=Hashable)

ELSEWHERE = -1
"""In place of a seat: the hand lies at none."""

SCATTER = 70.0
"""Millimetres by which a hand usually misses its seat, each way. Near neighbours aim better."""
SCATTER_OF_GAP, LEAST_SCATTER = 0.3, 15.0
TABLE_AREA = 1.5e6
STRAYS, STRAY_BACKS = 0.05, 1.0
"""How many piles a photo usually has at nobody's seat: the discards, a newcomer's, the deck."""
EXTRA_CARD = 0.1
"""The odds of a card beside a full hand, as after a throwback."""
LAID_OUT_ANEW = 0.01
"""The chance that the seats say nothing, at another table or with everyone in another chair."""
TIDY, TIDINESS = 0.8, 3.0
"""The share of hands that face as they did, and the von Mises concentration of those."""

HEADINGS = np.radians(np.arange(-180, 180, 15))
TURN_ERROR = 0.09
"""About each heading, in radians; and as a share of the scale, which the plane gives roughly."""
USUAL_TURN = math.radians(20)
SWAY, WALK = 150.0, 600.0
STEPS_BACK = {0: 0.575, -300: 0.16, 300: 0.16, -600: 0.04, 600: 0.04}
"""The chances that the GM stands where they did, give or take a step to fit the table in."""
SLID, WENT_ROUND = 0.02, 0.005
"""The chances that they stand further along that side, or on another."""
SHOWN = 0.1, 0.04, 70.0
"""The odds of the motion that the tabletop shows, and the errors of its turn and shift. It may be
only a map's, so the odds are low: against a GM who seems not to have moved, it makes a question."""
BEAM, HOPELESS = 400, 14
"""The most hypotheses kept, and the log likelihood by which one may trail the best."""
SAME_SEAT = 2.5 * SCATTER


class Seat(NamedTuple):
    at: complex
    facing: complex = 0
    """The direction of its cards with the angle doubled, so that their two ends are alike.
    It is shorter the more they vary."""

    @classmethod
    def of(cls, at: complex, degrees: float | None) -> Self:
        return cls(at, 0 if degrees is None else cmath.rect(1, math.radians(2 * degrees)))


class Sitter(NamedTuple):
    seat: Seat
    odds: float
    """That they have a hand in the photo."""
    due: int


class Lying(NamedTuple):
    """A hand in the photo."""

    spot: Seat
    cards: int
    """0 for what may well be no hand at all, such as cards that lie face down."""
    sitter: int | None = None
    """Whose it is, if that has been said. They may have changed chairs."""
    may_join: bool = True


def match_seats(
    hands: Sequence[Lying],
    sitters: Sequence[Sitter],
    unseated_odds: Sequence[float] = (),
    shown: Motion | None = None,
) -> Array:
    """For each hand, the chance that it is each sitter's; and last, that it lies ELSEWHERE.

    `unseated_odds` are those of everyone who may have a hand, but has no seat as yet.
    `shown` takes the hands to the seats, going by what else lies on the table.
    """
    chances = np.zeros((len(hands), len(sitters) + 1))
    if not hands or not sitters:
        return chances + 1
    order = sorted(
        range(len(hands)), key=lambda at: (hands[at].sitter is None, not hands[at].cards)
    )
    beam = _Beam.start(hands, sitters, shown)
    spoken_for = [hand.sitter for hand in hands if hand.sitter is not None]
    for at in order:
        beam = beam.grown(hands[at], sitters, sorted(unseated_odds, reverse=True), spoken_for)
    total = np.logaddexp(np.logaddexp.reduce(beam.score), _anew(hands, sitters, unseated_odds))
    for step, at in enumerate(order):
        np.add.at(chances[at], beam.seats[:, step], np.exp(beam.score - total))
    chances[:, ELSEWHERE] = 1 - chances[:, :ELSEWHERE].sum(axis=1)
    return chances


def _anew(hands: Sequence[Lying], sitters: Sequence[Sitter], unseated: Sequence[float]) -> float:
    """The log likelihood of the hands if each may lie anywhere, and be anyone's."""
    free = sorted([*(each.odds for each in sitters), *unseated])
    score = math.log(LAID_OUT_ANEW)
    for hand in sorted(hands, key=lambda hand: hand.sitter is None):
        if hand.cards:
            odds = sum(free) + STRAYS if hand.sitter is None else sitters[hand.sitter].odds
            free = free[:-1]
        else:
            odds = STRAY_BACKS
        score += math.log(odds / TABLE_AREA)
    return score


@dataclass(frozen=True)
class _Beam:
    """The hypotheses that are left, one to a row."""

    score: Array
    view: Array
    """The turn and the shift."""
    covariance: Array
    seats: Array
    """Of each hand so far."""
    held: Array
    """How many cards each sitter has so far; -1 for no hand."""
    unseated: Array
    """How many hands have gone to those without a seat."""

    @classmethod
    def start(cls, hands: Sequence[Lying], sitters: Sequence[Sitter], shown: Motion | None) -> Self:
        usual = np.exp(-((HEADINGS / USUAL_TURN) ** 2) / 2)
        middles = [np.mean([each[0].at for each in group]) for group in (hands, sitters)]
        views = [(*shown, *SHOWN)] if shown else []
        for turn, share in zip(np.exp(1j * HEADINGS), usual / usual.sum(), strict=True):
            walked = SLID * share + WENT_ROUND / len(HEADINGS)
            views.append((turn, middles[1] - turn * middles[0], walked, TURN_ERROR, WALK))
            for back, chance in STEPS_BACK.items():
                views.append((turn, 1j * back * turn, chance * share, TURN_ERROR, SWAY))
        view, chances, errors = np.hsplit(np.array(views), [2, 3])
        return cls(
            score=np.log(chances.real.ravel()),
            view=view,
            covariance=np.eye(2) * errors[:, None] ** 2,
            seats=np.zeros((len(view), 0), int),
            held=np.full((len(view), len(sitters)), -1),
            unseated=np.zeros(len(view), int),
        )

    def grown(
        self, hand: Lying, sitters: Sequence[Sitter], unseated: list[float], spoken_for: list[int]
    ) -> Self:
        """Each hypothesis with this hand at each seat, or at none; and of those, the best."""
        seats, facings = np.array([each.seat for each in sitters]).T
        terms = np.array([hand.spot.at, 1])
        lever = self.covariance @ terms.conj()
        variance = (lever @ terms).real[:, None] + _scatter(seats) ** 2
        miss = seats - (self.view @ terms)[:, None]
        near = np.exp(-(abs(miss) ** 2) / (2 * variance)) / (2 * math.pi * variance)
        turned = hand.spot.facing * np.exp(2j * np.angle(self.view[:, :1]))
        alike = TIDINESS * turned * facings.conj()
        faces = 1 - TIDY + TIDY * np.exp(alike.real) / np.i0(abs(alike[0]))
        odds, astray = self._odds(hand, sitters, unseated, spoken_for)
        likelihood = np.column_stack([odds * near * faces, astray / TABLE_AREA])
        scores = (self.score[:, None] + np.log(likelihood + 1e-300)).ravel()
        alive = np.flatnonzero(scores > scores.max() - HOPELESS)
        best = alive[np.argsort(-scores[alive])[:BEAM]]
        row, seat = np.divmod(best, len(sitters) + 1)
        is_seated = seat < len(sitters)
        seat[~is_seated] = ELSEWHERE
        gain = lever[row] / variance[row, seat, None] * is_seated[:, None]
        held = self.held[row]
        held[is_seated, seat[is_seated]] = held[is_seated, seat[is_seated]].clip(0) + hand.cards
        return type(self)(
            score=scores[best],
            view=self.view[row] + gain * miss[row, seat, None],
            covariance=self.covariance[row] - gain[:, :, None] * lever[row, None].conj(),
            seats=np.column_stack([self.seats[row], seat]),
            held=held,
            unseated=self.unseated[row] + (~is_seated & (hand.sitter is None) & (hand.cards > 0)),
        )

    def _odds(
        self, hand: Lying, sitters: Sequence[Sitter], unseated: list[float], spoken_for: list[int]
    ) -> tuple[Array, Array]:
        """Wherever it lies: that the hand is each sitter's, and that it is at no seat."""
        first = np.array([each.odds for each in sitters])
        has_room = self.held + max(hand.cards, 1) <= [each.due for each in sitters]
        further = np.where(has_room, 1, EXTRA_CARD) * hand.may_join
        if hand.sitter is not None:
            own = np.eye(len(sitters))[hand.sitter] * first
            return own, np.full(len(self.score), STRAYS * first[hand.sitter])
        fits = np.where([hand.cards <= each.due for each in sitters], 1, EXTRA_CARD)
        first = first * fits / fits.mean()
        first[spoken_for] = 0
        waiting = np.cumsum([0, *unseated[::-1]])[::-1][self.unseated.clip(max=len(unseated))]
        astray = waiting + (STRAYS if hand.cards else STRAY_BACKS)
        return np.where(self.held < 0, first, further), astray


def _scatter(seats: Array) -> Array:
    gaps = abs(seats[:, None] - seats) + np.diag(np.full(len(seats), np.inf))
    return np.asarray((SCATTER_OF_GAP * gaps.min(axis=1)).clip(LEAST_SCATTER, SCATTER))


def reseated(known: Mapping[Key, Seat], seen: Mapping[Key, Seat]) -> dict[Key, Seat]:
    """Everyone's seat, from where the camera usually stands, once some have been `seen` again."""
    both = [key for key in seen if key in known]
    fitting = list(both)
    while len(fitting) > max(len(both) / 2, 1):
        before, now = (np.array([seats[key].at for key in fitting]) for seats in (known, seen))
        turn = cmath.rect(1, cmath.phase(np.vdot(before - before.mean(), now - now.mean())))
        shift = complex((now - turn * before).mean())
        misses = abs(turn * before + shift - now)
        if misses.max() < SAME_SEAT:
            moved = {k: Seat(turn * s.at + shift, turn**2 * s.facing) for k, s in known.items()}
            seats = moved | dict(seen) | {key: _between(moved[key], seen[key]) for key in fitting}
            usual_stand = shift / 2 if abs(shift) < 3 * SWAY else 0
            return {key: Seat(seat.at - usual_stand, seat.facing) for key, seat in seats.items()}
        del fitting[misses.argmax()]  # They have changed chairs.
    # One hand cannot say how the camera stood, and several that fit nothing are another table.
    return dict(known if len(both) == len(seen) == 1 < len(known) else seen)


def _between(one: Seat, other: Seat) -> Seat:
    return Seat((one.at + other.at) / 2, (one.facing + other.facing) / 2)
