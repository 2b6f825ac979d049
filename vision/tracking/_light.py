"""Follows the light, and the camera's exposure and white balance, which look just like it."""

import math

import numpy as np

from vision.picture import Picture

BLACK_LEVEL = 8.0
"""Added to both sides of a ratio of brightness, which near black is otherwise all noise."""
LARGEST_STEP = 1.25
"""Light drifts. A colour that changes by more in one frame may be a cloth laid over the table."""
ALIKE = 0.08
"""Cells whose gain is this near the usual one were changed by the light alone."""
NEW_LIGHT = 1.3
"""A picture this many times brighter or dimmer needs a new exposure."""
NEW_LIGHT_SECONDS = 1.0


def drift(before: Picture, after: Picture) -> Picture:
    """The gain of blue, green and red from one thumbnail to the next; 1 where there was a cut."""
    then, now = _sample(before), _sample(after)
    ratios = now / then
    usual = medians(ratios)[:, None]
    # A median alone would round a slow drift away, since pixels are whole numbers.
    alike = np.abs(ratios / usual - 1).max(axis=0) < ALIKE
    gain = (now @ alike + 1) / (then @ alike + 1)
    is_gradual = np.abs(np.log(gain)).max() < math.log(LARGEST_STEP)
    return np.where(is_gradual, gain, 1.0)


class LightMeter:
    """Says when the light has changed for good: a passing shadow is not worth a new exposure."""

    def __init__(self, thumb: Picture, now: float) -> None:
        self._metered, self._unchanged_at = _colour(thumb), now

    def has_changed(self, thumb: Picture, now: float) -> bool:
        colour = _colour(thumb)
        if np.abs(np.log(colour / self._metered)).max() < math.log(NEW_LIGHT):
            self._unchanged_at = now
        if now - self._unchanged_at < NEW_LIGHT_SECONDS:
            return False
        self._metered, self._unchanged_at = colour, now
        return True


def medians(rows: Picture) -> Picture:
    """Several times quicker than numpy's own, which counts on every frame."""
    return np.sort(rows)[..., rows.shape[-1] // 2]


def _colour(thumb: Picture) -> Picture:
    return medians(_sample(thumb))


def _sample(thumb: Picture) -> Picture:
    """A row each of blue, green and red."""
    planes = np.ascontiguousarray(thumb[::6, ::6].reshape(-1, 3).T, np.float32)
    return planes + BLACK_LEVEL
