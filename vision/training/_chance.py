"""Seeded randomness in the shapes that drawing needs."""

import colorsys
import math
import random
from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np

from vision.recognition import Floats

Colour = tuple[float, float, float]


class Chance(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)
        self._grain = self.arrays.standard_normal((512, 512, 3), np.float32)

    @contextmanager
    def fixed(self, seed: str) -> Iterator[None]:
        """Within it, the same seed brings the same choices."""
        state = self.getstate()
        self.seed(seed)
        yield
        self.setstate(state)

    def happens(self, share: float) -> bool:
        return self.random() < share

    def scale(self, low: float, high: float) -> float:
        """A size, as likely to be halved as doubled."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def colour(
        self, saturation: tuple[float, float] = (0, 1), value: tuple[float, float] = (0, 1)
    ) -> Colour:
        r, g, b = colorsys.hsv_to_rgb(
            self.random(), self.uniform(*saturation), self.uniform(*value)
        )
        return b * 255, g * 255, r * 255

    def pale_or_any(self) -> Colour:
        return self.near((242, 245, 245), 7) if self.happens(0.6) else self.colour()

    def near(self, colour: Colour, spread: float) -> Colour:
        b, g, r = (min(255.0, max(0.0, self.gauss(c, spread))) for c in colour)
        return b, g, r

    def grain(self, width: int, height: int) -> Floats:
        """Three channels of white noise, cut from one field because fresh noise is slow."""
        x, y = self.randrange(513 - width), self.randrange(513 - height)
        return self._grain[y : y + height, x : x + width]

    def clouds(self, width: int, height: int, across: int, down: int) -> Floats:
        """Smooth noise with about so many bumps each way."""
        bumps = np.ascontiguousarray(self.grain(across, down)[..., 0])
        return np.asarray(cv2.resize(bumps, (width, height), interpolation=cv2.INTER_CUBIC))
