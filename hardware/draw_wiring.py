"""Prints the wiring diagram as SVG. `make pictures` keeps it in wiring.svg."""

from typing import NamedTuple

INK, FAINT, PAPER, BOX = "#1f2328", "#8c959f", "#ffffff", "#f3f5f7"
POWER, GROUND = "#d1242f", "#1f2328"
BLUE, YELLOW, ORANGE = "#0969da", "#b08800", "#e16f24"
GREEN, PURPLE, BROWN = "#1a7f37", "#8250df", "#8b5a2b"
MIDDLE, TOP, PITCH = 500, 104, 40
"""The header's centre line, its first row, and the space from one row to the next."""


class Wire(NamedTuple):
    terminal: str
    pin: int
    signal: str
    colour: str


class Part(NamedTuple):
    name: str
    note: str
    side: int
    wires: tuple[Wire, ...]


PARTS = (
    Part(
        "E-paper",
        'Waveshare 4.2" or 7.5" V2.|Only some boards|have PWR.',
        +1,
        (
            Wire("RST", 11, "GPIO 17", FAINT),
            Wire("PWR", 12, "GPIO 18", BROWN),
            Wire("VCC", 17, "3.3 V", POWER),
            Wire("BUSY", 18, "GPIO 24", PURPLE),
            Wire("DIN", 19, "GPIO 10", BLUE),
            Wire("GND", 20, "Ground", GROUND),
            Wire("DC", 22, "GPIO 25", GREEN),
            Wire("CLK", 23, "GPIO 11", YELLOW),
            Wire("CS", 24, "GPIO 8", ORANGE),
        ),
    ),
    Part(
        "Matrix",
        "MAX7219 chain, optional.|DIN, CLK and CS pass|through a 74AHCT125.",
        -1,
        (
            Wire("VCC", 4, "5 V", POWER),
            Wire("GND", 9, "Ground", GROUND),
            Wire("DIN", 19, "GPIO 10", BLUE),
            Wire("CLK", 23, "GPIO 11", YELLOW),
            Wire("CS", 26, "GPIO 7", ORANGE),
        ),
    ),
    Part(
        "Button box",
        "Seven cores of a|network cable.|Its inside is below.",
        -1,
        (
            Wire("Next", 29, "GPIO 5", GREEN),
            Wire("Undo", 31, "GPIO 6", BLUE),
            Wire("Buzzer", 32, "GPIO 12", BROWN),
            Wire("Step in", 36, "GPIO 16", PURPLE),
            Wire("LED", 37, "GPIO 26", ORANGE),
            Wire("GND", 39, "Ground", GROUND),
            Wire("VCC", 1, "3.3 V", POWER),
        ),
    ),
)


def text(x, y, words, size=14, anchor="start", colour=INK, weight="normal"):
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" fill="{colour}" '
        f'font-weight="{weight}">{words}</text>'
    )


def line(path, colour=INK, width=2):
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def dot(x, y, radius=4, fill=INK, edge="none"):
    return (
        f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}" stroke-width="2"/>'
    )


def box(x, y, width, height, fill=BOX, edge=FAINT, radius=8):
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}" '
        f'stroke="{edge}" stroke-width="1.5"/>'
    )


def titled_box(x, y, width, height, title, note=""):
    yield box(x, y, width, height)
    yield text(x + 14, y + 26, title, 17, weight="bold")
    for row, words in enumerate(filter(None, note.split("|"))):
        yield text(x + 14, y + 47 + 17 * row, words, 13)


def pin_place(pin):
    return MIDDLE + (-22 if pin % 2 else 22), TOP + (pin - 1) // 2 * PITCH


def route(part, wire):
    """The wire's path, and the height at which it reaches its part."""
    x, y = pin_place(wire.pin)
    end = MIDDLE + part.side * 210
    if wire.pin == 1:  # Round the matrix, and in from below.
        return f"M{x} {y} H14 V924 H330 V896 H{end}", 896
    if (x - MIDDLE) * part.side > 0:
        return f"M{x} {y} H{end}", y
    # From the far column, it slips between two rows.
    step = -part.side * PITCH // 2
    return f"M{x} {y} l{part.side * 20} {step} H{end}", y + step


def draw_part(part):
    routes = [route(part, wire) for wire in part.wires]
    heights = [y for _, y in routes]
    top, edge = min(heights) - 22, MIDDLE + part.side * 210
    left = edge if part.side > 0 else edge - 258
    yield box(left, top, 258, max(heights) - top + 16)
    words = left + (78 if part.side > 0 else 14)
    yield text(words, top + 28, part.name, 17, weight="bold")
    for row, note in enumerate(part.note.split("|")):
        yield text(words, top + 50 + 17 * row, note, 13)
    inwards, outwards = ("start", "end")[:: part.side]
    for wire, (path, y) in zip(part.wires, routes, strict=True):
        yield f"<g><title>{part.name}, {wire.terminal}: {wire.signal}, pin {wire.pin}</title>"
        yield line(path, wire.colour, 3) + dot(edge, y, 5, wire.colour)
        yield text(edge + part.side * 12, y + 5, wire.terminal, 14, inwards, weight="bold")
        yield text(edge - part.side * 12, y - 5, wire.signal, 12, outwards) + "</g>"


