"""Starts a network from an exported one, so that a short run can add to a long one."""

from functools import partial
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

ROW_NORM = 1.5
"""Where Muon's decay settles a filter's length. It sets how far one step turns the filter."""


@torch.no_grad()
def warm_start(network: nn.Module, exported: Path, pictures: Tensor) -> None:
    """Takes the exported weights. A wider network has them as its first filters and classes."""
    graph = onnx.load(exported).graph
    stored = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
    for name, weight in network.state_dict(prefix="network.").items():
        if "head" in name or name in stored:  # A head must be there, or all would be relearnt.
            _lead_with(weight, stored[name])
    for node in graph.node:
        if node.op_type == "MatMul":
            _lead_with(network.get_parameter("features.1.weight"), stored[node.input[1]].T)
    # Both list the convolutions in the order in which they run.
    blocks = [m for m in network.modules() if isinstance(m, nn.Sequential) and _is_block(m)]
    folded = [n for n in graph.node if n.op_type == "Conv" and "head" not in n.name]
    makers, hooks = {node.output[0]: node for node in graph.node}, []
    for block, node in zip(blocks, folded, strict=True):
        weight, bias = (_dequantised(stored, makers, name) for name in node.input[1:])
        scale = weight.flatten(1).norm(dim=1).clamp(min=1e-6) / ROW_NORM
        _lead_with(block[0].weight, weight / scale.view(-1, 1, 1, 1))
        hooks.append(block[1].register_forward_pre_hook(partial(_unfold, scale, bias)))
    network.train()(pictures)
    for hook in hooks:
        hook.remove()


def _lead_with(weight: Tensor, old: Tensor) -> None:
    """The old filters ignore the new inputs, so the network begins by answering as it did."""
    weight[: len(old)] = 0
    weight[tuple(map(slice, old.shape))] = old


def _is_block(module: nn.Sequential) -> bool:
    return isinstance(module[0], nn.Conv2d)


def _dequantised(stored: dict[str, Tensor], makers: dict[str, Any], name: str) -> Tensor:
    if name in stored:
        return stored[name]
    values, scales = (stored[part] for part in makers[name].input[:2])
    return values * scales.view(-1, *[1] * (values.ndim - 1))


def _unfold(scale: Tensor, bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    """Export folded the norm into the convolution. This sets the norm that gives the same."""
    spread, mean = torch.std_mean(inputs[0][:, : len(scale)], (0, 2, 3))
    _lead_with(norm.weight, scale * spread)
    _lead_with(norm.bias, scale * mean + bias)
