"""Prints other games' cards. They are found, so that they can be taught, but are never read."""

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import LENGTH
from vision.training import _ink as ink
from vision.training._chance import Chance, Colour
from vision.training._materials import SENTENCES, WORDS, Materials, lettering

BLACK = (25.0, 25.0, 25.0)


def other_card(materials: Materials, chance: Chance) -> ink.Piece:
    make = chance.choices([_picture_card, _trading_card, _spell_card, _number_card], [2, 4, 2, 4])[
        0
    ]
    sleeved = 0.45 if make is _trading_card else 0.07
    return ink.Piece(ink.card_stock(make(materials, chance), chance, sleeved))


def _picture_card(materials: Materials, chance: Chance) -> Picture:
    """A title, a picture and some rules, and no corner index."""
    page = ink.sheet(chance.pale_or_any())
    inset = chance.uniform(0.04, 0.1)
    if chance.happens(0.3):
        scene = chance.choice(materials.photographs)[..., chance.sample(range(3), 3)]
        inset *= chance.randint(0, 1)
        box = (0.5, LENGTH / 2, 1 - 2 * inset, LENGTH - 2 * inset)
        ink.paste(page, ink.opaque(scene[:: chance.choice([2, -2]), ::2].copy()), box)
        ink.paste(page, chance.choice(materials.figures), (0.15, 0.15, 0.2, 0.2))
        return page
    if chance.happens(0.6):
        ink.frame(page, inset, inset, chance.colour((0, 0.7), (0.5, 1)), -1)
    if chance.happens(0.5):
        photograph = ink.opaque(chance.choice(materials.photographs)[::3, ::3].copy())
        ink.paste(page, photograph, (0.5, 0.6, 0.9 - inset, chance.uniform(0.5, 0.7)))
    else:
        box = (0.5, chance.uniform(0.7, 0.95), chance.uniform(0.5, 0.85), chance.uniform(0.5, 0.8))
        ink.paste(page, chance.choice(materials.figures), box)
    banner = chance.uniform(0.15, 0.45)
    panel = ink.opaque(ink.sheet(chance.colour((0.3, 1), (0.4, 1)), 4, 4))
    ink.paste(page, panel, (0.5, inset + banner / 2, 0.96 - 2 * inset, banner))
    font = chance.choice(materials.print_fonts + materials.script)
    for y in [inset + banner / 2, *[1.08, 1.17, 1.26][: chance.randint(0, 3)]]:
        words = lettering(font, chance.choice(WORDS[:14]))
        ink.stamp(page, words, (0.5, y, 0.68, 0.1 if y < LENGTH / 2 else 0.06), (20, 20, 20))
    return page


def _trading_card(materials: Materials, chance: Chance) -> Picture:
    """A border, a mottled frame, a title bar, a painting and a box of rules."""
    page = ink.sheet(chance.choice([BLACK, BLACK, BLACK, ink.WHITE, chance.colour((0.5, 1))]))
    inset = chance.uniform(0.025, 0.06)
    mottle = 1 + chance.clouds(60, 80, 14, 18)[..., None] * chance.uniform(0.02, 0.25)
    frame = np.clip(mottle * chance.colour((0, 0.8), (0.25, 0.95)), 0, 255).astype(np.uint8)
    ink.paste(page, ink.opaque(frame), (0.5, LENGTH / 2, 1 - 2 * inset, LENGTH - 2 * inset))
    wide, split = 1 - 2 * inset - chance.uniform(0.03, 0.12), chance.uniform(0.68, 0.98)
    painting = ink.opaque(_painting(materials, chance))
    ink.paste(page, painting, (0.5, (0.16 + split) / 2, wide, split - 0.16))
    paper = chance.colour((0, 0.3), (0.7, 1))
    for top, bottom in ((inset + 0.02, 0.15), (split + 0.01, split + 0.08), (split + 0.1, 1.28)):
        if chance.happens(0.85):
            box = (0.5, (top + bottom) / 2, wide, bottom - top)
            ink.paste(page, ink.opaque(ink.sheet(paper, 4, 4)), box)
        _write(page, materials, chance, (top + 0.015, bottom), wide - 0.06, BLACK)
    for x in np.arange(0.88, chance.uniform(0.6, 0.9), -0.065):
        ink.stamp(page, ink.rounded(8, 16, 16), (float(x), 0.11, 0.055, 0.055), chance.colour())
    return page


