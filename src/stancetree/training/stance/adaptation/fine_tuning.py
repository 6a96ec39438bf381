"""The one step that needs torch: a model's adapter trained further on anchored samples."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import save

from stancetree.errors import InputError, ModelError
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.network import trained_encoder
from stancetree.models.stance.windows import lay_out
from stancetree.progress import Progress
from stancetree.runtime.tokenizer import Tokenizer
from stancetree.runtime.torch_weights import trainable
from stancetree.training.stance.adaptation.settings import Settings
from stancetree.training.stance.loop import Schedule, train
from stancetree.training.stance.samples import Sample

_BATCH_TOKENS = 1_000
_FEWEST_STEPS = 3


def fine_tune(
    start: StanceFolder,
    samples: Sequence[Sample],
    settings: Settings,
    checkpoint: Path,
    progress: Progress,
) -> bytes:
    """Train, resuming from `checkpoint` if it exists, and return the new adapter's file."""
    network, tokenizer = trained_encoder(start), Tokenizer(start.base)
    total, drawn = settings.epochs * len(samples), 0

    def shuffled() -> Iterator[Sample]:
        nonlocal drawn
        chance = random.Random(settings.seed)
        while True:  # the schedule ends the run
            for sample in chance.sample(samples, len(samples)):
                drawn += 1
                yield sample

    try:
        network.to(settings.device)
        schedule = _schedule(samples, tokenizer, settings, start.window_tokens)
        train(
            network,
            tokenizer,
            shuffled(),
            schedule,
            checkpoint,
            after_step=lambda: progress.show(min(drawn, total), total),
        )
    except torch.OutOfMemoryError as error:
        raise ModelError(
            "The GPU ran out of memory. Free it, or add --device cpu, and run the same command "
            "to resume.",
            "out_of_memory",
        ) from error
    except SafetensorError as error:
        raise ModelError(
            f"Cannot read or write {checkpoint}: {error}. Make room on its disk, or delete it if "
            "it is damaged, and run the same command.",
            "stale_checkpoint",
        ) from error
    adapter = {name: value.half().cpu() for name, value in trainable(network).items()}
    if not all(value.isfinite().all() for value in adapter.values()):
        raise InputError(
            "Training diverged. Lower --learning-rate, and choose a new output folder.", "diverged"
        )
    return save(adapter)


def _schedule(
    samples: Sequence[Sample], tokenizer: Tokenizer, settings: Settings, window_tokens: int
) -> Schedule:
    # The loop varies its windows. The smallest cost the most, so no epoch is cut short.
    tokens = settings.epochs * sum(
        len(window.tokens)
        for sample in samples
        for window in lay_out(
            tokenizer,
            sample.claim,
            [line.text for line in sample.lines],
            [line.paragraph for line in sample.lines],
            size=2 * window_tokens // 3,
        )
    )
    return Schedule(
        tokens,
        decay_from=tokens // 2,
        warm_up=tokens // 10 + 1,
        peak=settings.learning_rate,
        batch_tokens=min(_BATCH_TOKENS, tokens // _FEWEST_STEPS),
        window_tokens=window_tokens,
    )
