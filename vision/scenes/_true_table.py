"""A whole table at true scale, with six people round it, seen through a phone's main lens."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Literal, Self

import cv2
import numpy as np

from vision.calibration import Plane, project
from vision.picture import Picture, Point
from vision.scenes import _props
from vision.scenes._paint import cloth, wood
from vision.scenes._setting import Placed, Pose, Seat, Setting

SMALL_TABLE, LARGE_TABLE = (1300, 800), (1800, 900)
"""Length and depth, in millimetres."""
SNAP, UHD, FULL_HD = (4032, 3024), (3840, 2160), (1920, 1080)
HEIGHTS = (500, 900)
"""Of a phone above the table: from a chair, and standing."""

_FROM_THE_EDGE = 160
_SEAT_REACH = 95
"""From a seat's middle to the furthest corner of a hand of cards."""
_SPRITE_SCALE = 4
_COVERS = (None, None, (62, 98, 34), (200, 214, 222), (52, 40, 120), (48, 44, 42))
"""Cloths, as blue, green and red; or bare wood."""


@dataclass(frozen=True)
class TrueTable:
    """Give it to a Simulator in place of a Rig. Seats count clockwise from the far left."""

    table: tuple[int, int] = SMALL_TABLE
    size: tuple[int, int] = SNAP
    height: float = 750
    stands_at: Literal["side", "end", "far side"] = "side"
    seed: int = 0
    """Chooses the cloth, the clutter and just where each person sits."""
    sway: tuple[float, float, float, float, float] = (0, 0, 0, 0, 0)
    """Millimetres to the right and back; degrees of pan, tilt and roll."""
    zones: ClassVar[tuple[int, int]] = (3, 2)
    """As a display lays its seats out."""

    @classmethod
    def at_random(
        cls, seed: int, table: tuple[int, int], size: tuple[int, int], steepest: float = 70
    ) -> Self:
        """From any height at the side or the end, from which no seat is seen more steeply."""
        dice = np.random.default_rng(seed)
        while True:
            stands_at: Literal["side", "end"] = "side" if dice.random() < 0.5 else "end"
            drawn = cls(table, size, dice.uniform(*HEIGHTS), stands_at, seed)
            if drawn.steepest <= steepest:
                return drawn

    def swayed(self, dice: np.random.Generator, rise: float = 0) -> Self:
        """As the same person holds the phone a round later, perhaps so many millimetres higher."""
        a, b, c, d, e = dice.normal(0, (70, 40, 2.5, 2, 3)).tolist()
        return replace(self, height=self.height + rise, sway=(a, abs(b), c, d, e))

    @property
    def steepest(self) -> float:
        """The furthest seat's angle from overhead, in degrees."""
        furthest = max(math.dist(self._view[1], seat.pose[:2]) for seat in self._seats)
        return math.degrees(math.atan2(furthest, self.height))

    def setting(self) -> Setting:
        (length, depth), lens = self.table, self._view[0]
        return Setting(
            size=self.size,
            scale=_SPRITE_SCALE,
            lens=lens,
            backdrop=self._backdrop(lens),
            fixed=self._clutter(),
            seats=self._seats,
            deck=Pose(length / 2 - 60, depth / 2, 80),
            discards=Pose(length / 2 + 60, depth / 2, 100),
            depth=depth,
            noise=2.5,
            blur=0.9 if self.size[0] > FULL_HD[0] else 0.6,
        )

    @cached_property
    def _seats(self) -> tuple[Seat, ...]:
        """Two along each side, and one at each end. Cards face their owner."""
        (length, depth), edge = self.table, _FROM_THE_EDGE
        left, right = 0.33 * length, 0.67 * length
        places = [
            (left, edge, 180), (right, edge, 180), (length - edge, depth / 2, 270),
            (right, depth - edge, 0), (left, depth - edge, 0), (edge, depth / 2, 90),
        ]  # fmt: skip
        slips = np.random.default_rng(self.seed).uniform(-1, 1, (6, 3)) * (25, 20, 8)
        return tuple(Seat(Pose(*pose), 150, scatter=11) for pose in (places + slips).tolist())

    @cached_property
    def _view(self) -> tuple[Picture, Point]:
        """The lens, and where it stands: it leans back from the edge until every seat shows."""
        (length, depth), (right, back, pan, tilt, roll) = self.table, self.sway
        around = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)]) * _SEAT_REACH
        wanted = np.concatenate([seat.pose[:2] + around for seat in self._seats])
        turn = {"side": 0, "end": 90, "far side": 180}[self.stands_at]
        half = (length if self.stands_at == "end" else depth) / 2
        centred = _turned((length / 2, depth / 2), turn)
        centred[:2, 2] -= (length / 2, depth / 2)
        rolled = _turned((self.size[0] / 2, self.size[1] / 2), roll)
        while True:
            stood = np.array([[1, 0, -right], [0, 1, -half - back], [0, 0, 1]]) @ centred
            slants = np.arctan2(-project(stood, wanted)[:, 1], self.height)
            lean = (slants.min() + slants.max()) / 2 + math.radians(tilt)
            phone = Plane.under(self.size, self.height, (0, lean)).homography
            facing = pan - math.degrees(math.atan2(right, half + back))
            lens = rolled @ phone @ _turned((0, 0), facing) @ stood
            if (abs(project(lens, wanted) / self.size - 0.5) < 0.5).all():
                x, y = project(np.linalg.inv(stood), [(0, 0)])[0].tolist()
                return lens, (x, y)
            back += 20

    def _backdrop(self, lens: Picture) -> Picture:
        cover = _COVERS[self.seed % len(_COVERS)]
        top = cloth(self.table, cover) if cover else wood(self.table)
        floor = cv2.resize(cloth((64, 48), (70, 76, 84)), self.size)
        return cv2.warpPerspective(top, lens, self.size, floor, borderMode=cv2.BORDER_TRANSPARENT)

    def _clutter(self) -> list[Placed]:
        """Beside each person's cards lies their sheet, with dice about it."""
        dice, sheets, small = np.random.default_rng(self.seed), [], []
        for seat in self._seats:
            sheet = _props.character_sheet(int(dice.integers(4)))
            sheets.append(Placed(sheet, seat.pose.beside(-215, 5, dice.normal(0, 6))))
            for kind in dice.integers(4, size=3).tolist():
                place = seat.pose.beside(*dice.uniform((-200, -130, 0), (-115, 60, 360)))
                small.append(Placed(_props.die(kind, _SPRITE_SCALE), place))
        mug = Pose(self.table[0] / 2 + dice.choice((-230, 230)), self.table[1] / 2, 40)
        return [*sheets, *small, Placed(_props.mug(_SPRITE_SCALE), mug)]


def _turned(about: Point, degrees: float) -> Picture:
    return np.vstack([cv2.getRotationMatrix2D(about, degrees, 1), (0, 0, 1)])
