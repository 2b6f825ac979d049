"""The mat as a true-to-scale PDF: in one piece, in tiles, or as four markers to cut out."""

import io
import math
from collections.abc import Iterable
from string import ascii_uppercase

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from firmware_host.errors import UserError
from firmware_host.printing._art import FONT, Inks, draw_marker, draw_mat, fill, load_font, write
from firmware_host.wording import ENGLISH, Words, printed
from vision.calibration import (
    CARD_HEIGHT,
    CARD_WIDTH,
    LOOSE_IDS,
    MARKER_SIDE,
    MARKER_TILE,
    Box,
    Layout,
)

PAPERS = {"a4": Box(0, 0, 297, 210), "letter": Box(0, 0, 279.4, 215.9)}
UNPRINTABLE = 7.0
"""What a home printer may leave blank at each edge."""
FOOTER = 10.0
FLAP = 8.0
TAB = 7.0
RULER = 100
NARROWEST_MAT = 320.0
"""Any narrower, and the deck and the discards would overlap."""
LARGEST_MAT = 1200.0
MOST_TAGS = 30
FAN_CM = 11
GREY = "#777777"
STEP_TYPE = 4.4


def one_piece(
    layout: Layout, columns: int, rows: int, inks: Inks, language: str = ENGLISH
) -> bytes:
    """One page, of the mat's own size."""
    _check(layout, columns, rows)
    page = _open(layout.outline)
    _begin(page, layout.outline)
    draw_mat(page, layout, columns, rows, inks, language)
    return _close(page)


def tiled(
    layout: Layout, columns: int, rows: int, inks: Inks, paper: Box, language: str = ENGLISH
) -> bytes:
    """Equal pieces, a sheet each, with flaps to glue their neighbours to."""
    _check(layout, columns, rows)
    room = _printable(paper)
    across = math.ceil(layout.width / (room.width - FLAP))
    down = math.ceil(layout.height / (room.height - FLAP))
    page = _open(paper)
    for index, piece in enumerate(layout.outline.grid(across, down)):
        row, column = divmod(index, across)
        _begin(page, paper)
        caption = printed.piece(name=_piece_name(column, row), across=across, down=down)
        _draw_footer(page, paper, caption, language)
        page.translate(room.left - piece.left, room.top - piece.top)
        right, bottom = piece.corners[2]
        if column + 1 < across:
            _draw_flap(page, Box(right, piece.top, FLAP, piece.height), column + 1, row)
        if row + 1 < down:
            _draw_flap(page, Box(piece.left, bottom, piece.width, FLAP), column, row + 1)
        window = page.beginPath()
        window.rect(*piece)
        page.clipPath(window, stroke=0)
        draw_mat(page, layout, columns, rows, inks, language)
        page.showPage()
    return _close(page)


