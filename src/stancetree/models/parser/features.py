"""What the discourse parser's networks read. Training and parsing both build it here."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from stancetree.discourse.document import Edu
from stancetree.discourse.forest import Reals
from stancetree.models.relevance import EncodedText
from stancetree.runtime.session import Floats
from stancetree.text.sentences import Sentence

Ints = NDArray[np.int64]

SPELLING_BUCKETS = 8192
UNIT_FEATURES = 13
SPLIT_FEATURES = 28
_COHESION_WINDOWS = (1, 3, 8)


class Break(IntEnum):
    """The strongest boundary that lies between two EDUs."""

    CLAUSE = 0
    SENTENCE = 1
    PARAGRAPH = 2


@dataclass(frozen=True, slots=True)
class Passage:
    """The tokens of a run of sentences. Each opens with a marker, whose span is empty."""

    states: Floats  # [tokens, WIDTH]
    spellings: Ints  # [tokens, 3]: hashes of the token, its ending and its shape
    spans: Ints  # [tokens, 2], in the whole text

    @property
    def markers(self) -> Ints:
        return np.flatnonzero(self.spans[:, 0] == self.spans[:, 1])

    def token_ranges(self, edus: Sequence[Edu]) -> Ints:
        """Return each EDU's first and last token. One with no tokens borrows the token before."""
        last = np.searchsorted(self.spans[:, 0], [edu.end for edu in edus]) - 1
        first = np.searchsorted(self.spans[:, 1], [edu.start for edu in edus], "right")
        return np.stack([np.minimum(first, last), last], 1)

    def topics(self, ranges: Ints) -> Floats:
        """Return a unit vector for what each range of tokens is about."""
        sums = np.stack([self.states[first : last + 1].sum(0) for first, last in ranges])
        topics: Floats = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return topics


def read_passage(
    text: str, encoded: Sequence[tuple[Sentence, EncodedText]], *, paragraph: int | None = None
) -> Passage:
    """Join sentences' tokens. `paragraph` is that of the sentence before them, if there is one."""
    states, spellings, spans = [], [], []
    for sentence, tokens in encoded:
        marker = "<sentence>" if sentence.paragraph == paragraph else "<paragraph>"
        paragraph = sentence.paragraph
        states += [tokens.vector[None], tokens.states]
        spellings.append([_bucket(marker)] * 3)
        spans.append((sentence.start, sentence.start))
        for first, last in tokens.offsets:
            start, end = sentence.start + first, sentence.start + last
            spellings.append(_spelling(text[start:end], text[start - 1] if first else " "))
            spans.append((start, end))
    return Passage(np.concatenate(states), np.array(spellings, np.int64), np.array(spans, np.int64))


def find_breaks(sentences: Sequence[Sentence], edus: Sequence[Edu]) -> Ints:
    """Return the `Break` before each EDU, and after the last."""
    inner = [
        (before.sentence != after.sentence)
        + (sentences[before.sentence].paragraph != sentences[after.sentence].paragraph)
        for before, after in pairwise(edus)
    ]
    return np.array([Break.PARAGRAPH, *inner, Break.PARAGRAPH], np.int64)


class Layout:
    """The breaks, lengths and topical cohesion of a run of EDUs that is parsed as a whole."""

    def __init__(self, edus: Sequence[Edu], breaks: Ints, topics: Floats) -> None:
        self.size = len(edus)
        self._breaks, self._lengths = breaks, [edu.end - edu.start for edu in edus]
        self._kinds = np.stack([breaks >= kind for kind in Break], 1)
        self._kinds_before = np.pad(self._kinds.cumsum(0), ((1, 0), (0, 0)))
        # A summed-area table gives the similarity of any two spans in constant time.
        similarities = (topics @ topics.T).astype(np.float64)
        self._table = np.pad(similarities.cumsum(0).cumsum(1), ((1, 0), (1, 0)))

    def candidates(self, start: int, end: int) -> Ints:
        """Return rows of (start, split, end). A sentence is split only once it stands alone."""
        splits = np.arange(start + 1, end)
        between = splits[self._breaks[splits] >= Break.SENTENCE]
        splits = between if len(between) else splits
        return np.stack([np.full_like(splits, start), splits, np.full_like(splits, end)], 1)

    def unit_features(self) -> Floats:
        """Return [EDUs, UNIT_FEATURES]."""
        at = np.arange(self.size)
        zero, size = np.zeros_like(at), np.full_like(at, self.size)
        columns = [
            self._kinds[:-1, 1:],
            self._kinds[1:, 1:],
            np.log1p(self._lengths) - 3.5,
            at / self.size,
            1 / (at + 1),
            1 / (self.size - at),
            self._cosine(at, at + 1, zero, size),
            self._cosine(at, at + 1, zero, zero + 1),
            *(
                self._cosine(np.maximum(at - width, 0), at, at, np.minimum(at + width, self.size))
                for width in _COHESION_WINDOWS
            ),
        ]
        return np.column_stack(columns).astype(np.float32)

    def split_features(self, candidates: Ints) -> Floats:
        """Return [candidates, SPLIT_FEATURES]."""
        start, split, end = candidates.T
        left = self._kinds_before[split] - self._kinds_before[start + 1]
        right = self._kinds_before[end] - self._kinds_before[split + 1]
        columns = [
            *(self._kinds[edge, 1:] for edge in (start, split, end)),
            *(np.log1p(inside) / 2 for inside in (left, right)),
            *(inside == 0 for inside in (left, right)),
            start == 0,
            end == self.size,
            (split - start) / (end - start),
            self._cosine(start, split, split, end),
            self._cosine(start, split, split, split + 1),
            self._cosine(split - 1, split, split, end),
            self._cosine(start, start + 1, split, split + 1),
            *(
                3 * self._total(first, last, other, stop) / ((last - first) * (stop - other)) - 1
                for first, last, other, stop in (
                    (start, split, start, split),
                    (split, end, split, end),
                    (start, split, split, end),
                )
            ),
        ]
        return np.column_stack(columns).astype(np.float32)

    def _total(self, start: Ints, end: Ints, other: Ints, stop: Ints) -> Reals:
        table = self._table
        total: Reals = table[end, stop] - table[start, stop]
        total -= table[end, other] - table[start, other]
        return total

    def _cosine(self, start: Ints, end: Ints, other: Ints, stop: Ints) -> Reals:
        """Compare two spans' topics, rescaled so that usual values lie around zero."""
        norms = self._total(start, end, start, end) * self._total(other, stop, other, stop)
        cosines = self._total(start, end, other, stop) / np.sqrt(np.maximum(norms, 1e-6))
        rescaled: Reals = 3 * cosines - 1
        return rescaled


def _spelling(token: str, before: str) -> list[int]:
    shape = (token[:1].isupper(), token.isupper(), token.isdigit(), token.isalnum())
    spacing = (before.isspace(), before.isalnum())
    word = token.lower()
    return [_bucket(word), _bucket(f"-{word[-3:]}"), _bucket(f"{shape}{spacing}")]


def _bucket(key: str) -> int:
    return zlib.crc32(key.encode(errors="replace")) % SPELLING_BUCKETS