def _spell_card(materials: Materials, chance: Chance) -> Picture:
    """Panels of small print in a coloured frame."""
    page, wide = ink.sheet(chance.colour((0, 1), (0.15, 1))), chance.uniform(0.8, 0.94)
    paper = chance.near(chance.choice([(245, 245, 245), (190, 220, 235)]), 7)
    cuts = sorted(chance.sample([0.2, 0.28, 0.4, 0.52, 0.8, 1.2], chance.randint(0, 4)))
    for top, bottom in zip([0.05, *cuts], [*cuts, 1.34], strict=True):
        box = (0.5, (top + bottom) / 2, wide, bottom - top - 0.015)
        ink.paste(page, ink.opaque(ink.sheet(paper, 4, 4)), box)
        if bottom - top > 0.3 and chance.happens(0.3):
            ink.paste(page, chance.choice(materials.figures), (*box[:2], 0.6, box[3] * 0.9))
        else:
            _write(page, materials, chance, (top + 0.03, bottom - 0.02), wide - 0.08, BLACK)
    return page


def _number_card(materials: Materials, chance: Chance) -> Picture:
    """A large number or sign and no suit: a shedding game's card, or an initiative card."""
    field = chance.choice([chance.colour((0.6, 1), (0.5, 1))] * 3 + [BLACK, chance.pale_or_any()])
    pen = ink.WHITE if sum(field) < 560 else chance.colour((0.3, 1), (0, 0.8))
    page = ink.sheet(field)
    if chance.happens(0.15):
        ink.paste(page, ink.opaque(_painting(materials, chance)), (0.5, LENGTH / 2, 1, LENGTH))
    font = chance.choice(materials.print_fonts + materials.ornate)
    sign = lettering(font, chance.choice([*"0123456789", "10", "11", "12", "+2", "+4"]))
    if chance.happens(0.25):
        sign = lettering(materials.symbols[0], chance.choice("⇄⊘↺✚◐▣⚔☠"))
    sign = cv2.dilate(np.pad(sign, 3), np.ones((chance.randint(1, 5),) * 2, np.uint8))
    shape, middle = min(1.3, sign.shape[1] / sign.shape[0]), pen
    if chance.happens(0.65):
        axes, filled = (chance.randint(42, 58), chance.randint(55, 92)), chance.happens(0.5)
        centre, lean = (ink.WIDTH // 2, ink.HEIGHT // 2), chance.choice([0, chance.uniform(15, 35)])
        line = -1 if filled else chance.randint(2, 6)
        cv2.ellipse(page, centre, axes, lean, 0, 360, pen, line, cv2.LINE_AA)
        middle = field if filled else pen
    tall = chance.uniform(0.35, 0.7)
    if chance.happens(0.5):
        ink.stamp(page, sign, (0.52, LENGTH / 2 + 0.02, tall * shape * 1.08, tall * 1.08), BLACK)
    ink.stamp(page, sign, (0.5, LENGTH / 2, tall * shape, tall), middle)
    border = chance.uniform(0.03, 0.08) * chance.happens(0.75)
    if border:
        edge = chance.choice([ink.WHITE, ink.WHITE, ink.WHITE, BLACK])
        ink.frame(page, 0, 0, edge, round(2 * border * ink.WIDTH))
    if chance.happens(0.75):
        tall, inset = chance.uniform(0.12, 0.26), border + chance.uniform(0.03, 0.07)
        box = (inset + tall * shape / 2, inset + tall / 2, tall * shape, tall)
        ink.stamp(page, sign, box, pen)
        ink.stamp(page[::-1, ::-1], sign, box, pen)
    return page


def _painting(materials: Materials, chance: Chance) -> Picture:
    scene = chance.choice(materials.photographs)
    top, left = (chance.randrange(side // 2) for side in scene.shape[:2])
    scene = cv2.resize(scene[top:, left:], (ink.WIDTH,) * 2, interpolation=cv2.INTER_AREA)
    scene = (scene * (np.array(chance.colour((0, 0.7), (0.5, 1))) / 255)).astype(np.uint8)
    if chance.happens(0.6):
        ink.paste(scene, chance.choice(materials.figures), (chance.gauss(0.5, 0.1), 0.5, 0.6, 0.8))
    return np.asarray(scene)


def _write(
    page: Picture,
    materials: Materials,
    chance: Chance,
    between: tuple[float, float],
    wide: float,
    pen: Colour,
) -> None:
    font, tall = chance.choice(materials.print_fonts), chance.uniform(0.035, 0.055)
    for y in np.arange(between[0] + tall / 2, between[1] - tall / 3, tall * 1.2):
        long = wide * chance.choice([1, 1, chance.uniform(0.3, 1)])
        words = lettering(font, chance.choice(SENTENCES))
        words = words[:, chance.randrange(400) :][:, : round(len(words) * long / tall)]
        ink.stamp(page, words, ((1 - wide + long) / 2, float(y), long, tall), pen)
