"""Trains the networks and exports them: `python -m vision.training ART_FOLDER`."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
import numpy as np
import torch

from vision.training import _networks as networks
from vision.training._chance import Chance
from vision.training._examples import Dealer, Example
from vision.training._export import export
from vision.training._materials import Materials, MissingMaterialError
from vision.training._muon import Muon

Network = networks.Finder | networks.Classifier
CHECKPOINT_STEPS = 1000
CALIBRATION_BATCHES = 6
WARM_UP_STEPS = 40
POOL_BATCHES = 150
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@dataclass(frozen=True)
class Recipe:
    build: Callable[[], Network]
    draw: Callable[[Dealer], Example]
    batch: int
    steps: int


RECIPES = {
    "finder": Recipe(networks.Finder, Dealer.for_finder, batch=16, steps=52_000),
    "reader": Recipe(networks.reader, Dealer.for_reader, batch=96, steps=28_000),
    "inspector": Recipe(networks.inspector, Dealer.for_inspector, batch=64, steps=30_000),
}


@click.command(help=__doc__)
@click.argument("art", type=FOLDER)
@click.option("--fonts", type=FOLDER, help="More index fonts, beside the system's.")
@click.option("--out", type=Path, default="build/training", show_default=True)
@click.option("--only", type=click.Choice(list(RECIPES)), multiple=True, help="Just this network.")
@click.option("--steps", type=click.IntRange(1), help="Instead of the recipe's number.")
@click.option("--start-from", type=FOLDER, help="Go on from the checkpoints in this folder.")
@click.option("--rate", default=0.012, show_default=True, help="The highest learning rate.")
@click.option("--bfloat16", is_flag=True, help="Twice as fast on a CPU that has it; else slower.")
@click.option("--seed", default=1, show_default=True)
def main(
    art: Path,
    fonts: Path | None,
    out: Path,
    only: tuple[str, ...],
    steps: int | None,
    start_from: Path | None,
    rate: float,
    bfloat16: bool,
    seed: int,
) -> None:
    # One thread keeps a run repeatable. To use more cores, run each network with --only.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    try:
        materials = Materials(art, fonts, Chance(seed))
    except MissingMaterialError as error:
        raise click.ClickException(str(error)) from error
    out.mkdir(parents=True, exist_ok=True)
    for name in only or RECIPES:
        torch.manual_seed(seed)
        recipe, chance = RECIPES[name], Chance(seed)
        network = recipe.build()
        if start_from:
            network.load_state_dict(torch.load(start_from / f"{name}.pt"))
        batches = _Batches(recipe, Dealer(materials, chance), chance)
        _train(network, batches, steps or recipe.steps, rate, bfloat16, out / name)


class _Batches:
    """Drawing costs about as much as learning, so a third of each batch is new and the rest old."""

    def __init__(self, recipe: Recipe, dealer: Dealer, chance: Chance) -> None:
        self._recipe, self._dealer, self._chance = recipe, dealer, chance
        self._pool = [recipe.draw(dealer) for _ in range(recipe.batch * 10)]

    def __call__(self) -> list[torch.Tensor]:
        size = self._recipe.batch
        fresh = [self._recipe.draw(self._dealer) for _ in range(size // 3)]
        examples = fresh + self._chance.sample(self._pool, size - len(fresh))
        self._pool = self._pool[-size * POOL_BATCHES :] + fresh
        return _stacked(examples)

    def sample(self) -> torch.Tensor:
        """The latest pictures. It draws nothing, so checkpoints do not change a run."""
        return _stacked(self._pool[-self._recipe.batch * CALIBRATION_BATCHES :])[0]


def _stacked(examples: list[Example]) -> list[torch.Tensor]:
    pictures, *labels = (torch.from_numpy(np.stack(p)) for p in zip(*examples, strict=True))
    return [pictures.permute(0, 3, 1, 2).float(), *labels]


def _train(
    network: Network, batches: _Batches, steps: int, rate: float, bfloat16: bool, stem: Path
) -> None:
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    inner = {n: w for n, w in network.named_parameters() if w.ndim > 1 and "head" not in n}
    muon = Muon(list(inner.values()))
    rest = [weight for name, weight in network.named_parameters() if name not in inner]
    adam = torch.optim.AdamW(rest, weight_decay=0, fused=True)
    losses, started = [], time.process_time()
    for step in range(1, steps + 1):
        pace = min(1, step / WARM_UP_STEPS, 0.02 + (1 - step / steps) / 0.7)
        pictures, *labels = batches()
        with torch.autocast("cpu", enabled=bfloat16):
            loss = network.loss(pictures, *labels)
        network.zero_grad()
        torch.autograd.backward(loss)
        adam.param_groups[0]["lr"] = rate * pace / 3
        adam.step()
        muon.step(rate * pace)
        losses.append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            minutes = (time.process_time() - started) / 60
            recent = np.mean(losses[-CHECKPOINT_STEPS:])
            click.echo(f"{stem.name} step {step}/{steps} loss {recent:.3f} cpu {minutes:.1f} min")
            torch.save(network.state_dict(), stem.with_suffix(".pt"))
            export(network, batches.sample(), stem)


if __name__ == "__main__":
    main()
