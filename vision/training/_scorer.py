"""The scorer: a small network that weighs what the other three say of a candidate.

It is fitted to what they really say of whole synthetic tables, so its answers are probabilities.
Every mark is weighed by the same few weights, and so is every suit: it has no favourite card.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.recognition import COURTS, EVIDENCE, JOKER_MARK, LETTERS, MARKS, RANKS, Kind

CONTEXT, HIDDEN = 12, 24
MEANINGS = [list(LETTERS.get(mark, [mark])) for mark in MARKS[:JOKER_MARK]]
PIPS_OF_MARK = torch.tensor([min(RANKS.index(ranks[0]), 10) for ranks in MEANINGS])
COURTS_OF_MARK = torch.tensor([[float(court in ranks) for ranks in MEANINGS] for court in COURTS])
IS_FOREIGN = (torch.arange(JOKER_MARK) >= len(RANKS)).float()


def _layers(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, HIDDEN), nn.SiLU(), nn.Linear(HIDDEN, outputs))


def _odds(probability: Tensor) -> Tensor:
    """Log odds, bounded where the networks' own certainty ends."""
    return ((probability + 1e-3) / (1 + 1e-3 - probability)).log() / 4


def _best(probabilities: Tensor) -> Tensor:
    return probabilities.amax(1, keepdim=True)


class Scorer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.context = _layers(33, len(Kind) + CONTEXT)
        self.mark, self.suit = _layers(5 + CONTEXT, 1), _layers(3 + CONTEXT, 1)

    def forward(self, evidence: Tensor) -> tuple[Tensor, ...]:
        """The probability of each kind; and, for a plain card, of each mark and each suit."""
        return tuple(logits.softmax(1) for logits in self.logits(evidence))

    def logits(self, evidence: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        near, near_suits, near_strength, far, far_suits, far_strength, *whole, lie = evidence.split(
            list(EVIDENCE), 1
        )
        kinds, pips, suits, courts = whole
        pictures = (pips[:, -1:] * courts) @ COURTS_OF_MARK
        marks = [near[:, :JOKER_MARK], far[:, :JOKER_MARK], pips[:, PIPS_OF_MARK], pictures]
        all_suits = [near_suits, far_suits, suits]
        agreements = [
            _best(sources[0] * other) for sources in (marks, all_suits) for other in sources[1:]
        ]
        summary = [
            *map(_best, [*marks, *all_suits]),
            *agreements,
            *(near[:, JOKER_MARK:], far[:, JOKER_MARK:], kinds, near_strength, far_strength),
            *(_best(far).ceil(), _best(kinds).ceil(), _best(marks[0] * IS_FOREIGN)),
        ]
        weighed = self.context(torch.cat([_odds(torch.cat(summary, 1)), lie * 3], 1))
        kind, context = weighed.split([len(Kind), CONTEXT], 1)
        foreign = IS_FOREIGN.expand_as(marks[0])
        return (
            kind * 4,
            _each(self.mark, [*marks, foreign], context),
            _each(self.suit, all_suits, context),
        )

    def loss(self, evidence: Tensor, truth: Tensor) -> Tensor:
        pairs = zip(self.logits(evidence), truth.T, strict=True)
        losses = [functional.cross_entropy(*p, ignore_index=-1, reduction="sum") for p in pairs]
        return torch.stack(losses).sum() / len(truth)


def _each(weigh: nn.Module, sources: list[Tensor], context: Tensor) -> Tensor:
    """A logit for each class, from what each source says of that class."""
    said = _odds(torch.stack(sources, 2))
    inputs = torch.cat([said, context[:, None].expand(-1, said.shape[1], -1)], 2)
    logits: Tensor = weigh(inputs)[..., 0] * 4
    return logits
