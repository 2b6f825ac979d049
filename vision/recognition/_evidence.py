"""All that is known of a candidate, as one row of numbers for the scorer."""

from collections.abc import Sequence

import numpy as np

from vision.recognition._casino import with_casino_suit
from vision.recognition._geometry import ANCHOR, LENGTH, MIDDLE, Floats
from vision.recognition._labels import COURTS, MARKS, PIP_COUNTS, Kind
from vision.recognition._pairing import Candidate
from vision.recognition._pyramid import Pyramid, spans
from vision.recognition._reader import inspect, proofread
from vision.recognition._sighting import SUITS

END = (len(MARKS), len(SUITS), 1)
"""Of one end: the reader's two answers, and the strength of its corner."""
WHOLE = (len(Kind), PIP_COUNTS, len(SUITS), len(COURTS))
"""The inspector's answers."""
LIE = 8
"""Its shape, and its neighbours."""
EVIDENCE = (*END, *END, *WHOLE, LIE)
"""The length of each part of a row. A missing end, or a card not inspected, is all zeros."""
INSPECTED = np.s_[2 * sum(END) : -LIE]
AMPLE_WIDTH = 120
"""In pixels. A wider card shows the networks nothing more."""
ZOOMS = [
    np.array([[size, 0, (1 - size) * MIDDLE[0]], [0, size, (1 - size) * MIDDLE[1]], [0, 0, 1]])
    for size in (0.92, 1, 1.08)
]


def evidence_of(pyramid: Pyramid, candidates: Sequence[Candidate]) -> Floats:
    """What all that was found in a picture shows at first sight."""
    rows = np.zeros((len(candidates), sum(EVIDENCE)), np.float32)
    _note_indices(rows, candidates)
    rows[:, -LIE:] = np.hstack([_shapes(pyramid, candidates), _neighbours(candidates)])
    return rows


def closer_evidence(pyramid: Pyramid, candidates: Sequence[Candidate], first: Floats) -> Floats:
    """Their `first` rows, with the inspector's answers and each index proofread."""
    rows = first.copy()
    _note_indices(rows, [_proofread(pyramid, candidate) for candidate in candidates])
    rows[:, INSPECTED] = inspect(pyramid, [_views_of(each) for each in candidates])
    return rows


def _note_indices(rows: Floats, candidates: Sequence[Candidate]) -> None:
    for row, candidate in zip(rows, candidates, strict=True):
        ends = [part for e in candidate.ends for part in (e.marks, e.suits, [e.corner.strength])]
        row[: len(candidate.ends) * sum(END)] = np.concatenate(ends)


def _views_of(card: Candidate) -> list[Floats]:
    """A back's lattice shimmers at one size or another, so blank corners get several."""
    if len(card.ends) < 2 or any(end.has_mark for end in card.ends):
        return card.poses
    return [pose @ zoom for zoom in ZOOMS for pose in card.poses]


def _proofread(pyramid: Pyramid, candidate: Candidate) -> Candidate:
    # Two corners together place a card more exactly than either, unless it is in perspective.
    poses = candidate.poses if pyramid.plane else [end.corner.pose for end in candidate.ends]
    framed = zip(candidate.ends, poses, strict=True)
    ends = tuple(proofread(pyramid, end, pose) if end.has_mark else end for end, pose in framed)
    return with_casino_suit(pyramid, Candidate(ends))


def _shapes(pyramid: Pyramid, candidates: Sequence[Candidate]) -> Floats:
    """How small each is, how slanted, and how far its ends differ on its middle and its size."""
    near, far = ([each.ends[end].corner for each in candidates] for end in (0, -1))
    most, least = spans(pyramid.axes_in_pixels(np.array([corner.pose for corner in near]))).T
    misses = np.subtract([corner.middle for corner in near], [corner.middle for corner in far])
    widths = np.array([[corner.width for corner in ends] for ends in (near, far)])
    return np.column_stack(
        [
            np.log(np.minimum(1, np.sqrt(most * least) / AMPLE_WIDTH)),
            np.log((most / least + least / most) / 2),
            np.hypot(*misses.T) / widths.mean(axis=0),
            abs(np.log(widths[0] / widths[1])),
        ]
    )


def _neighbours(candidates: Sequence[Candidate]) -> Floats:
    """How surely each is covered, lies in a row of indices, and is within a card or a lone corner.

    The pips of a covered card are another's. A faint corner is likely in a fan, but not in a
    court's picture.
    """
    poses = np.array([each.pose for each in candidates])
    ends = [(number, end) for number, each in enumerate(candidates) for end in each.ends]
    owners = np.array([number for number, _ in ends])
    anchors = np.array([end.corner.anchor for _, end in ends])
    downs = np.array([end.corner.pose[:, 1] for _, end in ends])
    trust = np.array([end.legibility * end.corner.strength for _, end in ends])
    # Where each index lies on each card.
    x, y = (np.linalg.pinv(poses[:, :, :2]) @ (anchors.T - poses[:, :, 2:])).transpose(1, 0, 2)
    across, down = abs(x - ANCHOR[0]), abs(y - ANCHOR[1])
    is_another = (owners != np.arange(len(poses))[:, None]) & (np.hypot(across, down) > 0.07)
    holds = is_another & (x > -0.05) & (x < 1.05) & (y > -0.05) & (y < LENGTH + 0.05)
    beside = is_another & (across < 0.6) & (down < 0.2) & (poses[:, :, 1] @ downs.T > 0)
    nearer = np.searchsorted(owners, np.arange(len(poses)))
    is_whole = np.array([len(each.ends) == 2 for each in candidates])
    within = holds[:, nearer].T * trust[nearer]
    parts = holds * trust, beside * trust, within * is_whole, within * ~is_whole
    return np.column_stack([part.max(axis=1) for part in parts])
