"""A photo's hands, each with a name on it. The GM's page mends this and sends it back."""

import statistics
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, Field

from firmware_host.rules import Combatant, Fight, hand_of, parse_card
from firmware_host.rules.internal import DECK, MOST_COMBATANTS
from firmware_host.snaps._hands import Pile, piles_of, rows_of
from firmware_host.snaps._seating import match_seats
from vision import Sighting
from vision.picture import Point

Positions = Mapping[str, complex]
"""Where the GM last put each name, in card widths from the photo's centre."""

CLEARLY_CLOSER = 0.75
"""Cards side by side are one hand only if this much nearer to each other than any others are."""

_Card = Annotated[str, Field(max_length=20), AfterValidator(parse_card)]
_Name = Annotated[str, Field(max_length=200)]
_Share = Annotated[float, Field(ge=-2, le=2)]
"""Of the photo's width or height. A card may lie across its edge."""
_Point = tuple[_Share, _Share]
_Length = Annotated[float, Field(gt=0, le=400)]


class DraftCard(BaseModel, frozen=True):
    card: _Card
    sure: bool = True
    likeliest: tuple[_Card, ...] = Field((), max_length=len(DECK))
    corners: tuple[_Point, ...] = Field((), max_length=4)
    """As fractions of the photo. A card that the GM added has none."""


class DraftHand(BaseModel, frozen=True):
    cards: tuple[DraftCard, ...] = Field(max_length=len(DECK))
    """Empty while it lies face down."""
    centre: _Point
    """As fractions of the photo."""
    zone: int | None = Field(None, ge=1, le=MOST_COMBATANTS)
    """The zone in which it lies, if the mat's markers are in the photo."""
    name: _Name | None = None
    is_named_by_gm: bool = False
    """The page leaves such a name in place when it has the others matched again."""


class Draft(BaseModel, frozen=True):
    hands: tuple[DraftHand, ...] = Field(max_length=len(DECK))
    size: tuple[_Length, _Length]
    """The photo's width and height, in card widths."""
    same_round: bool = False
    skipped: tuple[_Name, ...] = Field((), max_length=MOST_COMBATANTS)
    """Those whom the GM says have no hand in the photo."""

    def at(self, hand: DraftHand) -> complex:
        """In card widths from the photo's centre."""
        (x, y), (width, height) = hand.centre, self.size
        return complex((x - 0.5) * width, (y - 0.5) * height)

    def named(self, fight: Fight, seats: Positions) -> Self:
        """With a name on each hand that has none, for as long as there are names left."""
        given = {*self.skipped, *(hand.name for hand in self.hands)}
        unnamed = [hand for hand in self.hands if not hand.name]
        holders = {hand: fight.in_zone(hand.zone) for hand in unnamed if hand.zone}
        names = {hand: who.name for hand, who in holders.items() if who and who.name not in given}
        loose = [hand for hand in unnamed if not hand.zone]
        waiting = _expected(fight, given, len(loose))
        for at, name in _match([self.at(hand) for hand in loose], waiting, seats).items():
            names[loose[at]] = name
        hands = (h.model_copy(update={"name": h.name or names.get(h)}) for h in self.hands)
        return self.model_copy(update={"hands": tuple(hands)})


def draft_of(
    sightings: Sequence[Sighting],
    size: Point,
    fight: Fight,
    zone_at: Callable[[Point], int | None] | None = None,
) -> Draft:
    """The hands among a photo's cards, unnamed. `zone_at` is given if markers place the zones."""
    piles = piles_of(card for card in sightings if card.card)
    width = statistics.median(card.width for card in sightings) if sightings else max(size)
    if zone_at:
        zoned = _by_zone(piles, zone_at)
    else:
        due = [hand_of(fight, who.name).due for who in _takers(fight)]
        backs = piles_of(card for card in sightings if not card.card)
        piles = _with_face_down(_side_by_side(piles, due), backs, len(due), width)
        zoned = [(None, pile) for pile in piles]
    copies = Counter(card.card for _, pile in zoned for card in pile.cards if card.sure)

    def card_of(seen: Sighting, card: str) -> DraftCard:
        corners = tuple(_share(corner, size) for corner in seen.corners)
        # A deck has one of each, so one of two alike is misread.
        sure = seen.sure and copies[card] == 1
        return DraftCard(card=card, sure=sure, likeliest=seen.likeliest, corners=corners)

    hands = tuple(
        DraftHand(
            cards=tuple(card_of(seen, seen.card) for seen in pile.cards if seen.card),
            centre=_share((pile.centre.real, pile.centre.imag), size),
            zone=zone,
        )
        for zone, pile in zoned[: len(DECK)]
    )
    return Draft(hands=hands, size=(size[0] / width, size[1] / width))


