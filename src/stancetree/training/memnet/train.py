"""From labelled pairs to a model folder."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch

from stancetree.errors import InputError
from stancetree.evaluation.examples import Example
from stancetree.models.memnet.folder import MemnetFolder, Variant
from stancetree.models.memnet.text import split_words
from stancetree.models.memnet.vectors import DerivedVectors, WordVectors
from stancetree.training.memnet.dataset import BAG_SIZE, Dataset
from stancetree.training.memnet.glove import read_glove
from stancetree.training.memnet.loop import Outcome, Schedule, fit
from stancetree.training.memnet.network import MemoryNetwork
from stancetree.training.memnet.saving import save_model

log = logging.getLogger(__name__)


def train(
    examples: Sequence[Example],
    output: Path,
    *,
    variant: Variant,
    schedule: Schedule,
    glove: Path | None = None,
) -> Outcome:
    """Train, resuming from `output`'s checkpoints if it has any, and write the model there."""
    checkpoints = output / "memnet-checkpoints"
    if not checkpoints.is_dir() and any(output.glob("*")):
        raise InputError(f"{output} holds other files. Choose a new or empty folder.", "bad_output")
    vectors = _vectors(examples, glove)
    dataset = Dataset.prepare(examples, vectors, bag_size=BAG_SIZE if variant == "tf" else 0)
    log.info(
        "Training on %d pairs, with %d more from held-out stories.",
        len(dataset.training),
        len(dataset.development),
    )
    build = partial(MemoryNetwork, variant, width=vectors.width, bag_size=len(dataset.lexicon.bag))
    try:
        checkpoints.mkdir(parents=True, exist_ok=True)
        network, outcome = fit(build, dataset, schedule, checkpoints)
        network.head.classifier.output.bias.data += torch.tensor(outcome.prior)
        name = output.resolve().name
        save_model(network, MemnetFolder(output, name, variant, dataset.lexicon, vectors))
    except OSError as error:
        raise InputError(f"Cannot write to {output}: {error.strerror}.", "bad_output") from error
    return outcome


def _vectors(examples: Sequence[Example], glove: Path | None) -> WordVectors:
    if glove is None:
        return DerivedVectors.fit()
    texts = {text for example in examples for text in (example.claim, example.text)}
    return read_glove(glove, {word for text in texts for word in split_words(text)})
