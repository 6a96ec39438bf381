"""Teaching a few layers to give the token states and sentence vectors of the whole encoder."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

from stancetree.models.relevance import EncodedText, batches_of_like_length
from stancetree.runtime.threads import spread, thread_count
from stancetree.runtime.torch_weights import trainable
from stancetree.training.checkpoints import load_checkpoint, save_checkpoint
from stancetree.training.relevance.muon import Muon
from stancetree.training.relevance.network import TokenStates

log = logging.getLogger(__name__)

_PART_TOKENS = 600
_VECTOR_WEIGHT = 2.0
_TOKENS_A_TEXT = 24  # on average, so that both terms of the loss count in texts
_WARM_UP, _COOL_DOWN = 0.01, 0.6  # shares of the steps
_STEPS_A_CHECKPOINT = 50


class Lesson(NamedTuple):
    """A text's token ids, between [CLS] and [SEP], and what the whole encoder makes of it."""

    ids: list[int]
    teacher: EncodedText


def distil(
    network: TokenStates,
    draw: Callable[[int], Sequence[Lesson]],
    *,
    steps: int,
    checkpoint: Path,
    peak_rate: float = 1.5e-3,
) -> None:
    """Train in place, going on from the checkpoint if there is one. `draw` gives a step's batch."""
    parameters = [own for own in network.parameters() if own.requires_grad]
    optimiser = Muon(parameters)
    progress = {"steps": 0, "tokens": 0}
    if checkpoint.exists():
        progress = load_checkpoint(checkpoint, network, optimiser)

    def differentiate(part: Sequence[Lesson]) -> tuple[Tensor, ...]:
        error, cosine = closeness(network, part)
        loss = len(part) * _VECTOR_WEIGHT * (1 - cosine) + _tokens(part) / _TOKENS_A_TEXT * error
        recent.append((error.item(), cosine.item()))
        return torch.autograd.grad(loss, parameters)

    recent: list[tuple[float, float]] = []
    for step in range(progress["steps"], steps):
        lessons = draw(step)
        totals = [torch.zeros_like(own) for own in parameters]
        batches = batches_of_like_length([own.ids for own in lessons], _PART_TOKENS)
        parts = ([lessons[index] for index in batch] for batch in batches)
        for gradients in spread(differentiate, parts, thread_count()):
            torch._foreach_add_(totals, gradients)
        done = (step + 0.5) / steps
        optimiser.descend(totals, peak_rate * min(done / _WARM_UP, 1, (1 - done) / _COOL_DOWN))
        progress = {"steps": step + 1, "tokens": progress["tokens"] + _tokens(lessons)}
        if progress["steps"] % _STEPS_A_CHECKPOINT == 0 or progress["steps"] == steps:
            save_checkpoint(checkpoint, network, optimiser, progress)
            log.info("%s: states' error %.3f, cosine %.3f", progress, *np.mean(recent, 0))
            recent.clear()


def closeness(network: TokenStates, lessons: Sequence[Lesson]) -> tuple[Tensor, Tensor]:
    """Return the token states' relative squared error, and the sentence vectors' mean cosine."""
    tokens = pad_sequence([torch.tensor(own.ids) for own in lessons], batch_first=True)
    places, lengths = torch.arange(tokens.shape[1]), torch.tensor([[len(o.ids)] for o in lessons])
    mask = places < lengths
    states = network(tokens, mask)
    wanted = torch.from_numpy(np.concatenate([own.teacher.states for own in lessons]))
    inner = states[(places > 0) & (places < lengths - 1)]
    vectors = torch.from_numpy(np.stack([own.teacher.vector for own in lessons]))
    return (
        (inner - wanted).square().sum() / wanted.square().sum(),
        F.cosine_similarity((states * mask[..., None]).sum(1), vectors).mean(),
    )


def write_distilled(network: TokenStates, graph: Path, weights: Path) -> None:
    network.export(graph)
    save_file({name: value.half() for name, value in trainable(network).items()}, weights)


def _tokens(lessons: Sequence[Lesson]) -> int:
    return sum(len(own.teacher.states) for own in lessons)
