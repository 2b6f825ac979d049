"""Runs the trained networks that ship in `models/`."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from vision.recognition._geometry import Floats

FOLDER = _folder = Path(__file__).parents[1] / "models"

# Otherwise onnxruntime, once imported, stores an id for this device and reports on its use.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


@cache
def _session(path: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # One thread: more would spin on the cores that the pages and displays need.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Inputs change shape all evening; a plan kept for each shape would only ever grow.
    options.enable_mem_pattern = False
    # Nor should the one large search, before the cards' width is known, keep its memory.
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def run(name: str, inputs: NDArray[Any]) -> list[Floats]:
    """The named network's outputs, for a stack of pictures or of rows."""
    outputs: list[Floats] = _session(_folder / f"{name}.onnx").run(None, {"inputs": inputs})
    return outputs


def use_models(folder: Path) -> None:
    """Runs the networks in this folder from now on: those that are being trained, say."""
    global _folder
    _folder = folder
