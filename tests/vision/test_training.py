"""The recipe, and its record of the shipped models."""

import json
from hashlib import sha256

from vision.recognition._models import FOLDER


def test_the_shipped_models_are_those_of_the_recorded_run():
    record = json.loads((FOLDER / "record.json").read_text())
    shipped = {path.stem: sha256(path.read_bytes()).hexdigest() for path in FOLDER.glob("*.onnx")}
    assert shipped == {name: entry["sha256"] for name, entry in record.items()}
