"""How well the watcher tells a swept table from a covered or dark one, on real photographs.

    python -m tests.benchmarks.bare_or_covered PHOTOS

PHOTOS holds a folder for each source, with a `labels.json`. Each photo of cards lying flat and
apart is shown to a new watcher, and then cut to an altered copy of itself.
"""

import json
from collections import Counter
from pathlib import Path

import click
import cv2
import numpy as np

from tests.mat.camera import SKIN, inpainted, lit, painted_out
from vision import Recogniser, load_photo
from vision.recognition import Survey
from vision.tracking import Watcher

SWEPT = {
    "cards painted out in the table's colour": painted_out,
    "cards inpainted": inpainted,
    "cards inpainted, and the light dimmed to 60%": lambda p, cards: lit(inpainted(p, cards), 0.6),
}
NOT_SWEPT = {
    "cards under skin colour": lambda photo, cards: painted_out(photo, cards, SKIN),
    "all under a blue sheet": lambda photo, _: np.full_like(photo, (170, 90, 40)),
    "all under a grey sheet": lambda photo, _: np.full_like(photo, 128),
    "light down to 10%": lambda photo, _: lit(photo, 0.1),
    "black": lambda photo, _: np.zeros_like(photo),
}


class ReadOnce:
    """Spares reading one photo again for each cut, and the copies, which show no card."""

    def __init__(self, photo):
        self.photo, self.sightings = photo, Recogniser().read(photo)

    def survey(self, frame, plane, **how):
        is_whole_photo = frame.shape == self.photo.shape and np.may_share_memory(frame, self.photo)
        return Survey(self.sightings if is_whole_photo else (), plane)


def watch(watcher, picture, start):
    return [watcher.watch(picture, start + frame / 10) for frame in range(5)][-1]


@click.command()
@click.argument("photos", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--each", default=4, help="Photos to take from each source.")
@click.option("--misses", is_flag=True, help="Name the photos that are misjudged.")
def main(photos, each, misses):
    cv2.setNumThreads(1)
    right, total = Counter(), 0
    for labels in sorted(photos.glob("*/labels.json")):
        images = [i for i in json.loads(labels.read_text())["images"] if i["tier"] == "mat"]
        for path in (labels.parent / image["file"] for image in images[:each]):
            reader = ReadOnce(photo := load_photo(path))
            cards = reader.sightings
            total += bool(cards)
            for name, alter in (SWEPT | NOT_SWEPT).items() if cards else ():
                watcher = Watcher(reader)
                watch(watcher, photo, 0)
                reading = watch(watcher, alter(photo, cards), 1)
                swept = not reading.dark and 2 * len(reading.cards) < len(cards)
                right[name] += swept == (name in SWEPT)
                if misses and swept != (name in SWEPT):
                    print(f"{labels.parent.name}/{path.name}: {name} ({reading.state})")
    for name in SWEPT | NOT_SWEPT:
        print(f"{right[name]:3} of {total} {'swept' if name in SWEPT else 'not swept'}: {name}")


if __name__ == "__main__":
    main()
