"""The memory network on ONNX Runtime. Texts are encoded alone, and then compared."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stancetree.models.memnet.folder import ENCODER, HEAD, MemnetFolder
from stancetree.models.memnet.lexicon import Weights, cosine
from stancetree.models.memnet.text import NGRAM
from stancetree.models.softmax import softmax
from stancetree.runtime.session import Floats, Session

Words = Sequence[str]


@dataclass(frozen=True, slots=True)
class Passage:
    """A claim or paragraph: its LSTM and CNN vectors, [2, units], and n-grams, [count, units]."""

    memory: Floats
    ngrams: Floats
    weights: Weights


@dataclass(frozen=True, slots=True)
class Encoded:
    """A text's passages that were read, and the TF-IDF vector and bag of words of all of it."""

    passages: list[Passage]
    weights: Weights
    bag: Floats


@dataclass(frozen=True, slots=True)
class Response:
    """Probabilities in the order of `STANCES`, and each paragraph's similarities to the claim."""

    probabilities: Floats
    tfidf: Floats
    lstm: Floats
    cnn: Floats
    ngrams: list[Floats]


class Memnet:
    def __init__(self, folder: MemnetFolder) -> None:
        self._lexicon, self._vectors = folder.lexicon, folder.vectors
        self._encoder, self._head = Session(folder.path / ENCODER), Session(folder.path / HEAD)

    def encode(self, passages: Sequence[Words], whole: Words) -> Encoded:
        """Encode a claim or an article. A text with no words has one empty passage."""
        return Encoded(
            [self._passage(words) for words in passages or [()]],
            self._lexicon.weigh(whole),
            self._lexicon.bag_of(whole),
        )

    def respond(self, claim: Encoded, article: Encoded) -> Response:
        tfidf = np.array([cosine(claim.weights, p.weights) for p in article.passages], np.float32)
        whole = np.float32(cosine(claim.weights, article.weights))
        logits, lstm, cnn, query = self._head.run(
            claim=claim.passages[0].memory[None],
            paragraphs=np.stack([passage.memory for passage in article.passages])[None],
            present=np.ones((1, len(tfidf)), bool),
            tfidf=tfidf[None],
            bags=np.hstack([whole, claim.bag, article.bag])[None],
        )
        ngrams = [passage.ngrams @ query[0] for passage in article.passages]
        return Response(softmax(logits[0], axis=0), tfidf, lstm[0], cnn[0], ngrams)

    def _passage(self, words: Words) -> Passage:
        vectors = np.zeros((1, max(len(words), NGRAM), self._vectors.width), np.float32)
        vectors[0, : len(words)] = self._vectors.look_up(words)
        memory, ngrams = self._encoder.run(vectors=vectors, lengths=np.array([len(words)]))
        return Passage(memory[0], ngrams[0], self._lexicon.weigh(words))
