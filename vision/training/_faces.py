"""Prints the 52 plain cards in endless styles, so that a new deck holds no surprise."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import (
    COURTS,
    LENGTH,
    LETTERS,
    MARKS,
    NO_MARK,
    RANKS,
    STRANGE_LETTER,
    SUITS,
    Kind,
)
from vision.training import _ink as ink
from vision.training._chance import Chance, Colour
from vision.training._indices import casino_index, corner_index, waver
from vision.training._materials import Materials, lettering

STYLES = {"art": 19, "usual": 54, "foreign": 20, "casino": 5, "bare": 2}
"""With how often each is printed."""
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


def plain_card(materials: Materials, chance: Chance, deck: float | None = None) -> ink.Piece:
    """Cards of one `deck`, which is any number, have the same paper and the same kind of index."""
    mark = rank = chance.choice(RANKS)
    suit, reach = chance.randrange(4), ink.Piece.reach
    is_alone, deck = deck is None, deck or chance.random()
    with chance.fixed(f"style {deck}"):
        style = chance.choices(list(STYLES), list(STYLES.values()))[0]
        art = chance.choice(list(materials.decks))
    if style == "foreign" and (is_alone or chance.happens(0.3)):
        mark = chance.choice([*LETTERS, *"1VDR"])
        rank = chance.choice(LETTERS[mark])
    card, one_index = rank + SUITS[suit], rank == "A" and style == "usual" and chance.happens(0.15)
    colour, shape = suit_colour(suit, chance), _suit_shape(materials, chance, suit)
    if style == "art":
        face, reach = materials.decks[art][card], 0.3 if "jumbo" in art else reach
    elif style == "casino":
        index = ink.both_ends(casino_index(materials, chance, mark, shape, colour))
        face, reach = np.minimum(index, _casino_middle(chance, shape, colour)), 0.9
    elif style == "bare":
        face = _print_body(materials, chance, card, shape, colour, chance.uniform(0.06, 0.14))
    else:
        with chance.fixed(f"index {deck}"):
            index, reach = corner_index(materials, chance, mark, shape, colour)
        if chance.happens(0.3):
            shape = _suit_shape(materials, chance, suit)
        body = _print_body(materials, chance, card, shape, colour, reach)
        face = np.minimum(body, index if one_index else ink.both_ends(index))
    with chance.fixed(f"paper {deck}"):
        levels = ink.card_stock(ink.on_any_paper(face, chance), chance)
    return ink.Piece(
        levels,
        kind=Kind.PLAIN,
        mark=NO_MARK if style == "bare" else MARKS.index(mark),
        meant=MARKS.index(STRANGE_LETTER if style == "bare" and rank in COURTS else mark),
        suit=suit,
        pips=min(RANKS.index(rank), 10),
        court=COURTS.index(rank) if rank in COURTS else -1,
        one_index=one_index,
        reach=reach,
    )


def suit_colour(suit: int, chance: Chance) -> Colour:
    if SUITS[suit] in "DC" and chance.happens(0.07):
        four_colour = {"D": [(190, 80, 20), (20, 130, 240)], "C": [(50, 130, 20), (170, 70, 20)]}
        return chance.near(chance.choice(four_colour[SUITS[suit]]), 15)
    if SUITS[suit] in "HD":
        return chance.uniform(10, 85), chance.uniform(5, 60), chance.uniform(150, 255)
    if chance.happens(0.08):  # A lamp's sheen turns black brown or gold: shape must outvote colour.
        sheen = chance.uniform(70, 200)
        return sheen * chance.uniform(0.2, 0.55), sheen * chance.uniform(0.55, 0.8), sheen
    grey = chance.uniform(0, 50)
    return chance.near((grey, grey, grey), 6)


def _casino_middle(chance: Chance, shape: Picture, colour: Colour) -> Picture:
    """A bar code, one pip or nothing."""
    page, size = ink.sheet(), chance.uniform(0.2, 0.36)
    if chance.happens(0.6):
        bars = np.asarray(chance.arrays.integers(0, 2, (36, 1)) * 255, np.uint8)
        box = (0.5, LENGTH / 2, size * chance.uniform(0.8, 2), size)
        ink.stamp(page, bars if chance.happens(0.6) else bars.T, box, (40, 40, 40))
    elif chance.happens(0.5):
        ink.stamp(page, shape, (0.5, LENGTH / 2, size, size * 1.1), colour)
    return page


def _suit_shape(materials: Materials, chance: Chance, suit: int) -> Picture:
    """Some deck's pip, made plumper or leaner, and with its waist moved up or down."""
    shape = np.pad(cv2.resize(chance.choice(materials.suit_shapes)[suit], (48, 56)), 4)
    rows = np.linspace(0, 1, len(shape)) ** chance.scale(0.78, 1.28) * (len(shape) - 1)
    soft = cv2.GaussianBlur(shape[rows.round().astype(int)], (0, 0), 1.2).astype(np.float32)
    shape = np.clip((soft - chance.uniform(60, 170)) * 4 + 128, 0, 255).astype(np.uint8)
    if chance.happens(0.06):  # Engraved or patterned, as in art decks.
        inside = cv2.erode(shape, np.ones((chance.randint(7, 11),) * 2, np.uint8)) / 255
        pattern = chance.clouds(shape.shape[1], len(shape), 14, 14) * 0.4 + chance.uniform(0.1, 0.7)
        shape = (shape * (1 - inside * pattern.clip(0, 1))).astype(np.uint8)
    return waver(shape, chance)


