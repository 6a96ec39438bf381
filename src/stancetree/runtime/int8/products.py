"""Linear layers multiplied in 8-bit integers.

A transformer has a few very large channels, which would leave the others no resolution. Inputs and
weights are therefore turned by one orthogonal matrix first (Ashkboos et al., 2024), which spreads
those channels and leaves the product as it was.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stancetree.runtime import session
from stancetree.runtime.graph_writer import GraphWriter
from stancetree.runtime.session import Floats

_LARGEST = 127
_TINY = np.float32(1e-20)


class Linear(NamedTuple):
    """`inputs @ weight.T + bias`, as torch has it."""

    weight: Floats
    bias: Floats


def rotation(size: int) -> Floats:
    """Return Sylvester's Hadamard matrix, scaled to be its own inverse. `size` is a power of 2."""
    signs = reduce(np.kron, [np.array([[1, 1], [1, -1]])] * (size.bit_length() - 1))
    return np.asarray(signs / size**0.5, np.float32)


def turned(rows: Floats, block: int) -> Floats:
    """Rotate each run of `block` channels."""
    return (rows.reshape(-1, block) @ rotation(block)).reshape(rows.shape)


def turn(write: GraphWriter, rows: str, layer: Linear, block: int) -> tuple[str, Linear]:
    """Rotate a layer's inputs, [tokens, channels], and its weights to match."""
    blocks = write("MatMul", write("Reshape", rows, [-1, block]), rotation(block))
    rows = write("Reshape", blocks, [-1, layer.weight.shape[1]])
    return rows, Linear(turned(layer.weight, block), layer.bias)


def product(write: GraphWriter, rows: str, layer: Linear) -> str:
    """Apply a layer to turned rows. Each token has its own scale, so that none affects another."""
    highest, lowest = (write(kind, rows, [1], keepdims=0) for kind in ("ReduceMax", "ReduceMin"))
    scales = write("Div", write("Max", highest, write("Neg", lowest), _TINY), np.float32(_LARGEST))
    middle = np.uint8(_LARGEST + 1)
    middles = write("Expand", middle, write("Shape", scales))
    integers = write("QuantizeLinear", rows, scales, middles, axis=0)
    weight, weight_scales = _quantised(layer.weight)
    unscaled = write(
        "MatMulIntegerToFloat",
        *(integers, weight, np.float32(1), weight_scales, middle, np.int8(0)),
        domain="com.microsoft",
    )
    return write("Add", write("Mul", unscaled, write("Unsqueeze", scales, [1])), layer.bias)


def _quantised(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Return integers, [inputs, outputs], and each output's scale."""
    scales = np.maximum(np.abs(weight).max(1), _TINY) / session.largest_weight()
    return np.rint(weight / scales[:, None]).astype(np.int8).T, scales