def loose_markers(
    columns: int, rows: int, inks: Inks, paper: Box, language: str = ENGLISH
) -> bytes:
    """One sheet: four markers for a mat that one owns, a tag for each zone, and a plan."""
    if columns * rows > MOST_TAGS:
        raise UserError(printed.too_many_tags(most=MOST_TAGS))
    room = _printable(paper)
    page = _open(paper)
    _begin(page, paper)
    # In a row, so that the sheet is never taken for a mat before it is cut up.
    places = Box(room.left, room.top + TAB, room.width, MARKER_TILE).grid(4, 1)
    names = [corner.in_language(language) for corner in printed.CORNERS]
    for marker, name, place in zip(LOOSE_IDS, names, places, strict=True):
        x, y = place.centre
        draw_marker(page, marker, Box.around((x, y), MARKER_SIDE, MARKER_SIDE))
        # The name goes on the side away from the zones.
        outwards = -1 if marker in LOOSE_IDS[:2] else 1
        page.rect(*Box.around((x, y + outwards * TAB / 2), MARKER_TILE, MARKER_TILE + TAB))
        write(page, name, (x, y + outwards * (MARKER_TILE + TAB - 1) / 2), 5, room=MARKER_TILE - 2)
    _draw_plan(page, Box(room.left + 5, room.top + 80, 136, 52), columns, rows, names)
    steps = printed.marker_steps(columns * FAN_CM, rows * FAN_CM)
    _draw_steps(page, Box(room.left + 152, room.top + 78, room.width - 152, 68), steps, language)
    tags = Box(room.left, room.top + 150, room.width, 34).grid(MOST_TAGS // 2, 2)
    for number, tag in enumerate(tags[: columns * rows], 1):
        page.setFillColor(inks.zone)
        page.circle(*tag.centre, 7.5, stroke=0, fill=1)
        write(page, str(number), tag.centre, 9, inks.words)
    _draw_footer(page, paper, printed.OWN_MAT, language)
    return _close(page)


def _check(layout: Layout, columns: int, rows: int) -> None:
    size = f"{layout.width / 10:g} x {layout.height / 10:g} cm"
    if layout.width < NARROWEST_MAT or max(layout.width, layout.height) > LARGEST_MAT:
        limits = {"narrowest": round(NARROWEST_MAT / 10), "largest": round(LARGEST_MAT / 10)}
        raise UserError(printed.impossible_size(size=size, **limits))
    if layout.zones.width < columns * CARD_WIDTH or layout.zones.height < rows * CARD_HEIGHT:
        raise UserError(printed.zones_too_small(columns=columns, rows=rows, size=size))


def _open(paper: Box) -> Canvas:
    load_font()
    size = (paper.width * mm, paper.height * mm)
    # Or the PDF would name Helvetica without embedding it. The stubs mistake this for a number.
    page = Canvas(io.BytesIO(), size, invariant=True, initialFontName=FONT)  # type: ignore[arg-type]
    page.setTitle("Cardmat")
    page.setAuthor("Cardmat")
    page.setViewerPreference("PrintScaling", "None")
    return page


def _close(page: Canvas) -> bytes:
    return bytes(page.getpdfdata())  # type: ignore[no-untyped-call]


def _begin(page: Canvas, paper: Box) -> None:
    """Millimetres from the top left corner."""
    page.transform(mm, 0, 0, -mm, 0, paper.height * mm)
    page.setStrokeColor(GREY)
    page.setLineWidth(0.2)


def _printable(paper: Box) -> Box:
    room = paper.inset(UNPRINTABLE, UNPRINTABLE)
    return room._replace(height=room.height - FOOTER)


def _piece_name(column: int, row: int) -> str:
    return f"{ascii_uppercase[row]}{column + 1}"


def _draw_flap(page: Canvas, flap: Box, column: int, row: int) -> None:
    fill(page, flap, "#eeeeee")
    page.rect(*flap)
    write(page, _piece_name(column, row), flap.centre, 4, GREY)


def _draw_footer(page: Canvas, paper: Box, caption: Words, language: str) -> None:
    y = paper.height - UNPRINTABLE
    start = paper.width - UNPRINTABLE - RULER
    room = start - UNPRINTABLE - 4
    write(page, caption.in_language(language), (UNPRINTABLE, y - 3), 3.4, align="left", room=room)
    page.line(start, y, start + RULER, y)
    for tick in range(0, RULER + 1, 10):
        page.line(start + tick, y, start + tick, y - 2)
    scale = printed.ACTUAL_SIZE.in_language(language)
    write(page, scale, (start + RULER / 2, y - 4.5), 3.4, room=RULER)


def _draw_steps(page: Canvas, room: Box, steps: Iterable[Words], language: str) -> None:
    y, indent = room.top, 5
    for number, step in enumerate(steps, 1):
        write(page, f"{number}.", (room.left, y), STEP_TYPE, align="left")
        for line in simpleSplit(step.in_language(language), FONT, STEP_TYPE, room.width - indent):
            write(page, line, (room.left + indent, y), STEP_TYPE, align="left")
            y += 1.4 * STEP_TYPE
        y += STEP_TYPE / 2


def _draw_plan(page: Canvas, zones: Box, columns: int, rows: int, corners: list[str]) -> None:
    marker_side = 9.0
    fill(page, zones.inset(-3, -marker_side - 3), "#eeeeee")
    for number, zone in enumerate(zones.grid(columns, rows), 1):
        page.rect(*zone)
        write(page, str(number), zone.centre, min(6, zone.width * 0.7, zone.height * 0.7), GREY)
    for name, centre in zip(
        corners, zones.inset(marker_side / 2, -marker_side / 2).corners, strict=True
    ):
        fill(page, Box.around(centre, marker_side, marker_side), "#000000")
        inwards = 22 if centre[0] < zones.centre[0] else -22
        write(page, name, (centre[0] + inwards, centre[1]), 4, room=32)
