"""Draws indices the way card makers do: one even line, squarish bowls and slab serifs.

No text font looks quite like that. A letter is strokes in a unit box: "x,y x,y...", led by "~" for
a stroke with rounded bends or "-" for a serif, which some decks leave off.
"""

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition import Floats
from vision.training import _ink as ink
from vision.training._chance import Chance

_SIX = ["~ .85,0 0,0 0,1 1,1 1,.4 0,.4 0,.7", "~ .95,.2 .95,0 0,0 0,1 1,1 1,.4 .3,.4 0,.52"]
_NINE = ["~ .15,1 1,1 1,0 0,0 0,.6 1,.6 1,.3", "~ .05,.8 .05,1 1,1 1,0 0,0 0,.6 .7,.6 1,.48"]
_RING = "~ .5,0 1,0 1,1 0,1 0,0 .5,0"
_STEM = ".12,0 .12,1 | - -.1,0 .35,0 | - -.1,1 .35,1"
LETTERS = {
    "A": [".05,1 .5,0 .95,1 | .2,.68 .8,.68 | - -.12,1 .25,1 | - .75,1 1.12,1"],
    "2": [
        "~ 0,.27 0,0 1,0 1,.45 0,.68 0,1 | 0,1 1,1 | - 1,1 1,.82",
        "~ 0,.25 0,0 1,0 1,.4 0,1 | 0,1 1,1 | - 1,1 1,.82",
    ],
    "3": [
        "0,0 1,0 .35,.4 | ~ .35,.4 1,.4 1,1 0,1 0,.78 | - 0,0 0,.16",
        "~ 0,.2 0,0 .95,0 .95,.47 .35,.47 | ~ .35,.47 1,.47 1,1 0,1 0,.8",
    ],
    "4": [".72,1 .72,0 0,.68 1.05,.68 | - .5,1 .95,1"],
    "5": [".92,0 .08,0 .03,.47 | ~ .03,.47 .3,.35 1,.35 1,1 0,1 0,.8"],
    "6": _SIX,
    "7": ["0,0 1,0 | ~ 1,0 .45,.5 .38,1 | - 0,0 0,.18", "0,0 1,0 .35,1 | - 0,0 0,.18"],
    "8": ["~ .5,.45 .05,.45 .05,0 .95,0 .95,.45 .5,.45 | ~ .5,.45 0,.45 0,1 1,1 1,.45 .5,.45"],
    "9": _NINE,
    "10": [f"-.5,0 -.5,1 | {_RING}", f"-.75,.12 -.5,0 -.5,1 | - -.75,1 -.25,1 | {_RING}"],
    "J": ["~ .8,0 .8,1 0,1 0,.7 | - .5,0 1.1,0"],
    "Q": [
        f"{_RING} | ~ -.2,.7 .5,.62 .72,1.04 1.25,1",
        f"{_RING} | ~ 0,.8 .5,.6 .8,1.1 1.2,1.05",
        f"{_RING} | .5,.72 1.15,1.08",
    ],
    "K": [f"{_STEM} | .9,0 .12,.6 | .42,.38 .92,1 | - .65,0 1.1,0 | - .65,1 1.12,1"],
    "1": [".2,.15 .5,0 .5,1 | - .15,1 .85,1"],
    "V": [".05,0 .5,1 .95,0 | - -.12,0 .25,0 | - .75,0 1.12,0"],
    "D": [f"{_STEM} | ~ .12,0 1,0 1,1 .12,1"],
    "R": [f"{_STEM} | ~ .12,0 .95,0 .95,.5 .12,.5 | .5,.5 .95,1 | - .8,1 1.12,1"],
    "B": [f"{_STEM} | ~ .12,0 .92,0 .92,.47 .12,.47 | ~ .12,.47 1,.47 1,1 .12,1"],
    "E": [f"{_STEM} | .12,0 .95,0 | .12,.48 .7,.48 | .12,1 1,1 | - .95,0 .95,.2 | - 1,1 1,.78"],
    "T": ["0,0 1,0 | .5,0 .5,1 | - .25,1 .75,1 | - 0,0 0,.22 | - 1,0 1,.22"],
    "H": [f"{_STEM} | .88,0 .88,1 | .12,.48 .88,.48 | - .65,0 1.1,0 | - .65,1 1.1,1"],
    "W": ["0,0 .25,1 .5,.1 .75,1 1,0 | - -.12,0 .15,0 | - .85,0 1.12,0"],
    "Д": ["~ .3,0 .3,.6 .1,.85 | .3,0 .85,0 .85,.85 | 0,1 0,.85 1,.85 1,1 | - .15,0 1,0"],
}
HEIGHT = 48


def stroked(mark: str, chance: Chance) -> Picture:
    page = np.zeros((HEIGHT * 2, HEIGHT * 2), np.uint8)
    size = np.array([HEIGHT * chance.uniform(0.45, 0.65), HEIGHT])
    serifs, bend, pen = chance.happens(0.75), chance.uniform(7, 22), chance.randint(2, 8)
    for stroke in chance.choice(LETTERS[mark]).split(" | "):
        if stroke[:2] == "- " and not serifs:
            continue
        points = np.array([point.split(",") for point in stroke.split() if "," in point], float)
        points = points * size + (HEIGHT * 0.7, HEIGHT * 0.4)
        if stroke[0] == "~":
            points = _rounded(points, bend)
        cv2.polylines(page, [(points * 8).astype(np.int32)], False, (255,), pen, cv2.LINE_AA, 3)
    return ink.trim(page)


def _rounded(points: Floats, bend: float) -> Floats:
    t = np.linspace(0, 1, 7)[:, None]
    path = [points[:1]]
    for before, at, after in zip(points, points[1:], points[2:], strict=False):
        start, end = (
            at + (other - at) * min(0.5, bend / np.hypot(*(other - at)))
            for other in (before, after)
        )
        path.append((1 - t) ** 2 * start + 2 * t * (1 - t) * at + t**2 * end)
    return np.vstack([*path, points[-1:]])
