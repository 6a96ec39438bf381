"""Training the selector on articles whose sentences are labelled."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional as F

from stancetree.models.selector.features import Features
from stancetree.training.selector.network import SelectorNetwork

_BATCH = 16
_USUAL_SENTENCES = 30
_RANKING = 0.3


@dataclass(frozen=True)
class Lesson:
    """One claim on one article. `marks`, [sentences, 3], has key, held and reported sentences.

    Key sentences are ranked against the rest only where they show a side.
    """

    features: Features
    marks: NDArray[np.bool_]
    takes_a_side: bool
    weight: float = 1.0


def train_selector(lessons: Sequence[Lesson], epochs: int) -> dict[str, NDArray[np.float16]]:
    torch.manual_seed(0)
    chance = random.Random(0)
    network = SelectorNetwork(lessons[0].features.rows.shape[1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    steps = epochs * math.ceil(len(lessons) / _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, steps + 1, pct_start=0.1)
    for _ in range(epochs):
        shuffled = chance.sample(lessons, len(lessons))
        for first in range(0, len(shuffled), _BATCH):
            batch = shuffled[first : first + _BATCH]
            torch.autograd.backward([_loss(network(own.features), own) for own in batch])
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
    return {name: value.half().numpy() for name, value in network.state_dict().items()}


def _loss(logits: Tensor, lesson: Lesson) -> Tensor:
    marks = torch.from_numpy(lesson.marks).float()
    loss = F.binary_cross_entropy_with_logits(logits, marks, reduction="sum") / _USUAL_SENTENCES
    if lesson.takes_a_side and (keys := marks[:, 0]).any():
        loss = loss + _RANKING * F.cross_entropy(logits[:, 0], keys / keys.sum())
    return lesson.weight * loss