def _print_body(
    materials: Materials, chance: Chance, card: str, shape: Picture, colour: Colour, margin: float
) -> Picture:
    page, rank, room = ink.sheet(), card[:-1], 1 - 2 * margin
    top = margin * chance.uniform(0.7, 1.25)
    boxed = chance.happens(0.6 if margin > 0.22 else 0.04)
    if boxed and chance.happens(0.6):
        ink.frame(page, margin, top, chance.near((185, 240, 248), 12), -1)
    if rank in COURTS:
        if chance.happens(0.25):  # Some decks have pictures of their own, which prove nothing.
            card = chance.choice(COURTS) + chance.choice(SUITS)
        decks = [deck for name, deck in materials.decks.items() if "jumbo" not in name]
        court = chance.choice(decks)[card][20:-20, 27:-27]
        if chance.happens(0.3):
            court = court[:, ::-1].copy()
        if chance.happens(0.25):
            court = court[..., chance.sample(range(3), 3)]
        ink.paste(page, ink.opaque(court), (0.5, LENGTH / 2, room, LENGTH - 2 * top))
        boxed = boxed or chance.happens(0.65)
        if chance.happens(0.6):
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
    elif chance.happens(0.12):  # A line round the whole face, index and all.
        inset = chance.uniform(0.015, 0.045)
        ink.frame(page, inset, inset, chance.choice([colour, (70, 70, 70)]))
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
    ornate = chance.happens(0.8 if spades else 0.2)
    if ornate and chance.happens(0.45):  # A maker's emblem, which is no Joker.
        box = (
            0.5,
            chance.gauss(0.7, 0.12),
            room * chance.uniform(0.5, 1),
            chance.uniform(0.3, 0.9),
        )
        ink.paste(page, chance.choice(materials.figures), box)
        room *= chance.uniform(0.3, 1)
    size = room * (chance.uniform(0.6, 1) if ornate else chance.uniform(0.25, 0.5))
    ink.stamp(page, shape, (0.5, LENGTH / 2, size, size * 1.15), colour)
    if ornate:
        filigree = cv2.Canny(chance.choice(materials.figures), 100, 200)
        ink.stamp(page, filigree, (0.5, LENGTH / 2, size * 0.8, size * 0.9), ink.WHITE)
        for y in chance.sample([0.2, 0.28, 1.1, 1.17, 1.24], chance.randint(0, 4)):
            name = chance.choice(["PLAYING CARDS", "MADE IN EUROPE", "No. 808", "TRADE MARK"])
            words = lettering(chance.choice(materials.print_fonts), name)
            ink.stamp(page, words, (0.5, y, room * chance.uniform(0.5, 0.9), 0.05), colour)
