"""The mat as a true-to-scale PDF: in one piece, in tiles, or as four markers to cut out."""

import io
import math
from string import ascii_uppercase

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from firmware_host.errors import UserError
from firmware_host.printing._art import FONT, Inks, draw_marker, draw_mat, fill, load_font, write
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
CORNER_NAMES = ("top left", "top right", "bottom right", "bottom left")


def one_piece(layout: Layout, columns: int, rows: int, inks: Inks) -> bytes:
    """One page, of the mat's own size."""
    _check(layout, columns, rows)
    page = _open(layout.outline)
    _begin(page, layout.outline)
    draw_mat(page, layout, columns, rows, inks)
    return _close(page)


def tiled(layout: Layout, columns: int, rows: int, inks: Inks, paper: Box) -> bytes:
    """Equal pieces, a sheet each, with flaps to glue their neighbours to."""
    _check(layout, columns, rows)
    room = _printable(paper)
    across = math.ceil(layout.width / (room.width - FLAP))
    down = math.ceil(layout.height / (room.height - FLAP))
    page = _open(paper)
    for index, piece in enumerate(layout.outline.grid(across, down)):
        row, column = divmod(index, across)
        _begin(page, paper)
        _draw_footer(
            page,
            paper,
            f"Piece {_piece_name(column, row)} of {across} across and {down} down. "
            "Cut it out with its flaps, and glue its neighbours onto them.",
        )
        page.translate(room.left - piece.left, room.top - piece.top)
        right, bottom = piece.corners[2]
        if column + 1 < across:
            _draw_flap(page, Box(right, piece.top, FLAP, piece.height), column + 1, row)
        if row + 1 < down:
            _draw_flap(page, Box(piece.left, bottom, piece.width, FLAP), column, row + 1)
        window = page.beginPath()
        window.rect(*piece)
        page.clipPath(window, stroke=0)
        draw_mat(page, layout, columns, rows, inks)
        page.showPage()
    return _close(page)


def loose_markers(columns: int, rows: int, inks: Inks, paper: Box) -> bytes:
    """One sheet: four markers for a mat that one owns, a tag for each zone, and a plan."""
    if columns * rows > MOST_TAGS:
        raise UserError(f"The sheet has room for {MOST_TAGS} zones' tags. Ask for fewer zones.")
    room = _printable(paper)
    page = _open(paper)
    _begin(page, paper)
    # In a row, so that the sheet is never taken for a mat before it is cut up.
    places = Box(room.left, room.top + TAB, room.width, MARKER_TILE).grid(4, 1)
    for marker, name, place in zip(LOOSE_IDS, CORNER_NAMES, places, strict=True):
        x, y = place.centre
        draw_marker(page, marker, Box.around((x, y), MARKER_SIDE, MARKER_SIDE))
        # The name goes on the side away from the zones.
        outwards = -1 if name.startswith("top") else 1
        page.rect(*Box.around((x, y + outwards * TAB / 2), MARKER_TILE, MARKER_TILE + TAB))
        write(page, name, (x, y + outwards * (MARKER_TILE + TAB - 1) / 2), 5)
    _draw_plan(page, Box(room.left + 5, room.top + 80, 136, 52), columns, rows)
    steps = (
        "1. Cut out the markers along the grey lines.",
        "2. Tape them flat at the corners of a rectangle of any size,",
        "    as in the plan. Keep shiny tape off the black.",
        "3. The zones lie between the top pair and the bottom pair.",
        f"    For fans of three, give them {columns * FAN_CM} x {rows * FAN_CM} cm.",
        "4. If you like, stick a tag in a corner of each zone.",
    )
    for line, step in enumerate(steps):
        write(page, step, (room.left + 152, room.top + 82 + 8.5 * line), 4.4, align="left")
    tags = Box(room.left, room.top + 150, room.width, 34).grid(MOST_TAGS // 2, 2)
    for number, tag in enumerate(tags[: columns * rows], 1):
        page.setFillColor(inks.zone)
        page.circle(*tag.centre, 7.5, stroke=0, fill=1)
        write(page, str(number), tag.centre, 9, inks.words)
    _draw_footer(page, paper, "Cardmat markers for a mat of your own.")
    return _close(page)


def _check(layout: Layout, columns: int, rows: int) -> None:
    size = f"{layout.width / 10:g} x {layout.height / 10:g} cm"
    if layout.width < NARROWEST_MAT or max(layout.width, layout.height) > LARGEST_MAT:
        raise UserError(
            f"A mat cannot be {size}. Give --size in centimetres: at least "
            f"{NARROWEST_MAT / 10:g} wide, and at most {LARGEST_MAT / 10:g} either way."
        )
    if layout.zones.width < columns * CARD_WIDTH or layout.zones.height < rows * CARD_HEIGHT:
        raise UserError(
            f"A card does not fit in each of {columns}x{rows} zones on a mat of {size}. "
            "Ask for fewer --zones, or a larger --size."
        )


def _open(paper: Box) -> Canvas:
    load_font()
    size = (paper.width * mm, paper.height * mm)
    # Or the PDF would name Helvetica without embedding it. The stubs mistake this for a number.
    page = Canvas(io.BytesIO(), size, invariant=True, initialFontName=FONT)  # type: ignore[arg-type]
    page.setTitle("Cardmat")
    page.setAuthor("Cardmat")
    page.setSubject("Print at actual size")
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


def _draw_footer(page: Canvas, paper: Box, words: str) -> None:
    y = paper.height - UNPRINTABLE
    write(page, words, (UNPRINTABLE, y - 3), 3.4, align="left")
    start = paper.width - UNPRINTABLE - RULER
    page.line(start, y, start + RULER, y)
    for tick in range(0, RULER + 1, 10):
        page.line(start + tick, y, start + tick, y - 2)
    write(page, "Print at actual size: this line is 10 cm.", (start + RULER / 2, y - 4.5), 3.4)


def _draw_plan(page: Canvas, zones: Box, columns: int, rows: int) -> None:
    marker_side = 9.0
    fill(page, zones.inset(-3, -marker_side - 3), "#eeeeee")
    for number, zone in enumerate(zones.grid(columns, rows), 1):
        page.rect(*zone)
        write(page, str(number), zone.centre, min(6, zone.width * 0.7, zone.height * 0.7), GREY)
    for name, centre in zip(
        CORNER_NAMES, zones.inset(marker_side / 2, -marker_side / 2).corners, strict=True
    ):
        fill(page, Box.around(centre, marker_side, marker_side), "#000000")
        inwards = 18 if centre[0] < zones.centre[0] else -18
        write(page, name, (centre[0] + inwards, centre[1]), 4)
