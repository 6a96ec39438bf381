"""The relevance encoder: MiniLM's token states, and sentence vectors pooled from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from stancetree.models.assembly import SHIPPED, assemble
from stancetree.models.catalog import MINILM
from stancetree.models.runtime import Floats, Session
from stancetree.models.tokenizer import Tokenizer

GRAPH = SHIPPED / "relevance" / "encoder.onnx"
WIDTH = 384
_PIECE = 254  # MiniLM was trained on 256 tokens; a longer text is read in pieces, never cut short
_TEXTS_AT_ONCE = 256
_BATCH_TOKENS = 256


@dataclass(frozen=True, slots=True)
class EncodedText:
    """A text's unit vector, [WIDTH]; its tokens' states, [tokens, WIDTH]; and their spans in it."""

    vector: Floats
    states: Floats
    offsets: list[tuple[int, int]]


class Embedder:
    def __init__(self) -> None:
        self._session = Session(assemble(GRAPH, MINILM))
        self._tokenizer = Tokenizer(MINILM)

    def embed(self, texts: Sequence[str]) -> Floats:
        """Return unit vectors, [texts, WIDTH], whose dot products are cosine similarities."""
        vectors = np.empty((len(texts), WIDTH), np.float32)
        for row, encoded in enumerate(self.encode(texts)):
            vectors[row] = encoded.vector
        return vectors

    def encode(self, texts: Sequence[str]) -> Iterator[EncodedText]:
        """Encode each text alone, in order, holding the states of only a few at a time."""
        cls, sep = self._tokenizer.cls, self._tokenizer.sep
        for first in range(0, len(texts), _TEXTS_AT_ONCE):
            tokenised = self._tokenizer.encode(texts[first : first + _TEXTS_AT_ONCE])
            pieces = [
                [
                    [cls, *text.ids[at : at + _PIECE], sep]
                    for at in range(0, len(text.ids) or 1, _PIECE)
                ]
                for text in tokenised
            ]
            results = iter(self._run([piece for own in pieces for piece in own]))
            for text, own in zip(tokenised, pieces, strict=True):
                states = [next(results) for _ in own]
                total = np.concatenate(states).sum(0)
                inner = np.concatenate([piece[1:-1] for piece in states])
                yield EncodedText(total / np.linalg.norm(total), inner, text.offsets)

    def _run(self, pieces: list[list[int]]) -> list[Floats]:
        waiting = sorted(range(len(pieces)), key=lambda index: -len(pieces[index]))
        states: dict[int, Floats] = {}
        while waiting:
            longest = len(pieces[waiting[0]])
            size = max(1, _BATCH_TOKENS // longest)
            batch, waiting = waiting[:size], waiting[size:]
            tokens, mask = np.zeros((2, len(batch), longest), np.int64)
            for row, index in enumerate(batch):
                tokens[row, : len(pieces[index])] = pieces[index]
                mask[row, : len(pieces[index])] = 1
            [output] = self._session.run(tokens=tokens, mask=mask)
            states |= {index: output[row, : len(pieces[index])] for row, index in enumerate(batch)}
        return [states[index] for index in range(len(pieces))]
