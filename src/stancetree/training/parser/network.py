"""The discourse parser's networks, which read the frozen relevance encoder's token states."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from stancetree.discourse.relations import LABELS
from stancetree.models.parser.features import SPELLING_BUCKETS, SPLIT_FEATURES, UNIT_FEATURES
from stancetree.models.relevance import WIDTH

HIDDEN = 256
_SPELLING = 32
_PAIR = 128


class Dropout(nn.Module):
    """Dropout at a rate of one in four, from random bytes: torch's own is slow on a CPU."""

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        words = torch.empty(values.numel() // 8 + 1, dtype=torch.int64).random_()
        kept = (words.view(torch.uint8)[: values.numel()] & 3).clamp_(max=1)
        return values * kept.view(values.shape).to(values.dtype).div_(0.75)


class TokenReader(nn.Module):
    """Reads tokens in context, and scores each as the start of an EDU."""

    def __init__(self) -> None:
        super().__init__()
        self.drop = Dropout()
        self.spelling = nn.Embedding(SPELLING_BUCKETS, _SPELLING)
        nn.init.normal_(self.spelling.weight, std=0.2)
        self.mix = nn.Linear(WIDTH + 3 * _SPELLING, HIDDEN)
        self.lower = _bidirectional(HIDDEN)
        self.upper = _bidirectional(HIDDEN)
        self.boundary = nn.Sequential(nn.Linear(HIDDEN, _PAIR), nn.GELU(), nn.Linear(_PAIR, 1))

    def layers(
        self, states: Tensor, spellings: Tensor, extra: Tensor | float = 0.0
    ) -> tuple[Tensor, Tensor]:
        """Return the lower and upper layers' states, each [rows, tokens, HIDDEN], as `extra` is."""
        inputs = [functional.layer_norm(states, [WIDTH]), 3 * self.spelling(spellings).flatten(2)]
        mixed = functional.gelu(self.mix(self.drop(torch.cat(inputs, 2))))
        lower = self.drop(self.lower(self.drop(mixed + extra))[0])
        return lower, lower + self.drop(self.upper(lower)[0])

    def forward(self, states: Tensor, spellings: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.layers(states[None], spellings[None])[1][0]
        return hidden, self.boundary(hidden)[:, 0]


class UnitPooler(nn.Module):
    """Sums up each EDU from its first token, its last, their mean and its topic."""

    def __init__(self) -> None:
        super().__init__()
        self.drop = Dropout()
        self.form = nn.Linear(3 * HIDDEN, HIDDEN)
        self.topic = nn.Linear(WIDTH, HIDDEN, bias=False)

    def forward(self, hidden: Tensor, ranges: Tensor, topics: Tensor) -> Tensor:
        first, last = ranges[:, 0], ranges[:, 1]
        mean = _span_means(_running_sums(hidden), first, last + 1)
        ends = [hidden.index_select(0, edge) for edge in (first, last)]
        vectors: Tensor = self.form(torch.cat([*ends, mean], 1)) + self.topic(self.drop(5 * topics))
        return vectors


class SplitHead(nn.Module):
    """Scores a (start, split, end) from the edges and means of the two spans that it makes."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.drop = Dropout()
        self.project = nn.Linear(HIDDEN, 6 * _PAIR, bias=False)
        self.layout = nn.Linear(SPLIT_FEATURES, _PAIR)
        self.score = nn.Sequential(
            nn.Linear(2 * _PAIR, _PAIR), nn.GELU(), nn.Linear(_PAIR, outputs)
        )

    def table(self, units: Tensor) -> Tensor:
        """Project each EDU once, not once for each candidate: [6, EDUs + 1, _PAIR]."""
        parts = self.project(self.drop(units)).chunk(6, 1)
        opening = [functional.pad(part, (0, 0, 0, 1)) for part in parts[:2]]
        closing = [functional.pad(part, (0, 0, 1, 0)) for part in parts[2:4]]
        return torch.stack([*opening, *closing, *map(_running_sums, parts[4:])])

    def forward(self, table: Tensor, candidates: Tensor, features: Tensor) -> Tensor:
        parts = table.unbind()
        left, right = (
            parts[side].index_select(0, candidates[:, side])
            + parts[2 + side].index_select(0, candidates[:, side + 1])
            + _span_means(parts[4 + side], candidates[:, side], candidates[:, side + 1])
            for side in (0, 1)
        )
        summed = functional.gelu(left + right + self.layout(features))
        scores: Tensor = self.score(self.drop(torch.cat([summed, left.tanh() * right.tanh()], 1)))
        return scores


class ParserNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.drop = Dropout()
        self.tokens = TokenReader()
        self.pool = UnitPooler()
        self.layout = nn.Linear(UNIT_FEATURES, HIDDEN)
        self.context = _bidirectional(HIDDEN)
        self.splits = SplitHead(1)
        self.labels = SplitHead(len(LABELS))

    def forward(self, vectors: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        """Read a document's EDUs in context, and return the two heads' tables."""
        units = functional.layer_norm(vectors + self.layout(features), [HIDDEN])
        units = units / 2 + self.context(self.drop(units)[None])[0][0]
        return self.splits.table(units), self.labels.table(units)


def _bidirectional(width: int) -> nn.LSTM:
    return nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)


def _running_sums(rows: Tensor) -> Tensor:
    return functional.pad(rows.cumsum(0), (0, 0, 1, 0))


def _span_means(sums: Tensor, start: Tensor, end: Tensor) -> Tensor:
    return (sums.index_select(0, end) - sums.index_select(0, start)) / (end - start)[:, None]
