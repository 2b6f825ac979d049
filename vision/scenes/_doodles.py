"""Index cards with a portrait doodled on them in felt pen."""

from collections.abc import Callable
from functools import cache

import numpy as np

from vision.picture import Point
from vision.scenes._pen import Colour, curve, mirrored
from vision.scenes._props import Sketch, Sprite

_WIDTH, _HEIGHT = 76, 100
_BLACK: Colour = (30, 30, 44)
_WOBBLE_MM = 0.35

Line = list[Point]
Drawing = list[tuple[Colour, Line]]


def _bent(*points: Point) -> Line:
    return curve(*points, closed=False)


def _ring(x: float, y: float, radius: float) -> Line:
    turns = np.linspace(0, 2 * np.pi, 14)
    return list(zip(x + radius * np.cos(turns), y + radius * np.sin(turns), strict=True))


def _both_sides(colour: Colour, *lines: Line) -> Drawing:
    return [(colour, side) for line in lines for side in (line, mirrored(line, _WIDTH / 2))]


def _wizard() -> Drawing:
    blue = (36, 60, 170)
    return [
        (blue, [(22, 42), (34, 16), (50, 14), (44, 22), (54, 42)]),
        (blue, _bent((10, 45), (38, 37), (66, 45), (38, 49), (10, 45))),
        (blue, [(35, 34), (38, 26), (41, 34), (34, 29), (42, 29), (35, 34)]),
        (_BLACK, _bent((38, 54), (34, 62), (40, 62))),
        *_both_sides(
            _BLACK,
            _ring(31, 54, 1.2),
            _bent((23, 48), (20, 68), (32, 80), (38, 90)),
            _bent((38, 64), (30, 64), (26, 70)),
            _bent((33, 72), (34, 77), (36, 80)),
        ),
    ]


def _goblin() -> Drawing:
    green = (20, 110, 50)
    return [
        *_both_sides(
            green,
            _bent((38, 28), (20, 30), (18, 60), (28, 76), (38, 77)),
            [(22, 40), (7, 30), (11, 48), (20, 56)],
            [(36, 28), (33, 20)],
        ),
        *_both_sides(
            _BLACK,
            [(25, 41), (35, 47)],
            _ring(30, 50, 2.5),
            _bent((25, 61), (30, 68), (38, 68)),
            [(29, 65), (30, 59), (33, 67)],
        ),
    ]


def _knight() -> Drawing:
    return [
        ((190, 30, 40), _bent((38, 30), (36, 12), (58, 12), (64, 30), (50, 20), (41, 30))),
        *_both_sides(
            _BLACK,
            _bent((38, 30), (19, 32), (19, 60), (20, 76)),
            [(20, 76), (38, 84), (38, 56)],
            [(38, 48), (23, 48), (24, 56), (38, 56)],
            _ring(31, 52, 1),
            [(27, 64), (27, 72)],
            [(32, 65), (32, 74)],
        ),
    ]


DOODLES: dict[str, Callable[[], Drawing]] = {
    "wizard": _wizard,
    "goblin": _goblin,
    "knight": _knight,
}


@cache
def index_card(doodle: str, scale: float) -> Sprite:
    dice = np.random.default_rng(0)
    sketch = Sketch(_WIDTH, _HEIGHT)
    sketch.shape([(0, 0), (_WIDTH, 0), (_WIDTH, _HEIGHT), (0, _HEIGHT)], (246, 244, 234))
    sketch.stroke([(0, 10), (_WIDTH, 10)], (236, 176, 180), 0.3)
    for y in range(16, _HEIGHT, 6):
        sketch.stroke([(0, y), (_WIDTH, y)], (196, 214, 232), 0.3)
    for colour, line in DOODLES[doodle]():
        shift = dice.normal(0, _WOBBLE_MM, 2)
        sketch.stroke([(x + shift[0], y + shift[1]) for x, y in line], colour, 1.3)
    return sketch.sprite(scale, shadow=1)
