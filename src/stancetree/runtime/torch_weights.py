"""The trained part of a torch network, which is all that an adapter or a checkpoint holds."""

from collections.abc import Mapping
from pathlib import Path

from torch import Tensor, nn

from stancetree.errors import InputError


class MisfitError(InputError):
    """The tensors are another network's, or some are missing."""


def trainable(network: nn.Module) -> dict[str, Tensor]:
    return {name: p.detach() for name, p in network.named_parameters() if p.requires_grad}


def load_trainable(network: nn.Module, tensors: Mapping[str, Tensor], file: Path) -> None:
    """Load exactly the trainable tensors. One that is missing or left over is an error."""
    expected = {name: tensor.shape for name, tensor in trainable(network).items()}
    found = {name: tensor.shape for name, tensor in tensors.items()}
    if misfits := sorted(expected.items() ^ found.items()):
        raise MisfitError(
            f"Cannot use {file}: its tensor {misfits[0][0]} is missing, or does not fit the "
            "network. Copy or train it again.",
            "bad_model",
        )
    network.load_state_dict({**network.state_dict(), **tensors})
