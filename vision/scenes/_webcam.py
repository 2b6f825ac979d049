"""What a real camera does to a simulated table's frames.

camera = Webcam(seed=7, dropped=0.05)
for picture, now in camera.film(table.deal("KS", zone=1)):
    ...
"""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from vision.picture import Picture
from vision.scenes._simulator import Frame, Frames

_EXPOSURE_S, _BALANCE_S = 0.4, 1.2
"""The time constants with which it follows the brightness and the colour of what it sees."""
_MOST_GAIN = 2.0
_DRIFT_PERIODS_S = 5, 20


class Webcam:
    """One camera for a whole evening: it remembers its exposure from one `film` to the next.

    Automatic exposure and white balance hold the picture's mean as it first was, so the table
    darkens and changes colour as cards and hands arrive. `drift` is the share by which each colour
    of the room's light wanders, and `dropped` the share of frames that are lost.
    """

    def __init__(
        self,
        seed: int = 0,
        *,
        auto_exposure: bool = True,
        auto_white_balance: bool = True,
        drift: float = 0,
        dropped: float = 0,
    ) -> None:
        self._dice = np.random.default_rng(seed)
        self._auto_exposure, self._auto_white_balance = auto_exposure, auto_white_balance
        self._drift, self._dropped = drift, dropped
        self._periods = self._dice.uniform(*_DRIFT_PERIODS_S, 3)
        self._target: Picture | None = None
        self._exposure, self._balance = 0.0, np.zeros(3)
        """Logarithms of gains."""
        self._metered_at = -math.inf

    def film(self, frames: Iterable[Frame]) -> Frames:
        for picture, now in frames:
            if self._dice.random() >= self._dropped:
                light = 1 + self._drift * np.sin(2 * np.pi * now / self._periods)
                self._meter(np.log(picture[::16, ::16].mean(axis=(0, 1)) * light + 1), now)
                yield Frame(_scaled(picture, light * np.exp(self._exposure + self._balance)), now)

    def _meter(self, colour: Picture, now: float) -> None:
        if self._target is None:
            self._target = colour
        elapsed, self._metered_at = now - self._metered_at, now
        wanted = np.clip(self._target - colour, -math.log(_MOST_GAIN), math.log(_MOST_GAIN))
        if self._auto_exposure:
            self._exposure += (wanted.mean() - self._exposure) * -math.expm1(-elapsed / _EXPOSURE_S)
        if self._auto_white_balance:
            cast = wanted - wanted.mean()
            self._balance += (cast - self._balance) * -math.expm1(-elapsed / _BALANCE_S)


def _scaled(picture: Picture, gains: Picture) -> Picture:
    scaled = cv2.transform(picture, np.diag(gains))
    scaled.flags.writeable = False
    return scaled
