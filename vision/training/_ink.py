"""Printing on a small picture: masks, figures and the stock they are printed on."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import LENGTH, NO_MARK, Kind
from vision.training._chance import Chance, Colour

WIDTH = 144
HEIGHT = round(WIDTH * LENGTH)
WHITE = (255.0, 255.0, 255.0)
PALE_INKS = [(240, 240, 240), (190, 190, 185), (90, 180, 215), (215, 200, 150)]
BRIGHT_INKS = [(50, 45, 220), (70, 60, 235), (60, 40, 190), (225, 170, 50)]
Box = tuple[float, float, float, float]
"""Centre x, centre y, width and height, in card widths."""


@dataclass
class Piece:
    """Anything that lies on the table: a picture with alpha, at ever smaller sizes."""

    levels: list[Picture]
    size: tuple[float, float] = (1, LENGTH)
    kind: Kind = Kind.NOTHING
    mark: int = NO_MARK
    meant: int = -1
    """Its mark, or what its pips tell if it has none."""
    suit: int = -1
    pips: int = -1
    court: int = -1
    card_shaped: bool = True
    one_index: bool = False
    reach: float = 0.18
    """How far in from its side its index ends."""
    decoy: tuple[float, float] | None = None
    """A corner within it that looks like a card's."""


def levels(picture: Picture, alpha: Picture) -> list[Picture]:
    found: list[Picture] = [cv2.merge([picture, alpha])]
    for shrink in (1.7, 2.9, 4.9):
        size = (max(2, round(alpha.shape[1] / shrink)), max(2, round(alpha.shape[0] / shrink)))
        found.append(cv2.resize(found[0], size, interpolation=cv2.INTER_AREA))
    return found


def thing(picture: Picture, alpha: Picture, width: float) -> Piece:
    """A piece that is no card of any game. `width` is in card widths."""
    size = (width, width * alpha.shape[0] / alpha.shape[1])
    return Piece(levels(picture, alpha), size, card_shaped=False)


def sheet(colour: Colour = WHITE, width: int = WIDTH, height: int = HEIGHT) -> Picture:
    return cv2.rectangle(
        np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1
    )


@cache
def rounded(radius: int, width: int = WIDTH, height: int = HEIGHT) -> Picture:
    y, x = np.mgrid[:height, :width] + 0.5
    dx = np.maximum(abs(x - width / 2) - (width / 2 - radius), 0)
    dy = np.maximum(abs(y - height / 2) - (height / 2 - radius), 0)
    return np.asarray(np.clip(radius + 0.5 - np.hypot(dx, dy), 0, 1) * 255, np.uint8)


def on_any_paper(face: Picture, chance: Chance) -> Picture:
    """Now and then, the same face in pale inks on dark card, or on parchment or foil."""
    if chance.happens(0.035):
        paper = np.array(chance.near(chance.choice([(90, 175, 215), (150, 190, 215)]), 18)) / 255
        grain = 1 + chance.clouds(WIDTH, HEIGHT, 9, 12)[..., None] * chance.uniform(0, 0.09)
        return np.asarray(np.clip(face * paper * grain, 0, 255), np.uint8)
    if not chance.happens(0.11):
        return face
    paper = np.array(chance.colour((0, 0.3 if chance.happens(0.7) else 1), (0.03, 0.27)))
    for_black = chance.near(chance.choice(PALE_INKS), 15)
    for_red = chance.near(chance.choice([for_black, *PALE_INKS[2:], *BRIGHT_INKS]), 15)
    shades = face.astype(np.float32)
    inked = np.clip((255 - shades.min(axis=2, keepdims=True)) / 215, 0, 1)
    red = np.clip((shades[..., 2:] - shades[..., 1:2]) / (inked * 130 + 1), 0, 1)
    colour = red * for_red + (1 - red) * for_black
    return np.asarray(paper + (colour - paper) * inked * chance.uniform(0.65, 1), np.uint8)


def card_stock(face: Picture, chance: Chance, sleeved: float = 0.07) -> list[Picture]:
    """Cuts a printed face out as a card: tinted or worn now and then, with round corners."""
    if chance.happens(0.3):
        tint = (chance.uniform(0.75, 1), chance.uniform(0.93, 1), 1.0)
        face = (face * np.array(tint, np.float32)).astype(np.uint8)
    if chance.happens(0.15):
        wear = np.clip(chance.clouds(WIDTH, HEIGHT, 50, 70) - 0.6, 0, 1) * chance.uniform(0.1, 0.6)
        face = (face + (235.0 - face) * wear[..., None]).astype(np.uint8)
    if chance.happens(sleeved):
        return levels(_sleeved(face, chance), rounded(1))
    return levels(face, rounded(chance.randint(5, 12)))


def _sleeved(face: Picture, chance: Chance) -> Picture:
    """A sleeve shows a rim of its own back, has square corners, and dulls the print."""
    sleeve = sheet(chance.colour())
    card = np.dstack([face, rounded(chance.randint(5, 12))])
    size = chance.uniform(0.93, 0.98)
    paste(sleeve, card, (0.5, LENGTH / 2, size, LENGTH * size))
    film = chance.uniform(0, 0.25)
    return np.asarray(sleeve * (1 - film) + 215 * film, np.uint8)


def trim(mask: Picture) -> Picture:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width] if width else mask


def paste(page: Picture, figure: Picture, box: Box) -> None:
    """Lays a picture with alpha into a box, clipped to the page."""
    x, y, w, h = (v * WIDTH for v in box)
    width, height = max(1, round(w)), max(1, round(h))
    left, top = round(x - width / 2), round(y - height / 2)
    under = page[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)]
    if under.size:
        over = cv2.resize(figure, (width, height), interpolation=cv2.INTER_AREA)
        over = over[max(0, -top) :, max(0, -left) :][: under.shape[0], : under.shape[1]]
        alpha = over[..., 3] / np.float32(255)
        under[:] = cv2.blendLinear(under, cv2.cvtColor(over, cv2.COLOR_BGRA2BGR), 1 - alpha, alpha)


def stamp(page: Picture, mask: Picture, box: Box, colour: Colour) -> None:
    paste(page, cv2.merge([sheet(colour, mask.shape[1], mask.shape[0]), mask]), box)


def frame(page: Picture, x: float, y: float, colour: Colour, thickness: int = 1) -> None:
    """A rectangle so far in from the page's edges; filled when the thickness is -1."""
    left, top = round(x * WIDTH), round(y * WIDTH)
    far = (page.shape[1] - 1 - left, page.shape[0] - 1 - top)
    cv2.rectangle(page, (left, top), far, colour, thickness)


def both_ends(page: Picture) -> Picture:
    """Repeats whatever is printed, turned half round."""
    return np.asarray(np.minimum(page, page[::-1, ::-1]))


def opaque(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)
