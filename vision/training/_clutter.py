"""Draws what else lies on a gaming table, and must never be taken for a card."""

import string

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import LENGTH
from vision.training import _ink as ink
from vision.training._chance import Chance, Colour
from vision.training._faces import PIP_PLACES
from vision.training._lookalikes import board, character_sheet, chip_stack, cover, household_thing
from vision.training._materials import SENTENCES, WORDS, Materials, lettering
from vision.training._other_games import other_card


def clutter(materials: Materials, chance: Chance) -> ink.Piece:
    things = {_die: 4, _chip: 3, _heap: 5, _miniature: 3, _finger: 2, _mug: 2, _slab: 6}
    printed = {other_card: 16, _paper: 8, _print: 5, _zones: 5, _marker: 1}
    alike = {character_sheet: 18, board: 7, cover: 6, chip_stack: 4, household_thing: 7}
    makers = things | printed | alike
    return chance.choices(list(makers), list(makers.values()))[0](materials, chance)


def _die(materials: Materials, chance: Chance) -> ink.Piece:
    colour = chance.pale_or_any()
    spots = (20, 20, 20) if sum(colour) > 400 else ink.WHITE
    page, alpha = ink.sheet(colour, 72, 72), ink.rounded(chance.randint(6, 20), 72, 72)
    if chance.happens(0.65):
        for x, y in PIP_PLACES.get(chance.choice("123456"), [(0, 0)]):
            cv2.circle(page, (round(36 + 19 * x), round(36 + 19 * y)), 7, spots, -1, cv2.LINE_AA)
        if chance.happens(0.5):
            side = cv2.resize(np.rot90(page), (72, chance.randint(10, 40))) * chance.uniform(0.6, 1)
            page = np.vstack([page, side.astype(np.uint8)])
            alpha = ink.rounded(14, 72, page.shape[0])
    else:
        rim = cv2.ellipse2Poly((36, 36), (35, 35), 0, 0, 360, 60)
        alpha = cv2.fillConvexPoly(np.zeros_like(alpha), np.array(rim), (255,), cv2.LINE_AA)
        cv2.polylines(page, [np.array(rim[::2])], True, chance.near(colour, 40), 2)
        number = lettering(chance.choice(materials.print_fonts), str(chance.randint(1, 20)))
        ink.stamp(page, number, (0.25, 0.25, 0.15, 0.17), spots)
    return ink.thing(page, alpha, chance.scale(0.22, 1.1))


def _chip(materials: Materials, chance: Chance) -> ink.Piece:
    page, edge = ink.sheet(chance.pale_or_any(), 72, 72), chance.pale_or_any()
    arc, thickness = chance.randint(1, 22), chance.randint(5, 10)
    for angle in range(0, 360, chance.choice([30, 45, 45, 60, 360])):
        cv2.ellipse(page, (36, 36), (31, 31), angle, 0, arc, edge, thickness)
    if chance.happens(0.4):
        return ink.thing(page, ink.rounded(36, 72, 72), chance.scale(0.3, 0.9))
    cv2.circle(page, (36, 36), chance.randint(15, 26), edge, chance.choice([-1, 1, 2]))
    font, pen = chance.choice(materials.print_fonts), chance.choice([(50, 45, 220), (30, 30, 30)])
    value = lettering(font, chance.choice(["5", "10", "2", "$", "100", "500"]))
    ink.stamp(page, value, (0.25, 0.25, 0.13, 0.16), chance.colour())
    sign = chance.choice(chance.choice(materials.suit_shapes))
    for turn in np.linspace(0, 2 * np.pi, chance.choice([0, 0, 2, 5, 7]))[1:]:
        ink.stamp(
            page, sign, (0.25 + 0.15 * np.sin(turn), 0.25 + 0.15 * np.cos(turn), 0.08, 0.08), pen
        )
    return ink.thing(page, ink.rounded(36, 72, 72), chance.scale(0.3, 0.9))


def _heap(materials: Materials, chance: Chance) -> ink.Piece:
    """Chips or dice pushed together, whose outline may happen to be a card's."""
    make = chance.choice([_chip, _chip, _die])
    kinds = [make(materials, chance).levels[0] for _ in range(2)]
    page, cover = ink.sheet((90, 90, 90)), ink.sheet((0, 0, 0))
    size = chance.uniform(0.4, 0.62)
    for _ in range(chance.randint(2, 7)):
        thing = chance.choice(kinds)
        x, y = (chance.uniform(size / 2, side - size / 2) for side in (1, LENGTH))
        ink.paste(page, thing, (x, y, size, size))
        ink.stamp(cover, thing[..., 3], (x, y, size, size), ink.WHITE)
    return ink.thing(page, cover[..., 0], chance.scale(0.8, 1.5))


