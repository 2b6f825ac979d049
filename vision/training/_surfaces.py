"""Draws table tops: felt, wood, cloth, battle maps, printed mats and photographs."""

import cv2
import numpy as np

from vision.picture import Picture
from vision.training import _ink as ink
from vision.training._chance import Chance, Colour
from vision.training._materials import WORDS, Materials, lettering

SIDE = 256


def surface(materials: Materials, chance: Chance) -> Picture:
    top = _one_surface(materials, chance)
    if chance.happens(0.3):
        x, y = chance.randint(40, 200), chance.randint(40, 256)
        top[:y, :x] = _one_surface(materials, chance)[:y, :x]
    return top


def _one_surface(materials: Materials, chance: Chance) -> Picture:
    if chance.happens(0.13):
        photograph = chance.choice(materials.photographs)[..., chance.sample(range(3), 3)]
        return cv2.resize(photograph, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    relief = np.ones((SIDE, SIDE), np.float32)
    wood = chance.happens(0.3)
    for _ in range(3):
        bumps = round(chance.scale(3, 200))
        along = chance.randint(2, 7) if wood else bumps
        relief += chance.clouds(SIDE, SIDE, bumps, along) * chance.scale(0.005, 0.2)
    if chance.happens(0.12):  # Carpet.
        relief += chance.clouds(SIDE, SIDE, 150, 150) * chance.uniform(0.1, 0.35)
    if chance.happens(0.6 if wood else 0.15):
        relief = _in_blocks(relief, chance)
    if wood:
        light, pale = chance.uniform(50, 250), chance.random()
        colour = (light * (0.25 + 0.6 * pale), light * (0.55 + 0.38 * pale), light)
    else:
        colour = _cloth_colour(chance)
    top: Picture = np.clip(relief[..., None] * np.array(colour), 0, 255).astype(np.uint8)
    if chance.happens(0.12):
        step, line = chance.randint(8, 60), chance.near(colour, 50)
        top[::step] = top[:, ::step] = line
    elif chance.happens(0.18):
        _print_zones(top, materials, chance)
    elif chance.happens(0.1):  # A casino's cloth or a play mat, with large lettering.
        font, pen = chance.choice(materials.print_fonts), chance.pale_or_any()
        for y in (0.3, 0.9, 1.5):
            words = lettering(font, chance.choice(WORDS).upper())
            tall = chance.uniform(0.1, 0.3)
            ink.stamp(top, words, (0.9, y, tall * words.shape[1] / len(words), tall), pen)
    return top


def _in_blocks(relief: Picture, chance: Chance) -> Picture:
    """Parquet or tiles, whose blocks may be just the size of a card."""
    length = chance.randint(35, 110)
    width = max(5, round(length / chance.choice([1, 1.4, 1.4, 3, 5, 7])))
    joint, seam = chance.choice([0.6, 0.8, 0.9, 1, 1.3]), chance.choice([1, 1, 2, 3])
    variety, staggered = chance.uniform(0.02, 0.16), chance.happens(0.4)
    laid = relief.copy()
    for x in range(0, SIDE, width):
        for y in range(-chance.randrange(length) * staggered, SIDE, length):
            block = laid[max(y, 0) : y + length, x : x + width]
            left = chance.randrange(SIDE - width)
            block[:] = relief[: len(block), left : left + block.shape[1]] + chance.gauss(0, variety)
            block[:seam] *= joint
            block[:, :seam] *= joint
    return laid


def _cloth_colour(chance: Chance) -> Colour:
    return chance.choice(
        [
            chance.near((60, 100, 35), 20),
            chance.colour((0, 0.4), (0.02, 0.25)),
            chance.colour((0, 0.12), (0.65, 1)),
            chance.colour((0, 0.12), (0.65, 1)),
            chance.colour(),
        ]
    )


def _print_zones(top: Picture, materials: Materials, chance: Chance) -> None:
    width, line = chance.randint(40, 90), chance.colour((0, 0.5), (0.3, 1))
    font = chance.choice(materials.print_fonts)
    for x in range(4, SIDE, width + 6):
        for y in range(4, SIDE, width * 7 // 5 + 6):
            cv2.rectangle(top, (x, y), (x + width, y + width * 7 // 5), line, chance.randint(1, 2))
            box = ((x + 12) / ink.WIDTH, (y + 14) / ink.WIDTH, 0.07, 0.1)
            ink.stamp(top, lettering(font, str(chance.randint(1, 10))), box, line)
