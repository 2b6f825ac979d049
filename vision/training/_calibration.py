"""Fits the scorer: reads whole synthetic tables, and tells it which candidates were what."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from vision.calibration import CARD_WIDTH
from vision.recognition import (
    JOKER_MARK,
    SURE,
    Candidate,
    Floats,
    Index,
    Kind,
    Pyramid,
    closer_evidence,
    evidence_of,
    find_candidates,
    use_models,
)
from vision.training._examples import UNMARKED, Dealer, Table
from vision.training._export import write
from vision.training._ink import Piece
from vision.training._scorer import Scorer

NEAR_ENOUGH = 0.25
"""In card widths, between a found corner and a true one."""
ASKEW = {Kind.PLAIN: 1.0, Kind.JOKER: NEAR_ENOUGH}
"""The same, for one that is framed askew but read rightly. Any print may read as a Joker's."""
BATCH, STEPS = 512, 12_000
Rows = tuple[Floats, NDArray[np.int64]]


def calibrate(dealer: Dealer, tables: int, seed: int, folder: Path) -> dict[str, int]:
    """Fits the scorer to the networks in the folder, and puts it there. Gives its scores."""
    use_models(folder)
    rows = rows_of(dealer.for_scorer() for _ in range(tables))
    scorer = fit(rows, seed)
    write(scorer, torch.from_numpy(rows[0][:2]), {0: "candidates"}, folder / "scorer.onnx")
    return scores(scorer, rows_of(dealer.for_scorer() for _ in range(tables // 8)))


def scores(scorer: Scorer, rows: Rows) -> dict[str, int]:
    """Of the rows that are a face-up card, how many are sure and right; of all, how many wrong."""
    evidence, truth = map(torch.from_numpy, rows)
    probabilities, said = (
        torch.stack(part, 1) for part in zip(*(p.max(1) for p in scorer(evidence)), strict=True)
    )
    asked = torch.where(said[:, :1] == Kind.PLAIN, True, torch.tensor([True, False, False]))
    faces = torch.tensor([Kind.PLAIN, Kind.JOKER])
    sure = (probabilities.where(asked, 1).prod(1) >= SURE) & torch.isin(said[:, 0], faces)
    right = ((said == truth) | ~asked).all(1)
    return {
        "cards": int(torch.isin(truth[:, 0], faces).sum()),
        "sure_and_right": int((sure & right).sum()),
        "sure_and_wrong": int((sure & ~right).sum()),
    }


def rows_of(tables: Iterable[Table]) -> Rows:
    """The evidence on each candidate, before and after inspection; and its kind, mark and suit."""
    evidence, truth = zip(*(rows for table in tables for rows in _rows(table)), strict=True)
    return np.concatenate(evidence), np.concatenate(truth)


def _rows(table: Table) -> Iterator[Rows]:
    pyramid = Pyramid(table.picture, table.plane)
    if candidates := find_candidates(pyramid, CARD_WIDTH):
        truth = np.array([_truth(candidate, table) for candidate in candidates])
        first = evidence_of(pyramid, candidates)
        yield first, truth
        yield closer_evidence(pyramid, candidates, first), truth


def _truth(candidate: Candidate, table: Table) -> tuple[int, int, int]:
    """In a tight fan several corners are near enough. To read any of them is right."""
    found = max(candidate.ends, key=lambda end: end.legibility)
    near = []
    for true in table.corners:
        apart = float(np.linalg.norm(true.anchor - found.corner.anchor)) / true.width
        is_square = (
            apart < NEAR_ENOUGH
            and true.down @ found.corner.pose[:, 1] > 0
            and 0.6 < found.corner.width / true.width < 1.6
        )
        is_read = _is_read(true.piece, found)
        if is_square or (is_read and apart < ASKEW[true.piece.kind]):
            near.append((not is_read, apart, true.piece))
    if not near:
        return Kind.NOTHING, UNMARKED, UNMARKED
    *_, piece = min(near, key=lambda each: each[:2])
    if piece.kind != Kind.PLAIN:
        return piece.kind, UNMARKED, UNMARKED
    return piece.kind, piece.meant, piece.suit


def _is_read(piece: Piece, found: Index) -> bool:
    if piece.kind == Kind.JOKER:
        return found.reading[0] == JOKER_MARK
    is_lettered = piece.kind == Kind.PLAIN and piece.mark < JOKER_MARK
    return is_lettered and found.reading == (piece.mark, piece.suit)


def fit(rows: Rows, seed: int) -> Scorer:
    torch.manual_seed(seed)
    scorer, (evidence, truth) = Scorer(), map(torch.from_numpy, rows)
    adam = torch.optim.AdamW(scorer.parameters(), weight_decay=0.05)
    pace = torch.optim.lr_scheduler.OneCycleLR(adam, 0.01, total_steps=STEPS)
    for batch in torch.randint(len(truth), (STEPS, BATCH)):
        scorer.zero_grad()
        torch.autograd.backward(scorer.loss(evidence[batch], truth[batch]))
        adam.step()
        pace.step()
    return scorer
