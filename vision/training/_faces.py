"""Prints the 52 plain cards in endless styles, so that a new deck holds no surprise."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import FOREIGN_RANKS, LENGTH, MARKS, RANKS, SUITS, Kind
from vision.training import _ink as ink
from vision.training._chance import Chance, Colour
from vision.training._materials import Materials, has_letter, lettering
from vision.training._strokes import LETTERS, stroked

_CORNERS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
PIP_PLACES: dict[str, Sequence[tuple[float, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _CORNERS,
    "5": [*_CORNERS, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}


def plain_card(materials: Materials, chance: Chance) -> ink.Piece:
    rank, suit = chance.choice(RANKS), chance.randrange(4)
    mark = rank
    if chance.happens(0.22):
        face = chance.choice(list(materials.decks.values()))[rank + SUITS[suit]]
    else:
        if chance.happens(0.09):
            mark = chance.choice([*FOREIGN_RANKS, *"1VDRB"])
            rank = "A" if mark in "1TE" else chance.choice("JQK")
        face = _print_face(materials, chance, rank, mark, suit)
    pips = min(RANKS.index(rank), 10)
    stock = ink.card_stock(face, chance)
    return ink.Piece(stock, kind=Kind.PLAIN, mark=MARKS.index(mark), suit=suit, pips=pips)


def suit_colour(suit: int, chance: Chance) -> Colour:
    if SUITS[suit] in "DC" and chance.happens(0.07):
        four_colour = {"D": [(190, 80, 20), (20, 130, 240)], "C": [(50, 130, 20), (170, 70, 20)]}
        return chance.near(chance.choice(four_colour[SUITS[suit]]), 15)
    if SUITS[suit] in "HD":
        return chance.uniform(10, 85), chance.uniform(5, 60), chance.uniform(165, 255)
    grey = chance.uniform(0, 50)
    return chance.near((grey, grey, grey), 6)


def _print_face(materials: Materials, chance: Chance, rank: str, mark: str, suit: int) -> Picture:
    colour = suit_colour(suit, chance)
    shape = _suit_shape(materials, chance, suit)
    jumbo = chance.happens(0.3)
    height = chance.uniform(0.19, 0.36) if jumbo else chance.uniform(0.1, 0.19)
    width = height * chance.uniform(0.45, 0.75 if jumbo else 0.88)
    pip = min(0.24, width * chance.uniform(0.75, 1.3))
    x = chance.uniform(0.02, 0.075) + width / 2
    top = chance.uniform(0.035, 0.11)

    index = ink.sheet()
    stretch = {"10": chance.uniform(1, 1.45), "J": chance.uniform(0.7, 1), "1": 0.6}.get(mark, 1)
    tall = height * (chance.uniform(1, 1.2) if mark == "Q" else 1)
    box = (max(x, width * stretch / 2 + 0.015), top + tall / 2, width * stretch, tall)
    ink.stamp(index, _rank_glyph(materials, chance, mark), box, colour)
    pip_height = pip * chance.uniform(0.95, 1.55)
    pip_y = top + tall + chance.uniform(0.008, 0.045) + pip_height / 2
    ink.stamp(index, shape, (x, pip_y, pip, pip_height), colour)
    if chance.happens(0.2):
        ink.stamp(index, _rank_glyph(materials, chance, mark), (1 - box[0], *box[1:]), colour)
        ink.stamp(index, shape, (1 - x, pip_y, pip, pip_height), colour)

    margin = min(0.33, x + max(width, pip) / 2 + chance.uniform(0, 0.035))
    if chance.happens(0.3):
        shape = _suit_shape(materials, chance, suit)
    body = _print_body(materials, chance, rank + SUITS[suit], shape, colour, margin)
    return np.asarray(np.minimum(body, ink.both_ends(index)))


def _suit_shape(materials: Materials, chance: Chance, suit: int) -> Picture:
    """Some deck's pip, made plumper or leaner, and with its waist moved up or down."""
    shape = np.pad(cv2.resize(chance.choice(materials.suit_shapes)[suit], (48, 56)), 4)
    rows = np.linspace(0, 1, len(shape)) ** chance.scale(0.78, 1.28) * (len(shape) - 1)
    soft = cv2.GaussianBlur(shape[rows.round().astype(int)], (0, 0), 1.2).astype(np.float32)
    shape = np.clip((soft - chance.uniform(60, 170)) * 4 + 128, 0, 255).astype(np.uint8)
    return _waver(shape, chance)


