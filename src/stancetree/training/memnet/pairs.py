"""Labelled pairs as tensors. A batch encodes each of its claims and articles once."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from stancetree.evaluation.examples import Example
from stancetree.models.memnet.lexicon import Lexicon, Weights, cosine
from stancetree.models.memnet.text import NGRAM, PARAGRAPHS, read_paragraphs, split_words
from stancetree.models.memnet.vectors import WordVectors
from stancetree.records.result import STANCES
from stancetree.text.sentences import split_sentences

_WORD_DROPOUT = 0.25
_MOST_PADDING = 1.6  # a bucket's longest text over its shortest


@dataclass(frozen=True)
class Batch:
    """Passages padded in buckets of like length, and where each pair's are among them.

    `rows`, `claims` and `labels` are [pairs]; `paragraphs`, `present` and `tfidf` are
    [pairs, PARAGRAPHS].
    """

    rows: Tensor
    buckets: list[tuple[Tensor, Tensor]]
    claims: Tensor
    paragraphs: Tensor
    present: Tensor
    tfidf: Tensor
    bags: Tensor
    labels: Tensor

    def beside(self, network: nn.Module) -> "Batch":
        """Return the batch on the network's device."""
        device = next(network.parameters()).device
        moved: dict[str, Any] = {
            name: own.to(device) for name, own in vars(self).items() if isinstance(own, Tensor)
        }
        buckets = [(vectors.to(device), lengths.to(device)) for vectors, lengths in self.buckets]
        return replace(self, buckets=buckets, **moved)

    def encode(self, encoder: nn.Module) -> tuple[Tensor, Tensor]:
        """Return the first output of `encoder` for each pair's claim and for its paragraphs."""
        thin = partial(nn.functional.dropout1d, p=_WORD_DROPOUT, training=encoder.training)
        encoded = torch.cat(
            [encoder(thin(vectors), lengths)[0] for vectors, lengths in self.buckets]
        )
        paragraphs = encoded.index_select(0, self.paragraphs.flatten())
        return encoded.index_select(0, self.claims), paragraphs.unflatten(0, (-1, PARAGRAPHS))


@dataclass(frozen=True)
class _Text:
    passages: list[int]
    passage_weights: list[Weights]
    weights: Weights
    bag: Tensor


class Pairs:
    def __init__(self, examples: Sequence[Example], lexicon: Lexicon, vectors: WordVectors) -> None:
        self.labels = torch.tensor([STANCES.index(example.label) for example in examples])
        self._lexicon = lexicon
        self._word_ids: dict[str, int] = {}
        self._passages: list[Tensor] = []
        claims = {
            claim: self._add(claim, [split_words(claim)])
            for claim in dict.fromkeys(example.claim for example in examples)
        }
        articles = {
            text: self._add(text, [p.words for p in read_paragraphs(text, split_sentences(text))])
            for text in dict.fromkeys(example.text for example in examples)
        }
        self._pairs = [(claims[example.claim], articles[example.text]) for example in examples]
        self._cosines = torch.from_numpy(np.array([_cosines(*p) for p in self._pairs], np.float32))
        # The encoders ignore padding, so it can be any row; this one is for a text with no words.
        self._table = torch.from_numpy(vectors.look_up([*self._word_ids, ""]))

    def __len__(self) -> int:
        return len(self._pairs)

    def balanced(self, count: int, chance: random.Random) -> list[int]:
        """Draw about `count` rows, as many of each class, repeating only when a class runs out."""
        classes = [
            (self.labels == label).nonzero()[:, 0].tolist() for label in self.labels.unique()
        ]
        each = max(1, count // len(classes))
        return [
            row
            for rows in classes
            for row in rows * (each // len(rows)) + chance.sample(rows, each % len(rows))
        ]

    def batches(
        self, rows: Iterable[int], *, articles: int, chance: random.Random | None = None
    ) -> Iterator[Batch]:
        """Yield `rows` with all of an article's in one batch, shuffled if `chance` is given."""
        by_article = defaultdict(list)
        for row in rows:
            by_article[self._pairs[row][1].passages[0]].append(row)
        groups = list(by_article.values())
        if chance:
            chance.shuffle(groups)
        for first in range(0, len(groups), articles):
            yield self._batch([row for group in groups[first : first + articles] for row in group])

    def _add(self, text: str, passages: list[tuple[str, ...]]) -> _Text:
        passages = passages or [()]
        first = len(self._passages)
        for words in passages:
            ids = [self._word_ids.setdefault(word, len(self._word_ids)) for word in words]
            self._passages.append(torch.tensor(ids, dtype=torch.long))
        whole = split_words(text)
        return _Text(
            list(range(first, len(self._passages))),
            [self._lexicon.weigh(words) for words in passages],
            self._lexicon.weigh(whole),
            torch.from_numpy(self._lexicon.bag_of(whole)),
        )

    def _batch(self, rows: list[int]) -> Batch:
        claims, articles = zip(*(self._pairs[row] for row in rows), strict=True)
        needed = {passage for text in claims + articles for passage in text.passages}
        order = sorted(needed, key=lambda passage: (-self._passages[passage].numel(), passage))
        place = {passage: at for at, passage in enumerate(order)}
        paragraphs = torch.tensor([_filled([place[p] for p in a.passages], -1) for a in articles])
        cosines = self._cosines[rows]
        bags = [torch.stack([text.bag for text in texts]) for texts in (claims, articles)]
        return Batch(
            rows=torch.tensor(rows),
            buckets=list(self._buckets([self._passages[passage] for passage in order])),
            claims=torch.tensor([place[claim.passages[0]] for claim in claims]),
            paragraphs=paragraphs.clamp(min=0),
            present=paragraphs >= 0,
            tfidf=cosines[:, 1:],
            bags=torch.cat([cosines[:, :1], *bags], 1),
            labels=self.labels[rows],
        )

    def _buckets(self, longest_first: list[Tensor]) -> Iterator[tuple[Tensor, Tensor]]:
        lengths = torch.tensor([ids.numel() for ids in longest_first])
        first = 0
        while first < len(lengths):
            last = int((lengths.clamp(min=2 * NGRAM) * _MOST_PADDING >= lengths[first]).sum())
            ids = nn.utils.rnn.pad_sequence(longest_first[first:last], True, padding_value=-1)
            ids = nn.functional.pad(ids, (0, max(0, NGRAM - ids.shape[1])), value=-1)
            yield self._table[ids], lengths[first:last]
            first = last


def _cosines(claim: _Text, article: _Text) -> list[float]:
    each = [cosine(claim.weights, weights) for weights in article.passage_weights]
    return [cosine(claim.weights, article.weights), *_filled(each, 0)]


def _filled(values: Sequence[float], filler: int) -> list[float]:
    return [*values, *[filler] * (PARAGRAPHS - len(values))]