def _mug(materials: Materials, chance: Chance) -> ink.Piece:
    page = ink.sheet(chance.pale_or_any(), 72, 72)
    drink = chance.choice([chance.near((25, 45, 80), 15), chance.colour()])
    cv2.circle(page, (36, 36), chance.randint(27, 33), drink, -1, cv2.LINE_AA)
    cv2.ellipse(page, (36, 36), (21, 21), chance.uniform(0, 360), 0, 60, chance.near(drink, 70), 2)
    return ink.thing(page, ink.rounded(36, 72, 72), chance.uniform(0.95, 1.5))


def _slab(materials: Materials, chance: Chance) -> ink.Piece:
    """A notebook, a phone or a tin. With no pattern and no border, it is no card's back."""
    height = round(72 * chance.uniform(1, 2))
    shading = 1 + chance.clouds(72, height, 2, 2)[..., None] * chance.uniform(0, 0.06)
    page = np.clip(ink.sheet(chance.colour(), 72, height) * shading, 0, 255).astype(np.uint8)
    alpha = ink.rounded(chance.choice([1, 1, 3, 10]), 72, height)
    return ink.thing(page, alpha, chance.scale(0.8, 1.8))


def _zones(materials: Materials, chance: Chance) -> ink.Piece:
    """Part of a printed mat. A box with a number in its corner is much like a card."""
    side, start = 2.4, 0.45
    felt = chance.colour((0, 0.25), (0.6, 1)) if chance.happens(0.7) else chance.colour()
    pen = chance.colour((0, 0.7), (0.1, 0.5) if sum(felt) > 380 else (0.6, 1))
    line = chance.choice([pen, chance.near(pen, 40)])
    page = ink.sheet(chance.near(felt, 9), round(side * ink.WIDTH), round(side * ink.WIDTH))
    width, height = chance.uniform(1.1, 2), chance.uniform(1.5, 2)
    gap, weight = chance.choice([0, 0.03, 0.06, 0.12]), chance.randint(1, 3)
    font, tall = chance.choice(materials.print_fonts), chance.uniform(0.09, 0.2)
    inset, watermark = chance.uniform(0.06, 0.16), chance.happens(0.6)
    for x in start + np.arange(-1, 2) * (width + gap):
        for y in start + np.arange(-1, 2) * (height + gap):
            box = (np.array([(x, y), (x + width, y + height)]) * ink.WIDTH).astype(int).tolist()
            cv2.rectangle(page, box[0], box[1], felt, -1)
            cv2.rectangle(page, box[0], box[1], line, weight)
            number = lettering(font, str(chance.randint(1, 12)))
            shape = number.shape[1] / number.shape[0]
            corner = (x + inset + tall * shape / 2, y + inset + tall / 2, tall * shape, tall)
            ink.stamp(page, number, corner, pen)
            if watermark:
                ink.stamp(page, number // 6, (x + width / 2, y + height / 2, 0.6 * shape, 0.6), pen)
    opaque = np.full(page.shape[:2], 255, np.uint8)
    return ink.Piece(
        ink.levels(page, opaque), (side, side), card_shaped=False, decoy=(start, start)
    )


def _miniature(materials: Materials, chance: Chance) -> ink.Piece:
    figure = chance.choice(materials.figures)
    return ink.thing(figure[..., :3], figure[..., 3], chance.scale(0.3, 1.4))


def _paper(materials: Materials, chance: Chance) -> ink.Piece:
    """A printed sheet, a score pad or an index card, written or doodled on."""
    width, height = chance.choice([(144, 240), (240, 144), (144, 202), (200, 280), (150, 150)])
    paper = (
        chance.near((245, 247, 247), 5)
        if chance.happens(0.8)
        else chance.colour((0, 0.6), (0.8, 1))
    )
    page, rule = ink.sheet(paper, width, height), chance.colour((0, 0.5), (0.3, 0.9))
    pen, step = chance.colour((0, 1), (0, 0.5)), chance.randint(9, 26)
    if chance.happens(0.55):
        page[step * 2 :: step] = rule
        if chance.happens(0.4):
            page[:, step :: chance.randint(15, 50)] = rule
    font = chance.choice(chance.choice([materials.script, materials.print_fonts]))
    if chance.happens(0.45):
        _doodle(page, materials, chance, pen)
        lines = range(step, step * chance.randint(1, 3), step)
    else:
        lines = range(step, chance.choice([height, height, height // 2, 0]), step)
    for y in lines:
        words = lettering(font, chance.choice(WORDS))
        tall = step * chance.uniform(0.55, 0.9) / ink.WIDTH
        long = tall * words.shape[1] / words.shape[0]
        box = (chance.uniform(0.04, 0.2) + long / 2, y / ink.WIDTH, long, tall)
        ink.stamp(page, words, box, pen)
    return ink.thing(page, ink.rounded(1, width, height), width / 144 * chance.scale(0.85, 1.5))


def _print(materials: Materials, chance: Chance) -> ink.Piece:
    """A rule book or a leaflet. On its side, a line of small print is much like "JOKER"."""
    width, height = chance.choice([(144, 202), (202, 144), (260, 260)])
    page = ink.sheet(chance.near((243, 245, 245), 8), width, height)
    font, margin = chance.choice(materials.print_fonts), chance.uniform(0.03, 0.2)
    y, usual = chance.uniform(0.05, 0.25), chance.scale(0.035, 0.1)
    while y < height / ink.WIDTH:
        heading = chance.happens(0.15)
        line = chance.choice(SENTENCES)
        words = lettering(font, line.upper() if heading else line)[:, chance.randrange(400) :]
        tall = usual * (1.6 if heading else 1)
        long = tall * words.shape[1] / words.shape[0]
        pen = chance.colour() if heading else (40, 40, 40)
        ink.stamp(page, words, (margin + long / 2, y, long, tall), pen)
        y += tall * chance.choice([1.25, 1.25, 1.25, 2.5])
    page = np.ascontiguousarray(np.rot90(page, chance.randrange(4)))
    return ink.thing(page, np.full(page.shape[:2], 255, np.uint8), page.shape[1] / ink.WIDTH)


def _doodle(page: Picture, materials: Materials, chance: Chance, pen: Colour) -> None:
    height, width = (side / ink.WIDTH for side in page.shape[:2])
    strokes: Picture = np.zeros((120, 120), np.uint8)
    if chance.happens(0.5):
        soft = cv2.GaussianBlur(chance.choice(materials.figures), (0, 0), 2)
        strokes = cv2.dilate(cv2.Canny(soft, 50, 110), np.ones((2, 2), np.uint8))
    elif chance.happens(0.3):
        strokes = lettering(chance.choice(materials.script), chance.choice(string.digits))
    else:
        for _ in range(chance.randint(3, 9)):
            centre = (chance.randint(35, 85), chance.randint(30, 90))
            axes = (chance.randint(1, 35), chance.randint(1, 35))
            arc = chance.choice([120, 200, 360])
            cv2.ellipse(strokes, centre, axes, chance.uniform(0, 360), 0, arc, (255,), 2)
    box = (
        width / 2,
        height / 2,
        width * chance.uniform(0.4, 0.8),
        height * chance.uniform(0.4, 0.8),
    )
    ink.stamp(page, strokes, box, pen)


def _finger(materials: Materials, chance: Chance) -> ink.Piece:
    """A finger, or in other colours a pencil or a cable."""
    tone = chance.uniform(0.35, 1)
    skin = chance.happens(0.6)
    colour = chance.near((150 * tone, 180 * tone, 235 * tone), 8) if skin else chance.pale_or_any()
    length = 130 if skin else 400
    shading = 0.6 + 0.4 * np.sin(np.linspace(0.2, 2.9, 28))[:, None]
    page = (ink.sheet(colour, 28, length) * shading).astype(np.uint8)
    width = chance.uniform(0.25, 0.4) if skin else chance.uniform(0.06, 0.2)
    return ink.thing(page, ink.rounded(14, 28, length), width)


def _marker(materials: Materials, chance: Chance) -> ink.Piece:
    bits = np.pad(np.pad(chance.arrays.integers(0, 2, (4, 4)), 1), 1, constant_values=1)
    page = np.kron(bits * 235 + 15, np.ones((10, 10))).astype(np.uint8)
    return ink.thing(np.dstack([page] * 3), ink.rounded(1, 80, 80), chance.uniform(0.5, 1.3))
