"""The Kings, Queens and Jacks: one half-length figure, printed both ways up in a frame."""

from typing import NamedTuple

import numpy as np

from vision.picture import Point
from vision.scenes._pen import BLUE, GOLD, GREEN, INK, PAPER, RED, Colour, Pen, curve, mirrored

_LEFT, _TOP, _RIGHT, _WAIST, _BOTTOM = 44, 34, 206, 175, 316
_NOSE = 130
"""The line that the figure is symmetric about."""


class _Livery(NamedTuple):
    robe: Colour
    tunic: Colour
    hair: Colour


_LIVERIES = {
    "S": _Livery(BLUE, RED, PAPER),
    "H": _Livery(RED, BLUE, GOLD),
    "D": _Livery(RED, INK, GOLD),
    "C": _Livery(INK, RED, PAPER),
}


def draw_court(pen: Pen, rank: str, suit: str, colour: Colour) -> None:
    half, livery = Pen(), _LIVERIES[suit]
    _robe(half, suit, livery)
    {"K": _king, "Q": _queen, "J": _jack}[rank](half, livery)
    half.pip(suit, (68, 62), 42, colour)
    pen.both_ways(half, (_LEFT, _TOP, _RIGHT, _WAIST))
    _belt(pen, livery)
    frame = [(_LEFT, _TOP), (_RIGHT, _TOP), (_RIGHT, _BOTTOM), (_LEFT, _BOTTOM), (_LEFT, _TOP)]
    pen.line(frame, BLUE, 1.5)


def _pair(pen: Pen, points: list[Point], fill: Colour) -> None:
    pen.shape(points, fill)
    pen.shape(mirrored(points, _NOSE), fill)


def _robe(pen: Pen, suit: str, livery: _Livery) -> None:
    _pair(
        pen, curve((130, 112), (96, 116), (52, 126), (36, 176), (36, 200), (130, 200)), livery.robe
    )
    for row in range(4):
        for column in range(3):
            x, y = 54 + 11 * column + 5.5 * (row % 2), 139 + 10.5 * row - 3 * column
            pen.pip("D", (x, y), 7, GOLD)
            pen.pip("D", (2 * _NOSE - x, y), 7, GOLD)
    pen.shape([(100, 114), (160, 114), (152, 176), (108, 176)], livery.tunic)
    for y in (140, 148, 156):
        pen.line([(106, y - 6), (130, y + 6), (154, y - 6)], GOLD, 2)
    _pair(pen, [(80, 120), (90, 116), (102, 176), (92, 176)], GOLD)
    _pair(pen, [(90, 116), (104, 112), (116, 176), (102, 176)], PAPER)
    for step in range(5):
        x, y = 98.5 + 2.1 * step, 122 + 10.5 * step
        for side in (x, 2 * _NOSE - x):
            pen.pip("S", (side, y), 6, INK)
        for side in (x - 11.5, 2 * _NOSE - x + 11.5):
            pen.dot((side, y + 3), 1.8, RED, None)
    pen.shape(curve((102, 106), (102, 124), (130, 142), (158, 124), (158, 106)), GOLD)
    for turn in np.linspace(0.35, np.pi - 0.35, 7):
        pen.dot((_NOSE + 23 * np.cos(turn), 113 + 19 * np.sin(turn)), 2.2, livery.tunic, None)
    pen.dot((_NOSE, 151), 9, PAPER)
    pen.pip(suit, (_NOSE, 151), 11, livery.robe)


def _belt(pen: Pen, livery: _Livery) -> None:
    pen.shape([(_LEFT, 169), (_RIGHT, 169), (_RIGHT, 181), (_LEFT, 181)], GOLD)
    for x in range(53, _RIGHT, 12):
        pen.pip("D", (x, _WAIST), 9, livery.tunic)


def _hair(pen: Pen, colour: Colour, length: float) -> None:
    _pair(pen, curve((130, 58), (104, 60), (103, 88), (94, length), (130, length + 4)), colour)
    for x in (106, 109.5):
        strand = curve((x + 1, 70), (x, 90), (x - 4, length - 6), closed=False)
        pen.line(strand)
        pen.line(mirrored(strand, _NOSE))
    for x in (103, 157):
        pen.dot((x, length - 5), 6, colour)
        pen.dot((x, length - 5), 2.5, colour)


