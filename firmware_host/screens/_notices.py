"""The screens that show no fight: welcome, a fault, "off", and the test pattern."""

from PIL import Image

from firmware_host.screens import _marks as marks
from firmware_host.screens._canvas import BLACK, MARGIN, WHITE, Box, Canvas, Pen, Text
from firmware_host.wording import ENGLISH, Words, displays

Size = tuple[int, int]
Wifi = tuple[str, str]
"""A name and its password."""


def welcome(canvas: Canvas, address: str, invitation: Text, wifi: Wifi | None) -> None:
    heading, rest = canvas.box.cut_top(64)
    canvas.fill(heading)
    heading = heading.inset(MARGIN + 4)
    canvas.write("Cardmat", heading, Pen(48, ink=WHITE))
    canvas.write("♠♥♦♣", heading, Pen(34, ink=WHITE, align="right"))
    if not address:
        foot, rest = rest.inset(MARGIN, MARGIN).cut_bottom(48)
        canvas.paragraph(invitation, rest, Pen(68, align="centre"))
        canvas.paragraph(displays.NO_NETWORK, foot, Pen(22, "Medium", align="centre"))
        return
    foot, rest = rest.cut_bottom(52)
    canvas.write(marks.typed_address(address), foot.inset(MARGIN), Pen(42, align="centre"))
    code, words_box = rest.inset(4)._replace(top=rest.top + 4).cut_left(rest.height)
    marks.join_code(canvas, code, address)
    below, above = words_box.inset(MARGIN, MARGIN).cut_bottom(72 if wifi else 56)
    canvas.paragraph(invitation, above, Pen(31))
    _lines(canvas, below, _joining_wifi(wifi) if wifi else [displays.SCAN, displays.GM_ADDRESS])


def joining(canvas: Canvas, box: Box, address: str, wifi: Wifi | None) -> None:
    """The join code in a strip, for the middle of a fight."""
    code, rest = box.cut_left(box.height)
    marks.join_code(canvas, code, address)
    heading, rest = rest.inset(MARGIN, 3).cut_top(30)
    canvas.write(marks.typed_address(address), heading, Pen(28))
    _lines(canvas, rest, _joining_wifi(wifi) if wifi else [displays.JOIN, displays.SCAN])


def _joining_wifi(wifi: Wifi) -> list[Words]:
    name, password = wifi
    return [
        displays.wifi_name(name=name),
        displays.wifi_password(password=password),
        displays.JOIN_WIFI,
    ]


def _lines(canvas: Canvas, box: Box, lines: list[Words]) -> None:
    for line in lines:
        row, box = box.cut_top(23)
        canvas.write(line, row, Pen(19, "Medium"))


def fault(canvas: Canvas, headline: Words, advice: Words, address: str = "") -> None:
    heading, rest = canvas.box.cut_top(72)
    canvas.fill(heading)
    badge, heading = heading.inset(MARGIN + 4).cut_left(48)
    canvas.fill(badge.middle(48, 48), WHITE, radius=24)
    canvas.write("!", badge, Pen(46, align="centre"))
    canvas.write(headline, heading.inset(MARGIN + 4), Pen(48, ink=WHITE))
    if address:
        foot, rest = rest.cut_bottom(104)
        canvas.fill(foot.inset(MARGIN).cut_top(1)[0])
        code, foot = foot.inset(4, 2).cut_left(104)
        marks.join_code(canvas, code, f"{address.rstrip('/')}/gm")
        upper, lower = foot.inset(MARGIN, 14).cut_top(30)
        canvas.write(displays.PLAY_ON_AT, upper, Pen(20, "Medium"))
        canvas.write(f"{marks.typed_address(address)}/gm", lower, Pen(32))
    canvas.paragraph(advice, rest.inset(MARGIN + 4, MARGIN), Pen(28, "Medium"))


def stopped(size: Size, failure: Words, language: str = ENGLISH) -> Image.Image:
    canvas = Canvas(size, language)
    fault(canvas, displays.STOPPED, failure)
    return canvas.picture


def off(size: Size, language: str = ENGLISH) -> Image.Image:
    """E-ink keeps its picture with no power, so the last one must not look like a fight.

    It is nearly all white, which is how the maker asks for a panel to be stored.
    """
    canvas = Canvas(size, language)
    signs, rest = canvas.box.middle(canvas.box.width - 2 * MARGIN, 160).cut_top(44)
    title, advice = rest.cut_top(76)
    canvas.write("♠ ♥ ♦ ♣", signs, Pen(26, align="centre"))
    canvas.write(displays.OFF, title, Pen(54, "Medium", align="centre"))
    canvas.write(displays.SWITCH_ON, advice, Pen(20, "Medium", align="centre"))
    return canvas.picture


def trial_pattern(size: Size, language: str = ENGLISH) -> Image.Image:
    """Shows a cut edge, a mirrored or upside-down picture, and black taken for white."""
    canvas = Canvas(size, language)
    canvas.outline(canvas.box, weight=3)
    inside = canvas.box.inset(12, 12)
    top, rest = inside.cut_top(30)
    canvas.write(displays.TOP_LEFT, top, Pen(22))
    bottom, rest = rest.cut_bottom(30)
    canvas.write(displays.BOTTOM_RIGHT, bottom, Pen(22, align="right"))
    title, rest = rest.cut_top(80)
    canvas.write("Cardmat ♠♥♦♣", title, Pen(54, align="centre"))
    squares, names = rest.cut_top(80)
    for column in range(int(squares.width // 20)):
        for row in range(column % 2, 4, 2):
            left, high = squares.left + 8 + 20 * column, squares.top + 20 * row
            canvas.fill(Box(left, high, left + 20, high + 20), BLACK)
    canvas.write(displays.BLACK_ON_WHITE, names, Pen(26, "Medium", align="centre"))
    return canvas.picture
