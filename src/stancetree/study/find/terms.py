"""The words and phrases to search for: the claim's own, and the corpus's nearest in meaning."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from stancetree.runtime.session import Floats

_WORD = re.compile(r"[^\W_]+")
_KEY_WORD = 0.15  # a word that is less like its claim, such as "should", needs no synonyms
_MOST_KEY_WORDS = 12
_NEIGHBOURS = 60
_MOST_BORROWED = 300
_TERMS = 20
_STEEPNESS = 4  # or many loosely related words would outweigh the one that names the subject


@dataclass(frozen=True)
class Meaning:
    """Two ways to turn texts into vectors: `embed` is exact, and `look_up` is quick, for words."""

    embed: Callable[[Sequence[str]], Floats]
    look_up: Callable[[Sequence[str]], Floats]

    @classmethod
    def load(cls) -> Self:
        from stancetree.models.memnet.vectors import DerivedVectors
        from stancetree.models.relevance import WIDTH, Embedder

        return cls(Embedder("int8").embed, DerivedVectors(np.eye(WIDTH, dtype=np.float32)).look_up)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


class Terms:
    """Gathers terms, and rates each by how like the claim it is.

    Attributes:
        claim: The claim's vector.
    """

    def __init__(self, claim: str, meaning: Meaning) -> None:
        self._meaning, self._own = meaning, list(dict.fromkeys(words_of(claim)))
        self.claim: Floats = meaning.embed([claim])[0]
        self._likeness: dict[str, float] = {}
        self._rate(self._own)

    def weights(self) -> dict[str, float]:
        likest = sorted(self._likeness, key=self._likeness.__getitem__, reverse=True)[:_TERMS]
        return {term: max(0, self._likeness[term]) ** _STEEPNESS for term in (*likest, *self._own)}

    def add_neighbours(self, vocabulary: Sequence[str]) -> None:
        """Add the words whose quick vectors are near a key word's, or the whole claim's."""
        own = sorted(self._own, key=self._likeness.__getitem__, reverse=True)[:_MOST_KEY_WORDS]
        keys = [word for word in own if self._likeness[word] > _KEY_WORD] or own
        vectors = self._meaning.look_up(keys)
        blend = np.array([self._likeness[word] for word in keys], np.float32) @ vectors
        likeness = np.vstack([vectors, blend, self.claim]) @ self._meaning.look_up(vocabulary).T
        self._rate(vocabulary[at] for row in likeness for at in np.argsort(-row)[:_NEIGHBOURS])

    def add_from(self, sentences: Iterable[str], is_telling: Callable[[str], bool]) -> None:
        """Add the words, and the pairs that recur, of sentences that are known to be on the claim.

        This finds phrases such as "climate change", which no single word's neighbours are.
        """
        counts = Counter(
            term
            for words in map(words_of, sentences)
            for term in dict.fromkeys([*zip(words), *pairwise(words)])
            if all(map(is_telling, term))
        )
        common = counts.most_common(_MOST_BORROWED)
        self._rate(" ".join(term) for term, count in common if count > 1 or len(term) == 1)

    def _rate(self, terms: Iterable[str]) -> None:
        new = [term for term in dict.fromkeys(terms) if term not in self._likeness]
        self._likeness |= zip(new, (self._meaning.embed(new) @ self.claim).tolist(), strict=True)


def weight_in(sentence: str, weights: Mapping[str, float]) -> float:
    """
    >>> weight_in("Climate change, again.", {"climate change": 2, "again": 1, "mate": 5})
    3
    """
    spaced = f" {' '.join(words_of(sentence))} "
    return sum(weight for term, weight in weights.items() if f" {term} " in spaced)
