"""Trains the networks and exports them: `python -m vision.training ART_FOLDER`.

Then it fits the scorer to them, and writes `record.json`. Run it again, and it goes on from where
it stopped.
"""

import json
import shutil
import subprocess
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import click
import cv2
import torch

from vision.training._calibration import calibrate
from vision.training._chance import Chance
from vision.training._examples import Dealer
from vision.training._export import export
from vision.training._materials import Materials, MissingMaterialError
from vision.training._run import RECIPES, Run
from vision.training._surfaces import surface

TABLE_TOPS = 1500
CALIBRATION_BATCHES = 6
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
NETWORK = click.Choice(list(RECIPES))


@click.command(help=__doc__)
@click.argument("art", type=FOLDER)
@click.option("--fonts", type=FOLDER, help="More index fonts, beside the system's.")
@click.option("--out", type=Path, default="build/training", show_default=True)
@click.option("--only", type=NETWORK, multiple=True, help="Just this network.")
@click.option("--steps", type=click.IntRange(1), help="Instead of the recipe's number.")
@click.option("--tables", default=10_000, show_default=True, help="For the scorer to be fitted on.")
@click.option("--start-from", type=FOLDER, help="Start from the networks in this folder.")
@click.option("--keep", type=NETWORK, multiple=True, help="Take it from that folder as it is.")
@click.option("--rate", type=float, help="Instead of the recipe's highest learning rate.")
@click.option("--bfloat16", is_flag=True, help="Twice as fast on a CPU that has it; else slower.")
@click.option("--seed", default=1, show_default=True)
def main(
    art: Path,
    fonts: Path | None,
    out: Path,
    only: tuple[str, ...],
    steps: int | None,
    tables: int,
    start_from: Path | None,
    keep: tuple[str, ...],
    rate: float | None,
    bfloat16: bool,
    seed: int,
) -> None:
    # One thread keeps a run repeatable. To use more cores, run each network with --only.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    chance = Chance(seed)
    try:
        materials = Materials(art, fonts, chance)
    except MissingMaterialError as error:
        raise click.ClickException(str(error)) from error
    dealers = partial(Dealer, materials, [surface(materials, chance) for _ in range(TABLE_TOPS)])
    out.mkdir(parents=True, exist_ok=True)
    record = {}
    for name in only or RECIPES:
        if start_from and name in keep:
            shutil.copy(start_from / f"{name}.onnx", out)
            record[name] = json.loads((start_from / "record.json").read_text())[name]
            continue
        recipe = RECIPES[name]
        recipe = replace(recipe, steps=steps or recipe.steps, rate=rate or recipe.rate)
        settings = {
            "seed": seed,
            "steps": recipe.steps,
            "batch": recipe.batch,
            "rate": recipe.rate,
            "bfloat16": bfloat16,
            "start_from": start_from and start_from.name,
        }
        click.echo(name)
        run = Run(recipe, seed, dealers, bfloat16)
        record[name] = _train(run, settings, start_from, out / name)
    if not only:
        click.echo("scorer")
        made = {"commit": _commit(), "settings": {"seed": seed, "tables": tables}}
        scores = calibrate(dealers(Chance(seed + 1)), tables, seed, out)
        record["scorer"] = {**made, "scores": scores}
        for name, entry in record.items():
            entry["sha256"] = sha256((out / f"{name}.onnx").read_bytes()).hexdigest()
        (out / "record.json").write_text(json.dumps(record, indent=2) + "\n")


def _train(
    run: Run, settings: dict[str, Any], start_from: Path | None, stem: Path
) -> dict[str, Any]:
    """Gives the network's entry in the record."""
    path, commit = stem.with_suffix(".pt"), _commit()
    if path.exists():
        saved = torch.load(path)
        if saved.get("settings") != settings:
            raise click.ClickException(
                f"{path} is of a run with other settings. Use another --out."
            )
        run.resume(saved)
        commit = saved["commit"]
    elif start_from:
        run.start_from(start_from / f"{stem.name}.onnx")
    while run.step < settings["steps"]:
        run.leg()
        torch.save({**run.checkpoint(), "settings": settings, "commit": commit}, f"{path}.part")
        Path(f"{path}.part").replace(path)
    export(run.network, run.pictures(CALIBRATION_BATCHES), stem)
    scores = {"loss": round(run.loss, 4), "minutes": round(run.minutes)}
    return {"commit": commit, "settings": settings, "scores": scores}


def _commit() -> str:
    describe = ["git", "describe", "--always", "--dirty", "--exclude=*"]
    return subprocess.run(describe, capture_output=True, text=True, check=True).stdout.strip()


if __name__ == "__main__":
    main()