def _face(pen: Pen) -> None:
    pen.shape(curve((121, 98), (119, 122), (130, 128), (141, 122), (139, 98)), PAPER)
    pen.shape(curve((112, 60), (110, 92), (121, 113), (139, 113), (150, 92), (148, 60)), PAPER)
    for x in (121, 139):
        pen.line(curve((x - 6, 79), (x, 74), (x + 6, 78), closed=False), BLUE, 1.5)
        pen.shape(curve((x - 6, 84), (x, 79.5), (x + 6, 84), (x, 87)), PAPER, BLUE)
        pen.dot((x - 1, 83), 2, INK)
    pen.line([(128, 80), (124.5, 95), (131, 96)], BLUE)
    pen.shape(curve((123, 102), (129, 100), (136, 102), (129, 106)), RED, None)


def _hand(pen: Pen, x: float, y: float) -> None:
    pen.shape([(x - 9, y + 6), (x + 9, y + 6), (x + 12, y + 17), (x - 12, y + 17)], GOLD)
    pen.shape(curve((x - 9, y - 9), (x + 9, y - 9), (x + 9, y + 10), (x - 9, y + 10)), PAPER)
    for finger in (-4, 0, 4):
        pen.line([(x - 8, y + finger), (x + 2, y + finger)], BLUE)


def _crown(pen: Pen, livery: _Livery, top: float, points: int) -> None:
    pen.shape(curve((106, 68), (104, top + 2), (156, top + 2), (154, 68)), livery.tunic)
    xs = np.linspace(98, 162, 2 * points - 1)
    rim = [(x, top + 14 * (i % 2)) for i, x in enumerate(xs.tolist())]
    pen.shape([*rim, (152, 69), (108, 69)], GOLD)
    for tip in rim[::2]:
        pen.dot(tip, 2.6, PAPER)
    pen.shape([(106, 62), (154, 62), (152, 70), (108, 70)], livery.robe)
    for x in range(114, 150, 8):
        pen.dot((x, 66), 2, GOLD, None)


def _king(pen: Pen, livery: _Livery) -> None:
    pen.shape([(188, 38), (194, 50), (193, 122), (183, 122), (182, 50)], PAPER, BLUE)
    pen.line([(188, 46), (188, 122)], BLUE)
    pen.shape(curve((170, 118), (188, 123), (206, 118), (204, 129), (172, 129)), GOLD)
    _hand(pen, 188, 139)
    _hair(pen, livery.hair, 112)
    _face(pen)
    beard = curve((111, 90), (110, 116), (130, 134), (150, 116), (149, 90), (142, 108), (118, 108))
    pen.shape(beard, livery.hair)
    for x in range(118, 143, 4):
        pen.line([(x, 110), (0.8 * x + 26, 125 - abs(x - _NOSE) / 2)], BLUE)
    _pair(pen, curve((130, 96), (121, 96), (114, 105), (124, 102), (130, 100)), livery.hair)
    _crown(pen, livery, 40, 5)


def _queen(pen: Pen, livery: _Livery) -> None:
    veil = curve((130, 54), (102, 54), (96, 92), (82, 126), (108, 122), (130, 104))
    _pair(pen, veil, livery.tunic)
    _hair(pen, GOLD, 104)
    _face(pen)
    for turn in np.linspace(0.5, np.pi - 0.5, 6):
        pen.dot((_NOSE + 12 * np.cos(turn), 112 + 10 * np.sin(turn)), 1.6, RED, None)
    _crown(pen, livery, 44, 4)
    pen.line(curve((186, 140), (192, 116), (186, 90), closed=False), GREEN, 2.5)
    pen.shape(curve((189, 122), (176, 118), (172, 104), (186, 110)), GREEN)
    for turn in np.linspace(0, 2 * np.pi, 6, endpoint=False):
        pen.dot((186 + 9 * np.cos(turn), 86 + 9 * np.sin(turn)), 5.5, RED)
    pen.dot((186, 86), 5, GOLD)
    _hand(pen, 187, 139)


def _jack(pen: Pen, livery: _Livery) -> None:
    pen.shape([(186, 52), (191, 52), (191, 176), (186, 176)], GOLD)
    pen.shape([(188.5, 36), (194, 54), (183, 54)], PAPER, BLUE)
    blade = curve((191, 62), (191, 62), (203, 54), (205, 84), (191, 74), (191, 74))
    pen.shape(blade, BLUE)
    pen.shape([(186, 63), (174, 68), (186, 73)], BLUE)
    _hand(pen, 188, 139)
    _hair(pen, GOLD, 108)
    _face(pen)
    pen.shape(curve((148, 62), (154, 40), (178, 36), (168, 52)), GREEN)
    pen.shape([(100, 44), (158, 42), (152, 68), (108, 68)], RED)
    for x in range(112, 150, 9):
        pen.line([(1.15 * x - 20, 45), (x, 62)], GOLD, 1.5)
    pen.shape([(105, 61), (154, 61), (153, 70), (107, 70)], livery.robe)
    pen.dot((148, 64), 4, GOLD)
