"""A trained network written out as a model folder."""

import torch
from safetensors.torch import save

from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.network import WindowEncoder, pretrained_encoder
from stancetree.runtime.torch_weights import trainable
from stancetree.training.export import export_graph


def write_folder(network: WindowEncoder, folder: StanceFolder) -> None:
    """Write the graph, the adapter and the manifest. The adapter is merged on first use."""
    export_graph(
        pretrained_encoder(folder.base),
        folder.graph,
        inputs={
            "tokens": torch.arange(4, 16),
            "marks": torch.tensor([0, 5]),
            "ends": torch.tensor([5, 9]),
        },
        outputs=["logits"],
        dynamic_axes={"tokens": {0: "length"}}
        | {name: {0: "sentences"} for name in ("marks", "ends", "logits")},
    )
    folder.adapter.write_bytes(
        save({name: value.half().cpu() for name, value in trainable(network).items()})
    )
    folder.write_manifest()
