"""What a simulated camera looks at, and from where: the printed mat, unless it is a true table."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.calibration import STANDARD
from vision.picture import Picture, Point
from vision.scenes import _props
from vision.scenes._paint import wood
from vision.scenes._props import Sprite

_MAT_FILLS = 0.9
"""Of the picture's width or height, which leaves room for it to be bumped."""
_LENS_HEIGHT_MM = 520


class Pose(NamedTuple):
    """Millimetres from the top left corner of the mat or the table, and degrees clockwise."""

    x: float
    y: float
    angle: float = 0
    breadth: float = 1
    """Falls to nothing as a card is turned over."""

    def beside(self, right: float, down: float, turn: float = 0) -> "Pose":
        """So far off, along its own axes."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        x, y = self.x + right * cos - down * sin, self.y + right * sin + down * cos
        return Pose(x, y, self.angle + turn)


class Placed(NamedTuple):
    sprite: Sprite
    pose: Pose
    smear: Point = (0, 0)
    """The millimetres that it moves while a frame is exposed."""


class Seat(NamedTuple):
    """Where one zone's cards are dealt."""

    pose: Pose
    width: float
    scatter: float = 3.5
    """How far off a card lands, in millimetres and in degrees."""


class Setting(NamedTuple):
    size: tuple[int, int]
    scale: float
    """The pixels to the millimetre at which things are drawn."""
    lens: Picture
    """From millimetres to the picture's pixels."""
    backdrop: Picture
    fixed: Sequence[Placed]
    seats: Sequence[Seat]
    deck: Pose
    discards: Pose
    depth: float
    """Hands reach in from beyond 0 and beyond this."""
    noise: float
    blur: float = 0
    """The lens's, in pixels."""


class Rig(NamedTuple):
    """The camera, and the mat that it looks at."""

    size: tuple[int, int] = (1280, 720)
    zones: tuple[int, int] = (5, 2)
    markers: bool = True
    pale: bool = False
    turn: float = 0
    """Degrees that the camera is turned about its lens; 180 mounts it the other way round."""
    tilt: float = 0
    """Degrees off vertical."""
    noise: float = 2.5
    """The sensor's, as a standard deviation in grey levels."""
    slant: float = 0
    """Degrees off vertical towards one end of the mat, as `tilt` is towards one side."""

    def setting(self) -> Setting:
        width, height = self.size
        scale = round(_MAT_FILLS * min(width / STANDARD.width, height / STANDARD.height), 2)
        mat = _props.printed_mat(self.zones, scale, self.markers, self.pale)
        return Setting(
            size=self.size,
            scale=scale,
            lens=_lens(self, scale),
            backdrop=wood(self.size),
            fixed=[Placed(mat, Pose(*STANDARD.outline.centre))],
            seats=[Seat(Pose(*box.centre), box.width) for box in STANDARD.zones.grid(*self.zones)],
            deck=Pose(*STANDARD.deck.centre, 90),
            discards=Pose(*STANDARD.discards.centre, 90),
            depth=STANDARD.height,
            noise=self.noise,
        )


def _lens(rig: Rig, scale: float) -> Picture:
    centred = np.eye(3)
    centred[:2, 2] = np.negative(STANDARD.outline.centre)
    lean = cv2.Rodrigues(np.radians((-rig.tilt, rig.slant, 0)))[0]
    tilted = np.column_stack([lean[:, :2], (0, 0, 1)])
    tilted[2, :2] /= _LENS_HEIGHT_MM
    # The nearer end looks larger, so the camera stands back to keep it in the picture.
    tilted[:2] *= 1 - abs(tilted[2, 0]) * STANDARD.width / 2
    framed = np.vstack([cv2.getRotationMatrix2D((0, 0), -rig.turn, scale), (0, 0, 1)])
    framed[:2, 2] = np.divide(rig.size, 2)
    return np.asarray(framed @ tilted @ centred)
