"""The LED matrix: who is up, in a line eight pixels high that scrolls when it is too long."""

import unicodedata

from luma.core import legacy
from luma.core.legacy.font import LCD_FONT
from PIL import Image, ImageDraw

from firmware_host.screens._cues import is_ready_to_flip
from firmware_host.screens._fonts import font, ships
from firmware_host.screens._names import drawable, with_drawable_names
from firmware_host.screens._view import DisplayView, reminders, those_up
from firmware_host.wording import Words, displays

HEIGHT = 8
PIXELS_A_SECOND = 20
REST_S = 1.0


def sign_text(view: DisplayView) -> str:
    if up := those_up(with_drawable_names(view, ships)):
        return " - ".join([" + ".join(who["name"] for who in up), *reminders(up)])
    dealing = view["dealing"]
    if dealing["dealt"] and view["phase"] != "round over" and not is_ready_to_flip(view):
        return str(dealing["dealt"]) + (f"/{dealing['of']}" if view["combatants"] else "")
    return _call(view).in_language(view["language"])


def _call(view: DisplayView) -> Words:
    if view["phase"] == "round over" or view["resting"]:
        return displays.SIGN_END
    if is_ready_to_flip(view):
        return displays.SIGN_FLIP
    return displays.SIGN_ROLL if view["rolled"] else displays.SIGN_DEAL


class Sign:
    def __init__(self, text: str, width: int, shown_at: float = 0.0) -> None:
        self.text = text
        self._width = width
        self._shown_at = shown_at
        self._line = _lettered(drawable(text, ships))
        self._overhang = self._line.width - width

    def at(self, now: float) -> Image.Image:
        left = self._overhang // 2
        if self._overhang > 0:
            # Rest on the start, scroll, and rest on the end.
            cycle_s = 2 * REST_S + self._overhang / PIXELS_A_SECOND
            scrolled = ((now - self._shown_at) % cycle_s - REST_S) * PIXELS_A_SECOND
            left = min(max(0, int(scrolled)), self._overhang)
        return self._line.crop((left, 0, left + self._width, HEIGHT))

    def is_moving(self, now: float) -> bool:
        return self._overhang > 0


class LampTest(Sign):
    """Every LED and the text, by turns."""

    def at(self, now: float) -> Image.Image:
        is_lit = (now - self._shown_at) % (4 * REST_S) < 2 * REST_S
        return Image.new("1", (self._width, HEIGHT), 1) if is_lit else super().at(now)

    def is_moving(self, now: float) -> bool:
        return True


def _lettered(text: str) -> Image.Image:
    # Eight rows leave no room for an accent.
    spelt = unicodedata.normalize("NFKD", text.replace("ß", "ss"))
    bare = [c for c in spelt if not unicodedata.combining(c)]
    letters = [_letter(character) for character in bare]
    line = Image.new("1", (max(1, sum(letter.width + 1 for letter in letters) - 1), HEIGHT))
    left = 0
    for letter in letters:
        line.paste(letter, (left, 0))
        left += letter.width + 1
    return line


def _letter(character: str) -> Image.Image:
    cell = Image.new("1", (2 * HEIGHT, HEIGHT))
    draw = ImageDraw.Draw(cell)
    if character.isascii():
        legacy.text(draw, (0, 0), character, fill=1, font=LCD_FONT)
    else:
        draw.text((2, HEIGHT - 1), character.upper(), fill=1, font=font("Medium", 10), anchor="ls")
    left, _, right, _ = cell.getbbox() or (0, 0, 1, 0)
    return cell.crop((left, 0, right, HEIGHT))
