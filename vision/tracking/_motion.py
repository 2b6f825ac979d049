"""The cheap check that runs on every frame: what has changed, and has the light?

It works on a thumbnail of fixed size, whose pixels are called cells.
"""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.picture import Picture, Point

Cells = NDArray[np.bool_]
"""A yes or no for each cell of the thumbnail."""

COLUMNS, ROWS = 240, 135

LEAST_CHANGE = 9.0
"""In grey levels. A cell that differs by less has not changed, however clean the picture."""
NOISE_MARGIN = 3.5
"""A change must also be this many times the typical cell's difference."""
MOST_NOISE = 7.0
"""A typical difference above this is movement, and must not be learnt as noise."""
FLICKER = 0.12
"""The whole picture may brighten or dim by this share without counting as a change."""
NEW_LIGHT = 1.3
"""A picture this many times brighter or dimmer needs a new exposure."""
NEW_LIGHT_SECONDS = 1.0
BLACK_LEVEL = 8.0
"""Added to both sides of a ratio of brightness, which near black is otherwise all noise."""


def thumbnail(frame: Picture) -> Picture:
    """Averages 16 pixels a cell: enough to quiet a sensor, at a fraction of the cost of all."""
    double = cv2.resize(frame, (2 * COLUMNS, 2 * ROWS), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(double, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA)


def no_cells() -> Cells:
    return np.zeros((ROWS, COLUMNS), np.bool_)


def cells_within(outlines: Iterable[Sequence[Point]], size: Point, scale: float = 1.0) -> Cells:
    """The cells inside outlines in a frame of `size`, each scaled about its own centre."""
    mask = np.zeros((ROWS, COLUMNS), np.uint8)
    for outline in outlines:
        corners = np.array(outline) / size * (COLUMNS, ROWS) - 0.5
        centre = corners.mean(axis=0)
        cv2.fillConvexPoly(mask, np.rint(centre + (corners - centre) * scale).astype(np.int32), 1)
    return mask.view(np.bool_)


def grow(cells: Cells, by: int) -> Cells:
    return cv2.dilate(cells.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)).view(np.bool_)


def share(part: Cells, whole: Cells) -> float:
    """How much of `whole` lies in `part`."""
    return int(np.count_nonzero(part & whole)) / max(int(np.count_nonzero(whole)), 1)


def _sample(thumb: Picture) -> Picture:
    return thumb[2::5, 2::5].astype(np.float32)


class Motion:
    """Knows which cells are changing, and which have changed since they were last read."""

    def __init__(self) -> None:
        self.unread = ~no_cells()
        self._due = ~no_cells()
        """To be read even if they come to look as they did."""
        self._noise = 0.0
        self._as_read: Picture = np.zeros((ROWS, COLUMNS, 3), np.uint8)
        self._levelled = self._as_read
        self._anchor: Picture | None = None
        """Each cell as it was when it last changed, so that a slow creep is caught too."""

    def changes(self, thumb: Picture) -> Cells:
        """Takes the next thumbnail, and gives the cells that have just changed."""
        if self._anchor is None:
            self._start_from(thumb)
            return no_cells()
        ratios = (_sample(self._anchor) + BLACK_LEVEL) / (_sample(thumb) + BLACK_LEVEL)
        gain = float(np.median(ratios))
        if abs(gain - 1) > FLICKER:
            self._start_from(thumb)
            return ~no_cells()

        self._levelled = cv2.convertScaleAbs(thumb, alpha=gain, beta=BLACK_LEVEL * (gain - 1))
        difference = _difference(self._levelled, self._anchor)
        differs = self._exceeds_noise(difference)
        self._noise += (min(float(np.median(_sample(difference))), MOST_NOISE) - self._noise) / 3
        cv2.copyTo(self._levelled, differs.view(np.uint8), self._anchor)
        moved = _without_specks(differs)
        if self.unread.any():  # A hand that has only passed over leaves nothing to read.
            new = _without_specks(self._exceeds_noise(_difference(self._levelled, self._as_read)))
            self.unread &= new | self._due
        self.unread |= moved
        return moved

    def mark_read(self, cells: Cells) -> None:
        self._as_read = np.where(cells[..., None], self._levelled, self._as_read)
        self.unread &= ~cells
        self._due &= ~cells

    def mark_due(self, cells: Cells) -> None:
        self.unread |= cells
        self._due |= cells

    def _start_from(self, thumb: Picture) -> None:
        self._anchor, self._levelled = thumb.copy(), thumb
        self.mark_due(~no_cells())

    def _exceeds_noise(self, difference: Picture) -> Cells:
        return difference > max(LEAST_CHANGE, NOISE_MARGIN * self._noise)


def _difference(this: Picture, that: Picture) -> Picture:
    blue, green, red = cv2.split(cv2.absdiff(this, that))
    return cv2.max(cv2.max(blue, green), red)


def _without_specks(cells: Cells) -> Cells:
    """Noise strikes single cells; anything real changes its neighbours too."""
    return cells & (cv2.boxFilter(cells.view(np.uint8), -1, (3, 3), normalize=False) >= 3)


class LightMeter:
    """Says when the light has changed for good: a passing shadow is not worth a new exposure."""

    def __init__(self) -> None:
        self._metered: Picture | None = None
        self._changed_at: float | None = None

    def has_changed(self, thumb: Picture, now: float) -> bool:
        colour = np.median(_sample(thumb), axis=(0, 1)) + BLACK_LEVEL
        if self._metered is None:
            self._metered = colour
        if np.maximum(colour / self._metered, self._metered / colour).max() < NEW_LIGHT:
            self._changed_at = None
        elif self._changed_at is None:
            self._changed_at = now
        elif now - self._changed_at >= NEW_LIGHT_SECONDS:
            self._metered, self._changed_at = colour, None
            return True
        return False
