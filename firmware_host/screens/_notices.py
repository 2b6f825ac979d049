"""The screens that show no fight: welcome, a fault, "off", and the doctor's test pattern."""

from PIL import Image

from firmware_host.screens import _marks as marks
from firmware_host.screens._canvas import BLACK, MARGIN, WHITE, Box, Canvas, Pen

Size = tuple[int, int]


def welcome(size: Size, address: str, invitation: str, wifi: tuple[str, str] | None) -> Image.Image:
    canvas = Canvas(size)
    heading, rest = canvas.box.cut_top(64)
    canvas.fill(heading)
    heading = heading.inset(MARGIN + 4)
    canvas.write("Cardmat", heading, Pen(48, ink=WHITE))
    canvas.write("♠♥♦♣", heading, Pen(34, ink=WHITE, align="right"))
    if not address:
        foot, rest = rest.inset(MARGIN, MARGIN).cut_bottom(48)
        canvas.flow(invitation.split(), rest, Pen(68, align="centre"), smallest=16)
        canvas.write(
            "No network yet, so phones cannot join.", foot, Pen(22, "Medium", align="centre")
        )
        return canvas.picture
    foot, rest = rest.cut_bottom(52)
    canvas.write(
        marks.typed_address(address), foot.inset(MARGIN), Pen(42, align="centre"), smallest=14
    )
    code, words_box = rest.inset(4)._replace(top=rest.top + 4).cut_left(rest.height)
    marks.join_code(canvas, code, address)
    words_box = words_box.inset(MARGIN, MARGIN)
    below, above = words_box.cut_bottom(72 if wifi else 56)
    canvas.flow(invitation.split(), above, Pen(31), smallest=16)
    lines = ["Scan to follow the order.", "The GM adds /gm."]
    if wifi:
        lines = [f"Wi-Fi: {wifi[0]}", f"Password: {wifi[1]}", "Join it, then scan."]
    for line in lines:
        row, below = below.cut_top(23)
        canvas.write(line, row, Pen(19, "Medium"), smallest=11)
    return canvas.picture


def fault(size: Size, headline: str, advice: str, address: str = "") -> Image.Image:
    canvas = Canvas(size)
    heading, rest = canvas.box.cut_top(72)
    canvas.fill(heading)
    badge, heading = heading.inset(MARGIN + 4).cut_left(48)
    canvas.fill(badge.middle(48, 48), WHITE, radius=24)
    canvas.write("!", badge, Pen(46, align="centre"))
    canvas.write(headline, heading.inset(MARGIN + 4), Pen(48, ink=WHITE), smallest=24)
    if address:
        foot, rest = rest.cut_bottom(104)
        canvas.fill(foot.inset(MARGIN).cut_top(1)[0])
        code, foot = foot.inset(4, 2).cut_left(104)
        marks.join_code(canvas, code, f"{address.rstrip('/')}/gm")
        upper, lower = foot.inset(MARGIN, 14).cut_top(30)
        canvas.write("Play goes on by phone at", upper, Pen(20, "Medium"))
        canvas.write(f"{marks.typed_address(address)}/gm", lower, Pen(32), smallest=12)
    canvas.flow(advice.split(), rest.inset(MARGIN + 4, MARGIN), Pen(28, "Medium"), smallest=12)
    return canvas.picture


def off(size: Size) -> Image.Image:
    """E-ink keeps its picture with no power, so the last one must not look like a fight.

    It is nearly all white, which is how the maker asks for a panel to be stored.
    """
    canvas = Canvas(size)
    signs, rest = canvas.box.middle(canvas.box.width, 160).cut_top(44)
    title, advice = rest.cut_top(76)
    canvas.write("♠ ♥ ♦ ♣", signs, Pen(26, align="centre"))
    canvas.write("Cardmat is off", title, Pen(54, "Medium", align="centre"))
    canvas.write("Switch it on to carry on playing.", advice, Pen(20, "Medium", align="centre"))
    return canvas.picture


def test_pattern(size: Size) -> Image.Image:
    """Shows a cut edge, a mirrored or upside-down picture, and black taken for white."""
    canvas = Canvas(size)
    canvas.outline(canvas.box, weight=3)
    inside = canvas.box.inset(12, 12)
    top, rest = inside.cut_top(30)
    canvas.write("Top left", top, Pen(22))
    bottom, rest = rest.cut_bottom(30)
    canvas.write("Bottom right", bottom, Pen(22, align="right"))
    title, rest = rest.cut_top(80)
    canvas.write("Cardmat ♠♥♦♣", title, Pen(54, align="centre"), smallest=30)
    squares, names = rest.cut_top(80)
    for column in range(int(squares.width // 20)):
        for row in range(column % 2, 4, 2):
            left, high = squares.left + 8 + 20 * column, squares.top + 20 * row
            canvas.fill(Box(left, high, left + 20, high + 20), BLACK)
    canvas.write("Black on white: Zoë Ζωή Зоя", names, Pen(26, "Medium", align="centre"))
    return canvas.picture
