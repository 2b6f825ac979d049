"""Keller Jordan's Muon optimiser, for convolutions.

It makes each layer's update orthogonal, which suits short runs. Torch's own takes only flat
matrices, and works in bfloat16, which most CPUs emulate slowly.
"""

import torch
from torch import Tensor, nn

MOMENTUM = 0.92
DECAY = 0.03


class Muon:
    def __init__(self, weights: list[nn.Parameter]) -> None:
        self._weights = weights
        self.velocities = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, velocity in zip(self._weights, self.velocities, strict=True):
            assert weight.grad is not None
            velocity.lerp_(weight.grad, 1 - MOMENTUM)
            update = _orthogonal(weight.grad.lerp(velocity, MOMENTUM).flatten(1))
            weight.mul_(1 - rate * DECAY).sub_(update.view(weight.shape), alpha=rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps, with the published coefficients."""
    matrix = matrix / (torch.linalg.norm(matrix) + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * gram + 2.0315 * gram @ gram) @ matrix
    return matrix
