"""Drawing in black and white, in units that give one layout on every size of panel."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from firmware_host.screens._fonts import Face, can_draw, runs
from firmware_host.screens._names import drawable
from firmware_host.wording import ENGLISH, Words

BLACK, WHITE = 0, 255
HEIGHT = 300
"""Every panel is this many units high, and at least 400 wide."""
LEAST_WIDTH = 400
MARGIN = 8

CAPITAL_HEIGHT = 0.69
"""Of the font's size."""
LINE_HEIGHT = 1.08
TELLING_LETTERS = 6
NUMBER_AT_END = re.compile(r"\d{0,3}( ×\d+)?$")
SMALLEST_TYPE = 9
"""Still legible at arm's length on the 4.2" panel."""

Align = Literal["left", "centre", "right"]
Text = Words | str


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def inset(self, across: float, down: float = 0) -> "Box":
        return Box(self.left + across, self.top + down, self.right - across, self.bottom - down)

    def cut_top(self, height: float) -> "tuple[Box, Box]":
        """The piece cut off, and the rest."""
        return self._replace(bottom=self.top + height), self._replace(top=self.top + height)

    def cut_bottom(self, height: float) -> "tuple[Box, Box]":
        return self.cut_top(self.height - height)[::-1]

    def cut_left(self, width: float) -> "tuple[Box, Box]":
        return self._replace(right=self.left + width), self._replace(left=self.left + width)

    def cut_right(self, width: float) -> "tuple[Box, Box]":
        return self.cut_left(self.width - width)[::-1]

    def middle(self, width: float, height: float) -> "Box":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)


@dataclass(frozen=True)
class Pen:
    size: float
    face: Face = "Bold"
    ink: int = BLACK
    align: Align = "left"


