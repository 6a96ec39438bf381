"""Training the speaker tagger, and writing the folder that `SpeakerTagger` runs."""

import logging
import random
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

from stancetree.models.parser import model as parser
from stancetree.models.speakers.features import Role
from stancetree.models.speakers.tagger import GRAPH, WEIGHTS
from stancetree.training.export import export_graph
from stancetree.training.speakers.examples import UNKNOWN, Example
from stancetree.training.speakers.network import SpeakerNetwork

log = logging.getLogger(__name__)

_BATCH = 8


def untrained_tagger() -> SpeakerNetwork:
    torch.manual_seed(0)
    network = SpeakerNetwork()
    start = load_file(parser.FOLDER / parser.WEIGHTS)
    network.tokens.load_state_dict({n: start[f"tokens.{n}"] for n in network.tokens.state_dict()})
    return network


def train_tagger(
    network: SpeakerNetwork,
    marked: Sequence[Example],
    partly_labelled: Sequence[Example],
    *,
    epochs: int,
    drawn: int,
    peak_rate: float = 3e-3,
    after_epoch: Callable[[SpeakerNetwork], None] = lambda _: None,
) -> None:
    """Train in place. Each epoch takes every marked passage, and `drawn` of the others afresh."""
    chance, drawn = random.Random(0), min(len(partly_labelled), drawn)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = epochs * -(-(len(marked) + drawn) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, peak_rate, total_steps=steps + 1, pct_start=0.1
    )
    for epoch in range(epochs):
        examples = [*marked, *chance.sample(partly_labelled, drawn)]
        examples.sort(key=lambda example: len(example.inputs["owners"]) + chance.gauss(0, 8))
        batches = [examples[at : at + _BATCH] for at in range(0, len(examples), _BATCH)]
        total = 0.0
        network.train()
        for batch in chance.sample(batches, len(batches)):
            loss = _batch_loss(network, batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            total += loss.item()
        log.info("Epoch %d of %d: loss %.3f", epoch + 1, epochs, total / len(batches))
        after_epoch(network.eval())


def export_tagger(network: SpeakerNetwork, example: Example, folder: Path) -> None:
    inputs = example.inputs | {"states": example.inputs["states"].float()}
    export_graph(
        network,
        folder / GRAPH,
        inputs=inputs,
        outputs=["roles", "attributed", "pointers"],
        dynamic_axes={name: {0: "tokens"} for name in (*inputs, "roles")}
        | {"attributed": {0: "sentences"}, "pointers": {0: "sentences", 1: "tokens"}},
    )
    save_file(
        {name: value.half() for name, value in network.state_dict().items()}, folder / WEIGHTS
    )


def _batch_loss(network: SpeakerNetwork, batch: Sequence[Example]) -> Tensor:
    states, spellings, quoted = (
        pad_sequence([example.inputs[name] for example in batch], batch_first=True)
        for name in ("states", "spellings", "quoted")
    )
    losses = []
    for example, hidden in zip(batch, network.read(states.float(), spellings, quoted), strict=True):
        owners = example.inputs["owners"]
        losses.append(_loss(example, *network.answer(hidden[: len(owners)], owners)))
    return torch.stack(losses).mean()


def _loss(example: Example, roles: Tensor, attributed: Tensor, pointers: Tensor) -> Tensor:
    known = (example.attributed != UNKNOWN).float()
    loss = F.binary_cross_entropy_with_logits(attributed, example.attributed * known, known)
    if example.roles is None or example.sources is None:
        return loss
    role_weights = torch.tensor([1.5, 2.0, 4.0])  # sources and cues are few tokens each
    loss += 3 * F.binary_cross_entropy_with_logits(roles, example.roles.float(), role_weights)
    # A sentence points at a token of its source, among the tokens of every source.
    reachable = example.sources & (pointers > pointers.new_tensor(-1e3))
    rows = reachable.any(1)
    chances = pointers.masked_fill(~example.roles[:, Role.SOURCE], -1e4)[rows].log_softmax(1)
    return loss - 0.1 * chances.masked_fill(~reachable[rows], -1e4).logsumexp(1).sum()
