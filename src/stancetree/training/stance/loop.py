"""The training loop. Its length and its schedule are counted in tokens, as its cost is."""

import logging
import math
import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch

from stancetree.models.stance.lora import FrozenLinear
from stancetree.models.stance.network import WindowEncoder
from stancetree.models.stance.windows import WINDOW_TOKENS, Window, lay_out
from stancetree.runtime.threads import spread
from stancetree.runtime.tokenizer import Tokenizer
from stancetree.training.checkpoints import load_checkpoint, save_checkpoint
from stancetree.training.precision import has_bfloat16, mixed_precision
from stancetree.training.stance.integer import IntegerProduct
from stancetree.training.stance.loss import sample_loss
from stancetree.training.stance.samples import Sample

log = logging.getLogger(__name__)

Batch = list[tuple[Sample, list[Window]]]
_STEPS_PER_CHECKPOINT = 20


@dataclass(frozen=True)
class Schedule:
    """The learning rate warms up, holds, and from `decay_from` falls to zero at `tokens`."""

    tokens: int
    decay_from: int
    warm_up: int = 30_000
    peak: float = 5e-4
    batch_tokens: int = 1_400
    window_tokens: int = WINDOW_TOKENS

    def rate(self, seen: int) -> float:
        # Small batches are noisy, so the rate falls fastest at first.
        decay = math.sqrt(max(0, seen - self.decay_from) / (self.tokens - self.decay_from))
        return self.peak * max(0.0, min((seen + 1) / self.warm_up, 1 - decay))


def train(
    network: WindowEncoder,
    tokenizer: Tokenizer,
    samples: Iterable[Sample],
    schedule: Schedule,
    checkpoint: Path,
    *,
    after_step: Callable[[], None] = lambda: None,
    workers: int = 1,
) -> None:
    """Train in place, on the network's device, resuming from `checkpoint` if it exists.

    `samples` must come in the same order each time: a resumed run skips those already seen.
    `workers` threads share out each batch. On a few cores that is faster than torch's own threads,
    which should then be set to one.
    """
    parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(parameters, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    done = load_checkpoint(checkpoint, network, optimiser)["step"] if checkpoint.exists() else 0
    device = parameters[0].device
    if device.type == "cpu" and _integers_are_fastest():
        _multiply_frozen_layers_in_integers(network)
    elif has_bfloat16(device.type):
        _store_frozen_layers_in_bfloat16(network)

    seen, losses, since = 0, Counter[str](), time.monotonic()
    for step, batch in enumerate(_batches(tokenizer, samples, schedule), start=1):
        optimiser.param_groups[0]["lr"] = schedule.rate(seen)
        seen += _size(batch)
        finished = seen >= schedule.tokens
        if step > done:
            work = partial(_accumulate_gradients, network, device)
            for part_losses in spread(work, _shared_out(batch, workers), workers):
                losses.update(part_losses)
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            after_step()
            if finished or step % _STEPS_PER_CHECKPOINT == 0:
                save_checkpoint(checkpoint, network, optimiser, {"step": step, "tokens": seen})
                terms = ", ".join(f"{name} {loss:.1f}" for name, loss in sorted(losses.items()))
                log.info(
                    "%d of %d tokens (+%.0f s): %s",
                    seen,
                    schedule.tokens,
                    time.monotonic() - since,
                    terms,
                )
                losses, since = Counter(), time.monotonic()
        if finished:
            return


def _accumulate_gradients(
    network: WindowEncoder, device: torch.device, batch: Batch
) -> dict[str, float]:
    with device:
        with mixed_precision(device.type):
            logits = network.score([window for _, windows in batch for window in windows])
        totals: dict[str, torch.Tensor] = {}
        for sample, windows in batch:
            lines = [sample.lines[index] for window in windows for index in window.sentences]
            own, logits = logits[: len(lines)], logits[len(lines) :]
            for name, loss in sample_loss(own, lines, sample.stance).items():
                if name not in sample.untaught:
                    totals[name] = totals.get(name, 0) + loss
        torch.stack(list(totals.values())).sum().backward()
        return {name: loss.item() for name, loss in totals.items()}


def _shared_out(batch: Batch, workers: int) -> list[Batch]:
    if workers == 1:
        return [batch]
    parts: list[Batch] = [[] for _ in range(min(workers, len(batch)))]
    for member in sorted(batch, key=lambda own: -_size([own])):
        min(parts, key=_size).append(member)
    return parts


def _batches(
    tokenizer: Tokenizer, samples: Iterable[Sample], schedule: Schedule
) -> Iterator[Batch]:
    sizes = random.Random(0)
    batch: Batch = []
    for sample in samples:
        sentences = [line.text for line in sample.lines]
        paragraphs = [line.paragraph for line in sample.lines]
        # A varying size shows each sentence in different company on each pass.
        size = sizes.randint(2 * schedule.window_tokens // 3, schedule.window_tokens)
        batch.append(
            (sample, list(lay_out(tokenizer, sample.claim, sentences, paragraphs, size=size)))
        )
        if _size(batch) >= schedule.batch_tokens:
            yield batch
            batch = []


def _size(batch: Batch) -> int:
    return sum(len(window.tokens) for _, windows in batch for window in windows)


def _integers_are_fastest() -> bool:
    return torch.cpu._is_vnni_supported() and not torch.cpu._is_amx_tile_supported()


def _store_frozen_layers_in_bfloat16(network: WindowEncoder) -> None:
    """Spare autocast from converting the same weights at every step."""
    for layer in network.deberta.layers:
        for parameter in layer.parameters():
            if parameter.dim() == 2 and not parameter.requires_grad:
                parameter.data = parameter.data.bfloat16()


def _multiply_frozen_layers_in_integers(network: WindowEncoder) -> None:
    for layer in network.deberta.modules():
        if isinstance(layer, FrozenLinear):
            layer.product = IntegerProduct(layer.weight, layer.bias)
