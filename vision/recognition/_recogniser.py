"""Reads the cards in one picture."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from vision.calibration import CARD_WIDTH, Plane
from vision.picture import Picture
from vision.recognition._deck import Lesson, Sample, TaughtDeck
from vision.recognition._geometry import HALF_TURN, OUTLINE, place, pose_of
from vision.recognition._jokers import name_jokers
from vision.recognition._labels import Kind
from vision.recognition._lesson import in_dealt_order, whole_cards
from vision.recognition._piles import hidden_backs
from vision.recognition._pyramid import Pyramid, spans
from vision.recognition._reader import inspect
from vision.recognition._repeats import weigh_repeats
from vision.recognition._scoring import SURE_OF_A_BACK, Verdict, judge
from vision.recognition._scouting import SMALLEST_CARD, scout
from vision.recognition._search import find_candidates
from vision.recognition._sighting import Sighting
from vision.recognition._suppression import suppress_cards, usual_width
from vision.recognition._templates import Templates

SLIPS = ((0, 0), (-0.12, 0), (0.12, 0), (0, -0.12), (0, 0.12))
"""In card widths: where a card may come down when it is turned over."""
CARD_SHAPED = 1.0
"""The strength of two corners together."""
OTHER_SIZE = 1.45
LEGIBLE_PIXELS = (40, 26)
"""A card's width, across the camera's gaze and along it, below which size explains a doubt."""
FINDABLE_PIXELS = (28, 14)
"""Beside a card that is smaller still, others may lie unseen."""


@dataclass(frozen=True)
class Survey:
    sightings: tuple[Sighting, ...]
    plane: Plane | None
    """None if no card showed it."""

    @property
    def too_small(self) -> bool:
        return any(seen.too_small for seen in self.sightings)


class Recogniser:
    """Finds and reads poker cards of any ordinary deck, at any rotation, touching or fanned.

    A frame is rows of blue, green and red bytes. `card_width` is a card's short side in pixels;
    without it the cards may be of any size and slant, which takes several times as long.
    """

    def __init__(self, deck: TaughtDeck | None = None) -> None:
        self.deck = deck

    @property
    def deck(self) -> TaughtDeck | None:
        """The taught deck that it consults, if any. May be assigned."""
        return self._deck

    @deck.setter
    def deck(self, deck: TaughtDeck | None) -> None:
        self._templates = Templates(deck._samples) if deck and deck._samples else None
        self._deck = deck

    def read(self, frame: Picture, card_width: float | None = None) -> tuple[Sighting, ...]:
        """One sighting for each card, face up or face down, from left to right."""
        return self.survey(frame, _overhead(frame, card_width)).sightings

    def survey(
        self,
        frame: Picture,
        plane: Plane | None = None,
        *,
        copies: int = 1,
        smallest: float = SMALLEST_CARD,
    ) -> Survey:
        """The cards, and the plane that they lie on. `copies` of each may be in play.

        With no plane given, it scouts for cards down to `smallest` pixels wide to find one.
        """
        templates = self._templates
        pyramid, verdicts = _judged(frame, plane, templates.letters if templates else {}, smallest)
        if templates:
            verdicts = [templates.review(pyramid, verdict) for verdict in verdicts]
        verdicts = [v for v in suppress_cards(verdicts) if _counts(v, pyramid)]
        verdicts = name_jokers(weigh_repeats(verdicts, copies), pyramid, copies)
        if pyramid.plane:
            verdicts += hidden_backs(verdicts, pyramid, usual_width(verdicts) or CARD_WIDTH)
        sightings = sorted((_sighting(v, pyramid) for v in verdicts), key=lambda s: s.center)
        sure = [seen.corners for seen in sightings if seen.sure]
        if sure and not plane:
            plane = Plane.of_cards(sure, pyramid.size)
            # Only now have the taught cards shown the plane, on which the others may match too.
            if templates and not pyramid.plane and len(sure) < len(sightings):
                return self.survey(frame, plane, copies=copies)
        return Survey(tuple(sightings), plane)

    def back_at(self, frame: Picture, card: Sighting) -> Sighting | None:
        """The face-down card that lies about where that card lay, if there is one.

        `read` can miss a back on top of a fan, whose white border has no corners to find.
        """
        pyramid, pose = Pyramid(frame), pose_of(card.corners)
        poses = [pose @ ((1, 0, across), (0, 1, down), (0, 0, 1)) for across, down in SLIPS]
        scores = inspect(pyramid, [[p, p @ HALF_TURN] for p in poses])[:, Kind.BACK].tolist()
        if max(scores) < SURE_OF_A_BACK:
            return None
        a, b, c, d = map(tuple, place(poses[scores.index(max(scores))], OUTLINE).tolist())
        return Sighting(None, True, max(scores), (a, b, c, d), (), 0)

    def study(
        self, frame: Picture, cards: Sequence[str], card_width: float | None = None
    ) -> Lesson:
        """Learns `cards` from a frame where they lie apart, in rows, in that order.

        Raises LessonError when it sees more cards or fewer.
        """
        pyramid, verdicts = _judged(frame, _overhead(frame, card_width), {})
        shapes = [v.candidate.outline for v in verdicts if v.candidate.found > CARD_SHAPED]
        if shapes and len(whole_cards(verdicts)) != len(cards):
            # Cards that cannot be read yet show their plane only by their shape.
            plane = Plane.of_cards([pyramid.to_pixels(shape) for shape in shapes], pyramid.size)
            pyramid, verdicts = _judged(frame, plane, {})
        laid = list(zip(cards, in_dealt_order(verdicts, cards), strict=True))
        taught = [
            (card, _sighting(replace(seen, confidence=1.0, likeliest=(card,)), pyramid))
            for card, seen in laid
        ]
        return Lesson(
            tuple(seen for _, seen in taught),
            tuple(Sample.cut(frame, seen, card) for card, seen in taught),
            tuple((card, seen.likeliest[0]) for card, seen in laid if seen.contradicts(card)),
        )


def _overhead(frame: Picture, card_width: float | None) -> Plane | None:
    if card_width is None:
        return None
    if not 0 < card_width < math.inf:
        raise ValueError(f"A card cannot be {card_width} pixels wide. Give a positive width.")
    return Plane.overhead(card_width, (frame.shape[1], frame.shape[0]))


def _judged(
    frame: Picture, plane: Plane | None, letters: Mapping[str, str], smallest: float = SMALLEST_CARD
) -> tuple[Pyramid, list[Verdict]]:
    pyramid = Pyramid(frame, plane)
    if not plane:
        return scout(pyramid, letters, smallest)
    return pyramid, judge(pyramid, find_candidates(pyramid, CARD_WIDTH), letters)


def _counts(card: Verdict, pyramid: Pyramid) -> bool:
    """Only print that is surely read can make a card of something of another size."""
    fits = not pyramid.plane or 1 / OTHER_SIZE < card.candidate.width / CARD_WIDTH < OTHER_SIZE
    if card.kind != Kind.BACK:
        return fits or card.sure
    # What lies mostly beyond the picture's edge is seen as streaks, which pass for a pattern.
    return fits and card.sure and bool(pyramid.plane and pyramid.shows(card.candidate.middle)[0])


def _is_too_small(card: Verdict, pyramid: Pyramid) -> bool:
    pixels = spans(pyramid.axes_in_pixels(card.candidate.pose[None]))
    return bool((pixels < (FINDABLE_PIXELS if card.sure else LEGIBLE_PIXELS)).any())


def _sighting(verdict: Verdict, pyramid: Pyramid) -> Sighting:
    a, b, c, d = ((x, y) for x, y in pyramid.to_pixels(verdict.candidate.outline).tolist())
    card = verdict.likeliest[0] if verdict.likeliest else None
    ends = verdict.candidate.ends
    indices = len(ends) if verdict.is_taught else sum(end.has_mark for end in ends)
    return Sighting(
        card,
        verdict.sure,
        verdict.confidence,
        (a, b, c, d),
        verdict.likeliest,
        indices,
        verdict.colour_known,
        too_small=_is_too_small(verdict, pyramid),
    )
