"""Real photographs as the camera, cut from one to the next: no markers, and tables of all kinds."""

import json
from functools import cache

import numpy as np
import pytest

from tests.mat.camera import SKIN, Watched, inpainted, lit, painted_out
from vision import Recogniser, load_photo

TABLES = {
    "black leather, and a change of scale": ("arnabdotorg", "test.jpg", "test2.jpg", "2x2"),
    "pale wood": ("epfl-iapr", "kings.jpg", "spades_suits.jpg", None),
}


class Photo:
    def __init__(self, path):
        self.picture = load_photo(path)
        self.sightings = Recogniser().read(self.picture)
        labels = json.loads((path.parent / "labels.json").read_text())["images"]
        self.cards = next(set(each["cards"]) for each in labels if each["file"] == path.name)
