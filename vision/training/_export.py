"""Writes a network as ONNX, with its inner convolutions in eight bits."""

import logging
import warnings
from pathlib import Path

import onnx
import torch
from onnxruntime import quantization

from vision.training import _networks as networks


def export(network: torch.nn.Module, pictures: torch.Tensor, stem: Path) -> None:
    """Writes STEM.float.onnx, and STEM.onnx to ship. `pictures` show the range of each layer."""
    exact = stem.with_suffix(".float.onnx")
    free = {1: "rows", 2: "columns"} if isinstance(network, networks.Finder) else {0: "pictures"}
    frames = pictures.permute(0, 2, 3, 1).byte().contiguous()
    write(_FromBytes(network), frames[:1], free, exact)
    network.train()
    logging.disable(logging.WARNING)  # Advice on preparing graphs that torch has not simplified.
    quantization.quantize_static(
        exact,
        stem.with_suffix(".onnx"),
        _Pictures(frames),
        nodes_to_quantize=_inner_layers(exact),
        per_channel=True,
        # Weights of seven bits cannot overflow on a CPU without VNNI, so all CPUs read alike.
        reduce_range=True,
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
    )


def write(network: torch.nn.Module, example: torch.Tensor, free: dict[int, str], to: Path) -> None:
    """`free` names the axes of the input that may be of any length."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network.eval(),
            (example,),
            to,
            input_names=["inputs"],
            dynamic_axes={"inputs": free},
            opset_version=17,
            dynamo=False,
        )


class _FromBytes(torch.nn.Module):
    """Takes pictures as OpenCV has them, which saves a slow copy in numpy."""

    def __init__(self, network: torch.nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, frames: torch.Tensor) -> object:
        return self.network(frames.permute(0, 3, 1, 2).float())


def _inner_layers(path: Path) -> list[str]:
    """The first convolution is faster in floats, and the answers need their precision."""
    nodes = list(onnx.load(path).graph.node)
    places = [at for at, n in enumerate(nodes) if n.op_type == "Conv" and "head" not in n.name]
    inner = nodes[places[1] : places[-1] + 2]
    return [node.name for node in inner if node.op_type in ("Conv", "Relu", "Add", "Resize")]


class _Pictures(quantization.CalibrationDataReader):
    def __init__(self, pictures: torch.Tensor) -> None:
        self._feeds = ({"inputs": one[None].numpy()} for one in pictures)

    def get_next(self) -> dict[str, object] | None:
        return next(self._feeds, None)
