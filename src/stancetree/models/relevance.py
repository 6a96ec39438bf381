"""The relevance encoder: MiniLM's token states, and sentence vectors pooled from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from stancetree.models.catalog import MINILM, SHIPPED
from stancetree.runtime.assembly import assemble, fingerprint
from stancetree.runtime.session import Floats, Precision, Session
from stancetree.runtime.tokenizer import Tokenizer

FOLDER = SHIPPED / "relevance"
GRAPH = FOLDER / "encoder.onnx"
DISTILLED_GRAPH, DISTILLED_WEIGHTS = "distilled.onnx", "distilled.safetensors"
WIDTH = 384
_PIECE = 254  # MiniLM was trained on 256 tokens; a longer text is read in pieces, never cut short
_TEXTS_AT_ONCE = 256
# A smaller batch has less padding, but reads the weights more often.
_BATCH_TOKENS, _DISTILLED_BATCH_TOKENS = 256, 112


@dataclass(frozen=True, slots=True)
class EncodedText:
    """A text's unit vector, [WIDTH]; its tokens' states, [tokens, WIDTH]; and their spans in it."""

    vector: Floats
    states: Floats
    offsets: list[tuple[int, int]]


class Embedder:
    """`distilled` is a folder of fewer layers, trained to imitate MiniLM's six, to run instead."""

    def __init__(self, precision: Precision = "fp32", distilled: Path | None = None) -> None:
        self._weights = distilled / DISTILLED_WEIGHTS if distilled else None
        graph = distilled / DISTILLED_GRAPH if distilled else GRAPH
        assembled = assemble(graph, MINILM, self._weights, precision)
        self._session = Session(assembled, side_by_side=precision == "int8")
        self._tokenizer = Tokenizer(MINILM)
        self._batch_tokens = _DISTILLED_BATCH_TOKENS if distilled else _BATCH_TOKENS

    def identity(self) -> dict[str, str]:
        if self._weights is None:
            return MINILM.identity()
        return {"name": "stancetree-relevance", "revision": fingerprint(self._weights)}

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
        batches = batches_of_like_length(pieces, self._batch_tokens)
        outputs = self._session.run_each(_padded([pieces[i] for i in batch]) for batch in batches)
        states = {
            index: output[row, : len(pieces[index])]
            for batch, [output] in zip(batches, outputs, strict=True)
            for row, index in enumerate(batch)
        }
        return [states[index] for index in range(len(pieces))]


def batches_of_like_length(pieces: Sequence[list[int]], tokens: int) -> list[list[int]]:
    """Group the pieces' indices, about `tokens` to a batch, so that little of it is padding."""
    waiting = sorted(range(len(pieces)), key=lambda index: -len(pieces[index]))
    batches = []
    while waiting:
        size = max(1, tokens // len(pieces[waiting[0]]))
        batches.append(waiting[:size])
        del waiting[:size]
    return batches


def _padded(pieces: list[list[int]]) -> dict[str, NDArray[np.int64]]:
    tokens, mask = np.zeros((2, len(pieces), max(map(len, pieces))), np.int64)
    for row, piece in enumerate(pieces):
        tokens[row, : len(piece)] = piece
        mask[row, : len(piece)] = 1
    return {"tokens": tokens, "mask": mask}
