"""Prints Jokers: some figure in the middle, and a word, sign or monogram in the corners."""

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import JOKER_MARK, LENGTH, NO_MARK, Kind
from vision.training import _ink as ink
from vision.training._chance import Chance, Colour
from vision.training._faces import suit_colour
from vision.training._materials import Materials, has_letter, lettering


def joker(materials: Materials, chance: Chance) -> ink.Piece:
    if chance.happens(0.15):
        # Not all of this art has a corner mark, so the reader is not marked on it.
        stock = ink.card_stock(chance.choice(materials.jokers), chance)
        return ink.Piece(stock, kind=Kind.JOKER, mark=-1)

    colour = suit_colour(chance.choice([0, 0, 1]), chance)
    page = ink.sheet()
    width = chance.uniform(0.45, 0.8)
    box = (chance.gauss(0.5, 0.02), chance.gauss(0.72, 0.04), width, chance.uniform(0.6, 1.25))
    ink.paste(page, figure(materials, chance), box)
    if chance.happens(0.4):
        page = _one_ink(page, chance, colour)
    if chance.happens(0.15):
        ink.frame(page, chance.uniform(0.04, 0.2), chance.uniform(0.04, 0.14), chance.colour())

    corners = ink.sheet()
    style = chance.choices([_word, _sign, _monogram, _initial, None], [40, 22, 27, 8, 3])[0]
    if style:
        style(corners, materials, chance, colour)
    if style is None or chance.happens(0.1 if style is _word else 0.55):
        font = chance.choice(materials.print_fonts + materials.script + materials.ornate)
        title = lettering(font, chance.choice(["JOKER", "Joker", "THE JOKER", "JOLLY JOKER"]))
        y = chance.choice([0.19, 0.19, 1.24]) + chance.gauss(0, 0.02)
        size = (chance.uniform(0.35, 0.62), chance.uniform(0.07, 0.22))
        ink.stamp(page, title, (0.53, y, *size), colour)
    if chance.happens(0.1):
        _small_print(page, materials, chance, colour)
    face = ink.on_any_paper(np.minimum(page, ink.both_ends(corners)), chance)
    stock = ink.card_stock(face, chance)
    return ink.Piece(stock, kind=Kind.JOKER, mark=JOKER_MARK if style else NO_MARK)


def figure(materials: Materials, chance: Chance) -> Picture:
    """Something with a jester's busy, ragged look."""
    if chance.happens(0.4):
        drawn = chance.choice(materials.figures)
    else:
        drawn = ink.opaque(chance.choice(materials.jokers)[25:-25, 24:-24])
        drawn[..., 3] = (drawn[..., :3].min(axis=2) < 235) * 255
    drawn = drawn[..., [*chance.sample(range(3), 3), 3]] if chance.happens(0.4) else drawn.copy()
    if chance.happens(0.45):
        court = chance.choice(list(materials.decks.values()))[chance.choice(["KH", "QS", "JD"])]
        drawn[..., :3] = cv2.resize(court[50:150, 42:102], drawn.shape[1::-1])
    return np.ascontiguousarray(drawn[:, :: chance.choice([1, -1])])


def _one_ink(page: Picture, chance: Chance, colour: Colour) -> Picture:
    dark: Picture = 255 - cv2.cvtColor(page, cv2.COLOR_BGR2GRAY)
    if chance.happens(0.5):
        dark = cv2.addWeighted(dark, chance.uniform(0, 0.6), cv2.Canny(page, 60, 160), 0.8, 0)
    engraved = ink.sheet()
    ink.stamp(engraved, dark, (0.5, LENGTH / 2, 1, LENGTH), colour)
    return engraved


