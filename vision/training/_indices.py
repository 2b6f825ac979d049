"""Prints a card's corner index: the letter or number in some maker's hand, and its suit."""

from pathlib import Path

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import RANKS, STRANGE_LETTER
from vision.training import _ink as ink
from vision.training._chance import Chance, Colour
from vision.training._materials import Materials, has_letter, lettering
from vision.training._strokes import LETTERS, stroked

SPELLINGS = {
    "3": ["3", "3", "Ʒ"],  # The letter ezh stands in for the flat-topped 3 of many decks.
    "E": ["E", "E", "Es"],
    "K": [*"KKKKK", "\N{CYRILLIC CAPITAL LETTER KA}"],
    STRANGE_LETTER: ["C", "C", "F", "N", "11", "12", "13"],
}
WIDTHS = {"J": (0.7, 1), "1": (0.3, 0.75), "W": (1, 1.4), "Д": (1, 1.2)}
"""Against the deck's other letters. Two characters are wider still."""


def corner_index(
    materials: Materials, chance: Chance, mark: str, shape: Picture, colour: Colour
) -> tuple[Picture, float]:
    """A sheet with the index at its top, and how far in from the side the index reaches."""
    jumbo = chance.happens(0.3 if mark in RANKS else 0.1)
    height = chance.uniform(0.19, 0.36) if jumbo else chance.uniform(0.09, 0.19)
    width = height * chance.uniform(0.45, 0.75 if jumbo else 0.88)
    pip = min(0.24, width * chance.uniform(0.6, 1.3))
    x = chance.uniform(0.02, 0.085) + width / 2
    top = chance.uniform(0.035, 0.11)

    glyph, stretch = rank_glyph(materials, chance, mark)
    tall = height * (chance.uniform(1, 1.2) if mark in ("Q", "Д") else 1)
    letter = (max(x, width * stretch / 2 + 0.015), top + tall / 2, width * stretch, tall)
    pip_height = pip * chance.uniform(0.95, 1.55)
    suit = (x, top + tall + chance.uniform(0.008, 0.045) + pip_height / 2, pip, pip_height)
    if not jumbo and chance.happens(0.05 if mark in RANKS else 0.15):  # The suit beside the rank.
        pip *= chance.uniform(1, 1.6)
        beside = letter[0] + letter[2] / 2 + chance.uniform(0.01, 0.04) + pip / 2
        suit = (beside, top + pip * 0.58, pip, pip * 1.15)

    page = ink.sheet()
    four_corners = chance.happens(0.2 if mark in RANKS else 0.5)
    for mask, (across, *rest) in ((glyph, letter), (shape, suit)):
        for place in (across, 1 - across)[: 1 + four_corners]:
            ink.stamp(page, mask, (place, rest[0], rest[1], rest[2]), colour)
    return page, min(0.33, x + max(width, pip) / 2 + chance.uniform(0, 0.035))


def casino_index(
    materials: Materials, chance: Chance, mark: str, shape: Picture, colour: Colour
) -> Picture:
    """For a dealer's camera: a huge rank in one corner, and its suit in the next."""
    page, height, top = ink.sheet(), chance.uniform(0.28, 0.46), chance.uniform(0.04, 0.1)
    glyph, stretch = rank_glyph(materials, chance, mark, stout=True)
    width, side = min(0.47, height * chance.uniform(0.6, 1) * stretch), chance.uniform(0.03, 0.08)
    ink.stamp(page, glyph, (side + width / 2, top + height / 2, width, height), colour)
    pip = chance.uniform(0.26, 0.41)
    x = 1 - side - pip / 2 if chance.happens(0.7) else side + width + 0.03 + pip / 2
    tall = pip * chance.uniform(0.95, 1.2)
    ink.stamp(page, shape, (x, top + tall / 2, pip, tall), colour)
    return page


def rank_glyph(
    materials: Materials, chance: Chance, mark: str, *, stout: bool = False
) -> tuple[Picture, float]:
    """The mark as a mask, and its width against other letters."""
    text = chance.choice(SPELLINGS.get(mark, [mark]))
    stretch = chance.uniform(*WIDTHS.get(text, (1, 1) if len(text) == 1 else (1, 1.5)))
    if text in RANKS and chance.happens(0.2 if text in "AJQK" else 0.04):  # A fantasy deck.
        glyph = lettering(chance.choice(materials.ornate), text)
        return waver(cv2.dilate(np.pad(glyph, 2), np.ones((2, 2), np.uint8)), chance), stretch
    if text in LETTERS and chance.happens(0.15 if stout else 0.42):
        return waver(stroked(text, chance), chance), stretch
    families = [materials.slab, materials.sans if stout else materials.slab]
    font = chance.choice(chance.choice([*families, materials.serif, materials.sans]))
    if text == "10":
        glyph = _ten(font, chance)
    elif text == "Q" and chance.happens(0.4):
        glyph = _queen(font, chance)
    else:
        while not has_letter(font, text[0]):
            font = chance.choice(materials.print_fonts)
        glyph = lettering(font, text)
    # Squeezing a letter thins its uprights; real condensed indices keep theirs stout.
    pen = np.ones((chance.choice([1, 1, 2, 3]), chance.choice([1, 1, 2, 3, 5])), np.uint8)
    return waver(cv2.dilate(np.pad(glyph, 3), pen), chance), stretch


def _ten(font: Path, chance: Chance) -> Picture:
    nought = lettering(font, chance.choice("00O"))
    height = nought.shape[0]
    one: Picture = np.full((height, chance.randint(4, 9)), 255, np.uint8)
    if chance.happens(0.6):
        one = cv2.resize(lettering(font, chance.choice("11I")), (chance.randint(12, 22), height))
    gap = np.zeros((height, chance.randint(4, 10)), np.uint8)
    return np.hstack([one, gap, cv2.resize(nought, (chance.randint(22, 36), height))])


def _queen(font: Path, chance: Chance) -> Picture:
    """A card maker's Q: an O with a short tail that cuts through it."""
    ring = np.pad(cv2.resize(lettering(font, chance.choice("O0")), (34, 44)), 8)
    tail = [
        (chance.randint(4, 22), chance.randint(34, 44)),
        (chance.randint(22, 30), chance.randint(36, 46)),
        (chance.randint(33, 39), chance.randint(48, 55)),
        (chance.randint(41, 47), chance.randint(48, 56)),
    ]
    return cv2.polylines(ring, [np.array(tail)], False, (255,), chance.randint(3, 6), cv2.LINE_AA)


def waver(mask: Picture, chance: Chance) -> Picture:
    """Bends a shape a little, as another punch-cutter might have."""
    mask = np.pad(mask, 6)
    height, width = mask.shape
    y, x = np.mgrid[:height, :width].astype(np.float32)
    reach = chance.uniform(0, 0.028) * height
    x += chance.clouds(width, height, 3, 4) * (reach * 0.7)
    y += chance.clouds(width, height, 3, 4) * reach
    return ink.trim(cv2.remap(mask, x, y, cv2.INTER_LINEAR))
