"""Still pictures of drawn cards on a table."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from vision.picture import Picture, Point
from vision.scenes._deck import card_picture
from vision.scenes._paint import cloth, paste, placement, with_shadow

FELT = (62, 98, 34)
"""Card-table green, as blue, green and red."""

FAN_STEP = 0.27
"""How far each card of a fan lies to the right of the last, in card widths."""
FAN_TURN = 7.0
"""How many degrees each card of a fan is turned from the last."""


class Laid(NamedTuple):
    """A card ("KS", "RJ" or BACK) with its centre in pixels and its clockwise turn in degrees."""

    card: str
    at: Point
    angle: float = 0


def lay(
    cards: Iterable[Laid],
    size: tuple[int, int] = (1280, 720),
    card_width: int = 120,
    on: Picture | None = None,
) -> Picture:
    """Cards on green felt, or on a copy of the picture `on`. Later cards cover earlier ones."""
    picture = cloth(size, FELT) if on is None else on.copy()
    for card, at, angle in cards:
        sprite = with_shadow(card_picture(card, card_width), reach=2)
        paste(picture, sprite, placement(sprite, at, angle))
    return picture


def lay_in_zones(
    hands: Mapping[int, str],
    zones: tuple[int, int] = (5, 2),
    size: tuple[int, int] = (1280, 720),
    card_width: int = 120,
) -> Picture:
    """Hands such as {1: "KS", 2: "4H 9C", 3: "back"}, fanned in zones that divide the picture."""
    columns, rows = zones
    cards = []
    for zone, hand in hands.items():
        row, column = divmod(zone - 1, columns)
        x, y = (column + 0.5) * size[0] / columns, (row + 0.5) * size[1] / rows
        for place, card in enumerate(hand.split()):
            step = place - (len(hand.split()) - 1) / 2
            cards.append(Laid(card, (x + step * FAN_STEP * card_width, y), step * FAN_TURN))
    return lay(cards, size, card_width)
