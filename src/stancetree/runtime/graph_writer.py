"""An ONNX graph written a node at a time, with its large constants in a file beside it."""

import os
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Operand = str | NDArray[Any] | np.generic | list[int]
"""The name of a value in the graph, or a constant."""

_PAGE = 65_536  # the runtime can map a tensor into memory only from an aligned offset


class GraphWriter:
    """Adds to `graph`. Constants go to `weights` at once, so that few are ever held in memory."""

    def __init__(self, graph: onnx.GraphProto, weights: BinaryIO) -> None:
        self.graph, self._weights = graph, weights
        self._numbers = count()

    def __call__(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        """Add a node with one output, and return that output's name."""
        return self.several(1, kind, *operands, **attributes)[0]

    def several(self, outputs: int, kind: str, *operands: Operand, **attributes: Any) -> list[str]:
        inputs = [found if isinstance(found, str) else self.constant(found) for found in operands]
        names = [f"{kind}:{next(self._numbers)}" for _ in range(outputs)]
        self.graph.node.append(helper.make_node(kind, inputs, names, **attributes))
        return names

    def constant(self, value: NDArray[Any] | np.generic | list[int], name: str = "") -> str:
        array = np.asarray(value)
        name = name or f"constant:{next(self._numbers)}"
        if array.ndim < 2:  # shapes must be at hand while the runtime loads the graph
            self.graph.initializer.append(numpy_helper.from_array(array, name))
            return name
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = self.graph.initializer.add(
            name=name, data_type=kind, dims=array.shape, data_location="EXTERNAL"
        )
        place = {
            "location": Path(self._weights.name).name,
            "offset": self._weights.seek(-self._weights.tell() % _PAGE, os.SEEK_CUR),
            "length": self._weights.write(np.ascontiguousarray(array).data),
        }
        for key, entry in place.items():
            tensor.external_data.add(key=key, value=str(entry))
        return name

    def replace(self, old: str, new: str) -> None:
        """Make the value `old` a copy of `new`, leaving what computed it for `prune`."""
        self.maker(old).CopyFrom(helper.make_node("Identity", [new], [old]))

    def maker(self, value: str) -> onnx.NodeProto:
        node: onnx.NodeProto
        [node] = (node for node in self.graph.node if value in node.output)
        return node

    def prune(self) -> set[str]:
        """Keep only the nodes that the outputs need, in running order. Return the values read."""
        makers = {name: node for node in self.graph.node for name in node.output if name}
        needed: dict[str, set[str]] = {}
        waiting = [output.name for output in self.graph.output]
        while waiting:
            if (value := waiting.pop()) not in needed:
                needed[value] = set(_reads([makers[value]])) if value in makers else set()
                waiting += needed[value]
        order = TopologicalSorter({k: sorted(needed[k]) for k in sorted(needed)}).static_order()
        kept = {makers[value].output[0]: makers[value] for value in order if value in makers}
        del self.graph.node[:]
        self.graph.node.extend(kept.values())
        return set(needed)


def _reads(nodes: Sequence[onnx.NodeProto]) -> Iterator[str]:
    for node in nodes:
        yield from node.input
        for attribute in node.attribute:
            yield from _reads(attribute.g.node)
