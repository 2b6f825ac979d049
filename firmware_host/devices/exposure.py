"""Holds a camera's exposure where the cards are bright but do not clip.

Left to itself a camera makes the mat mid grey, which on a dark mat burns the cards out. So its own
choice is only the ceiling, and the exposure is a share of that, set by the whitest thing in view.
"""

from collections.abc import Callable, Generator, Iterator
from typing import Protocol

import cv2
import numpy as np

from firmware_host.devices.camera import FRAME_RATE, Picture

SETTLING_FRAMES = 3 * FRAME_RATE
"""For a camera's own exposure, colour or focus to come to rest."""
STEP_FRAMES = 10
"""For a new setting to show, past the frames that were already queued."""

GAMMA = 2.2
CLIPPING, WHITE, DIM = 232, 205, 150
"""Grey levels. Video's white is 235, so they suit that range as well as the full one."""
STANDS_OUT = 1.3
"""A patch this many times brighter than the mat may be a card."""
NEW_LIGHT = 0.15
"""The share by which the mat must have brightened or dimmed since our last step."""
PATCHES_ACROSS = 60
"""A patch is larger than a glint, and smaller than the blank part of a card."""
FIRST_SHARE, STEP_DOWN, LEAST_SHARE = 0.5, 0.55, 0.06

Steps = Generator[None, None, bool]
"""Work that takes many frames: it yields once for each, and returns whether it succeeded."""


def frames(count: int) -> Iterator[None]:
    return (None for _ in range(count))


def whole_flickers(time: float, period: float) -> float:
    """Rounds an exposure time down to where a flickering lamp leaves no bands, if it can."""
    return time - time % period if 0 < period <= time else time


class ExposureControls(Protocol):
    def hold(self) -> Steps:
        """Lets the camera choose, then fixes its choice. False if it cannot be fixed."""

    def expose(self, share: float) -> None:
        """Sets this share of the exposure that was fixed."""


class CardExposure:
    def __init__(self, controls: ExposureControls, glimpse: Callable[[], Picture]) -> None:
        self._controls = controls
        self._glimpse = glimpse
        self._share = FIRST_SHARE
        self._mat_level = 0.0
        self._doubts_light = False
        self._slowness = 1.0
        self._steps = self._run()

    def meter(self) -> None:
        """Starts again if the light has changed. Our own steps look the same to the caller."""
        self._doubts_light = True

    def follow(self, slowness: float = 1) -> None:
        """Call once for each frame. Costly frames are watched `slowness` times less often."""
        self._slowness = slowness
        next(self._steps, None)

    def _run(self) -> Iterator[None]:
        while (yield from self._controls.hold()):
            yield from self._keep_cards_white()

    def _keep_cards_white(self) -> Iterator[None]:
        """Until the light changes."""
        # With nothing white to go by, take the mat to be dark, and no lighter than last time.
        guess = min(self._share, FIRST_SHARE)
        yield from self._expose(1.0 if _stands_out(self._patches()) else guess)
        patches = self._patches()
        glare = np.zeros(patches.shape, bool)
        may_brighten = True  # Until white is seen. After that, an arm would pass for a dim card.
        while not self._is_new_light(patches):
            earlier = patches
            yield from frames(round(STEP_FRAMES * self._slowness))
            patches = self._patches()
            lasting = np.where(glare, 0, np.minimum(earlier, patches))
            white = float(lasting.max())
            if white >= CLIPPING and self._share > LEAST_SHARE:
                share = self._share * STEP_DOWN
            elif white >= CLIPPING:  # Brighter than any card could be: a lamp, or its reflection.
                glare |= _with_halo(lasting >= CLIPPING)
                share, may_brighten = FIRST_SHARE, True
            elif may_brighten and white < DIM and _stands_out(lasting):
                share, may_brighten = min(1.0, self._share * (WHITE / white) ** GAMMA), False
            else:
                may_brighten &= white < DIM
                continue
            yield from self._expose(share)
            patches = self._patches()

    def _expose(self, share: float) -> Iterator[None]:
        self._share = share
        self._controls.expose(share)
        yield from frames(STEP_FRAMES)
        self._mat_level = _level(self._patches())

    def _is_new_light(self, patches: Picture) -> bool:
        doubted, self._doubts_light = self._doubts_light, False
        return doubted and abs(_level(patches) / self._mat_level - 1) > NEW_LIGHT

    def _patches(self) -> Picture:
        """For each place, the level that a whole patch there reaches."""
        grey = self._glimpse()
        return cv2.erode(grey, np.ones((grey.shape[1] // PATCHES_ACROSS + 1,) * 2, np.uint8))


def _level(patches: Picture) -> float:
    return float(np.median(patches)) + 1


def _stands_out(patches: Picture) -> bool:
    return bool(patches.max() > STANDS_OUT * _level(patches))


def _with_halo(clipped: Picture) -> Picture:
    reach = np.ones((clipped.shape[1] // 10 + 1,) * 2, np.uint8)
    return cv2.dilate(clipped.astype(np.uint8), reach).astype(bool)
