"""Cardmat's own poker deck. The models are never trained on it, so it can judge them."""

from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw

from vision.picture import Picture, Point
from vision.recognition import JOKERS, PLAIN_CARDS
from vision.scenes._courts import draw_court
from vision.scenes._jester import COLOURFUL, MONOCHROME, draw_jester
from vision.scenes._pen import BLUE, HEIGHT, INK, PAPER, RED, SCALE, WIDTH, Colour, Pen

CARDS = (*PLAIN_CARDS, *JOKERS)
BACK = "back"
"""Stands for any card that lies face down."""
ASPECT = HEIGHT / WIDTH

_CORNER_RADIUS = 13
_INDEX_X = 24
_PIP_HEIGHT = 54
_LEFT, _MIDDLE, _RIGHT = 76, 125, 174
_ENDS = [(_LEFT, 70), (_RIGHT, 70)]
_WAIST = [(_LEFT, 175), (_RIGHT, 175)]
_INNER = [(_LEFT, 140), (_RIGHT, 140)]
_LAYOUTS: dict[str, tuple[list[tuple[int, int]], list[tuple[int, int]]]] = {
    # The pips that are printed both ways up, then those printed once.
    "2": ([(_MIDDLE, 70)], []),
    "3": ([(_MIDDLE, 70)], [(_MIDDLE, 175)]),
    "4": (_ENDS, []),
    "5": (_ENDS, [(_MIDDLE, 175)]),
    "6": (_ENDS, _WAIST),
    "7": (_ENDS, [*_WAIST, (_MIDDLE, 122)]),
    "8": ([*_ENDS, (_MIDDLE, 122)], _WAIST),
    "9": (_ENDS + _INNER, [(_MIDDLE, 175)]),
    "10": ([*_ENDS, *_INNER, (_MIDDLE, 105)], []),
}


@lru_cache(maxsize=4 * len(CARDS))
def card_picture(card: str, width: int = WIDTH) -> Picture:
    """A card ("KS", "10H", "RJ" or BACK) as read-only blue, green, red and alpha bytes."""
    pen = Pen(PAPER)
    if card == BACK:
        _draw_back(pen)
    elif card in JOKERS:
        _draw_joker(pen, red=card == "RJ")
    elif card in PLAIN_CARDS:
        _draw_face(pen, card[:-1], card[-1])
    else:
        raise ValueError(f"{card!r} is no card. Write one as KS, 10H, RJ or {BACK}.")
    outline = Image.new("L", pen.sheet.size)
    box = (0, 0, outline.width - 1, outline.height - 1)
    ImageDraw.Draw(outline).rounded_rectangle(box, _CORNER_RADIUS * SCALE, 255)
    pen.sheet.putalpha(outline)
    large = cv2.cvtColor(np.asarray(pen.sheet), cv2.COLOR_RGBA2BGRA)
    picture = cv2.resize(large, (width, round(width * ASPECT)), interpolation=cv2.INTER_AREA)
    picture.flags.writeable = False
    return picture


def _draw_face(pen: Pen, rank: str, suit: str) -> None:
    colour = RED if suit in "HD" else INK
    half = Pen()
    half.letters(
        rank, (_INDEX_X, 16), 46 if rank == "Q" else 40, 33 if rank == "10" else 29, colour
    )
    half.pip(suit, (_INDEX_X, 78), 28, colour)
    if rank == "A":
        _draw_ace(pen, suit, colour)
    elif rank in _LAYOUTS:
        for sheet, places in zip((half, pen), _LAYOUTS[rank], strict=True):
            for place in places:
                sheet.pip(suit, place, _PIP_HEIGHT, colour)
    else:
        draw_court(pen, rank, suit, colour)
    pen.both_ways(half)


def _draw_ace(pen: Pen, suit: str, colour: Colour) -> None:
    centre = (_MIDDLE, 175)
    if suit != "S":
        pen.pip(suit, centre, 70, colour)
        return
    pen.pip(suit, centre, 150, colour)
    _draw_rosette(pen, (_MIDDLE, 180), 26, PAPER)


def _draw_joker(pen: Pen, *, red: bool) -> None:
    draw_jester(pen, COLOURFUL if red else MONOCHROME)
    half = Pen()
    for row, letter in enumerate("JOKER"):
        half.letters(letter, (_INDEX_X - 2, 16 + 25 * row), 21, 20, RED if red else INK)
    pen.both_ways(half)


def _draw_back(pen: Pen) -> None:
    border = 15
    half = Pen(BLUE)
    for offset in range(-HEIGHT, WIDTH + HEIGHT, 14):
        half.line([(_MIDDLE + offset, 175), (_MIDDLE + offset - 175, 0)], PAPER)
        half.line([(_MIDDLE + offset, 175), (_MIDDLE + offset + 175, 0)], PAPER)
    for inset, colour, width in ((20, BLUE, 12), (21, PAPER, 1.5)):
        far = WIDTH - inset
        half.line([(inset, 175), (inset, inset), (far, inset), (far, 175)], colour, width)
    for x in (46, WIDTH - 46):
        _draw_medallion(half, (x, 46), 15)
    _draw_medallion(half, (_MIDDLE, 100), 44)
    pen.both_ways(half, (border, border, WIDTH - border, HEIGHT // 2))
    _draw_medallion(pen, (_MIDDLE, 175), 18)


def _draw_medallion(pen: Pen, at: Point, radius: float) -> None:
    pen.dot(at, radius + 4, BLUE, None)
    pen.dot(at, radius, BLUE, PAPER)
    _draw_rosette(pen, at, 0.86 * radius, PAPER)


def _draw_rosette(pen: Pen, at: Point, radius: float, colour: Colour) -> None:
    petals = 12 if radius > 20 else 6
    for turn in np.linspace(0, 2 * np.pi, petals, endpoint=False):
        centre = at[0] + radius / 2 * np.cos(turn), at[1] + radius / 2 * np.sin(turn)
        pen.dot(centre, radius / 2, None, colour)
