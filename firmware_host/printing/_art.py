"""What is printed on a mat. Everything here is in millimetres, with y running down the page."""

import math
from importlib.resources import files
from typing import Literal, NamedTuple

import numpy as np
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from firmware_host.wording import printed
from vision.calibration import MARKER_INSET, MARKER_TILE, Box, Layout, marker_cells

FONT = "FiraSansCondensed-Medium"
CAP_HEIGHT = 0.69
ZONE_GAP = 1.5
PILE_CORNER = 9.0


class Inks(NamedTuple):
    """Nothing but a marker is white, or stark enough to pass for the edge of a card."""

    margin: str
    zone: str
    watermark: str
    line: str
    words: str


DARK = Inks("#0e1f1b", "#17332c", "#21443b", "#7d7147", "#c4ad6a")
PALE = Inks("#9db5aa", "#aec4ba", "#9db5aa", "#58766a", "#2d4a3f")


def load_font() -> None:
    """Embedded, since a print shop may have no fonts of its own."""
    with (files("firmware_host") / "screens" / "fonts" / f"{FONT}.ttf").open("rb") as font:
        registerFont(TTFont(FONT, font))


def draw_mat(
    page: Canvas, layout: Layout, columns: int, rows: int, inks: Inks, language: str
) -> None:
    fill(page, layout.outline, inks.margin)
    page.setStrokeColor(inks.line)
    page.setLineWidth(0.5)
    for number, zone in enumerate(layout.zones.grid(columns, rows), 1):
        page.setFillColor(inks.zone)
        page.roundRect(*zone.inset(ZONE_GAP, ZONE_GAP), radius=5, fill=1)
        write(page, str(number), zone.centre, 0.55 * min(zone.width, zone.height), inks.watermark)
        # Said again in the corner, where a card does not hide it.
        write(page, str(number), (zone.left + 6, zone.top + 10), 11, inks.words, "left")
    for name, pile in ((printed.DECK, layout.deck), (printed.DISCARDS, layout.discards)):
        _draw_corners(page, pile)
        write(
            page,
            name.in_language(language),
            pile.centre,
            9,
            inks.line,
            spacing=1.5,
            room=pile.width,
        )
    write(page, "CARDMAT", (layout.width / 2, MARKER_INSET), 18, inks.words, spacing=6)
    for marker, square in layout.markers.items():
        draw_marker(page, marker, square)


def draw_marker(page: Canvas, marker: int, square: Box) -> None:
    fill(page, Box.around(square.centre, MARKER_TILE, MARKER_TILE), "#ffffff")
    cells = marker_cells(marker)
    # One path, so that no viewer or printer leaves hairlines between the cells.
    path = page.beginPath()
    for cell, white in zip(square.grid(*cells.shape), np.ravel(cells), strict=True):
        if not white:
            path.rect(*cell)
    page.setFillColor("#000000")
    page.drawPath(path, stroke=0, fill=1)


def _draw_corners(page: Canvas, box: Box) -> None:
    """Only corners: a whole outline of a card's size would invite the camera to see a card."""
    across, down = box.centre
    for x, y in box.corners:
        page.line(x, y, x + (PILE_CORNER if x < across else -PILE_CORNER), y)
        page.line(x, y, x, y + (PILE_CORNER if y < down else -PILE_CORNER))


def fill(page: Canvas, box: Box, colour: str) -> None:
    page.setFillColor(colour)
    page.rect(*box, stroke=0, fill=1)


def write(
    page: Canvas,
    words: str,
    at: tuple[float, float],
    size: float,
    colour: str = "#000000",
    align: Literal["left", "centre"] = "centre",
    spacing: float = 0,
    room: float = math.inf,
) -> None:
    """One line, its capitals centred on the height of `at`. It shrinks to fit the `room`."""
    scale = min(1, room / (stringWidth(words, FONT, size) + spacing * len(words)))
    size, spacing = size * scale, spacing * scale
    page.saveState()
    page.transform(1, 0, 0, -1, at[0], at[1] + size * CAP_HEIGHT / 2)
    page.setFont(FONT, size)
    page.setFillColor(colour)
    draw = page.drawString if align == "left" else page.drawCentredString
    draw(0, 0, words, charSpace=spacing)
    page.restoreState()
