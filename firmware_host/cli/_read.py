"""`cardmat read`: the cards in some photos."""

import json
import math
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_host.cli import USER_MISTAKE
from firmware_host.cli._terminal import printable
from firmware_host.errors import UserError
from firmware_host.wording import verbatim

if TYPE_CHECKING:
    from vision import Sighting
    from vision.picture import Picture

MANY_FILES = 4
CLEAR_LINE = "\r\x1b[K"


@click.command()
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each image.")
@click.option(
    "--card-width",
    type=click.FloatRange(20, 10_000),
    metavar="PX",
    help="A card's short side in pixels. Quicker; without it any size is found.",
)
@click.option(
    "--annotate",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save each photo here, with what was seen drawn on it.",
)
def command(
    images: tuple[str, ...], as_json: bool, card_width: float | None, folder: Path | None
) -> int:
    """Read the cards in photos."""
    from vision import PhotoError, Recogniser, load_photo

    if card_width is not None and math.isnan(card_width):
        raise UserError(verbatim(text="--card-width needs a number of pixels, such as 180."))
    recogniser, status = Recogniser(), 0
    show_bar = len(images) >= MANY_FILES and sys.stderr.isatty()
    with click.progressbar(images, file=sys.stderr, hidden=not show_bar, show_pos=True) as files:
        for file in files:
            try:
                photo = load_photo(file)
            except PhotoError as error:
                status = USER_MISTAKE
                _say(f"cardmat: {printable(str(error))}", show_bar, err=True)
                if as_json:
                    _say(json.dumps({"file": file, "error": str(error)}), show_bar)
                continue
            started = time.perf_counter()
            seen = recogniser.read(photo, card_width)
            ms = (time.perf_counter() - started) * 1000
            _say(_as_json(file, seen, ms) if as_json else _as_words(file, seen), show_bar)
            if folder:
                _save_annotated(photo, seen, folder, Path(file).stem)
    return status


def _say(line: str, over_bar: bool, err: bool = False) -> None:
    if over_bar:
        click.echo(CLEAR_LINE, nl=False, err=True)
    click.echo(line, err=err)


def _as_json(file: str, sightings: Sequence["Sighting"], ms: float) -> str:
    cards = [
        {
            "card": seen.card,
            "sure": seen.sure,
            "confidence": round(seen.confidence, 4),
            "center": [round(value) for value in seen.center],
        }
        for seen in sightings
        if seen.card
    ]
    backs = len(sightings) - len(cards)
    return json.dumps({"file": file, "cards": cards, "backs": backs, "ms": round(ms, 1)})


def _as_words(file: str, sightings: Sequence["Sighting"]) -> str:
    words = [seen.card + ("" if seen.sure else "?") for seen in sightings if seen.card]
    if backs := len(sightings) - len(words):
        words.append(f"({backs} face down)")
    if any(seen.too_small for seen in sightings):
        words.append("(too small or too steep: come nearer, or hold the camera higher)")
    return f"{printable(file)}: {' '.join(words) or 'no cards'}"


def _save_annotated(photo: "Picture", seen: Sequence["Sighting"], folder: Path, stem: str) -> None:
    import cv2

    from vision.recognition import annotate

    # Never over a file that is there: it may be the photo itself, or another of the same name.
    path, copy = folder / f"{stem}.jpg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            copy += 1
            path = folder / f"{stem}-{copy}.jpg"
        path.write_bytes(cv2.imencode(".jpg", annotate(photo, seen))[1].tobytes())
    except OSError as error:
        text = f"Cannot save pictures in {folder}: {error.strerror}. Give --annotate another."
        raise UserError(verbatim(text=text)) from error
