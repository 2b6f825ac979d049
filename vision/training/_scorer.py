"""The scorer: a small network that weighs what the other three say of a candidate.

It is fitted to what they really say of whole synthetic tables, so its answers are probabilities.
It decides only how far to trust each witness, so it has no favourite mark or suit.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.recognition import COURTS, EVIDENCE, JOKER_MARK, LETTERS, MARKS, RANKS, Kind

HIDDEN = 40
OUTPUTS = [len(Kind), 4, 3, 1]
"""The kind; the trust in each witness of the mark and the suit; the odds of a foreign letter."""
MEANINGS = [list(LETTERS.get(mark, [mark])) for mark in MARKS[:JOKER_MARK]]
PIPS_OF_MARK = torch.tensor([min(RANKS.index(ranks[0]), 10) for ranks in MEANINGS])
COURTS_OF_MARK = torch.tensor([[float(court in ranks) for ranks in MEANINGS] for court in COURTS])
IS_FOREIGN = (torch.arange(JOKER_MARK) >= len(RANKS)).float()


def _odds(probability: Tensor) -> Tensor:
    """Log odds, bounded where the networks' own certainty ends."""
    return ((probability + 1e-3) / (1 + 1e-3 - probability)).log() / 4


def _best(probabilities: Tensor) -> Tensor:
    return probabilities.amax(1, keepdim=True)


class Scorer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.weigh = nn.Sequential(
            nn.Linear(32, HIDDEN), nn.SiLU(), nn.Linear(HIDDEN, sum(OUTPUTS))
        )
        self.if_foreign = nn.Linear(1, len(Kind), bias=False)

    def forward(self, evidence: Tensor) -> tuple[Tensor, ...]:
        """The probability of each kind; and, for a plain card, of each mark and each suit."""
        return tuple(logits.softmax(1) for logits in self.logits(evidence))

    def logits(self, evidence: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        near, near_suits, near_strength, far, far_suits, far_strength, *whole, lie = evidence.split(
            list(EVIDENCE), 1
        )
        kinds, pips, suits, courts = whole
        pictures = pips[:, PIPS_OF_MARK] * (courts @ COURTS_OF_MARK + 1 - COURTS_OF_MARK.amax(0))
        marks = [near[:, :JOKER_MARK], far[:, :JOKER_MARK], pips[:, PIPS_OF_MARK], pictures]
        all_suits = [near_suits, far_suits, suits]
        agreements = [
            _best(sources[0] * other) for sources in (marks, all_suits) for other in sources[1:]
        ]
        summary = [
            *map(_best, [*marks, *all_suits]),
            *agreements,
            *(near[:, JOKER_MARK:], far[:, JOKER_MARK:], kinds, near_strength, far_strength),
            *(_best(far).ceil(), _best(kinds).ceil()),
        ]
        weighed = self.weigh(torch.cat([_odds(torch.cat(summary, 1)), lie * 3], 1))
        kind, of_marks, of_suits, foreign = weighed.split(OUTPUTS, 1)
        mark = _pooled(marks, of_marks) + foreign * IS_FOREIGN
        # Stray print often reads as a rare letter, which says nothing of a true card's suit.
        kind = kind + self.if_foreign(_best(marks[0] * IS_FOREIGN))
        return kind * 4, mark, _pooled(all_suits, of_suits)

    def loss(self, evidence: Tensor, truth: Tensor) -> Tensor:
        pairs = zip(self.logits(evidence), truth.T, strict=True)
        losses = [functional.cross_entropy(*p, ignore_index=-1, reduction="sum") for p in pairs]
        return torch.stack(losses).sum() / len(truth)


def _pooled(witnesses: list[Tensor], trust: Tensor) -> Tensor:
    """The logits of a product of experts. One that is absent says zero of all, and so nothing."""
    return ((torch.stack(witnesses, 2) + 1e-3).log() * functional.softplus(trust)[:, None]).sum(2)
