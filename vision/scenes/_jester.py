"""The Jokers' juggling jester: in motley for the red one, in greys for the black."""

from typing import NamedTuple

import numpy as np

from vision.picture import Point
from vision.scenes._pen import BLUE, GOLD, GREEN, INK, PAPER, RED, Colour, Pen, curve, mirrored

_MIDDLE = 125


class Motley(NamedTuple):
    left: Colour
    right: Colour
    bells: Colour
    trim: Colour


COLOURFUL = Motley(RED, BLUE, GOLD, GREEN)
MONOCHROME = Motley(INK, (128, 128, 128), (216, 216, 216), (72, 72, 72))


def draw_jester(pen: Pen, motley: Motley) -> None:
    pen.shape(curve((58, 300), (125, 290), (192, 300), (125, 312)), motley.bells, None)
    _limbs(pen, motley)
    _tunic(pen, motley)
    _head(pen, motley)
    balls = ((62, 104), (70, 66), (102, 38), (148, 38), (180, 66), (188, 104))
    for ball, colour in zip(balls, (motley.bells, motley.trim, motley.left) * 2, strict=True):
        pen.dot(ball, 8, colour)
        pen.dot((ball[0] - 2.5, ball[1] - 2.5), 2, PAPER, None)


def _pair(pen: Pen, points: list[Point], left: Colour, right: Colour) -> None:
    pen.shape(points, left)
    pen.shape(mirrored(points, _MIDDLE), right)


def _limbs(pen: Pen, motley: Motley) -> None:
    leg = curve((104, 196), (78, 240), (98, 288), (112, 290), (100, 244), (130, 212))
    _pair(pen, leg, motley.right, motley.left)
    shoe = curve((110, 280), (114, 300), (78, 300), (64, 280), (66, 278), (84, 290), (98, 282))
    _pair(pen, shoe, motley.trim, motley.trim)
    arm = curve((110, 136), (84, 154), (70, 130), (58, 136), (76, 180), (110, 160))
    _pair(pen, arm, motley.right, motley.left)
    _pair(pen, curve((52, 120), (74, 118), (72, 138), (60, 140)), PAPER, PAPER)
    for x in (66, 184):
        pen.dot((x, 276), 4, motley.bells)


def _tunic(pen: Pen, motley: Motley) -> None:
    half: list[Point] = [(125, 132), (100, 138), (104, 188), (90, 222), (106, 210), (113, 230)]
    _pair(pen, [*half, (125, 212)], motley.left, motley.right)
    for y in (160, 176):
        for x in (114, 136):
            pen.pip("D", (x, y), 15, motley.bells)
    pen.shape([(103, 185), (147, 185), (149, 194), (101, 194)], motley.trim)
    for bell in ((125, 189.5), (90, 224), (113, 232), (137, 232), (160, 224)):
        pen.dot(bell, 4, motley.bells)
    turns = np.linspace(-0.1, np.pi + 0.1, 13)
    reach = np.where(np.arange(13) % 2, 0.6, 1)
    ruff = zip(_MIDDLE + 36 * reach * np.cos(turns), 130 + 25 * reach * np.sin(turns), strict=True)
    pen.shape(list(ruff), motley.bells)


def _head(pen: Pen, motley: Motley) -> None:
    pen.shape(curve((107, 88), (105, 118), (125, 140), (145, 118), (143, 88)), PAPER)
    peak = curve((112, 98), (112, 72), (126, 52), (126, 52), (138, 74), (138, 98))
    pen.shape(peak, motley.trim)
    horn = curve((126, 98), (120, 72), (92, 64), (82, 96), (82, 96), (98, 82), (106, 102))
    _pair(pen, horn, motley.left, motley.right)
    pen.shape(
        curve((104, 92), (125, 88), (146, 92), (146, 103), (125, 98), (104, 103)), motley.bells
    )
    for bell in ((82, 98), (126, 54), (168, 98)):
        pen.dot(bell, 4.5, motley.bells)
    for x in (117, 133):
        pen.line(curve((x - 4, 107), (x, 103), (x + 4, 107), closed=False))
        pen.dot((x, 110), 1.8, INK)
    pen.dot((125, 116), 2.6, motley.left, None)
    pen.shape(curve((113, 119), (125, 125), (137, 119), (131, 130), (119, 130)), motley.left)
