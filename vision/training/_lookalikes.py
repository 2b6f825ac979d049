"""Draws things with a card's corners, a back's pattern or an index's digits, that are no card."""

from dataclasses import replace

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import LENGTH, RANKS
from vision.training import _ink as ink
from vision.training._chance import Chance
from vision.training._faces import PIP_PLACES
from vision.training._materials import WORDS, Materials, lettering


def character_sheet(materials: Materials, chance: Chance) -> ink.Piece:
    """Boxes, some of a card's size, with a number or a letter in each, and tokens lying about."""
    width, height = 330, 460
    page = ink.sheet(chance.near((240, 244, 245), 7), width, height)
    pen, label = chance.colour((0, 0.8), (0, 0.5)), chance.choice(materials.print_fonts)
    hand = chance.choice(chance.choice([materials.script, materials.print_fonts]))
    x, scale, boxes = chance.randint(8, 24), chance.uniform(2, 3.4) / width, []
    while x < width - 30:
        wide = chance.randint(30, 150)
        tall = chance.choice([chance.randint(22, 200), round(wide * LENGTH)])
        for y in range(chance.randint(8, 40), height - tall, tall + chance.randint(3, 14)):
            cv2.rectangle(page, (x, y), (x + wide, y + tall), pen, chance.choice([1, 1, 2]))
            size = min(tall, wide, 60) * chance.uniform(0.3, 0.7)
            inset = size * chance.uniform(0.6, 1.1)
            at = (x + inset, y + inset) if chance.happens(0.6) else (x + wide / 2, y + tall / 2)
            text = chance.choice([str(chance.randint(1, 20)), chance.choice(RANKS)])
            _write(page, lettering(hand, text), at, size, chance)
            boxes += [(x * scale, y * scale)] * (wide * scale > 0.6)
            for _ in range(chance.choice([0, 0, 0, 1, 1, 2])):
                spot = at[0] + chance.gauss(size, size), at[1] + chance.uniform(0, 4) * size
                _token(page, spot, chance)
            _write(page, lettering(label, chance.choice(WORDS)), (x + wide / 2, y + 7), 7, chance)
        x += wide + chance.randint(3, 14)
    sheet = ink.thing(page, ink.rounded(1, width, height), width * scale)
    return replace(sheet, decoy=chance.choice(boxes) if boxes else None)


def _token(page: Picture, at: tuple[float, float], chance: Chance) -> None:
    radius, turn = chance.randint(8, 17), chance.randrange(90)
    middle, side = (round(at[0]), round(at[1])), chance.choice([20, 60, 90])
    rim = np.array(cv2.ellipse2Poly(middle, (radius, radius), turn, 0, 360, side))
    is_ivory = chance.happens(0.4)
    colour = chance.near((215, 225, 230), 15) if is_ivory else chance.colour((0.5, 1))
    cv2.fillConvexPoly(page, rim, colour, cv2.LINE_AA)
    for pip in PIP_PLACES.get(chance.choice("11456"), [(0, 0)]):
        spot = np.add(middle, np.multiply(pip, 0.4 * radius)).round().astype(int).tolist()
        cv2.circle(
            page, spot, radius // 6, (30, 30, 30) if is_ivory else ink.WHITE, -1, cv2.LINE_AA
        )


def _write(
    page: Picture, text: Picture, at: tuple[float, float], tall: float, chance: Chance
) -> None:
    x, y, wide, tall = np.array([*at, tall * text.shape[1] / len(text), tall]) / ink.WIDTH
    red = chance.near((45, 40, 195), 25)
    pen = red if chance.happens(0.25) else chance.colour((0, 0.9), (0, 0.6))
    ink.stamp(page, text, (x, y, wide, tall), pen)


def board(materials: Materials, chance: Chance) -> ink.Piece:
    """A game's board, a keyboard or a battle map: plain fields in rows, perhaps in a border."""
    ground, field = chance.pale_or_any(), chance.colour()
    page, border = ink.sheet(ground), chance.choice([0, 5, 9, 14])
    across, down = chance.randint(1, 7), chance.randint(1, 9)
    wide, tall = (ink.WIDTH - 2 * border) / across, (ink.HEIGHT - 2 * border) / down
    gap, filled = chance.uniform(0.03, 0.2) * min(wide, tall), chance.uniform(0.6, 1.2)
    for row, column in np.ndindex(down, across):
        corner = np.array([column * wide, row * tall]) + border
        near, far = np.add(corner, [(gap, gap), (wide - gap, tall - gap)]).astype(int)
        if chance.happens(filled) and (across * down > 2 or sum(ground) < 600):
            cv2.rectangle(page, near.tolist(), far.tolist(), field, -1)
    if border and across * down > 2 and chance.happens(0.6):
        ink.frame(page, 0, 0, ink.WHITE, border)
    return ink.thing(page, ink.rounded(chance.choice([1, 1, 6])), chance.scale(0.8, 3))


def cover(materials: Materials, chance: Chance) -> ink.Piece:
    """A book, a screen or a box: one picture, which unlike a back has a right way up."""
    scene = chance.choice(materials.photographs)[..., chance.sample(range(3), 3)]
    wide = round(min(scene.shape[:2]) / LENGTH * chance.uniform(0.3, 1))
    tall = int(wide * LENGTH) - 1
    x, y = chance.randrange(scene.shape[1] - wide), chance.randrange(len(scene) - tall + 1)
    page = cv2.resize(scene[y : y + tall, x : x + wide], (ink.WIDTH, ink.HEIGHT))
    if chance.happens(0.6):
        title = lettering(chance.choice(materials.print_fonts), chance.choice(WORDS[:14]))
        ink.stamp(page, title, (0.5, chance.uniform(0.2, 1.2), 0.8, 0.16), chance.pale_or_any())
    if chance.happens(0.4):
        ink.frame(page, 0, 0, chance.choice([(20, 20, 20), chance.pale_or_any()]), 14)
    return ink.thing(page, ink.rounded(chance.choice([1, 1, 10])), chance.scale(0.8, 2.5))


def chip_stack(materials: Materials, chance: Chance) -> ink.Piece:
    """From the side, its edge spots make a lattice."""
    colour, spot, thick = chance.colour((0.3, 1)), chance.pale_or_any(), chance.randint(5, 9)
    height = chance.randint(70, 170)
    page, alpha = ink.sheet(colour, 72, height), np.zeros((height, 72), np.uint8)
    flat, arc = chance.randint(10, 26), chance.randint(10, 28)
    for y in range(height - flat - 1, flat, -thick):
        cv2.ellipse(alpha, (36, y), (35, flat), 0, 0, 360, (255,), -1)
        cv2.ellipse(page, (36, y), (35, flat), 0, 0, 360, colour, -1)
        for start in range(chance.randrange(60), 360, 60):
            cv2.ellipse(page, (36, y), (33, flat - 2), 0, start, start + arc, spot, thick - 2)
        cv2.ellipse(page, (36, y), (35, flat), 0, 0, 180, chance.near((40, 40, 40), 20), 1)
    stacks = chance.choice([1, 1, 2, 3])
    return ink.thing(np.hstack([page] * stacks), np.hstack([alpha] * stacks), 0.6 * stacks)


def household_thing(materials: Materials, chance: Chance) -> ink.Piece:
    """Cut out of a photograph: cutlery, food, a tool or a toy."""
    thing = chance.choice(materials.cut_outs)
    return ink.thing(thing[..., :3], thing[..., 3], chance.scale(0.7, 2.5))
