"""Initiative cards that show only a number, in three looks that boxed games have."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.scenes._paint import cloth, paste, placement, with_shadow
from vision.scenes._still import FELT

LOOKS = ("plain", "one picture", "corners")
SIZE = (360, 504)


def _number(pen, number, at, size, colour):
    font = ImageFont.load_default(size)
    pen.text(at, str(number), colour, font, "mm", stroke_width=size // 50)
    if number in (6, 9):
        x, y = at[0], at[1] + size * 0.48
        pen.line([(x - size / 4, y), (x + size / 4, y)], colour, size // 16)


def _mountains(pen):
    for rise, colour in enumerate([(90, 110, 130), (60, 84, 84), (40, 50, 44)]):
        peaks = np.random.default_rng(rise).integers(0, 110, 7) + 130 + 100 * rise
        pen.polygon([(30, 474), *zip(range(30, 331, 50), peaks, strict=True), (330, 474)], colour)


def number_card(number, look):
    card = Image.new("RGBA", SIZE)
    pen = ImageDraw.Draw(card)
    paper = {"plain": (240, 238, 230), "one picture": (28, 24, 30), "corners": (222, 204, 160)}
    pen.rounded_rectangle((0, 0, *SIZE), 20, paper[look])
    if look == "plain":
        _number(pen, number, (180, 252), 230, (20, 20, 20))
    elif look == "one picture":
        _mountains(pen)
        pen.rectangle((22, 22, 338, 482), outline=(200, 170, 90), width=8)
        pen.ellipse((100, 172, 260, 332), (225, 210, 170))
        _number(pen, number, (180, 246), 110, (90, 20, 20))
    else:
        _mountains(pen)
        _number(pen, number, (58, 62), 80, (40, 20, 10))
    return np.array(card.resize((120, 168), Image.Resampling.LANCZOS))[..., [2, 1, 0, 3]].copy()


def lay_numbers(numbers, look, turns=(0,)):
    """In rows of five, each turned by the next of `turns`."""
    picture = cloth((1280, 720), FELT)
    for place, number in enumerate(numbers):
        sprite = with_shadow(number_card(number, look), reach=2)
        at = (180 + place % 5 * 230, 220 + place // 5 * 270)
        paste(picture, sprite, placement(sprite, at, turns[place % len(turns)]))
    return picture
