"""Frozen linear layers multiplied in 8-bit integers, three times faster on a processor with VNNI.

DeBERTa has a few very large channels, which would leave the others no resolution. Inputs and
weights are therefore turned by one orthogonal matrix first (Ashkboos et al., 2024), which spreads
those channels and leaves the product as it was.
"""

from typing import Any

import torch
from scipy.linalg import hadamard
from torch import Tensor

_BLOCK = 32
_ROTATION = torch.tensor(hadamard(_BLOCK) / _BLOCK**0.5, dtype=torch.float32)
_ROWS_IN_CACHE = 256
_LARGEST = 126  # one short of the type's, since bf16 may round a product up


class IntegerProduct:
    """Stands in for `F.linear` with one frozen weight and bias. Gradients reach the inputs."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        self._forward, self._backward = _Matrix(weight, bias), _Matrix(weight.t(), None)

    def __call__(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = _Product.apply(inputs, self._forward, self._backward)  # type: ignore[no-untyped-call]
        return outputs


class _Matrix:
    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        integers, scales = _quantised(weight)
        self._integers, self._scales = integers.t().contiguous(), scales.t()
        self._bias = torch.zeros(len(weight)) if bias is None else bias

    def times(self, inputs: Tensor) -> Tensor:
        if torch.is_autocast_enabled("cpu"):
            inputs = inputs.bfloat16()
        outputs = inputs.new_empty(len(inputs), len(self._bias))
        bias, weight_scales = self._bias.to(inputs.dtype), self._scales.to(inputs.dtype)
        for rows, out in zip(*(t.split(_ROWS_IN_CACHE) for t in (inputs, outputs)), strict=True):
            integers, scales = _quantised(rows)
            out.copy_(torch._int_mm(integers, self._integers)).mul_(scales)
            torch.addcmul(bias, out, weight_scales, out=out)
        return outputs


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, forward: _Matrix, backward: _Matrix) -> Tensor:
        context.matrix = backward
        return forward.times(inputs)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return context.matrix.times(gradients[0]), None, None


def _quantised(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Return the turned rows as integers, and each row's scale."""
    turned = (rows.contiguous().unflatten(1, (-1, _BLOCK)) @ _ROTATION.to(rows.dtype)).flatten(1)
    scales = turned.abs().amax(1, keepdim=True).clamp_(min=1e-20) / _LARGEST
    return turned.mul_(1 / scales).round_().to(torch.int8), scales
