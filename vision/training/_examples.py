"""Deals the pieces onto tables, and labels the pictures for each network."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.calibration import CARD_WIDTH, Plane, project
from vision.picture import Picture
from vision.recognition import (
    ANCHOR,
    CARD_WINDOW,
    FINDER_STRIDE,
    FINDER_WIDTH,
    HALF_TURN,
    INDEX_WINDOW,
    LENGTH,
    MIDDLE,
    NO_MARK,
    Floats,
    Kind,
    Window,
)
from vision.training._backs import back
from vision.training._camera import Laid, compose, from_afar, move, photograph, sensed, zoomed
from vision.training._chance import Chance
from vision.training._clutter import clutter
from vision.training._faces import plain_card
from vision.training._ink import Piece
from vision.training._jokers import joker
from vision.training._materials import Materials

Example = tuple[NDArray[Any], ...]
SCENE_SIDE = 128
UNMARKED = -1
STEEPEST = 74
"""Degrees from overhead."""
INDEX_SPOTS = np.array([[0.05, 0.1], [0.14, 0.1], [0.09, 0.19], [0.05, 0.3], [0.12, 0.3]])
PROBES = np.array([ANCHOR, np.add(ANCHOR, (0.1, 0)), np.add(ANCHOR, (0, 0.1)), MIDDLE])
MAKERS: dict[Kind, Callable[[Materials, Chance], Piece]] = {
    Kind.NOTHING: clutter,
    Kind.PLAIN: plain_card,
    Kind.JOKER: joker,
    Kind.BACK: back,
}


@dataclass(frozen=True)
class TrueCorner:
    piece: Piece
    anchor: Floats
    down: Floats
    width: float


@dataclass(frozen=True)
class Table:
    picture: Picture
    plane: Plane
    corners: list[TrueCorner]
    """On that plane."""


class Dealer:
    """Printing a piece costs more than photographing it, so each is kept and used a few times."""

    KEPT = 1500
    FRESH = 0.2

    def __init__(self, materials: Materials, tops: list[Picture], chance: Chance) -> None:
        self._materials, self._tops, self._chance = materials, tops, chance
        self._kept: dict[Kind, list[Piece]] = {kind: [] for kind in Kind}
        self._decks: list[list[Piece]] = []

    def for_finder(self) -> Example:
        """A scene; its heat map; the poses; and how much each cell counts for either."""
        chance = self._chance
        too_near = chance.happens(0.07)
        card_width = chance.scale(82, 240) if too_near else chance.scale(18, 64)
        pieces, view = self._scene(SCENE_SIDE / card_width / 2), self._view(SCENE_SIDE, card_width)
        canvas = compose(chance.choice(self._tops), pieces, view, (SCENE_SIDE,) * 2, chance)
        if chance.happens(0.25) and not too_near:
            picture = from_afar(canvas, chance, *self._far_card(smallest=14) / card_width)
        else:
            picture = photograph(canvas, chance, 0.75)
        return picture, *_finder_labels(pieces, view, too_near)

    def for_magnifier(self) -> Example:
        """The same, but close to a hand of cards."""
        chance = self._chance
        card_width = chance.scale(42, 84)
        hand = (self._fan if chance.happens(0.55) else self._hand)(np.eye(3))
        x, y = project(chance.choice(hand).matrix, (0.5, 0.5))[0].tolist()
        pieces = self._scene(2) if chance.happens(0.4) else []
        # Print on a sheet or a chip gets a closer look too.
        pieces += self._clutter(1.2, 4) if chance.happens(0.12) else hand
        pieces += self._clutter(1, chance.choice([0, 0, 0, 1]), largest=0.7)
        aside = move(chance.gauss(-x, 0.25), chance.gauss(-y, 0.25))
        view = self._view(SCENE_SIDE, card_width, askew=0.2) @ aside
        canvas = compose(chance.choice(self._tops), pieces, view, (SCENE_SIDE,) * 2, chance)
        if chance.happens(0.4):
            picture = from_afar(canvas, chance, *self._far_card(smallest=19) / card_width)
        else:
            picture = photograph(canvas, chance, 0.9)
        return picture, *_finder_labels(pieces, view, too_near=False)

    def for_scorer(self) -> Table:
        """Part of a table: close by and perhaps askew, or far off on a plane that is known."""
        chance = self._chance
        reach = chance.uniform(1.5, 2.3)
        if chance.happens(0.5):
            across, along = self._far_card(smallest=chance.scale(11, 32)).tolist()
            size = min(round(2 * reach * across), 500), min(round(2 * reach * along), 500)
            view = plane = move(size[0] / 2, size[1] / 2, 0, across, along)
        else:
            across = chance.scale(55, 140)
            size = (min(round(2 * reach * across), 500),) * 2
            view, plane = self._view(size[0], across), move(0, 0, 0, across, across)
        pieces = self._scene(reach)
        canvas = sensed(chance.choice(self._tops), pieces, view, size, chance)
        # A plane is only about right.
        error = move(0, 0, chance.uniform(0, 7), *(chance.scale(0.88, 1.13) for _ in "xy"))
        plane = plane @ error @ move(0, 0, 0, 1 / CARD_WIDTH, 1 / CARD_WIDTH)
        corners = [
            TrueCorner(laid.piece, anchor, down * 10, math.sqrt(abs(area)) * 10)
            for laid, _, (anchor, right, below, _) in _ends(pieces, np.linalg.inv(plane) @ view)
            for down, area in [(below - anchor, np.linalg.det([right - anchor, below - anchor]))]
        ]
        # The networks learn from a poor camera alone. The scorer must know a good one too, or it
        # would doubt what is plain.
        if chance.happens(0.5):
            picture = cv2.convertScaleAbs(
                cv2.GaussianBlur(canvas, (0, 0), chance.uniform(0.3, 0.8))
            )
            if across > 55 and chance.happens(0.25):
                picture = zoomed(picture, chance, across / chance.uniform(26, 50))
        else:
            softest = max(0.75, min(across, size[1] / 2 / reach) / 84)
            picture = photograph(canvas, chance, softest * (3.5 if chance.happens(0.06) else 1))
        return Table(picture, Plane(plane), corners)

    def for_reader(self, far_off: float = 0.4) -> Example:
        """A corner; its mark and its suit."""
        if self._chance.happens(0.15):
            return self._in_a_fan()
        piece = self._piece(nothing=11, plain=76, joker=10, back=3)
        far = self._far_card(smallest=23) if self._chance.happens(far_off) else None
        picture, seen = self._close_up(piece, INDEX_WINDOW, far, astray=0.1, softest=1.25)
        if seen == 0:
            return picture, np.array([NO_MARK, UNMARKED])
        return picture, _index_label(piece)

    def for_proofreader(self) -> Example:
        """Most of what is doubted lies far off."""
        return self.for_reader(far_off=0.65)

    def for_inspector(self) -> Example:
        """A whole card; its kind, its pips, their suit, and which court it is."""
        piece = self._piece(nothing=28, plain=44, joker=13, back=15)
        far = self._far_card(smallest=16) if self._chance.happens(0.5) else None
        picture, seen = self._close_up(piece, CARD_WINDOW, far, astray=0.13, softest=0.9)
        if seen == 0:
            return picture, np.array([Kind.NOTHING, *[UNMARKED] * 3])
        return picture, np.array([piece.kind, piece.pips, piece.suit, piece.court])

    def _in_a_fan(self) -> Example:
        """With no edge to go by, the finder misjudges such a card's size, mostly as too small."""
        chance, fan = self._chance, self._fan(np.eye(3))
        laid = chance.choice(fan)
        size = chance.scale(np.clip(3.3 * laid.piece.reach, 0.72, 1), 1.1)
        framing = laid.matrix @ move(0, 0, 0, size, size) @ self._unsteady()
        view = np.linalg.inv(framing @ INDEX_WINDOW.to_card)
        canvas = compose(chance.choice(self._tops), fan, view, INDEX_WINDOW.size, chance)
        # Of several indices in the window, the one to read is nearest to where an index belongs.
        usual = project(framing, INDEX_SPOTS[2])[0]
        laid = min(fan, key=lambda each: math.dist(usual, _middle_of_index(each)))
        return photograph(canvas, chance, 1.25), _index_label(laid.piece)

    def _far_card(self, smallest: float) -> Floats:
        """The pixels that a card's width takes, across the camera's gaze and along it."""
        along = self._chance.scale(smallest, 3 * smallest)
        slant = math.radians(self._chance.uniform(0, STEEPEST))
        return np.array([along / math.cos(slant), along])

    def _scene(self, reach: float) -> list[Laid]:
        """What lies within so many card widths of a table's middle, bottom first."""
        chance = self._chance
        is_dealt = chance.happens(0.82)
        pieces = self._clutter(reach, chance.choice([0, 0, 1, 2, 3] if is_dealt else [0, 3, 6, 9]))
        for _ in range(chance.randint(1, 2 + round(reach**2 * 0.7)) if is_dealt else 0):
            x, y = chance.uniform(-reach, reach), chance.uniform(-reach, reach)
            deal = self._fan if chance.happens(0.16) else self._hand
            pieces += deal(move(x, y, chance.uniform(0, 7)) @ move(*-MIDDLE))
        pieces += self._clutter(reach, chance.choice([0, 0, 0, 1]), largest=0.7)
        return pieces

    def _piece(self, *, nothing: int, plain: int, joker: int, back: int) -> Piece:
        chance = self._chance
        kind = chance.choices(list(Kind), [nothing, plain, joker, back])[0]
        kept = self._kept[kind]
        if len(kept) < self.KEPT // 5 or chance.happens(self.FRESH):
            kept.append(MAKERS[kind](self._materials, chance))
            del kept[: -self.KEPT]
        return chance.choice(kept)

    def _card(self) -> Piece:
        while not (piece := self._piece(nothing=20, plain=62, joker=11, back=36)).card_shaped:
            pass
        return piece

    def _clutter(self, reach: float, count: int, largest: float = math.inf) -> list[Laid]:
        chance = self._chance
        things = [self._piece(nothing=1, plain=0, joker=0, back=0) for _ in range(count)]
        return [
            Laid(
                thing,
                move(
                    chance.uniform(-reach, reach), chance.uniform(-reach, reach), chance.gauss(0, 9)
                )
                @ move(-thing.size[0] / 2, -thing.size[1] / 2),
            )
            for thing in things
            if thing.size[0] < largest
        ]

    def _hand(self, matrix: Floats) -> list[Laid]:
        """One card, or a few fanned or side by side."""
        chance = self._chance
        matrix = matrix @ move(0, 0, 0, 1, chance.uniform(0.94, 1.14))
        if chance.happens(0.12):  # A warped card rises from the table, and so has its own slant.
            turn = chance.uniform(0, 7)
            matrix = matrix @ move(0, 0, turn, chance.uniform(0.65, 1)) @ move(0, 0, -turn)
        hand = [Laid(self._card(), matrix)]
        face_down = hand[0].piece.kind == Kind.BACK and chance.happens(0.7)
        step, even = self._next_in_hand(), chance.happens(0.5)
        if face_down and chance.happens(0.6):
            step, even = self._next_on_pile(), True
        for _ in range(chance.choice([0, 0, 0, 1, 1, 1, 2, 1 if face_down else 4])):
            matrix = matrix @ (step if even else self._next_in_hand())
            hand.append(Laid(hand[0].piece if face_down else self._card(), matrix))
        return hand

    def _fan(self, matrix: Floats) -> list[Laid]:
        """Cards of one deck, spread so tightly that little but their indices shows."""
        chance = self._chance
        if len(self._decks) < 20 or chance.happens(self.FRESH / 4):
            deck = chance.random()
            self._decks.append([plain_card(self._materials, chance, deck) for _ in range(8)])
            del self._decks[: -self.KEPT // 8]
        fan, relief, curve = [], chance.scale(0.08, 1), chance.uniform(0, 0.8)
        for plain in chance.sample(chance.choice(self._decks), chance.randint(2, 8)):
            is_joker = chance.happens(0.15)
            card = self._piece(nothing=0, plain=0, joker=1, back=0) if is_joker else plain
            fan.append(Laid(card, matrix, relief))
            gap = card.reach * chance.scale(0.8, chance.choice([1.1, 2]))
            matrix = matrix @ move(gap, chance.gauss(0, 0.025), chance.gauss(gap * curve, 0.03))
        return fan

    def _next_in_hand(self) -> Floats:
        chance = self._chance
        if chance.happens(0.25):
            return move(chance.uniform(0.97, 1.2), chance.gauss(0, 0.06), chance.gauss(0, 0.04))
        if chance.happens(0.15):
            return move(chance.gauss(0, 0.1), chance.uniform(0.35, 0.9), chance.gauss(0, 0.1))
        gap = chance.scale(0.135, 0.7)
        return move(gap, chance.gauss(0, 0.07), chance.uniform(-0.1, min(0.6, gap * 1.3)))

    def _next_on_pile(self) -> Floats:
        chance = self._chance
        x, y = (at + chance.gauss(0, 0.2) for at in MIDDLE)
        return move(x, y, chance.gauss(0, chance.choice([0.1, 0.45]))) @ move(*-MIDDLE)

    def _view(self, side: int, card_width: float, askew: float = 0.45) -> Floats:
        chance = self._chance
        squash = chance.uniform(chance.choice([0.3, 0.5]), 1) if chance.happens(askew) else 1
        tilt = np.eye(3)
        tilt[2, 1] = -(1 - squash) * chance.uniform(0, 0.45) * min(1, card_width / (side * 35 / 64))
        stretch = card_width * squash**-0.3
        turn = chance.uniform(0, 7)
        return move(side / 2, side / 2, turn, stretch, stretch * squash) @ tilt

    def _close_up(
        self, piece: Piece, window: Window, far: Floats | None, astray: float, softest: float
    ) -> tuple[Picture, float]:
        """The piece as the finder would frame it, and the share of its index that shows."""
        chance = self._chance
        either_end = piece.card_shaped and not (piece.one_index and window is INDEX_WINDOW)
        turned = HALF_TURN if either_end and chance.happens(0.5) else np.eye(3)
        if piece.decoy:
            size = chance.scale(0.7, 1.3)
            turned = move(0, 0, 0, size, size) @ move(-piece.decoy[0], -piece.decoy[1])
        elif not piece.card_shaped and chance.happens(0.6):
            turned = move(0, 0, 0, 1 / piece.size[0], LENGTH / piece.size[1])
        under = self._clutter(1, chance.choice([0, 0, 0, 1]))
        if chance.happens(0.35):
            under.append(Laid(self._card(), np.linalg.inv(self._next_in_hand())))
        over = self._over(piece, under)
        seen = _showing(INDEX_SPOTS, over)
        framing = self._unsteady()
        if chance.happens(astray):
            # A card that lay beside this one might land squarely in the window by luck.
            under, over, framing, seen = [], [], self._astray(window) @ framing, 0
            if chance.happens(0.35):  # Bare table.
                framing = move(5, 5) @ framing
        view = np.linalg.inv(framing @ window.to_card)
        pieces = [*under, Laid(piece, turned), *over]
        if seen < 0.5 and over:
            pieces, seen = [*under, Laid(piece, turned)], 1
        canvas = compose(chance.choice(self._tops), pieces, view, window.size, chance)
        if far is not None:
            return from_afar(canvas, chance, *far / window.card_width), seen
        if chance.happens(0.06):  # Out of focus, beyond reading: the answer should be doubtful.
            canvas = np.asarray(
                cv2.GaussianBlur(canvas, (0, 0), softest * chance.uniform(0.8, 2.6))
            )
        return photograph(canvas, chance, softest), seen

    def _over(self, piece: Piece, under: list[Laid]) -> list[Laid]:
        """What lies on the piece. A twin of a face-down card may join `under` instead."""
        chance = self._chance
        over = self._clutter(1.2, chance.choice([0, 0, 0, 1]), largest=0.7)
        if chance.happens(0.3):
            twin = piece.kind == Kind.BACK and chance.happens(0.8)
            over += self._hand(self._next_in_hand())[:2]
            over[-1].piece = piece if twin else over[-1].piece
        elif piece.kind == Kind.BACK and chance.happens(0.4):
            chance.choice([under, over]).append(Laid(piece, self._next_on_pile()))
        elif piece.decoy and chance.happens(0.2):
            x, y = chance.uniform(0.2, 0.7), chance.uniform(0, 0.4)
            over.append(Laid(self._card(), move(x, y, chance.gauss(0, 0.12))))
        elif piece.kind == Kind.PLAIN and chance.happens(0.22):
            # A miniature or a mug in the middle of a card must not make a Joker of it.
            for laid in self._clutter(0.2, 1, largest=1.5):
                over.append(Laid(laid.piece, move(*MIDDLE) @ laid.matrix))
        return over

    def _unsteady(self) -> Floats:
        """The finder's small errors of place, turn, size and shear."""
        chance = self._chance
        rough = chance.choice([0.6, 1, 1, 1.8])
        size = math.exp(chance.gauss(0, 0.05 * rough))
        across, down = (size * math.exp(chance.gauss(0, 0.035 * rough)) for _ in "xy")
        x, y = (at + chance.gauss(0, 0.021 * rough) for at in ANCHOR)
        error = move(x, y, chance.gauss(0, 0.05 * rough), across, down)
        error[0, 1] += chance.gauss(0, 0.035 * rough)
        if chance.happens(0.1):  # It takes a steep slant for a gentler one.
            turn = chance.uniform(0, 7)
            error = error @ move(0, 0, turn, chance.uniform(1, 1.6)) @ move(0, 0, -turn)
        return error @ move(*-ANCHOR)

    def _astray(self, window: Window) -> Floats:
        """The finder's large errors: the wrong corner, the wrong size, or a card's middle."""
        chance = self._chance
        mistake = chance.random()
        if mistake < 0.35:
            return move(1, 0, math.pi / 2, chance.uniform(0.8, 1.4), chance.uniform(0.7, 1.1))
        if mistake < 0.5 and window is CARD_WINDOW:
            size = chance.choice([chance.uniform(0.3, 0.6), chance.uniform(1.7, 2.5)])
            return move(0, 0, chance.gauss(0, 0.1), size, size)
        size, turn = chance.scale(0.25, 1.3), chance.randrange(4) * math.pi / 2
        x, y = chance.uniform(0.3, 0.7), chance.uniform(0.2, 1.2)
        return move(x, y, turn + chance.gauss(0, 0.3), size, size) @ move(*-ANCHOR)


def _middle_of_index(card: Laid) -> Floats:
    return np.asarray(project(card.matrix, (min(0.55 * card.piece.reach, 0.2), 0.19))[0])


def _index_label(piece: Piece) -> NDArray[np.int_]:
    return np.array([piece.mark, UNMARKED if piece.mark == NO_MARK else piece.suit])


def _showing(spots: Floats, over: list[Laid]) -> float:
    """The share of these spots on the table that none of those pieces covers."""
    free = np.ones(len(spots), bool)
    for laid in over:
        local = project(np.linalg.inv(laid.matrix), spots)
        free &= ~((local > 0) & (local < laid.piece.size)).all(axis=1)
    return float(free.mean())


def _ends(pieces: list[Laid], view: Floats) -> Iterator[tuple[Laid, float, Floats]]:
    """For each end of each card: how much of its index shows, and where its probes are."""
    for depth, laid in enumerate(pieces):
        for end in (laid.matrix, laid.matrix @ HALF_TURN) if laid.piece.card_shaped else ():
            spots = INDEX_SPOTS * (min(1, 0.75 * laid.piece.reach / 0.14), 1)
            seen = _showing(project(end, spots), pieces[depth + 1 :])
            yield laid, seen, project(view @ end, PROBES)


def _finder_labels(pieces: list[Laid], view: Floats, too_near: bool) -> Example:
    cells = SCENE_SIDE // FINDER_STRIDE
    heat, pose_weight = np.zeros((2, cells, cells), np.float32)
    heat_weight, poses = np.ones_like(heat), np.zeros((8, cells, cells), np.float32)
    rows, columns = np.mgrid[:cells, :cells]
    for _, seen, (anchor, right, below, middle) in _ends(pieces, view):
        x, y = (anchor + 0.5) / FINDER_STRIDE - 0.5
        column, row = round(x), round(y)
        if not (-2 <= column < cells + 2 and -2 <= row < cells + 2):
            continue
        inside = 0 <= column < cells and 0 <= row < cells
        if seen < 0.7 or too_near or not inside:
            if seen > 0.3:
                cv2.circle(heat_weight, (column, row), 4 if too_near else 1, (0,), -1)
            continue
        bump = np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / 1.6)
        near = (bump > 0.3) & (bump > heat)
        np.maximum(heat, bump, out=heat)
        heat[row, column] = heat_weight[row, column] = 1
        lengths = np.concatenate([(right - anchor) * 10, (below - anchor) * 10, middle - anchor])
        poses[0, near], poses[1, near] = x - columns[near], y - rows[near]
        poses[2:, near] = lengths[:, None] / FINDER_WIDTH
        pose_weight[near] = bump[near] * FINDER_WIDTH / math.hypot(*lengths[:2])
    return heat, heat_weight, poses, pose_weight
