"""DeBERTa-v3's encoder (He et al., 2023), arranged for training on a CPU.

It computes what the `transformers` class does, and a test holds the two together. It differs in
what it leaves out: windows lie end to end with no padding, only the relative positions that occur
are scored, and the last layer is computed for the marked tokens alone. Parameters keep their
checkpoint names, so that the exported graph can be filled straight from the checkpoint.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn import functional as F


@dataclass(frozen=True)
class Shape:
    """The sizes of an encoder; the defaults are DeBERTa-v3-base's."""

    vocabulary: int = 128_100
    hidden: int = 768
    heads: int = 12
    layers: int = 12
    buckets: int = 256
    max_distance: int = 512
    epsilon: float = 1e-7

    @classmethod
    def from_config(cls, config: Mapping[str, Any]) -> Self:
        names = ("vocab_size", "hidden_size", "num_attention_heads", "num_hidden_layers")
        distances = ("position_buckets", "max_position_embeddings")
        return cls(*(config[name] for name in (*names, *distances, "layer_norm_eps")))


class Group(nn.Module):
    """Named children and nothing more, to reproduce a checkpoint's paths."""

    def __init__(self, **children: nn.Module) -> None:
        super().__init__()
        for name, child in children.items():
            self.add_module(name, child)

    def __getattr__(self, name: str) -> "Group":
        return super().__getattr__(name)  # type: ignore[return-value]


@dataclass(frozen=True)
class Positions:
    """Which rows of the position table a window uses, and which one each pair of tokens takes."""

    rows: Tensor  # [used]
    by_query: Tensor  # [length, length], indexing `rows`
    by_key: Tensor  # the same, transposed


def relative_positions(tokens: Tensor, shape: Shape) -> Positions:
    """Bucket distances: exactly when near, and logarithmically beyond half the buckets."""
    place = torch.ones_like(tokens).cumsum(0) - 1
    near = shape.buckets // 2
    growth = (near - 1) / math.log((shape.max_distance - 1) / near)
    far = torch.ceil(torch.log(place.clamp(min=1).float() / near) * growth).long() + near
    bucket = torch.where(place <= near, place, far)
    distance = place[:, None] - place[None, :]
    signed = bucket[distance.abs()] * distance.sign()
    row = (signed + shape.buckets).clamp(0, 2 * shape.buckets - 1)
    first, last = row[0, -1], row[-1, 0]
    rows = torch.arange(first, last + 1, device=tokens.device)  # type: ignore[call-overload]
    return Positions(rows, row - first, (row - first).t().contiguous())


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        size = shape.hidden

        def output(width: int) -> Group:
            return Group(dense=nn.Linear(width, size), LayerNorm=nn.LayerNorm(size, shape.epsilon))

        self.heads, self.head_size = shape.heads, size // shape.heads
        self.attention = Group(output=output(size))
        projections = {f"{role}_proj": nn.Linear(size, size) for role in ("query", "key", "value")}
        self.attention.add_module("self", Group(**projections))
        self.intermediate = Group(dense=nn.Linear(size, 4 * size))
        self.output = output(4 * size)

    def forward(
        self, states: Tensor, table: Tensor, windows: Sequence[Positions], keep: Tensor | None
    ) -> Tensor:
        """Map [tokens, hidden] to the same, or to the rows in `keep` alone."""
        project = self.attention.self
        scale = (3 * self.head_size) ** -0.5
        content = (
            project.query_proj(states) * scale,
            project.key_proj(states),
            project.value_proj(states),
        )
        position = (project.query_proj(table) * scale, project.key_proj(table))
        if len(windows) == 1:  # no split, so that an exported graph takes any length
            context = self._attend(*content, *position, windows[0])
        else:
            lengths = [len(window.by_query) for window in windows]
            parts = zip(*(tensor.split(lengths) for tensor in content), windows, strict=True)
            context = torch.cat([self._attend(q, k, v, *position, at) for q, k, v, at in parts])
        if keep is not None:
            states, context = states[keep], context[keep]
        states = self.attention.output.LayerNorm(states + self.attention.output.dense(context))
        widened = F.gelu(self.intermediate.dense(states))
        result: Tensor = self.output.LayerNorm(states + self.output.dense(widened))
        return result

    def _attend(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        table_query: Tensor,
        table_key: Tensor,
        at: Positions,
    ) -> Tensor:
        query, key, value = map(self._by_head, (query, key, value))
        table_query, table_key = (
            self._by_head(t.index_select(0, at.rows)) for t in (table_query, table_key)
        )
        to_position = (query @ table_key.transpose(1, 2)).gather(
            2, at.by_query.expand(self.heads, -1, -1)
        )
        from_position = (key @ table_query.transpose(1, 2)).gather(
            2, at.by_key.expand(self.heads, -1, -1)
        )
        scores = query @ key.transpose(1, 2) + to_position + from_position.transpose(1, 2)
        return (scores.softmax(-1) @ value).transpose(0, 1).flatten(1)

    def _by_head(self, states: Tensor) -> Tensor:
        return states.reshape(-1, self.heads, self.head_size).transpose(0, 1)


class Deberta(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.layers = [Layer(shape) for _ in range(shape.layers)]
        self.embeddings = Group(
            word_embeddings=nn.Embedding(shape.vocabulary, shape.hidden),
            LayerNorm=nn.LayerNorm(shape.hidden, shape.epsilon),
        )
        self.encoder = Group(
            layer=nn.ModuleList(self.layers),
            rel_embeddings=nn.Embedding(2 * shape.buckets, shape.hidden),
            LayerNorm=nn.LayerNorm(shape.hidden, shape.epsilon),
        )

    def forward(self, windows: Sequence[Tensor], marks: Tensor) -> list[Tensor]:
        """Return each layer's states for the joined windows; the last layer's at `marks` alone."""
        positions = [relative_positions(window, self.shape) for window in windows]
        words = self.embeddings.word_embeddings(torch.cat(list(windows)))
        states: list[Tensor] = [self.embeddings.LayerNorm(words.float())]
        table = self.encoder.LayerNorm(self.encoder.rel_embeddings.weight)
        for layer in self.layers:
            keep = marks if layer is self.layers[-1] else None
            states.append(layer(states[-1], table, positions, keep))
        return states[1:]
