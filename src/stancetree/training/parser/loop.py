"""Training the discourse parser: segmentation, splits and labels together, a document a step."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from stancetree.models.parser.features import Ints, Passage
from stancetree.training.parser.examples import Example
from stancetree.training.parser.network import HIDDEN, ParserNetwork
from stancetree.training.precision import mixed_precision

log = logging.getLogger(__name__)

_ROW = 96


@dataclass(frozen=True)
class Settings:
    epochs: int = 20
    learning_rate: float = 2.5e-3
    weight_decay: float = 0.1
    stray: float = 0.1
    boundary_weight: float = 8.0
    syntax_weight: float = 1.0
    average_decay: float = 0.997
    seed: int = 0


def train_parser(examples: Sequence[Example], settings: Settings) -> ParserNetwork:
    """Return a network whose weights are a moving average of the trained ones."""
    torch.manual_seed(settings.seed)
    rng = random.Random(settings.seed)
    network = ParserNetwork()
    # The encoder was tuned for meaning, and EDUs turn on syntax, so that is taught on the side.
    tagger = nn.Linear(HIDDEN, 1 + max(int(example.syntax.max()) for example in examples))
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(settings.average_decay))
    parameters = [*network.parameters(), *tagger.parameters()]
    optimizer = torch.optim.AdamW(
        parameters,
        settings.learning_rate,
        (0.9, 0.98),
        weight_decay=settings.weight_decay,
        fused=True,
    )
    steps = settings.epochs * len(examples)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: float(np.interp(step + 1, [1, 0.05 * steps, steps], [0.04, 1, 0.1]))
    )
    for epoch in range(1, settings.epochs + 1):
        total = 0.0
        for example in rng.sample(examples, len(examples)):
            loss = _loss(network, tagger, example, settings, rng)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(parameters, 2.0)
            optimizer.step()
            schedule.step()
            average.update_parameters(network)
            total += loss.item()
        log.info("Epoch %d of %d: loss %.3f", epoch, settings.epochs, total / len(examples))
    assert isinstance(average.module, ParserNetwork)
    return average.module.eval()


def _loss(
    network: ParserNetwork,
    tagger: nn.Module,
    example: Example,
    settings: Settings,
    rng: random.Random,
) -> Tensor:
    passage, layout = example.passage, example.layout
    rows, places = _pack(passage)
    states, spellings = torch.tensor(passage.states[rows]), torch.tensor(passage.spellings[rows])
    with mixed_precision():
        layers = network.tokens.layers(states, spellings)
    lower, hidden = (layer.flatten(0, 1).index_select(0, places).float() for layer in layers)

    opens = torch.zeros(len(hidden)).index_fill_(0, torch.tensor(example.ranges[:, 0]), 1)
    boundary = functional.binary_cross_entropy_with_logits(
        network.tokens.boundary(hidden)[:, 0], opens
    )
    tags, functions = torch.tensor(example.syntax).T
    syntax = functional.cross_entropy(tagger(lower), tags)
    syntax += functional.cross_entropy(tagger(hidden), functions)

    topics = torch.tensor(passage.topics(example.ranges))
    vectors = network.pool(hidden, torch.tensor(example.ranges), topics)
    split_table, label_table = network(vectors, torch.tensor(layout.unit_features()))

    def scored(head: nn.Module, table: Tensor, candidates: Ints) -> Tensor:
        features = torch.tensor(layout.split_features(candidates))
        scores: Tensor = head(table, torch.tensor(candidates), features)
        return scores

    spans = example.decisions(settings.stray, rng)
    best = [example.oracle(candidates) for candidates in spans]
    scores = scored(network.splits, split_table, np.concatenate(spans))[:, 0]
    by_span = pad_sequence(list(scores.split([len(span) for span in spans])), True, -torch.inf)
    splits = functional.cross_entropy(by_span, torch.tensor(best))

    gold = np.stack([span[example.oracle(span)] for span in example.decisions(0, rng)])
    labels = functional.cross_entropy(
        scored(network.labels, label_table, gold),
        torch.tensor(example.labels[gold[:, 1]]),
        label_smoothing=0.05,
    )
    return settings.boundary_weight * boundary + settings.syntax_weight * syntax + splits + labels


def _pack(passage: Passage) -> tuple[Ints, Tensor]:
    """Lay tokens out in equal rows, and say where each token's own copy lies in them.

    A sentence that overruns its row starts the next one, so that it is read whole if it fits.
    """
    size, markers = len(passage.spans), passage.markers
    starts = [0]
    while starts[-1] + _ROW < size:
        latest = markers[np.searchsorted(markers, starts[-1] + _ROW, "right") - 1]
        starts.append(latest if latest > starts[-1] else starts[-1] + _ROW)
    rows = np.add.outer(starts, np.arange(_ROW))
    own = rows < np.array([*starts[1:], size])[:, None]
    return rows % size, torch.tensor(np.flatnonzero(own))
