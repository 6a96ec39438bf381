"""Frozen word vectors: derived from the relevance encoder, or listed as GloVe lists them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Self

import numpy as np
from safetensors import safe_open

from stancetree.models.catalog import MINILM
from stancetree.runtime import hub
from stancetree.runtime.session import Floats
from stancetree.runtime.tokenizer import Tokenizer

_DERIVED_WIDTH = 100
_REMEMBERED_WORDS = 50_000


class DerivedVectors:
    """A word's vector is the sum of its pieces' rows in MiniLM's embedding table, projected.

    `projection`, [384, width], is stored with a model, because principal axes can differ in sign
    from one linear algebra library to the next.
    """

    def __init__(self, projection: Floats) -> None:
        self.projection = projection
        self.width: int = projection.shape[1]
        self._pieces = _centred_pieces() @ projection
        self._tokenizer = Tokenizer(MINILM)
        self._vector = lru_cache(_REMEMBERED_WORDS)(self._derive)

    @classmethod
    def fit(cls) -> Self:
        """Project on the table's first principal axes."""
        pieces = _centred_pieces()
        _, axes = np.linalg.eigh(pieces.T @ pieces)
        return cls(_as_stored(axes[:, ::-1][:, :_DERIVED_WIDTH]))

    def look_up(self, words: Sequence[str]) -> Floats:
        """Return vectors whose entries have a mean square of 1, [words, width]."""
        return np.array([self._vector(word) for word in words], np.float32).reshape(-1, self.width)

    def _derive(self, word: str) -> Floats:
        [tokens] = self._tokenizer.encode([word])
        return _rescaled(self._pieces[tokens.ids].sum(0))


class ListedVectors:
    """A row of `table` for each of `words`. Any other word's vector is zero."""

    def __init__(self, words: Sequence[str], table: Floats) -> None:
        self.words, self.table = words, _as_stored(table)
        self.width: int = table.shape[1]
        self._rows = {word: row for row, word in enumerate(words)}

    def look_up(self, words: Sequence[str]) -> Floats:
        """Return vectors whose entries have a mean square of 1, [words, width]."""
        vectors = np.zeros((len(words), self.width), np.float32)
        for place, word in enumerate(words):
            if word in self._rows:
                vectors[place] = self.table[self._rows[word]]
        return _rescaled(vectors)


WordVectors = DerivedVectors | ListedVectors


def _centred_pieces() -> Floats:
    with safe_open(hub.checkpoint_file(MINILM, "model.safetensors"), "numpy") as checkpoint:
        table: Floats = checkpoint.get_tensor("embeddings.word_embeddings.weight")
    centred: Floats = table - table.mean(0)
    return centred


def _rescaled(vectors: Floats) -> Floats:
    rescaled: Floats = vectors / np.sqrt(np.square(vectors).mean(-1, keepdims=True) + 1e-12)
    return rescaled


def _as_stored(values: Floats) -> Floats:
    """Round to half precision now, so that training sees just what a saved model will."""
    return values.astype(np.float16).astype(np.float32)
