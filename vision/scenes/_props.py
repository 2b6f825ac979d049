"""What lies on a gaming table, seen from above and drawn to scale."""

from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw

from vision.calibration import CARD_WIDTH, MARKER_INSET, MARKER_TILE, STANDARD, Box, marker_cells
from vision.picture import Picture, Point
from vision.scenes._deck import CARDS, card_picture
from vision.scenes._paint import with_shadow
from vision.scenes._pen import Colour, curve, font

SKINS: tuple[Colour, ...] = ((236, 190, 160), (198, 140, 100), (120, 78, 54), (224, 172, 132))
_SLEEVES: tuple[Colour, ...] = ((52, 62, 110), (226, 222, 210), (168, 110, 36), (130, 36, 48))
_DICE: tuple[Colour, ...] = ((176, 28, 44), (236, 232, 220), (84, 44, 150), (24, 110, 170))
_DRAWING_SCALE = 4
"""Pixels to the millimetre at which props are drawn, before they are shrunk."""


@dataclass(frozen=True, eq=False)
class Sprite:
    picture: Picture
    """Blue, green and red multiplied by alpha, then alpha."""
    scale: float
    """Pixels to the millimetre."""
    grip: Point = (0, 0)
    """The point by which it is placed, in millimetres from its middle."""


class Sketch:
    """Draws in millimetres on a clear sheet."""

    def __init__(self, width: float, height: float) -> None:
        size = round(width * _DRAWING_SCALE), round(height * _DRAWING_SCALE)
        self._sheet = Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._sheet)

    def shape(self, points: list[Point], fill: Colour) -> None:
        self._draw.polygon(_pixels(points), fill)

    def stroke(self, points: list[Point], colour: Colour, width: float) -> None:
        self._draw.line(_pixels(points), colour, round(width * _DRAWING_SCALE), "curve")
        for end in (points[0], points[-1]):
            self.dot(end, width / 2, colour)

    def dot(self, at: Point, radius: float, fill: Colour) -> None:
        x, y = at
        self._draw.ellipse(_pixels([(x - radius, y - radius), (x + radius, y + radius)]), fill)

    def text(self, text: str, at: Point, size: float, colour: Colour) -> None:
        self._draw.text(_pixels([at])[0], text, colour, font(round(size * _DRAWING_SCALE)), "mm")

    def sprite(self, scale: float, shadow: float, grip: Point = (0, 0)) -> Sprite:
        width, height = (round(side * scale / _DRAWING_SCALE) for side in self._sheet.size)
        small = self._sheet.resize((width, height), Image.Resampling.BOX)
        picture = cv2.cvtColor(np.asarray(small), cv2.COLOR_RGBA2BGRA)
        return Sprite(with_shadow(picture, max(1, round(shadow * scale))), scale, grip)


def _pixels(points: list[Point]) -> list[Point]:
    return [(x * _DRAWING_SCALE, y * _DRAWING_SCALE) for x, y in points]


def _shaded(colour: Colour, light: float) -> Colour:
    red, green, blue = (min(255, round(channel * light)) for channel in colour)
    return red, green, blue


@lru_cache(maxsize=2 * len(CARDS))
def card(name: str, scale: float) -> Sprite:
    width = round(CARD_WIDTH * scale)
    return Sprite(with_shadow(card_picture(name, width), reach=2), width / CARD_WIDTH)


@cache
def arm(person: int) -> Sprite:
    """A right arm that reaches up the picture, placed by its fingers."""
    skin, sleeve = SKINS[person], _SLEEVES[person]
    crease = _shaded(skin, 0.8)
    sketch = Sketch(124, 480)
    sketch.shape([(44, 140), (96, 140), (104, 240), (38, 240)], _shaded(skin, 0.94))
    fingers: list[list[Point]] = [
        [(104, 96), (109, 62), (108, 40)],
        [(87, 90), (89, 46), (86, 18)],
        [(69, 88), (68, 40), (66, 11)],
        [(51, 92), (46, 48), (47, 20)],
        [(50, 140), (22, 108), (12, 76)],
    ]
    for finger in fingers:
        sketch.stroke(finger, crease, 19)
        sketch.stroke(finger, skin, 16.5)
        sketch.dot((finger[-1][0], finger[-1][1] + 1), 5, _shaded(skin, 1.1))
    sketch.shape(curve((38, 72), (76, 64), (118, 78), (108, 150), (92, 178), (44, 178)), skin)
    for knuckle in ((51, 80), (69, 75), (87, 77), (104, 85)):
        sketch.stroke([knuckle, (0.5 * knuckle[0] + 36, 128)], _shaded(skin, 0.96), 3)
    sketch.shape([(32, 200), (108, 200), (122, 480), (18, 480)], sleeve)
    sketch.shape([(33, 192), (107, 192), (109, 214), (31, 214)], _shaded(sleeve, 0.8))
    return sketch.sprite(scale=1, shadow=6, grip=(4, -222))


