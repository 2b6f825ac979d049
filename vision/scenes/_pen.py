"""Line art on a playing card, measured in hundredths of an inch."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.picture import Point

Colour = tuple[int, int, int]
"""Red, green and blue."""

WIDTH, HEIGHT = 250, 350
SCALE = 2
"""Pixels to the unit. Pillow does not smooth its edges, so cards are drawn large and shrunk."""

PAPER: Colour = (250, 248, 242)
INK: Colour = (24, 22, 28)
RED: Colour = (200, 24, 40)
BLUE: Colour = (30, 66, 148)
GOLD: Colour = (238, 186, 48)
GREEN: Colour = (30, 126, 84)

_FONT = Path(__file__).parent / "fonts" / "Kameron-Bold.woff"
_LETTERING_PX = 160


def curve(*points: Point, closed: bool = True) -> list[Point]:
    """A smooth line guided by the points. A point given twice stays a sharp corner."""
    line = np.array(points, float)
    for _ in range(3):  # Chaikin's corner cutting.
        here, after = (line, np.roll(line, -1, axis=0)) if closed else (line[:-1], line[1:])
        cut = np.stack([0.75 * here + 0.25 * after, 0.25 * here + 0.75 * after], 1).reshape(-1, 2)
        line = cut if closed else np.vstack([line[:1], cut, line[-1:]])
    return [(x, y) for x, y in line.tolist()]


def mirrored(points: Sequence[Point], axis: float) -> list[Point]:
    return [(2 * axis - x, y) for x, y in points]


def _symmetric(*right_half: Point) -> list[Point]:
    return curve(*right_half, *reversed(mirrored(right_half, 0)))


def _leaf(x: float, y: float) -> list[Point]:
    turns = np.linspace(0, 2 * np.pi, 32)
    return list(zip(x + 0.225 * np.cos(turns), y + 0.225 * np.sin(turns), strict=True))


_STEM = _symmetric((0, -0.1), (0.02, 0.2), (0.05, 0.4), (0.17, 0.5), (0.17, 0.5))
_PIPS = {
    "H": [
        _symmetric(
            (0, -0.24), (0.06, -0.5), (0.4, -0.53), (0.5, -0.2), (0.3, 0.06), (0.1, 0.3), (0, 0.52)
        )
    ],
    "D": [_symmetric((0, -0.54), (0.17, -0.24), (0.41, 0), (0.41, 0), (0.17, 0.24), (0, 0.54))],
    "S": [
        _symmetric(
            (0, -0.52), (0.1, -0.34), (0.34, -0.13), (0.48, 0.12), (0.33, 0.37), (0.08, 0.32),
            (0, 0.12),
        ),
        _STEM,
    ],
    "C": [
        _leaf(0, -0.27),
        _leaf(-0.255, 0.1),
        _leaf(0.255, 0.1),
        [(0, -0.2), (0.16, 0.08), (-0.16, 0.08)],
        _STEM,
    ],
}  # fmt: skip


def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size)


@cache
def _lettering(text: str) -> Image.Image:
    """The text as a mask whose top row is the top of its letters."""
    face = font(_LETTERING_PX)
    mask = Image.new("L", (_LETTERING_PX * len(text) + 40, 2 * _LETTERING_PX))
    x = 20.0
    for letter in text:
        ImageDraw.Draw(mask).text((x, 20), letter, 255, face)
        x += 0.86 * face.getlength(letter)
    return mask.crop(mask.getbbox())


class Pen:
    """Draws on a clear, card-sized sheet."""

    def __init__(self, paper: Colour | None = None) -> None:
        ground = (*PAPER, 0) if paper is None else (*paper, 255)
        self.sheet = Image.new("RGBA", (WIDTH * SCALE, HEIGHT * SCALE), ground)
        self._draw = ImageDraw.Draw(self.sheet)

    def shape(self, points: Sequence[Point], fill: Colour, edge: Colour | None = INK) -> None:
        self._draw.polygon([(x * SCALE, y * SCALE) for x, y in points], fill)
        if edge:
            self.line([*points, points[0]], edge)

    def line(self, points: Sequence[Point], colour: Colour = INK, width: float = 1) -> None:
        path = [(x * SCALE, y * SCALE) for x, y in points]
        self._draw.line(path, colour, round(width * SCALE), "curve" if width > 2 else None)

    def dot(self, at: Point, radius: float, fill: Colour | None, edge: Colour | None = INK) -> None:
        x, y = at
        box = [SCALE * v for v in (x - radius, y - radius, x + radius, y + radius)]
        self._draw.ellipse(box, fill, edge, SCALE)

    def pip(self, suit: str, at: Point, height: float, colour: Colour) -> None:
        """A suit sign; a negative height stands it on its head."""
        for part in _PIPS[suit]:
            outline = [(at[0] + 0.92 * x * height, at[1] + y * height) for x, y in part]
            self.shape(outline, colour, None)

    def letters(self, text: str, top: Point, height: float, widest: float, colour: Colour) -> None:
        """Text centred below a point, condensed as an index is."""
        mask = _lettering(text)
        width = min(widest, 0.92 * height * mask.width / mask.height)
        size = round(width * SCALE), round(height * SCALE)
        corner = round((top[0] - width / 2) * SCALE), round(top[1] * SCALE)
        self.sheet.paste(colour, corner, mask.resize(size, Image.Resampling.LANCZOS))

    def both_ways(
        self, half: "Pen", box: tuple[int, int, int, int] = (0, 0, WIDTH, HEIGHT)
    ) -> None:
        """Prints what another pen drew inside a box, and again upside down."""
        left, top, right, bottom = (SCALE * side for side in box)
        part = half.sheet.crop((left, top, right, bottom))
        self.sheet.alpha_composite(part, (left, top))
        opposite = WIDTH * SCALE - right, HEIGHT * SCALE - bottom
        self.sheet.alpha_composite(part.transpose(Image.Transpose.ROTATE_180), opposite)
