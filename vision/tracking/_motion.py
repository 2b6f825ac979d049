"""The cheap check that runs on every frame, and the one answer to "is it still?".

A cell has *changed* if it differs from the last frame by more than the light's drift explains.
That is true under a shadow too, so a patch of changed cells has *moved* only if it holds new
detail. A lamp or a shadow scales the picture smoothly, or along a line; a card or a hand brings
corners.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import Sighting
from vision.tracking._cells import Cells, Grid, grow, share
from vision.tracking._light import BLACK_LEVEL, drift, medians

LEAST_CHANGE = 9.0
"""In grey levels. A cell that differs by less has not changed, however clean the picture."""
NOISE_MARGIN = 3.5
"""A change must also be this many times the typical cell's difference."""
MOST_NOISE = 7.0
"""A typical difference above this is movement, and must not be learnt as noise."""
CORNER = 0.4
"""The gradient that a corner has in its weaker direction, as a share of the least change."""
CORNER_WINDOW = 7, 7
STRAIGHT = 0.1
"""An edge that is nearly straight has this share of its energy in the other direction."""
SHAKE, SAME_VIEW = 0.15, 0.02
"""Shares of the picture's own detail: as much changes when the camera trembles or refocuses,
and when it does nothing at all."""
MOVING = 0.1
"""A place is still while less than this share of it moves."""
STEADY_SECONDS = 1.0
"""A hand at work seldom keeps still for this long."""

_SHADOW_LEVEL = 24.0
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + _SHADOW_LEVEL)


@dataclass(frozen=True, eq=False)
class MotionFrame:
    """One frame, as the motion check saw it."""

    grid: Grid
    thumb: Picture
    time: float
    light: Picture
    """The gain of blue, green and red since the first frame, as far as it has been gradual."""
    moved: Cells
    moved_at: Picture
    """When each cell last moved."""

    def under(self, sightings: Iterable[Sighting], scale: float = 1.0) -> Cells:
        return self.grid.within((sighting.corners for sighting in sightings), scale)

    def is_still(self, place: Cells, seconds: float = 0) -> bool:
        """Whether a place is still in this frame, and has been for that long."""
        return share(self.moved_at >= self.time - seconds, place) <= MOVING


class Motion:
    """Knows which cells are moving, and which have moved since they were last read."""

    def __init__(self, grid: Grid, thumb: Picture, now: float) -> None:
        still = np.zeros(grid.shape, np.bool_)
        long_ago = np.full(grid.shape, now - 1.1 * STEADY_SECONDS)
        self.current = MotionFrame(grid, thumb, now, np.ones(3), still, long_ago)
        self.unread = ~still
        self._noise = 0.0
        self._levelled = _levelled(thumb, self.current.light)
        self._as_read = np.full_like(self._levelled, np.inf)

    def update(self, thumb: Picture, now: float, watched: Cells) -> MotionFrame:
        last = self.current
        light = last.light * drift(last.thumb, thumb)
        before, self._levelled = self._levelled, _levelled(thumb, light)
        difference = _difference(self._levelled, before, light)
        changed = self._beyond_noise(difference) & watched
        self._noise += (
            min(float(medians(difference[::5, ::5].ravel())), MOST_NOISE) - self._noise
        ) / 3
        moved = changed
        if changed.any():
            moved = _patches_with(self.new_detail(last.thumb, thumb, SHAKE), changed)
        moved_at = np.where(moved, now, last.moved_at)
        self.current = MotionFrame(last.grid, thumb, now, light, moved, moved_at)
        if self.unread.any():  # A hand that has only passed over leaves nothing to read.
            self.unread &= self.stale() & watched
        self.unread |= moved
        return self.current

    def stale(self) -> Cells:
        """The cells that do not look as they did when they were read, if only for a shadow."""
        return self._beyond_noise(_difference(self._levelled, self._as_read, self.current.light))

    def new_detail(self, before: Picture, after: Picture, tolerance: float) -> Cells:
        """The corners in the ratio of two thumbnails, beyond that share of their own detail."""
        greys = [cv2.cvtColor(thumb, cv2.COLOR_BGR2GRAY) for thumb in (before, after)]
        then, now = (cv2.LUT(grey, _LOGARITHMS) for grey in greys)
        weaker, stronger = _gradient_energies(now - then)
        own = cv2.blur(cv2.max(_squared_gradient(then), _squared_gradient(now)), CORNER_WINDOW)
        level = cv2.blur(cv2.max(*greys), CORNER_WINDOW) + np.float32(_SHADOW_LEVEL)
        energy = (weaker - STRAIGHT * stronger - tolerance * own) * level * level
        return np.asarray(energy > (CORNER * self._least_change) ** 2)

    def mark_read(self, cells: Cells) -> None:
        """Those that are moving stay to be read again."""
        cv2.copyTo(self._levelled, cells.view(np.uint8), self._as_read)
        self.unread &= ~cells
        self.mark_due(cells & self.current.moved)

    def mark_due(self, cells: Cells) -> None:
        """They are to be read, even if they come to look as they did."""
        self._as_read[cells] = np.inf
        self.unread |= cells

    @property
    def _least_change(self) -> float:
        return max(LEAST_CHANGE, NOISE_MARGIN * self._noise)

    def _beyond_noise(self, difference: Picture) -> Cells:
        """Noise strikes single cells; anything real changes its neighbours too."""
        cells = np.asarray(difference > self._least_change)
        return cells & (cv2.boxFilter(cells.view(np.uint8), -1, (3, 3), normalize=False) >= 3)


def _levelled(thumb: Picture, light: Picture) -> Picture:
    """As it would look in the first frame's light."""
    gains = np.column_stack([np.diag(1 / light), BLACK_LEVEL / light])
    return cv2.transform(thumb.astype(np.float32), gains)


def _difference(this: Picture, that: Picture, light: Picture) -> Picture:
    """Of two levelled thumbnails, in the grey levels of the present light."""
    planes = cv2.split(cv2.absdiff(this, that))
    blue, green, red = (plane * gain for plane, gain in zip(planes, light.tolist(), strict=True))
    return np.asarray(cv2.max(cv2.max(blue, green), red))


def _patches_with(seeds: Cells, cells: Cells) -> Cells:
    """The connected patches of `cells` that hold a seed."""
    count, patches = cv2.connectedComponents(grow(cells, 1).view(np.uint8))
    seeded = np.bincount(patches[seeds], minlength=count) > 0
    return np.asarray(cells & seeded.take(np.asarray(patches, np.intp)))


def _gradients(picture: Picture) -> tuple[Picture, Picture]:
    return cv2.Sobel(picture, -1, 1, 0, scale=1 / 8), cv2.Sobel(picture, -1, 0, 1, scale=1 / 8)


def _squared_gradient(picture: Picture) -> Picture:
    across, down = _gradients(picture)
    return np.asarray(across * across + down * down)


def _gradient_energies(picture: Picture) -> tuple[Picture, Picture]:
    """The structure tensor's eigenvalues, as in Shi and Tomasi's corner detector."""
    x, y = _gradients(picture)
    xx, yy, xy = (cv2.blur(product, CORNER_WINDOW) for product in (x * x, y * y, x * y))
    mean, spread = (xx + yy) / 2, cv2.magnitude((xx - yy) / 2, xy)
    return mean - spread, mean + spread
