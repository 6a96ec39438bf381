"""A training run's state on disk, so that an interrupted run goes on where it stopped."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from stancetree.errors import InputError
from stancetree.runtime.torch_weights import load_trainable, trainable

FORMAT = 1


def save_checkpoint(
    path: Path, network: nn.Module, optimiser: torch.optim.Optimizer, progress: dict[str, Any]
) -> None:
    """Replace the checkpoint in one step, so that a kill leaves the old one or the new."""
    tensors = {f"network/{name}": value for name, value in trainable(network).items()}
    for index, state in optimiser.state_dict()["state"].items():
        tensors |= {f"optimiser/{index}/{name}": value for name, value in state.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".partial")
    save_file(tensors, unfinished, {"format": str(FORMAT), "progress": json.dumps(progress)})
    unfinished.replace(path)


def load_checkpoint(
    path: Path, network: nn.Module, optimiser: torch.optim.Optimizer | None = None
) -> dict[str, Any]:
    """Restore the network and the optimiser, and return the progress that was saved with them."""
    weights: dict[str, Tensor] = {}
    states: dict[int, dict[str, Tensor]] = {}
    with safe_open(path, "pt") as file:
        if (found := file.metadata()["format"]) != str(FORMAT):
            raise InputError(
                f"{path} is a checkpoint of format {found}, and this version reads {FORMAT}. "
                "Upgrade stancetree, or delete it to start again.",
                "bad_model",
            )
        progress: dict[str, Any] = json.loads(file.metadata()["progress"])
        for key in file.keys():  # noqa: SIM118
            owner, *place, name = key.split("/")
            target = weights if owner == "network" else states.setdefault(int(place[0]), {})
            target[name] = file.get_tensor(key).clone()
    load_trainable(network, weights, path)
    if optimiser is not None:
        optimiser.load_state_dict({**optimiser.state_dict(), "state": states})
    return progress
