"""Torch networks to ONNX graphs."""

import io
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn


def export_graph(
    network: nn.Module,
    path: Path,
    *,
    inputs: Mapping[str, Tensor],
    outputs: Sequence[str],
    dynamic_axes: Mapping[str, Mapping[int, str]],
    with_weights: bool = False,
) -> None:
    """Trace `network` on the example `inputs`, and write its graph.

    Without weights, each parameter is left as a graph input under its own name, for
    `stancetree.runtime.assembly` to fill.
    """
    buffer = io.BytesIO()
    with warnings.catch_warnings(), torch.no_grad():
        # Only the tracing exporter keeps parameters' names, and it warns that it is old.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=dynamic_axes,
            export_params=with_weights,
            do_constant_folding=with_weights,
            # Or parameters that happen to be equal now would become one.
            keep_initializers_as_inputs=not with_weights,
            opset_version=20,
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    for node in model.graph.node:
        node.doc_string = ""  # the tracer records source paths here
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(model.SerializeToString())
