"""A photo's hands. The GM's page mends this and sends it back."""

import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated, Self

import numpy as np
from pydantic import AfterValidator, BaseModel, Field

from firmware_host.rules import DECK, MOST_COMBATANTS, parse_card
from firmware_host.snaps._piles import Pile, piles_of
from vision import Sighting
from vision.calibration import Plane
from vision.picture import Point

_Card = Annotated[str, Field(max_length=20), AfterValidator(parse_card)]
_Name = Annotated[str, Field(max_length=200)]
_Share = Annotated[float, Field(ge=-2, le=2)]
"""Of the photo's width or height. A card may lie across its edge."""
_Point = tuple[_Share, _Share]
_Millimetres = Annotated[float, Field(ge=-10_000, le=10_000)]
_Length = Annotated[float, Field(gt=0, le=400)]


class DraftCard(BaseModel, frozen=True):
    card: _Card
    sure: bool = True
    colour_known: bool = True
    likeliest: tuple[_Card, ...] = Field((), max_length=len(DECK))
    corners: tuple[_Point, ...] = Field((), max_length=4)
    """As fractions of the photo. A card that the GM added has none."""


class DraftHand(BaseModel, frozen=True):
    cards: tuple[DraftCard, ...] = Field(max_length=len(DECK))
    """Empty while it lies face down."""
    centre: _Point
    """As fractions of the photo."""
    at: tuple[_Millimetres, _Millimetres] | None = None
    """On the table, from the point beneath the lens."""
    facing: float | None = Field(None, ge=0, le=180)
    zone: int | None = Field(None, ge=1, le=MOST_COMBATANTS)
    """The zone in which it lies, if the mat's markers are in the photo."""
    name: _Name | None = None
    """A name or an id."""
    is_named_by_gm: bool = False
    """The page leaves such a name in place when it has the others matched again."""
    is_apart: bool = False
    """The GM says that it is no part of the hand beside it."""

    @property
    def position(self) -> complex:
        return complex(*self.at or (0, 0))

    @property
    def is_faint(self) -> bool:
        """Nothing in it is surely a card: a character sheet is full of digits too."""
        return bool(self.cards) and not (self.name or any(card.sure for card in self.cards))

    def joined(self, other: Self) -> Self:
        """With the cards that lie beside it."""
        if not (self.cards and other.cards):
            return self if self.cards else other.model_copy(update={"name": self.name})
        at = (self.position + other.position) / 2
        centre = tuple((a + b) / 2 for a, b in zip(self.centre, other.centre, strict=True))
        both = {"cards": self.cards + other.cards, "centre": centre, "at": _rounded(at)}
        return self.model_copy(update=both)


class Draft(BaseModel, frozen=True):
    hands: tuple[DraftHand, ...] = Field(max_length=len(DECK))
    size: tuple[_Length, _Length]
    """The photo's width and height, in usual card widths: for drawing it."""
    too_small: bool = False
    """Something like cards lies in it, too small or too steep to read."""
    same_round: bool = False
    skipped: tuple[_Name, ...] = Field((), max_length=MOST_COMBATANTS)
    """Those whom the GM says have no hand in the photo."""


def draft_of(
    sightings: Sequence[Sighting],
    plane: Plane,
    size: Point,
    copies: Callable[[str], int],
    zone_at: Callable[[Point], int | None] | None = None,
) -> Draft:
    """The hands among a photo's cards, unnamed. `zone_at` is given if markers place the zones."""
    piles = piles_of((card for card in sightings if card.card), plane)
    if zone_at:
        zoned = _by_zone(piles, lambda pile: zone_at(_pixel_of(pile, plane)))
    else:
        backs = piles_of((card for card in sightings if not card.card), plane)
        zoned = [(None, pile) for pile in piles + backs]
    alike = Counter(card.card for _, pile in zoned for card in pile.cards if card.sure)

    def card_of(seen: Sighting, card: str) -> DraftCard:
        return DraftCard(
            card=card,
            # More alike than the decks hold means that one is misread.
            sure=seen.sure and alike[card] <= max(copies(card), 1),
            colour_known=seen.colour_known,
            likeliest=seen.likeliest,
            corners=tuple(_share(corner, size) for corner in seen.corners),
        )

    hands = tuple(
        DraftHand(
            cards=tuple(card_of(seen, seen.card) for seen in pile.cards if seen.card),
            centre=_share(_pixel_of(pile, plane), size),
            at=_rounded(pile.at),
            facing=round(pile.facing),
            zone=zone,
        )
        for zone, pile in zoned[: len(DECK)]
    )
    width = statistics.median(card.width for card in sightings) if sightings else max(size)
    return Draft(hands=hands, size=(size[0] / width, size[1] / width))


def _pixel_of(pile: Pile, plane: Plane) -> Point:
    return plane.to_picture([(pile.at.real, pile.at.imag)])[0]


def _rounded(at: complex) -> Point:
    x, y = np.clip([at.real, at.imag], -10_000, 10_000).round().tolist()
    return x, y


def _share(point: Point, size: Point) -> Point:
    return round(point[0] / size[0], 4), round(point[1] / size[1], 4)


def _by_zone(
    piles: list[Pile], zone_of: Callable[[Pile], int | None]
) -> list[tuple[int | None, Pile]]:
    """What lies outside the zones is the deck or the discards."""
    zones: dict[int, Pile] = {}
    for pile in piles:
        if zone := zone_of(pile):
            cards = zones[zone].cards if zone in zones else ()
            zones[zone] = Pile(cards + pile.cards, pile.at, pile.facing)
    return [(zone, zones[zone]) for zone in sorted(zones)]
