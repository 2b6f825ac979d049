"""The small pictures that screens share: cards, portraits and the join code."""

import segno
from PIL import Image, ImageOps

from firmware_host.screens._canvas import BLACK, WHITE, Box, Canvas, Pen
from firmware_host.wording import SUIT_SIGNS, displays, shown_card

CARD_SHAPE = 63.5 / 88.9
JOKERS = ("RJ", "BJ")
INK_BELOW = 175
"""Shrinking turns a pen line grey, so a grey this pale still counts as ink."""
QUIET_MODULES = 2


def card_name(canvas: Canvas, card: str) -> str:
    """A Joker's colour is left out: the camera may only have guessed it."""
    return canvas.worded(displays.JOKER if card in JOKERS else shown_card(card=card))


def card_face(canvas: Canvas, box: Box, card: str) -> None:
    canvas.fill(box, WHITE, radius=box.width / 9)
    canvas.outline(box, BLACK, radius=box.width / 9)
    suit = "★" if card in JOKERS else SUIT_SIGNS[card[-1]]
    rank = card_name(canvas, card).removesuffix(suit)
    upper, lower = box.inset(box.width / 12, box.height / 20).cut_top(box.height * 0.48)
    canvas.write(rank, upper, Pen(box.height * 0.46, align="centre"))
    canvas.write(suit, lower, Pen(box.height * 0.44, align="centre"))


def card_back(canvas: Canvas, box: Box) -> None:
    canvas.fill(box, BLACK, radius=box.width / 8)
    canvas.hatch(box.inset(box.width / 10, box.width / 10), WHITE)


def spread_of_backs(canvas: Canvas, box: Box, cards: int) -> None:
    """Side by side, or overlapping when there are too many for that."""
    width = box.height * CARD_SHAPE
    step = min(width + 6, (box.width - width) / max(1, cards - 1))
    spread = box.middle(width + step * (cards - 1), box.height)
    for index in range(cards):
        card = spread._replace(left=spread.left + index * step).cut_left(width)[0]
        canvas.fill(card.inset(-2), WHITE)
        card_back(canvas, card)


def portrait(canvas: Canvas, box: Box, picture: Image.Image) -> None:
    side = round(0.92 * box.width * canvas.scale)
    grey = ImageOps.pad(picture.convert("L"), (side, side), Image.Resampling.LANCZOS, color=WHITE)
    canvas.fill(box, WHITE, radius=box.width / 12)
    canvas.paste(grey.point(lambda level: WHITE * (level >= INK_BELOW), "1"), box)


def join_code(canvas: Canvas, box: Box, address: str) -> None:
    """A QR code as large as fits, with a whole number of pixels to each module."""
    rows = list(segno.make_qr(address, error="l").matrix_iter(border=QUIET_MODULES))
    code = Image.new("1", (len(rows), len(rows)))
    code.putdata([BLACK if dark else WHITE for row in rows for dark in row])
    zoom = max(1, int(min(box.width, box.height) * canvas.scale) // len(rows))
    canvas.paste(code.resize((zoom * len(rows),) * 2, Image.Resampling.NEAREST), box)


def typed_address(address: str) -> str:
    """As little as a phone's browser needs."""
    return address.removeprefix("http://").rstrip("/")
