"""The one answer to "is the table bare here?", without ever having seen it empty.

While a card lies in view, what surrounds it is table. Once the card is missing, its place is bare
if it has taken on those colours, in the light as it has drifted since, and covered if it shows
any others.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import Sighting
from vision.tracking._cells import Cells
from vision.tracking._light import BLACK_LEVEL
from vision.tracking._motion import MotionFrame

SAME_SHADE = 10.0, 0.14
"""Two colours are alike if brightness differs by so many grey levels, plus this share of it."""
SAME_HUE = 7.0, 0.04
"""And each of blue, green and red by this much beyond that: a shadow changes little but shade."""
COMMON = 0.06
"""A colour is the table's if this share of the surround has it: a table may have several."""
BARE = 0.6
"""The share of a place that must look like table. The rest may be print, a die or a shadow."""
SAME_PATTERN = 0.6
"""The correlation above which a place still shows what it showed before."""
FLAT = 3.0
"""Grey levels. Cells that vary less have no pattern to compare."""
MOST_GAIN, MOST_CAST = 2.6, 1.45
"""The most by which a sudden change of light scales the picture, and one colour against another."""
EVENLY_LIT = 0.85
"""The share of the table that a change of light must explain. A sheet laid over it does not."""
DARK = 42
"""A picture with nothing brighter than this shows no card, lit or not."""
SURROUND, VICINITY = 2.0, 4.0
"""Scales of a card's outline."""
UNDISTURBED = 40
"""The percentage of a surround, longest still, that is trusted. A hand may rest on the rest."""
BLACK = 2
SAMPLES = 120


@dataclass(frozen=True, eq=False)
class Background:
    """The table as it looked around one card."""

    then: MotionFrame
    open_table: Cells
    """Where no card lay and nothing moved."""
    card: Sighting

    @cached_property
    def level(self) -> float:
        return float(np.median(self._surround))

    def still_shows(self, current: MotionFrame, place: Cells) -> bool:
        """Whether a place has the pattern it had, however dim: an unread card has not gone."""
        return _correlation(self.then.thumb[place], current.thumb[place]) > SAME_PATTERN

    def matches(self, current: MotionFrame, place: Cells) -> bool:
        now = _some(current.thumb[place])
        return any(
            self._is_table((now + BLACK_LEVEL) / gain - BLACK_LEVEL).mean() >= BARE
            for gain in self._gains(current)
        )

    @cached_property
    def _surround(self) -> Picture:
        return self._colours_within(SURROUND)

    @cached_property
    def _usual(self) -> Picture:
        """The table's main colour hereabouts, in case this card lay on a border or a picture."""
        return np.asarray(np.median(self._colours_within(VICINITY), axis=0))

    def _colours_within(self, scale: float) -> Picture:
        near = self.then.under([self.card], scale)
        # Cards may hem it in, or even fill the picture.
        cells = next(filter(np.any, (near & self.open_table, self.open_table, ~self.open_table)))
        moved_at = self.then.moved_at[cells]
        return _some(self.then.thumb[cells][moved_at <= np.percentile(moved_at, UNDISTURBED)])

    def _is_table(self, colours: Picture) -> Picture:
        nearby = _alike(colours[:, None], self._surround[None]).mean(axis=1) >= COMMON
        return np.asarray(nearby | _alike(colours, self._usual))

    def _gains(self, current: MotionFrame) -> Iterator[Picture]:
        """What the light may have done since: drifted, come back as it was, or been switched."""
        drifted = current.light / self.then.light
        yield drifted
        yield np.ones(3)
        cells = self.open_table | ~self.open_table.any()
        then, now = (_some(frame.thumb[cells]) + BLACK_LEVEL for frame in (self.then, current))
        gain = np.median(now / then, axis=0)
        sudden = gain / drifted
        if (
            1 / MOST_GAIN < sudden.mean() < MOST_GAIN
            and sudden.max() / sudden.min() < MOST_CAST
            and _alike(now / gain, then).mean() >= EVENLY_LIT
            and (then.mean(axis=1).std() < FLAT or _correlation(then, now) > SAME_PATTERN)
        ):
            yield gain


def is_bare(current: MotionFrame, place: Cells, own: Background, latest: Background) -> bool:
    """Whether a missing card's place shows table: that round the card itself, or the latest."""
    if not place.any():
        return True  # It has slid out of the picture.
    return not own.still_shows(current, place) and any(
        table.matches(current, place) for table in dict.fromkeys((own, latest))
    )


def is_dark(thumb: Picture, table: Background | None) -> bool:
    """A black table is not dark for being swept: it is dark when it is not its usual black."""
    brightest = int(cv2.blur(thumb, (3, 3)).max())
    if brightest > DARK:
        return False
    if table is None or brightest <= BLACK:
        return True
    return not table.level / 2 - 1 <= float(np.median(thumb[::3, ::3])) <= table.level * 2 + 4


def _some(colours: Picture) -> Picture:
    picks = np.linspace(0, len(colours) - 1, min(len(colours), SAMPLES)).astype(int)
    return np.asarray(colours[picks], np.float32)


def _alike(these: Picture, those: Picture) -> Picture:
    shade = those.mean(axis=-1)
    brighter = these.mean(axis=-1) - shade
    gain = (shade + brighter + BLACK_LEVEL) / (shade + BLACK_LEVEL)
    tint = np.abs(these + BLACK_LEVEL - (those + BLACK_LEVEL) * gain[..., None]).max(axis=-1)
    return np.asarray(
        (np.abs(brighter) <= SAME_SHADE[0] + SAME_SHADE[1] * shade)
        & (tint <= SAME_HUE[0] + SAME_HUE[1] * shade)
    )


def _correlation(these: Picture, those: Picture) -> float:
    greys = np.array([these.mean(axis=1), those.mean(axis=1)])
    if greys.size == 0 or greys.std(axis=1).min() < FLAT / 2:
        return 0.0
    return float(np.corrcoef(greys)[0, 1])
