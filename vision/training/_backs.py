"""Prints card backs: fine patterns and ornaments, with or without a white border."""

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import LENGTH, Kind
from vision.training import _ink as ink
from vision.training._chance import Chance
from vision.training._materials import Materials

USUAL_INKS = [(40, 30, 190), (70, 50, 220), (140, 60, 30), (190, 110, 50), (90, 40, 30), (30,) * 3]


def back(materials: Materials, chance: Chance) -> ink.Piece:
    if chance.happens(0.2):
        page = chance.choice(materials.backs)[..., chance.sample(range(3), 3)]
    else:
        page = _print_back(materials, chance)
    return ink.Piece(ink.card_stock(np.ascontiguousarray(page), chance), kind=Kind.BACK)


def _print_back(materials: Materials, chance: Chance) -> Picture:
    b, g, r = chance.choice(USUAL_INKS)
    colour = (
        chance.near((b, g, r), 18) if chance.happens(0.8) else chance.colour((0.4, 1), (0.2, 0.9))
    )
    bordered = chance.happens(0.5)
    pattern = (
        _ornament(materials, chance) if bordered and chance.happens(0.65) else _lattice(chance)
    )
    page = ink.sheet(colour)
    second = ink.WHITE if chance.happens(0.85) else chance.colour((0, 0.7), (0.7, 1))
    ink.stamp(page, pattern, (0.5, LENGTH / 2, 1, LENGTH), second)
    if chance.happens(0.15):  # Finer than the camera can see.
        page = cv2.GaussianBlur(page, (0, 0), chance.uniform(1, 2.5))
    if chance.happens(0.45 if bordered else 0.1):
        radius = chance.uniform(0.1, 0.25)
        for y in chance.choice([[LENGTH / 2], [0.42, LENGTH - 0.42]]):
            centre, size = (ink.WIDTH // 2, round(y * ink.WIDTH)), round(radius * ink.WIDTH)
            cv2.circle(page, centre, size, chance.choice([colour, colour, second]), -1, cv2.LINE_AA)
            cv2.circle(page, centre, size, second, 2, cv2.LINE_AA)
            emblem = cv2.Canny(chance.choice(materials.figures), 100, 200)
            ink.stamp(page, emblem, (0.5, y, radius * 1.5, radius * 1.5), second)
    if bordered:
        border = chance.uniform(0.025, 0.1)
        for _ in range(chance.randint(0, 3)):
            inset = border + chance.uniform(0, 0.09)
            ink.frame(page, inset, inset, chance.choice([colour, second]), chance.randint(1, 3))
        ink.frame(page, 0, 0, ink.WHITE, round(2 * border * ink.WIDTH))
    return page


def _lattice(chance: Chance) -> Picture:
    y, x = np.mgrid[: ink.HEIGHT, : ink.WIDTH].astype(np.float32)
    step = 2 * np.pi / chance.scale(3, 24)
    x, y = x * step, y * step * chance.uniform(0.6, 1)
    one, other = (np.cos(x + y), np.cos(x - y)) if chance.happens(0.75) else (np.cos(x), np.cos(y))
    if chance.happens(0.2):  # From afar, one set of a lattice's lines may outweigh the other.
        other = other * chance.uniform(0, 0.5)
    weave = chance.choice([np.maximum, np.multiply, np.add])(one, other)
    level = np.quantile(weave[::5, ::5], chance.uniform(0.45, 0.85))
    return np.asarray(np.clip((weave - level) * 600 + 128, 0, 255), np.uint8)


def _ornament(materials: Materials, chance: Chance) -> Picture:
    """Scrollwork with the fourfold symmetry that lets a card lie either way up."""
    width, height = ink.WIDTH // 2, ink.HEIGHT // 2
    if chance.happens(0.5):
        bumps = chance.randint(6, 24)
        field = chance.clouds(width, height, bumps, bumps * 7 // 5)
        lines: Picture = np.clip((chance.uniform(0.25, 0.7) - abs(field)) * 900, 0, 255).astype(
            np.uint8
        )
    else:
        source = chance.choice(materials.backs + materials.jokers + materials.photographs)
        lines = cv2.Canny(cv2.resize(source, (width, height), interpolation=cv2.INTER_AREA), 40, 90)
    half = np.hstack([lines, lines[:, ::-1]])
    return np.vstack([half, half[::-1]])
