"""Which font draws each letter: one that ships, or else one that fontconfig finds."""

import re
import subprocess
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import Literal

from PIL import ImageFont, features

Face = Literal["Bold", "Medium"]

SIGNS = "♠♥♦♣★☠✓"
SYSTEM_SCALE = 0.8
"""Other scripts fill more of their type size than Latin capitals do, and must keep to one line."""
SHAPED_FROM, SHAPED_TO = "\u0590", "\u1cff"
"""Hebrew, Arabic and the scripts of South Asia, which are nonsense when drawn letter by letter."""
LOOKUP_S = 10


@lru_cache(maxsize=4)  # Each size holds half a megabyte, and is quick to load again.
def font(face: Face | Literal["Signs"], pixels: int) -> ImageFont.FreeTypeFont:
    name = "Signs.ttf" if face == "Signs" else f"FiraSansCondensed-{face}.ttf"
    path = files(__package__) / "fonts" / name
    return ImageFont.truetype(str(path), pixels, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def ships(letter: str) -> bool:
    if letter.isascii() or letter in SIGNS:
        return True
    return bytes(font("Medium", 20).getmask(letter)) != _missing_glyph()


def can_draw(letter: str) -> bool:
    return ships(letter) or system_font_for(letter) is not None


@lru_cache(maxsize=4096)
def system_font_for(letter: str) -> str | None:
    if unicodedata.category(letter).startswith("C") or unicodedata.name(letter, "").startswith(
        ("VARIATION", "EMOJI MODIFIER")
    ):
        return None
    if SHAPED_FROM <= letter <= SHAPED_TO and not features.check("raqm"):
        return None
    pattern = f"sans:weight=bold:color=false:charset={ord(letter):x}"
    try:
        found = subprocess.run(
            ["fc-match", "--format", "%{color}|%{scalable}|%{charset}|%{file}", pattern],
            capture_output=True,
            timeout=LOOKUP_S,
            encoding="utf-8",
            check=True,
        )
        colour, scalable, charset, path = found.stdout.split("|", 3)
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    # fc-match always answers, with the nearest font if none has the letter.
    spans = ([int(end, 16) for end in span.split("-")] for span in charset.split())
    has_it = any(span[0] <= ord(letter) <= span[-1] for span in spans)
    return path if has_it and (colour, scalable) == ("False", "True") else None


def runs(text: str, face: Face, pixels: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """The text in pieces that each have one font, from the left. Every letter must be drawable."""
    sources: list[str] = []
    for letter in text:
        previous = sources[-1] if sources else face
        if letter == " " and previous != "Signs":
            sources.append(previous)  # So that words written from the right keep their order.
        elif ships(letter):
            sources.append("Signs" if letter in SIGNS else face)
        else:
            sources.append(system_font_for(letter) or face)
    pieces = [
        ("".join(letter for letter, _ in run), source)
        for source, run in groupby(zip(text, sources, strict=True), key=lambda pair: pair[1])
    ]
    if _reads_from_the_right(text):
        # A system font turns its own piece round. The rest is numbers and marks, such as "…2".
        pieces = [
            (_turned_round(run) if source == face else run, source) for run, source in pieces[::-1]
        ]
    return [(run, _sized(source, face, pixels)) for run, source in pieces]


def _reads_from_the_right(text: str) -> bool:
    directions = set(map(unicodedata.bidirectional, text))
    return bool(directions & {"R", "AL"}) and "L" not in directions


def _turned_round(marks: str) -> str:
    return "".join(reversed(re.findall(r"\d+|.", marks))).translate(str.maketrans("()", ")("))


def _sized(source: str, face: Face, pixels: int) -> ImageFont.FreeTypeFont:
    if source in (face, "Signs"):
        return font("Signs" if source == "Signs" else face, pixels)
    return _system_font(source, max(1, round(pixels * SYSTEM_SCALE)))


@lru_cache(maxsize=2)
def _system_font(path: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels)


@cache
def _missing_glyph() -> bytes:
    return bytes(font("Medium", 20).getmask("\uffff"))