def _share(point: Point, size: Point) -> Point:
    return round(point[0] / size[0], 4), round(point[1] / size[1], 4)


def _by_zone(
    piles: list[Pile], zone_at: Callable[[Point], int | None]
) -> list[tuple[int | None, Pile]]:
    """What lies outside the zones is the deck or the discards."""
    zones: dict[int, tuple[Sighting, ...]] = {}
    for pile in piles:
        if zone := zone_at((pile.centre.real, pile.centre.imag)):
            zones[zone] = zones.get(zone, ()) + pile.cards
    return [(zone, Pile(zones[zone])) for zone in sorted(zones)]


def _side_by_side(piles: list[Pile], due: list[int]) -> list[Pile]:
    """Joins the nearest piles, when some are due several cards and have not fanned them."""
    if sum(len(pile.cards) for pile in piles) > sum(due):
        return piles
    joined, widest = list(piles), 0.0
    while len(joined) > len(due):
        one, other = min(combinations(joined, 2), key=_distance)
        widest = _distance((one, other))
        joined[joined.index(one)] = Pile(one.cards + other.cards)
        joined.remove(other)
    gaps = map(_distance, combinations(joined, 2))
    return joined if all(widest < CLEARLY_CLOSER * gap for gap in gaps) else piles


def _distance(pair: tuple[Pile, Pile]) -> float:
    return abs(pair[0].centre - pair[1].centre)


def _with_face_down(piles: list[Pile], backs: list[Pile], takers: int, width: float) -> list[Pile]:
    """A hand that is still face down keeps its place in the row, or every later name would slip."""
    both = piles + backs
    rows = [[both[at] for at in row] for row in rows_of([pile.centre / width for pile in both])]
    dealt = [pile for row in rows if any(each in piles for each in row) for pile in row]
    return dealt if len(piles) < len(dealt) == takers else piles


def _seated(fight: Fight) -> list[Combatant]:
    return sorted((who for who in fight.visible if who.zone), key=lambda who: who.zone or 0)


def _takers(fight: Fight) -> list[Combatant]:
    return [who for who in _seated(fight) if who.is_dealt_in]


def _expected(fight: Fight, given: set[str | None], hands: int) -> list[str]:
    """Who may have these hands, in zone order. The count tells who has left a card lying."""
    everyone = [who for who in _seated(fight) if who.name not in given]
    standing = [who for who in everyone if who.condition != "out"]
    takers = [who for who in _takers(fight) if who in everyone]
    not_kept = [who for who in takers if not who.deal.kept]
    fitting = (each for each in (takers, standing, everyone, not_kept) if len(each) == hands)
    return [who.name for who in next(fitting, takers)]


def _match(hands: list[complex], names: list[str], seats: Positions) -> dict[int, str]:
    """Those with a seat get the hand that lies there. The others follow in order."""
    known = [name for name in names if name in seats]
    pairs = match_seats(hands, [seats[name] for name in known])
    found = {hand: known[seat] for hand, seat in pairs.items()}
    spare_hands = [hand for hand in range(len(hands)) if hand not in found]
    spare_names = [name for name in names if name not in found.values()]
    if found and len(spare_hands) < len(spare_names):
        spare_names.sort(key=lambda name: name in seats)  # An empty seat was dealt nothing.
    return found | dict(zip(spare_hands, spare_names, strict=False))
