"""The relevance encoder's states, kept on disk: three models learn from them, and they are slow."""

from pathlib import Path

import numpy as np
from corpora import short_hash

from stancetree.models import relevance
from stancetree.models.relevance import Embedder, EncodedText
from stancetree.text.sentences import Sentence, split_sentences


class StateCache:
    def __init__(self, run: Path) -> None:
        self.embedder = Embedder("int8", relevance.FOLDER)  # as in use
        self._folder = run / f"states-{self.embedder.identity()['revision']}"
        self._folder.mkdir(parents=True, exist_ok=True)

    def encode(self, text: str) -> list[tuple[Sentence, EncodedText]]:
        sentences = split_sentences(text)
        passages = [text[sentence.start : sentence.end] for sentence in sentences]
        # Keyed by the sentences, so that a change to the splitter leaves no stale entry.
        path = self._folder / f"{short_hash(repr(passages))}.npz"
        if not path.exists():
            self._write(path, passages)
        with np.load(path) as stored:
            cuts = stored["counts"].cumsum()[:-1]
            states = np.split(stored["states"].astype(np.float32), cuts)
            offsets = [part.tolist() for part in np.split(stored["offsets"], cuts)]
            encoded = map(EncodedText, stored["vectors"], states, offsets)
        return list(zip(sentences, encoded, strict=True))

    def _write(self, path: Path, passages: list[str]) -> None:
        encoded = list(self.embedder.encode(passages))
        np.savez(
            unfinished := path.with_suffix(".partial.npz"),
            vectors=np.stack([own.vector for own in encoded]),
            states=np.concatenate([own.states for own in encoded]).astype(np.float16),
            offsets=np.array([span for own in encoded for span in own.offsets], np.int32),
            counts=np.array([len(own.offsets) for own in encoded]),
        )
        unfinished.replace(path)