def _print_body(
    materials: Materials, chance: Chance, card: str, shape: Picture, colour: Colour, margin: float
) -> Picture:
    page, rank, room = ink.sheet(), card[:-1], 1 - 2 * margin
    top = margin * chance.uniform(0.7, 1.25)
    boxed = chance.happens(0.6 if margin > 0.22 else 0.04)
    if boxed and chance.happens(0.6):
        ink.frame(page, margin, top, chance.near((185, 240, 248), 12), -1)
    if rank in "JQK":
        decks = [deck for name, deck in materials.decks.items() if "jumbo" not in name]
        court = chance.choice(decks)[card][20:-20, 27:-27]
        if chance.happens(0.3):
            court = court[:, ::-1].copy()
        ink.paste(page, ink.opaque(court), (0.5, LENGTH / 2, room, LENGTH - 2 * top))
        boxed = boxed or chance.happens(0.75)
        if chance.happens(0.5):
            _print_court_pips(page, chance, shape, colour, margin, top)
    elif rank == "A":
        _print_ace(materials, chance, page, shape, colour, room, card == "AS")
    else:
        size = room * chance.uniform(0.2 if margin > 0.22 else 0.25, 0.36)
        tall = size * chance.uniform(1.05, 1.3)
        across = (room - size) / 2 - chance.uniform(0, 0.03)
        down = LENGTH / 2 - top - tall / 2 - chance.uniform(0, 0.05)
        for column, row in PIP_PLACES[rank]:
            box = (0.5 + column * across, LENGTH / 2 + row * down, size, tall)
            ink.stamp(page, shape[::-1] if row > 0 else shape, box, colour)
    if boxed:
        ink.frame(page, margin, top, chance.choice([colour, (30, 30, 30), (150, 70, 40)]))
    return page


def _print_court_pips(
    page: Picture, chance: Chance, shape: Picture, colour: Colour, margin: float, top: float
) -> None:
    size = (1 - 2 * margin) * chance.uniform(0.24, 0.36)
    x, y = margin + 0.015 + size / 2, top + 0.025 + size * 0.6
    for _ in ("top", "bottom"):
        ink.stamp(page, np.full_like(shape, 255), (x, y, size * 1.1, size * 1.35), ink.WHITE)
        ink.stamp(page, shape, (x, y, size, size * 1.2), colour)
        page[:] = page[::-1, ::-1].copy()


def _print_ace(
    materials: Materials,
    chance: Chance,
    page: Picture,
    shape: Picture,
    colour: Colour,
    room: float,
    spades: bool,
) -> None:
    ornate = chance.happens(0.8 if spades else 0.1)
    size = room * (chance.uniform(0.6, 1) if ornate else chance.uniform(0.25, 0.5))
    ink.stamp(page, shape, (0.5, LENGTH / 2, size, size * 1.15), colour)
    if ornate:
        filigree = cv2.Canny(chance.choice(materials.figures), 100, 200)
        ink.stamp(page, filigree, (0.5, LENGTH / 2, size * 0.8, size * 0.9), ink.WHITE)
        for y in chance.sample([0.2, 0.28, 1.1, 1.17, 1.24], chance.randint(0, 4)):
            name = chance.choice(["PLAYING CARDS", "MADE IN EUROPE", "No. 808", "TRADE MARK"])
            words = lettering(chance.choice(materials.print_fonts), name)
            ink.stamp(page, words, (0.5, y, room * chance.uniform(0.5, 0.9), 0.05), colour)


def _rank_glyph(materials: Materials, chance: Chance, mark: str) -> Picture:
    if mark in RANKS and chance.happens(0.1 if mark in "AJQK" else 0.03):  # A fantasy deck.
        glyph = lettering(chance.choice(materials.ornate), mark)
        return _waver(cv2.dilate(np.pad(glyph, 2), np.ones((2, 2), np.uint8)), chance)
    if mark in LETTERS and chance.happens(0.42):
        return _waver(stroked(mark, chance), chance)
    font = chance.choice(chance.choice([materials.slab] * 2 + [materials.serif, materials.sans]))
    if mark == "10":
        glyph = _ten(font, chance)
    elif mark == "Q" and chance.happens(0.4):
        glyph = _queen(font, chance)
    else:
        # The letter ezh stands in for the flat-topped 3 of many decks.
        letter = "Ʒ" if mark == "3" and chance.happens(0.3) else mark
        while not has_letter(font, letter):
            font = chance.choice(materials.print_fonts)
        glyph = lettering(font, letter)
    # Squeezing a letter thins its uprights; real condensed indices keep theirs stout.
    pen = np.ones((chance.choice([1, 1, 2, 3]), chance.choice([1, 1, 2, 3, 5])), np.uint8)
    return _waver(cv2.dilate(np.pad(glyph, 3), pen), chance)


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


def _waver(mask: Picture, chance: Chance) -> Picture:
    """Bends a shape a little, as another punch-cutter might have."""
    mask = np.pad(mask, 6)
    height, width = mask.shape
    y, x = np.mgrid[:height, :width].astype(np.float32)
    reach = chance.uniform(0, 0.028) * height
    x += chance.clouds(width, height, 3, 4) * (reach * 0.7)
    y += chance.clouds(width, height, 3, 4) * reach
    return ink.trim(cv2.remap(mask, x, y, cv2.INTER_LINEAR))
