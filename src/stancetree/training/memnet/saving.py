"""A trained memory network as a folder that `--model` opens."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper

from stancetree.models.memnet.folder import ENCODER, HEAD, MemnetFolder
from stancetree.training.export import export_graph
from stancetree.training.memnet.encoders import UNITS
from stancetree.training.memnet.network import MemoryNetwork


def save_model(network: MemoryNetwork, folder: MemnetFolder) -> None:
    export_graph(
        network.encoder,
        folder.path / ENCODER,
        inputs={"vectors": torch.zeros(1, 7, folder.vectors.width), "lengths": torch.tensor([6])},
        outputs=["memory", "ngrams"],
        dynamic_axes={"vectors": {1: "words"}, "ngrams": {1: "ngrams"}},
        with_weights=True,
    )
    by_paragraph = ("paragraphs", "present", "tfidf", "lstm", "cnn")
    export_graph(
        network.head,
        folder.path / HEAD,
        inputs={
            "claim": torch.zeros(1, 2, UNITS),
            "paragraphs": torch.zeros(1, 3, 2, UNITS),
            "present": torch.ones(1, 3, dtype=torch.bool),
            "tfidf": torch.zeros(1, 3),
            "bags": torch.zeros(1, 1 + 2 * len(folder.lexicon.bag)),
        },
        outputs=["logits", "lstm", "cnn", "query"],
        dynamic_axes={name: {1: "paragraphs"} for name in by_paragraph},
        with_weights=True,
    )
    for graph in (ENCODER, HEAD):
        _store_weights_in_half_precision(folder.path / graph)
    folder.write()


def _store_weights_in_half_precision(path: Path) -> None:
    """Halve the file. The runtime folds the casts on loading, and still computes in fp32."""
    model = onnx.load(path)
    for weight in model.graph.initializer:
        if weight.data_type == onnx.TensorProto.FLOAT:
            name, halved = weight.name, numpy_helper.to_array(weight).astype(np.float16)
            weight.CopyFrom(numpy_helper.from_array(halved, f"{name}.fp16"))
            cast = onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    onnx.save(model, path)
