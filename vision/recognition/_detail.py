"""The parts of a view that may hold a card. Bare table is not worth the finder's time."""

import cv2
import numpy as np

from vision.picture import Picture

Box = tuple[slice, slice]

CELL = 8
"""In pixels."""
REACH = np.ones((5, 5), np.uint8)
"""The cells round a point that go with it. A card may be blank for half of its length."""
LEAST_CONTRAST = 9
"""In steps of EVEN. The faintest real back has twice as much."""
EVEN = (104 * np.log1p(np.arange(256) / 24)).astype(np.uint8)
"""Grey levels in which print has the same contrast in shadow as in light."""
LEAST_POINTS = 3


def detailed_boxes(view: Picture) -> list[Box]:
    """Boxes that do not overlap, round every spot and corner. Grain and edges are neither."""
    grey = cv2.LUT(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY), EVEN)
    points = cv2.FastFeatureDetector.create(LEAST_CONTRAST).detect(grey)
    columns, rows = np.reshape(cv2.KeyPoint.convert(points), (-1, 2)).T.astype(int) // CELL
    cells = np.zeros([-(-side // CELL) for side in grey.shape], np.uint8)
    cells[rows, columns] = 1
    near = cv2.dilate(cells, REACH)
    whole = slice(0, len(near)), slice(0, near.shape[1])
    return [
        (slice(down.start * CELL, down.stop * CELL), slice(across.start * CELL, across.stop * CELL))
        for down, across in _cut_apart(near, whole)
        if cells[down, across].sum() >= LEAST_POINTS
    ]


def _cut_apart(cells: Picture, box: Box) -> list[Box]:
    """The recursive XY-cut of page layout: along every empty row and column, until none is left."""
    rows, columns = (_runs(cells[box].max(axis=1 - axis), box[axis].start) for axis in (0, 1))
    parts = [(down, across) for down in rows for across in columns]
    if len(parts) == 1:
        return parts
    return [each for part in parts for each in _cut_apart(cells, part)]


def _runs(flags: Picture, start: int) -> list[slice]:
    edges = start + np.flatnonzero(np.diff(flags, prepend=0, append=0))
    return [slice(first, end) for first, end in edges.reshape(-1, 2).tolist()]