@cache
def die(kind: int, scale: float) -> Sprite:
    """One of four dice: the odd ones have six sides, the even ones twenty."""
    colour, sketch = _DICE[kind], Sketch(24, 24)
    ink = (20, 20, 20) if sum(colour) > 600 else (250, 250, 240)
    if kind % 2:
        sketch.stroke([(6, 6), (18, 6), (18, 18), (6, 18), (6, 6)], colour, 4)
        sketch.shape([(6, 6), (18, 6), (18, 18), (6, 18)], colour)
        for pip in ((8, 8), (16, 8), (12, 12), (8, 16), (16, 16)):
            sketch.dot(pip, 1.6, ink)
    else:
        turns = np.radians(np.arange(-90, 270, 60))
        rim = list(zip(12 + 11.5 * np.cos(turns), 12 + 11.5 * np.sin(turns), strict=True))
        sketch.shape(rim, _shaded(colour, 0.7))
        sketch.shape([(12, 3), (20, 16.5), (4, 16.5)], colour)
        sketch.text("20" if kind else "8", (12, 12.5), 7, ink)
    return sketch.sprite(scale, shadow=1.5)


@cache
def mug(scale: float) -> Sprite:
    china, sketch = (232, 230, 224), Sketch(136, 96)
    sketch.stroke([(100, 48), (128, 48)], _shaded(china, 0.92), 13)
    for radius, colour in ((46, china), (41, _shaded(china, 0.74)), (36, (74, 42, 22))):
        sketch.dot((68, 48), radius, colour)
    sketch.stroke(curve((44, 42), (48, 28), (62, 23), closed=False), (140, 104, 76), 2.5)
    return sketch.sprite(scale, shadow=4)


@cache
def character_sheet(person: int) -> Sprite:
    """A4, and covered in the digits and letters of an index, some in boxes of a card's size."""
    dice, sketch = np.random.default_rng(person), Sketch(210, 297)
    paper, print_, pens = (240, 238, 230), (50, 50, 54), ((30, 30, 34), (170, 30, 40))
    sketch.shape(list(Box(0, 0, 210, 297).corners), paper)
    sketch.text("NAME   CLASS   LEVEL 3   AC 15   HP 27", (105, 14), 9, print_)
    boxes = [*Box(6, 26, 64, 265).grid(2, 7), *Box(72, 26, 132, 184).grid(2, 2)]
    for box in (box.inset(1.5, 1.5) for box in boxes):
        sketch.stroke([*box.corners, box.corners[0]], print_, 0.5)
        score = dice.choice([*map(str, range(2, 19)), "A", "K", "+4", "d8"])
        sketch.text(score, (box.left + 10, box.top + 11), 13, pens[dice.integers(2)])
        sketch.text("ABILITY", (box.centre[0], box.top + box.height - 4), 4, print_)
    for line in range(8):
        words = f"Longsword +{line}   1d8 + {dice.integers(9)}   10 ft   {dice.integers(99)} gp"
        sketch.text(words, (138, 220 + 9 * line), 6.5, print_)
    return sketch.sprite(scale=2.5, shadow=0.8)


@lru_cache(maxsize=2)
def printed_mat(zones: tuple[int, int], scale: float, markers: bool, pale: bool) -> Sprite:
    """Like the mat that `cardmat mat` prints, in its dark inks or its pale ones."""
    ground, words = ((172, 194, 184), (46, 74, 64)) if pale else ((26, 60, 50), (196, 172, 106))
    sketch = Sketch(STANDARD.width, STANDARD.height)
    sketch.shape(list(STANDARD.outline.corners), _shaded(ground, 0.9 if pale else 0.62))
    for number, zone in enumerate(STANDARD.zones.grid(*zones), start=1):
        corners = zone.inset(1.5, 1.5).corners
        sketch.shape(list(corners), ground)
        sketch.stroke([*corners, corners[0]], _shaded(words, 0.66), 0.6)
        sketch.text(str(number), zone.centre, 70, _shaded(ground, 0.9 if pale else 1.35))
        sketch.text(str(number), (zone.left + 10, zone.top + 10), 12, words)
    for name, pile in (("DECK", STANDARD.deck), ("DISCARDS", STANDARD.discards)):
        sketch.text(name, pile.centre, 11, _shaded(words, 0.66))
    sketch.text("C A R D M A T", (STANDARD.width / 2, MARKER_INSET), 20, words)
    for marker, box in STANDARD.markers.items() if markers else ():
        tile = Box.around(box.centre, MARKER_TILE, MARKER_TILE)
        sketch.shape(list(tile.corners), (244, 244, 240))
        for cell, white in zip(box.grid(6, 6), marker_cells(marker).flat, strict=True):
            if not white:
                sketch.shape(list(cell.corners), (18, 18, 20))
    return sketch.sprite(scale, shadow=1.5)
