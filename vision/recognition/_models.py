"""Runs the trained networks that ship in `models/`."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from vision.picture import Picture
from vision.recognition._geometry import Floats

FOLDER = Path(__file__).parents[1] / "models"

# Otherwise onnxruntime, once imported, stores an id for this device and reports on its use.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


@cache
def _session(name: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # One thread: more would spin on the cores that the pages and displays need.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Inputs change shape all evening; a plan kept for each shape would only ever grow.
    options.enable_mem_pattern = False
    # Nor should the one large search, before the cards' width is known, keep its memory.
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(
        (FOLDER / f"{name}.onnx").read_bytes(), options, providers=["CPUExecutionProvider"]
    )


def run(name: str, pictures: Picture) -> list[Floats]:
    """The named network's outputs for a stack of pictures."""
    planes = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
    outputs: list[Floats] = _session(name).run(None, {"pictures": planes})
    return outputs