def draw_header():
    colours = {wire.pin: wire.colour for part in PARTS for wire in part.wires}
    for pin in range(1, 41):
        x, y = pin_place(pin)
        yield dot(x, y, 12, colours.get(pin, PAPER), colours.get(pin, FAINT))
        yield text(x, y + 4, pin, 12, "middle", PAPER if pin in colours else FAINT, "bold")


def resistor(x, y, value):
    return box(x, y - 7, 44, 14, PAPER, INK, 0) + text(x + 22, y - 13, value, 13, "middle")


def draw_button_box():
    """Drawn from the top left corner of its own frame."""
    yield from titled_box(0, 0, 456, 370, "Inside the button box")
    rows = {
        "Next": 66,
        "Undo": 102,
        "Step in": 138,
        "LED": 182,
        "VCC": 228,
        "Buzzer": 296,
        "GND": 346,
    }
    for name, y in rows.items():
        yield text(76, y + 5, name, 14, "end", weight="bold") + dot(88, y)
    yield line("M88 346 H420 V66")
    for y in (66, 102, 138):
        yield line(f"M88 {y} H226 M274 {y} H420 M224 {y - 10} h52 m-26 0 v-9 m-7 0 h14")
        yield dot(230, y, 4, BOX, INK) + dot(270, y, 4, BOX, INK) + dot(420, y)
    yield line("M88 182 H420") + dot(420, 182) + resistor(140, 182, "330 Ω")
    yield f'<path d="M240 171 v22 l20 -11 z" fill="{GREEN}"/>' + line("M261 171 v22")
    yield text(272, 173, "short leg to ground", 13)
    yield line("M88 228 H290 V284 L264 292 M88 296 H264 m0 -16 v32 M264 300 L290 310 V346")
    yield f'<path d="M290 310 l-12 1 l4 -10 z" fill="{INK}"/>' + dot(290, 346)
    yield resistor(140, 296, "1 kΩ") + text(300, 302, "NPN (BC337)", 13)
    yield line("M250 228 V268 H290") + dot(250, 228) + dot(290, 268)
    yield f'<path d="M241 257 h18 l-9 -16 z" fill="{INK}"/>' + line("M241 240 h18")
    yield text(234, 254, "1N4148", 13, "end")
    yield dot(290, 248, 13, PAPER, INK) + dot(290, 248, 3) + text(310, 253, "passive buzzer", 13)


def draw_strip():
    yield from titled_box(0, 0, 456, 370, "LED strip", "Optional. It uses none of the Pi's pins.")
    yield line("M82 130 V170", FAINT, 6) + text(92, 156, "USB", 13)
    yield (
        line("M140 190 H376", POWER, 3) + line("M252 190 V226", POWER, 3) + dot(252, 190, 4, POWER)
    )
    yield line("M140 246 H376", GREEN, 3) + resistor(314, 246, "330 Ω")
    yield line("M140 302 H376 M252 302 V266", GROUND, 3) + dot(252, 302)
    yield box(24, 86, 116, 44, PAPER) + text(82, 113, "Raspberry Pi", 14, "middle", weight="bold")
    yield box(24, 170, 116, 152, PAPER) + text(82, 342, "ESP32 with WLED", 13, "middle")
    yield box(204, 226, 96, 40, PAPER) + text(252, 251, "74AHCT125", 13, "middle")
    yield box(376, 170, 60, 152, PAPER) + text(406, 342, "WS2812", 13, "middle")
    for y, board, strip in ((190, "5 V", "5 V"), (246, "GPIO 16", "DIN"), (302, "GND", "GND")):
        yield text(132, y + 5, board, 14, "end", weight="bold")
        yield text(384, y + 5, strip, 14, weight="bold")
    yield text(172, 102, "74AHCT125: pin 2 in, pin 3 out, pin 14", 13)
    yield text(172, 119, "to 5 V, pins 1 and 7 to ground.", 13)


def draw():
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1340" '
        'font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">'
    )
    yield box(0, 0, 1000, 1340, PAPER, "none")
    yield text(MIDDLE, 36, "Raspberry Pi 4 or 5", 20, "middle", weight="bold")
    yield text(
        MIDDLE,
        60,
        "Pin 1 is on the inner row, at the end furthest from the USB sockets.",
        14,
        "middle",
    )
    yield box(MIDDLE - 46, TOP - 26, 92, 19 * PITCH + 52, "#e3f1e7", GREEN)
    for part in PARTS:
        yield from draw_part(part)
    yield from draw_header()
    for x, inset in ((32, draw_button_box()), (512, draw_strip())):
        yield from (f'<g transform="translate({x} 950)">', *inset, "</g>")
    yield "</svg>"


if __name__ == "__main__":
    print(*draw(), sep="\n")
