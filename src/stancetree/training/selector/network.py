"""The selector in torch. `models.selector.model` runs its weights without it."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from stancetree.models.relevance import WIDTH
from stancetree.models.selector.features import MATCH_VIEWS, Features

_HIDDEN = 96
_WEIGHINGS = 2  # ways to weigh the claim's tokens
_VECTORS = 2 * WIDTH  # a row's first columns, which could learn the topics by heart


class SelectorNetwork(nn.Module):
    """Scores each sentence beside its neighbours and the whole article."""

    def __init__(self, columns: int) -> None:
        super().__init__()
        self.importance = nn.Linear(WIDTH, _WEIGHINGS)
        self.hidden = nn.Linear(columns + MATCH_VIEWS * _WEIGHINGS, _HIDDEN)
        self.context = nn.Linear(4 * _HIDDEN, _HIDDEN)
        self.output = nn.Linear(_HIDDEN, 3)

    def forward(self, features: Features) -> Tensor:
        """Return logits, [sentences, 3]: of being a key sentence, held, and reported."""
        rows, matches, claim = (
            torch.from_numpy(own).float()
            for own in (features.rows, features.matches, features.claim)
        )
        covered = matches @ self.importance(claim).softmax(0)
        inputs = [self._drop(rows[:, :_VECTORS], 0.3), rows[:, _VECTORS:], *covered]
        own = self._drop(self.hidden(torch.cat(inputs, 1)).relu(), 0.2)
        padded = F.pad(own, (0, 0, 1, 1))
        around = torch.cat([own, padded[:-2], padded[2:], own.mean(0).expand_as(own)], 1)
        logits: Tensor = self.output(own + self._drop(self.context(around).relu(), 0.1))
        return logits

    def _drop(self, values: Tensor, share: float) -> Tensor:
        return F.dropout(values, share, self.training)
