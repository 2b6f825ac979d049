"""Reads the cards in one picture."""

from collections.abc import Sequence
from dataclasses import replace

from vision.picture import Picture
from vision.recognition._deck import Lesson, Sample, TaughtDeck
from vision.recognition._geometry import HALF_TURN, OUTLINE, place, pose_of
from vision.recognition._jokers import name_jokers
from vision.recognition._labels import Kind
from vision.recognition._lesson import in_dealt_order
from vision.recognition._piles import hidden_backs
from vision.recognition._pyramid import Pyramid
from vision.recognition._reader import inspect
from vision.recognition._scoring import SURE_OF_A_BACK, Verdict, judge
from vision.recognition._search import find_candidates
from vision.recognition._sighting import Sighting
from vision.recognition._suppression import suppress_cards, usual_width
from vision.recognition._templates import Templates

SLIPS = ((0, 0), (-0.12, 0), (0.12, 0), (0, -0.12), (0, 0.12))
"""In card widths: where a card may come down when it is turned over."""


class Recogniser:
    """Finds and reads poker cards of any ordinary deck, at any rotation, touching or fanned.

    A frame is rows of blue, green and red bytes. `card_width` is a card's short side in pixels;
    without it every size is tried, which takes several times as long.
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
        pyramid, templates = Pyramid(frame), self._templates
        candidates = find_candidates(pyramid, card_width)
        verdicts = judge(pyramid, candidates, templates.letters if templates else {})
        if templates:
            verdicts = [templates.review(pyramid, verdict) for verdict in verdicts]
        verdicts = name_jokers(suppress_cards(verdicts), pyramid)
        if width := usual_width(verdicts) or card_width:
            verdicts += hidden_backs(verdicts, pyramid, width)
        sightings = [_sighting(v) for v in verdicts if v.kind != Kind.BACK or _counts(v, pyramid)]
        return tuple(sorted(sightings, key=lambda sighting: sighting.center))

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
        pyramid = Pyramid(frame)
        verdicts = judge(pyramid, find_candidates(pyramid, card_width), {})
        laid = list(zip(cards, in_dealt_order(verdicts, cards), strict=True))
        taught = [
            (card, _sighting(replace(seen, confidence=1.0, likeliest=(card,))))
            for card, seen in laid
        ]
        return Lesson(
            tuple(seen for _, seen in taught),
            tuple(Sample.cut(frame, seen, card) for card, seen in taught),
            tuple((card, seen.likeliest[0]) for card, seen in laid if seen.contradicts(card)),
        )


def _counts(back: Verdict, pyramid: Pyramid) -> bool:
    """What lies mostly beyond the picture's edge is seen as streaks, which pass for a pattern."""
    x, y = back.candidate.middle
    return back.sure and 0 < x < pyramid.width and 0 < y < pyramid.height


def _sighting(verdict: Verdict) -> Sighting:
    a, b, c, d = ((x, y) for x, y in verdict.candidate.outline.tolist())
    card = verdict.likeliest[0] if verdict.likeliest else None
    ends = verdict.candidate.ends
    indices = len(ends) if verdict.is_taught else sum(end.has_mark for end in ends)
    return Sighting(
        card, verdict.sure, verdict.confidence, (a, b, c, d), verdict.likeliest, indices
    )
