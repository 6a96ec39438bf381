"""Class-balanced epochs with early stopping, for the memory network and its baselines."""

import logging
import random
from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from safetensors import SafetensorError
from torch import Tensor, nn

from stancetree.errors import InputError
from stancetree.evaluation.bootstrap import Counts
from stancetree.evaluation.metrics import confusion, fnc_score, macro_f1
from stancetree.records.result import STANCES
from stancetree.runtime.torch_weights import MisfitError
from stancetree.training.checkpoints import load_checkpoint, save_checkpoint
from stancetree.training.memnet.dataset import Dataset
from stancetree.training.memnet.pairs import Pairs
from stancetree.training.precision import mixed_precision

log = logging.getLogger(__name__)

Network = TypeVar("Network", bound=nn.Module)

_LAST, _BEST = "last.safetensors", "best.safetensors"
_ARTICLES_IN_A_STEP = 12
_ARTICLES_IN_A_PREDICTION = 32
_SHARE_DRAWN = 0.4
_LEARNING_RATE = 1e-3
_PRIOR_STRENGTHS = (0.0, 0.25, 0.5, 0.75, 1.0)
_UNRELATED_PENALTIES = (0.0, 1.0, 2.0)  # the FNC score pays four times as much for a related pair


@dataclass(frozen=True)
class Schedule:
    """Stop after `epochs`, or after `patience` epochs with no gain on held-out stories."""

    seed: int = 0
    epochs: int = 20
    patience: int = 3
    device: str = "cpu"


@dataclass(frozen=True)
class Outcome:
    """An epoch's scores on held-out stories, as percentages, with `prior` added to the logits."""

    epoch: int
    prior: list[float]
    fnc_score: float
    macro_f1: float

    @property
    def merit(self) -> float:
        return self.fnc_score + self.macro_f1


def fit(
    build: Callable[[], Network], dataset: Dataset, schedule: Schedule, checkpoints: Path
) -> tuple[Network, Outcome]:
    """Train a network, resuming from `checkpoints`, and return it as its best epoch left it."""
    torch.manual_seed(schedule.seed)
    network = build().to(schedule.device)
    identity = f"{dataset.digest} {schedule.seed} {network}"
    optimiser = torch.optim.Adam(network.parameters(), _LEARNING_RATE, fused=True)
    epoch, best = 0, None
    if (checkpoints / _LAST).exists():
        epoch, best = _resume(checkpoints, network, optimiser, identity)
        log.info("Resuming after epoch %d.", epoch)

    while best is None or epoch < min(schedule.epochs, best.epoch + schedule.patience):
        epoch += 1
        # Each epoch has its own seed, so that a resumed run is the same as an unbroken one.
        chance = random.Random(f"{schedule.seed} {epoch}")
        loss = _train_epoch(network, optimiser, dataset.training, chance)
        outcome = _judge(epoch, predict(network, dataset.development), dataset)
        log.info(
            "Epoch %d of at most %d: loss %.3f; held-out FNC score %.1f, macro-F1 %.1f.",
            *(epoch, schedule.epochs, loss, outcome.fnc_score, outcome.macro_f1),
        )
        if best is None or outcome.merit > best.merit:
            best = outcome
            save_checkpoint(checkpoints / _BEST, network, optimiser, asdict(best))
        progress = {"identity": identity, "epoch": epoch, "best": asdict(best)}
        save_checkpoint(checkpoints / _LAST, network, optimiser, progress)
    return network.cpu(), Outcome(**load_checkpoint(checkpoints / _BEST, network))


def predict(network: nn.Module, pairs: Pairs) -> Tensor:
    """Return the logits of every pair, in order, [pairs, stances]."""
    network.eval()
    logits = torch.empty(len(pairs), len(STANCES))
    with torch.no_grad():
        for batch in pairs.batches(range(len(pairs)), articles=_ARTICLES_IN_A_PREDICTION):
            logits[batch.rows] = network(batch.beside(network)).cpu()
    return logits


def count_outcomes(logits: Tensor, labels: Tensor) -> Counts:
    gold, predicted = ([STANCES[i] for i in row.tolist()] for row in (labels, logits.argmax(1)))
    return confusion(gold, predicted)


def _resume(
    checkpoints: Path, network: nn.Module, optimiser: torch.optim.Optimizer, identity: str
) -> tuple[int, Outcome]:
    try:
        progress = load_checkpoint(checkpoints / _LAST, network, optimiser)
        if progress["identity"] == identity:
            return progress["epoch"], Outcome(**progress["best"])
    except (MisfitError, KeyError, SafetensorError):
        pass  # tensors of other shapes, or not our file at all
    raise InputError(
        f"{checkpoints} is damaged, or from a run with other data, vectors, variant or seed. "
        "Choose a new output folder.",
        "stale_checkpoint",
    )


def _train_epoch(
    network: nn.Module, optimiser: torch.optim.Optimizer, pairs: Pairs, chance: random.Random
) -> float:
    torch.manual_seed(chance.getrandbits(32))
    network.train()
    rows = pairs.balanced(round(_SHARE_DRAWN * len(pairs)), chance)
    total = 0.0
    for batch in pairs.batches(rows, articles=_ARTICLES_IN_A_STEP, chance=chance):
        batch = batch.beside(network)
        with mixed_precision():
            logits = network(batch)
        # A sum, as batches differ in size and a mean would upset the classes' balance.
        loss = nn.functional.cross_entropy(logits.float(), batch.labels, reduction="sum")
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        total += loss.item()
    return total / len(rows)


def _judge(epoch: int, logits: Tensor, dataset: Dataset) -> Outcome:
    """Score an epoch, giving back as much of the classes' prior as helps."""
    shares, outcomes = dataset.shares, []
    for strength, penalty in product(_PRIOR_STRENGTHS, _UNRELATED_PENALTIES):
        prior = torch.tensor(strength * np.log(shares + 1e-6)).float()
        prior[STANCES.index("unrelated")] -= penalty
        counts = count_outcomes(logits + prior, dataset.development.labels)
        # Cutting by story drops most unrelated pairs, so weigh classes as the corpus has them.
        counts *= len(dataset.training) * shares[:, None] / counts.sum(1, keepdims=True).clip(min=1)
        outcomes.append(
            Outcome(epoch, prior.tolist(), fnc_score(counts), 100 * float(macro_f1(counts)))
        )
    return max(outcomes, key=lambda outcome: outcome.merit)