class Canvas:
    def __init__(self, size: tuple[int, int], language: str = ENGLISH) -> None:
        self.picture = Image.new("1", size, WHITE)
        self._language = language
        self.scale = min(size[0] / LEAST_WIDTH, size[1] / HEIGHT)
        self.box = Box(0, 0, size[0] / self.scale, size[1] / self.scale)
        self._draw = ImageDraw.Draw(self.picture)

    def fill(self, box: Box, ink: int = BLACK, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._pixels(box), round(radius * self.scale), fill=ink)

    def outline(self, box: Box, ink: int = BLACK, radius: float = 0, weight: float = 1) -> None:
        width = max(1, round(weight * self.scale))
        self._draw.rounded_rectangle(
            self._pixels(box), round(radius * self.scale), outline=ink, width=width
        )

    def hatch(self, box: Box, ink: int = BLACK) -> None:
        """A lattice, as on the back of a card."""
        left, top, right, bottom = self._pixels(box)
        step = max(4, round(4 * self.scale))
        self._draw.point(
            [
                (left + x, top + y)
                for x in range(right - left + 1)
                for y in range(bottom - top + 1)
                if (x + y) % step == 0 or (x - y) % step == 0
            ],
            ink,
        )

    def paste(self, picture: Image.Image, box: Box) -> None:
        """In the middle of the box, pixel for pixel."""
        left, top, right, bottom = self._pixels(box)
        corner = (left + right + 1 - picture.width) // 2, (top + bottom + 1 - picture.height) // 2
        self.picture.paste(picture, corner)

    def worded(self, text: Text) -> str:
        """In this picture's language, and in letters that can be drawn."""
        plain = text if isinstance(text, str) else text.in_language(self._language)
        return drawable(plain, can_draw)

    def width_of(self, text: str, pen: Pen) -> float:
        return sum(face.getlength(run, "1") for run, face in self._runs(text, pen)) / self.scale

    def write(
        self, text: Text, box: Box, pen: Pen, *, cut_size: float = 0, differs_at: int = 0
    ) -> Box:
        """One line, shrunk until it fits. Returns the room it took.

        What fits at no size is cut short instead, at `cut_size`. The cut keeps the letter at
        `differs_at`, which tells this name from another.
        """
        text = self.worded(text)
        if self.width_of(text, pen) > box.width:
            pen = self.fit([text], box._replace(bottom=math.inf), pen)
        if self.width_of(text, pen) > box.width:
            pen = replace(pen, size=max(pen.size, cut_size))
            cuts = [text, *_shortenings(text, differs_at)]
            text = next((cut for cut in cuts if self.width_of(cut, pen) <= box.width), cuts[-1])
        width = self.width_of(text, pen)
        left = box.left + (box.width - width) * {"left": 0, "centre": 0.5, "right": 1}[pen.align]
        baseline = round((box.top + box.bottom + CAPITAL_HEIGHT * pen.size) / 2 * self.scale)
        x = left * self.scale
        for run, face in self._runs(text, pen):
            self._draw.text((round(x), baseline), run, fill=pen.ink, font=face, anchor="ls")
            x += face.getlength(run, "1")
        return box._replace(left=left, right=left + width)

    def fit(self, pieces: Sequence[str], box: Box, pen: Pen) -> Pen:
        """The largest pen, up to this one, with which the pieces fit the box unbroken."""

        def fits(pen: Pen) -> bool:
            lines = self._wrapped(pieces, box.width, pen)
            is_low_enough = len(lines) * LINE_HEIGHT * pen.size <= box.height
            return is_low_enough and all(self.width_of(line, pen) <= box.width for line in lines)

        sizes = range(max(int(pen.size), SMALLEST_TYPE), SMALLEST_TYPE - 1, -1)
        pens = [replace(pen, size=size) for size in sizes]
        return pens[bisect_left(pens, True, hi=len(pens) - 1, key=fits)]

    def paragraph(self, text: Text, box: Box, pen: Pen) -> None:
        self.flow(self.worded(text).split(), box, pen)

    def flow(self, pieces: Sequence[str], box: Box, pen: Pen) -> None:
        """Words or names, as large as fit, on lines that break only between them."""
        pen = self.fit(pieces, box, pen)
        lines = self._wrapped(pieces, box.width, pen)
        height = min(box.height, LINE_HEIGHT * pen.size)
        room = max(1, int(box.height / height))
        lines[room - 1 :] = [" ".join(lines[room - 1 :])] if len(lines) >= room else []
        rest = box.middle(box.width, height * len(lines))
        for line in lines:
            row, rest = rest.cut_top(height)
            self.write(line, row, pen)

    def _wrapped(self, pieces: Sequence[str], width: float, pen: Pen) -> list[str]:
        lines: list[str] = []
        for piece in map(self.worded, pieces):
            if lines and self.width_of(longer := f"{lines[-1]} {piece}", pen) <= width:
                lines[-1] = longer
            else:
                lines.append(piece)
        return lines

    def _runs(self, text: str, pen: Pen) -> list[tuple[str, ImageFont.FreeTypeFont]]:
        return runs(text, pen.face, max(1, round(pen.size * self.scale)))

    def _pixels(self, box: Box) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(edge * self.scale) for edge in box)
        return left, top, max(left, right - 1), max(top, bottom - 1)


def _shortenings(text: str, differs_at: int) -> Iterator[str]:
    """Ever shorter. A last number stays too: it is all that tells Goblin 11 from Goblin 12."""
    number = NUMBER_AT_END.search(text)[0]  # type: ignore[index]  # It matches nothing too.
    body = text.removesuffix(number)
    if differs_at >= len(body):
        differs_at = 0 if number else max(len(body) - 1, 0)
    for end in range(len(body) - 1, differs_at, -1):
        yield f"{body[:end].rstrip()}…{number}"
    if differs_at > 2:
        # Now only the middle can go: "Goblin Assassin" becomes "Gob…Assa…".
        start = max(body.rfind(" ", 0, differs_at + 1) + 1, differs_at - 3)
        for length in range(min(len(body) - start, TELLING_LETTERS), differs_at - start, -1):
            tail = body[start : start + length] + "…" * (start + length < len(body)) + number
            most = start - 2 if length == min(len(body) - start, TELLING_LETTERS) else 1
            yield from (f"{body[:end].rstrip()}…{tail}" for end in range(most, 0, -1))
