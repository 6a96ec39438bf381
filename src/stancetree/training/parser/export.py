"""A trained parser as the folder of graphs and weights that `DiscourseModel` runs."""

import copy
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import save_file
from torch import Tensor

from stancetree.discourse.relations import LABELS
from stancetree.models.catalog import MINILM
from stancetree.models.parser.features import SPLIT_FEATURES, UNIT_FEATURES
from stancetree.models.parser.model import WEIGHTS
from stancetree.models.relevance import WIDTH
from stancetree.training.export import export_graph
from stancetree.training.parser.network import HIDDEN, ParserNetwork

FORMAT = 1


class Part(NamedTuple):
    """One graph: the torch code behind it, example inputs, and its outputs' names."""

    run: Callable[..., Any]
    inputs: dict[str, Tensor]
    outputs: list[str]


def parts(network: ParserNetwork, size: int = 5) -> dict[str, Part]:
    """Return the network's graphs, with random inputs that are `size` EDUs long."""
    at = torch.arange(size - 1)
    head_inputs = {
        "table": network.splits.table(torch.randn(size, HIDDEN)).detach(),
        "candidates": torch.stack([at // 2, at + 1, torch.full_like(at, size)], 1),
        "features": torch.randn(size - 1, SPLIT_FEATURES),
    }
    tokens = {"states": torch.randn(2 * size, WIDTH), "spellings": torch.randint(99, (2 * size, 3))}
    pool = {
        "hidden": torch.randn(2 * size, HIDDEN),
        "ranges": torch.arange(2 * size).view(size, 2),
        "topics": torch.randn(size, WIDTH) / WIDTH**0.5,
    }
    context = {"vectors": torch.randn(size, HIDDEN), "features": torch.randn(size, UNIT_FEATURES)}
    return {
        "tokens": Part(network.tokens.forward, tokens, ["hidden", "boundary"]),
        "pool": Part(network.pool.forward, pool, ["vectors"]),
        "context": Part(network.forward, context, ["split_table", "label_table"]),
        "splits": Part(network.splits.forward, head_inputs, ["scores"]),
        "labels": Part(network.labels.forward, head_inputs, ["scores"]),
    }


def export_parser(network: ParserNetwork, folder: Path) -> None:
    for name, part in parts(network.eval()).items():
        # Traced as the whole network, so that parameters keep the names they have in the weights.
        whole = copy.copy(network)
        whole.forward = part.run  # type: ignore[method-assign]
        export_graph(
            whole,
            folder / f"{name}.onnx",
            inputs=part.inputs,
            outputs=part.outputs,
            dynamic_axes={
                slot: {1 if slot.endswith("table") else 0: f"{slot}_length"}
                for slot in (*part.inputs, *part.outputs)
            },
        )
    weights = {name: value.half() for name, value in network.state_dict().items()}
    save_file(weights, folder / WEIGHTS)
    manifest = {
        "kind": "discourse-parser",
        "format": FORMAT,
        "base": MINILM.identity(),
        "labels": [" ".join(label) for label in LABELS],
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
