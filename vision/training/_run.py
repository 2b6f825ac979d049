"""Trains one network, in legs. Each leg has its own seed, so a run that resumes ends the same."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import numpy as np
import torch

from vision.training import _networks as networks
from vision.training._chance import Chance
from vision.training._examples import Dealer, Example
from vision.training._muon import Muon
from vision.training._warm_start import warm_start

Network = networks.Finder | networks.Classifier
LEG_STEPS = 1000
WARM_UP_STEPS = 200


@dataclass(frozen=True)
class Recipe:
    build: Callable[[], Network]
    draw: Callable[[Dealer], Example]
    batch: int
    steps: int
    rate: float
    """The highest learning rate."""


RECIPES = {
    "reader": Recipe(networks.reader, Dealer.for_reader, batch=96, steps=10_000, rate=0.001),
    "proofreader": Recipe(
        networks.proofreader, Dealer.for_proofreader, batch=96, steps=9_000, rate=0.0012
    ),
    "inspector": Recipe(
        networks.inspector, Dealer.for_inspector, batch=64, steps=14_000, rate=0.0014
    ),
    "finder": Recipe(networks.Finder, Dealer.for_finder, batch=16, steps=6_000, rate=0.0009),
    "magnifier": Recipe(
        networks.magnifier, Dealer.for_magnifier, batch=16, steps=24_000, rate=0.0012
    ),
}


class Run:
    """`dealers` gives a fresh dealer for a seed."""

    def __init__(
        self, recipe: Recipe, seed: int, dealers: Callable[[Chance], Dealer], bfloat16: bool
    ) -> None:
        self._recipe, self._seed, self._dealers, self._bfloat16 = recipe, seed, dealers, bfloat16
        torch.manual_seed(seed)
        self.network = recipe.build()
        self.network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        named = dict(self.network.named_parameters())
        inner = [name for name, weight in named.items() if weight.ndim > 1 and "head" not in name]
        self._muon = Muon([named.pop(name) for name in inner])
        self._adam = torch.optim.AdamW(named.values(), weight_decay=0, fused=True)
        self.step, self.minutes, self.loss = 0, 0.0, 0.0

    def pictures(self, batches: int) -> torch.Tensor:
        """The same ones every time, and none that is trained on."""
        dealer = self._dealers(Chance(self._seed))
        return _stacked([self._recipe.draw(dealer) for _ in range(self._recipe.batch * batches)])[0]

    def start_from(self, exported: Path) -> None:
        warm_start(self.network, exported, self.pictures(4))

    def resume(self, saved: dict[str, Any]) -> None:
        self.network.load_state_dict(saved["network"])
        self._adam.load_state_dict(saved["adam"])
        self._muon.velocities = saved["muon"]
        self.step, self.minutes, self.loss = saved["progress"]

    def checkpoint(self) -> dict[str, Any]:
        return {
            "network": self.network.state_dict(),
            "adam": self._adam.state_dict(),
            "muon": self._muon.velocities,
            "progress": (self.step, self.minutes, self.loss),
        }

    def leg(self) -> None:
        recipe, started, losses = self._recipe, time.process_time(), []
        dealer = self._dealers(Chance(self._seed * 1_000_000 + self.step + 1))
        for step in range(self.step + 1, min(self.step + LEG_STEPS, recipe.steps) + 1):
            pace = min(1, step / WARM_UP_STEPS, 0.02 + (1 - step / recipe.steps) / 0.8)
            # Drawing is the slow part, but a picture that is shown again is learnt by heart.
            batch = _stacked([recipe.draw(dealer) for _ in range(recipe.batch)])
            with torch.autocast("cpu", enabled=self._bfloat16):
                loss = self.network.loss(*batch)
            self.network.zero_grad()
            torch.autograd.backward(loss)
            self._adam.param_groups[0]["lr"] = recipe.rate * pace / 3
            self._adam.step()
            self._muon.step(recipe.rate * pace)
            losses.append(loss.item())
            if step % 500 == 0:
                click.echo(f"  step {step}/{recipe.steps}, loss {np.mean(losses[-500:]):.3f}")
        self.step, self.loss = self.step + len(losses), float(np.mean(losses))
        self.minutes += (time.process_time() - started) / 60


def _stacked(examples: list[Example]) -> list[torch.Tensor]:
    pictures, *labels = (torch.from_numpy(np.stack(p)) for p in zip(*examples, strict=True))
    return [pictures.permute(0, 3, 1, 2).float(), *labels]
