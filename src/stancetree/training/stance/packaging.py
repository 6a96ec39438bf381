"""A trained network written out as a model folder."""

import torch
from safetensors.torch import save

from stancetree.models.stance_folder import StanceFolder
from stancetree.training.checkpoints import trainable
from stancetree.training.export import export_graph
from stancetree.training.stance.network import WindowEncoder, pretrained_encoder


def write_folder(network: WindowEncoder, folder: StanceFolder) -> None:
    """Write the graph, the adapter and the manifest. The graph has no adapters: they are merged in."""
    export_graph(
        pretrained_encoder(),
        folder.graph,
        inputs={"tokens": torch.arange(4, 16), "marks": torch.tensor([0, 5])},
        outputs=["logits"],
        dynamic_axes={
            "tokens": {0: "length"},
            "marks": {0: "sentences"},
            "logits": {0: "sentences"},
        },
    )
    folder.adapter.write_bytes(
        save({name: value.half() for name, value in trainable(network).items()})
    )
    folder.write_manifest()
