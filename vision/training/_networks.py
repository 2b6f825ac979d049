"""The networks that see pictures, and their losses. Plain convolutions suit a small CPU."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.recognition import (
    CARD_WINDOW,
    COURTS,
    INDEX_WINDOW,
    MARKS,
    PIP_COUNTS,
    SUITS,
    Kind,
    Window,
)


def _conv(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.conv = _conv(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.conv(x))


class Finder(nn.Module):
    """For each cell of 4 x 4 pixels: is an index corner here, and how does its card lie?"""

    def __init__(self, fine: int = 24) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 16, 4, 2), _conv(16, fine, 3, 2), _Residual(fine))
        self.middle = nn.Sequential(_conv(fine, 48, 3, 2), _Residual(48))
        self.coarse = nn.Sequential(
            _conv(48, 96, 3, 2), _Residual(96), _Residual(96), _Residual(96), _conv(96, 48, 1)
        )
        self.merge_middle = nn.Sequential(_conv(48, 48), _conv(48, fine, 1))
        self.merge_fine = _conv(fine, fine + 8)
        self.head = nn.Conv2d(fine + 8, 9, 1)
        assert self.head.bias is not None
        self.head.bias.data[0] = -4  # Corners are rare.

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures / 64 - 2)
        middle = self.middle(fine)
        middle = self.merge_middle(middle + _double(self.coarse(middle)))
        maps: Tensor = self.head(self.merge_fine(fine + _double(middle)))
        return maps

    def loss(self, pictures: Tensor, *labels: Tensor) -> Tensor:
        heat, heat_weight, poses, pose_weight = labels
        maps = self(pictures).float()
        logit, peak = maps[:, 0], heat == 1
        belief = logit.sigmoid()
        missed = -((1 - belief) ** 2) * functional.logsigmoid(logit)
        imagined = -(belief**2) * (1 - heat) ** 4 * functional.logsigmoid(-logit)
        focal = (torch.where(peak, missed, imagined) * heat_weight).sum() / peak.sum().clamp(min=1)
        error = (maps[:, 1:] - poses).abs()
        error = error[:, :2].sum(1) * 0.4 + error[:, 2:].sum(1)
        total: Tensor = focal + (error * pose_weight).sum() / pose_weight.sum().clamp(min=1)
        return total


def magnifier() -> Finder:
    """A finder for close-ups alone, where fine detail parts one index from the next."""
    return Finder(fine=40)


def _double(maps: Tensor) -> Tensor:
    doubled: Tensor = functional.interpolate(maps, scale_factor=2.0)
    return doubled


class Classifier(nn.Module):
    """Answers some questions about a window, and gives the features that it answered from."""

    def __init__(
        self, window: Window, answers: list[tuple[int, float]], *layers: nn.Module
    ) -> None:
        """`answers` holds each question's number of classes, and its weight in the loss."""
        super().__init__()
        self.sizes = [size for size, _ in answers]
        self.weights = torch.tensor([weight for _, weight in answers])
        self.body = nn.Sequential(*layers)
        count = self.body(torch.zeros(2, 3, *window.size[::-1]))[0].numel()
        self.features = nn.Sequential(
            nn.Flatten(), nn.Linear(count, 96, bias=False), nn.BatchNorm1d(96), nn.ReLU()
        )
        self.head = nn.Linear(96, sum(self.sizes))

    def forward(self, pictures: Tensor) -> tuple[Tensor, ...]:
        centred = pictures - pictures.mean((1, 2, 3), keepdim=True)
        spread = (centred * centred).mean((1, 2, 3), keepdim=True).sqrt()
        features = self.features(self.body(centred / (spread + 2)))
        return *self.head(features).split(self.sizes, 1), features

    def loss(self, pictures: Tensor, *labels: Tensor) -> Tensor:
        losses = [
            functional.cross_entropy(logits, truth, ignore_index=-1, label_smoothing=0.005)
            for logits, truth in zip(self(pictures)[:-1], labels[0].T, strict=True)
        ]
        # A batch may have no example of some question.
        return (torch.stack(losses).nan_to_num() * self.weights).sum()


def reader(widths: tuple[int, int, int, int] = (32, 48, 64, 96)) -> Classifier:
    half, quarter, eighth, last = widths
    return Classifier(
        INDEX_WINDOW,
        [(len(MARKS), 1.0), (len(SUITS), 1.0)],
        *(_conv(3, 16, 4, 2), _conv(16, half)),
        *(_conv(half, quarter, 3, 2), _Residual(quarter)),
        *(_conv(quarter, eighth, 3, 2), _Residual(eighth)),
        _conv(eighth, last, 3, 2),
    )


def proofreader() -> Classifier:
    """A wider reader. It sees only doubtful cards, so it may take its time."""
    return reader((48, 80, 112, 128))


def inspector() -> Classifier:
    return Classifier(
        CARD_WINDOW,
        [(len(Kind), 1.0), (PIP_COUNTS, 0.6), (len(SUITS), 0.6), (len(COURTS), 0.3)],
        _conv(3, 24, 4, 2),
        *(_conv(24, 64, 3, 2), _Residual(64)),
        *(_conv(64, 96, 3, 2), _Residual(96)),
        *(_conv(96, 112, 3, 2), _Residual(112)),
    )