def _word(page: Picture, materials: Materials, chance: Chance, colour: Colour) -> None:
    font = chance.choice(materials.print_fonts + materials.script + materials.ornate)
    word = chance.choices(["JOKER", "Joker", "JOLLY"], [10, 1, 1])[0]
    height, x = chance.uniform(0.06, 0.125), chance.uniform(0.07, 0.13)
    width, y = height * chance.uniform(0.7, 1.2), chance.uniform(0.04, 0.1)
    if chance.happens(0.12):
        along = np.rot90(lettering(font, word), chance.choice([1, 3]))
        ink.stamp(page, along, (x, y + height * 2.2, width, height * 4.4), colour)
        return
    if chance.happens(0.15):
        ink.stamp(page, _some_sign(materials, chance), (x, y + 0.05, 0.1, 0.1), colour)
        y += 0.12
    initial = chance.choice([1, 1, 1, 1.5])
    for place, letter in enumerate(word):
        size = 1 if place else initial
        glyph = cv2.dilate(np.pad(lettering(font, letter), 2), np.ones((2, 3), np.uint8))
        ink.stamp(page, glyph, (x, y + height * size / 2, width * size, height * size), colour)
        y += height * (size + 0.12)
    if chance.happens(0.15):
        np.minimum(page, page[:, ::-1].copy(), out=page)


def _some_sign(materials: Materials, chance: Chance) -> Picture:
    sign = chance.choice("★★★★✪✪✪☆✯✶✹❂♛⚜✿☺")
    return lettering(chance.choice([f for f in materials.symbols if has_letter(f, sign)]), sign)


def _sign(page: Picture, materials: Materials, chance: Chance, colour: Colour) -> None:
    size = chance.uniform(0.08, 0.22)
    x, y = (chance.uniform(0.03, 0.1) + size / 2 for _ in "xy")
    sign = _some_sign(materials, chance)
    if chance.happens(0.35):  # Cut out of a disc, as a maker's seal is.
        disc = cv2.circle(np.zeros((48, 48), np.uint8), (24, 24), 23, (255,), -1, cv2.LINE_AA)
        cut = chance.choice([sign, cv2.Canny(chance.choice(materials.figures), 100, 200)])
        sign = cv2.subtract(disc, np.pad(cv2.resize(cut, (40, 40), None, 0, 0, cv2.INTER_AREA), 4))
    ink.stamp(page, sign, (x, y, size, size), colour)
    if chance.happens(0.4):
        np.minimum(page, page[:, ::-1].copy(), out=page)


def _monogram(page: Picture, materials: Materials, chance: Chance, colour: Colour) -> None:
    """A maker's initials, printed through one another."""
    font = chance.choice(materials.print_fonts)
    height = chance.uniform(0.15, 0.33)
    width = height * chance.uniform(0.4, 0.75)
    x, y = chance.uniform(0.03, 0.08) + width / 2, chance.uniform(0.04, 0.1) + height / 2
    wide, tall = tuple(chance.choice(["US", "US", "US", "S$", "CS", "NY", "OS"]))
    ink.stamp(page, lettering(font, wide), (x, y, width, height * chance.uniform(0.5, 0.8)), colour)
    ink.stamp(page, lettering(font, tall), (x, y, width * chance.uniform(0.6, 1), height), colour)


def _initial(page: Picture, materials: Materials, chance: Chance, colour: Colour) -> None:
    """A lone letter. With no suit beneath it, even a J is no Jack."""
    font = chance.choice(materials.print_fonts + materials.script)
    height = chance.uniform(0.1, 0.18)
    box = (chance.uniform(0.08, 0.12), chance.uniform(0.05, 0.1) + height / 2, height * 0.6, height)
    ink.stamp(page, lettering(font, chance.choice("JJJJ$$SDB")), box, colour)


def _small_print(page: Picture, materials: Materials, chance: Chance, colour: Colour) -> None:
    """The maker's guarantee, which often takes the lower half of the second Joker."""
    top = chance.uniform(0.6, 0.85)
    page[round(top * ink.WIDTH) :] = 255
    line = lettering(chance.choice(materials.print_fonts), "should a fault be found in this pack")
    for y in np.arange(top + 0.04, 1.25, chance.uniform(0.04, 0.06)):
        ink.stamp(page, line, (0.5, float(y), chance.uniform(0.45, 0.68), 0.035), colour)
