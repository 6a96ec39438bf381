"""TF-IDF cosines and bags of words, for the memory network's gate and its `tf` variant."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from stancetree.runtime.session import Floats

Weights = dict[str, float]

_STEM = 6
_SMOOTHING = 10  # keeps one rare word from deciding a cosine alone


@dataclass(frozen=True)
class Lexicon:
    """How many training articles hold each term. The terms in `bag` make up a bag of words."""

    articles: int
    counts: Mapping[str, int]
    bag: Sequence[str]

    @classmethod
    def fit(cls, stories: Sequence[Sequence[Sequence[str]]], *, bag_size: int) -> Self:
        """Count terms in each story's articles, which are given as their words.

        The bag takes the terms that most stories share, so it holds few names to memorise.
        """
        by_article, by_story = Counter[str](), Counter[str]()
        for story in stories:
            terms = [term for words in story for term in sorted(set(map(stem, words)))]
            by_article.update(terms)
            by_story.update(sorted(set(terms)))
        # A term of one article weighs much as an unseen one does, and there are many.
        repeated = {term: count for term, count in by_article.most_common() if count > 1}
        bag = [term for term, _ in by_story.most_common(bag_size)]
        return cls(sum(map(len, stories)), repeated, bag)

    def weigh(self, words: Iterable[str]) -> Weights:
        """Return a TF-IDF vector of unit length. Unseen terms count, as the rarest of all."""
        weights = {
            term: (1 + math.log(count)) * self._rarity(term)
            for term, count in Counter(map(stem, words)).items()
        }
        length = math.hypot(*weights.values()) or 1.0
        return {term: weight / length for term, weight in weights.items()}

    def bag_of(self, words: Iterable[str]) -> Floats:
        """Return damped term frequencies of unit length, [terms in `bag`]."""
        places = [self._places[term] for term in map(stem, words) if term in self._places]
        bag = np.log1p(np.bincount(places, minlength=len(self.bag)), dtype=np.float32)
        return np.asarray(bag / (np.linalg.norm(bag) or 1), np.float32)

    def _rarity(self, term: str) -> float:
        return math.log((self.articles + _SMOOTHING + 1) / (self.counts.get(term, 0) + _SMOOTHING))

    @cached_property
    def _places(self) -> dict[str, int]:
        return {term: place for place, term in enumerate(self.bag)}


def stem(word: str) -> str:
    """Drop a plural or possessive ending, and keep the first letters.

    >>> [stem(word) for word in ("spiders", "apple's", "reported", "reportedly", "was")]
    ['spider', 'apple', 'report', 'report', 'was']
    """
    word = word.removesuffix("'s")
    return (word.removesuffix("s") if len(word) > 3 else word)[:_STEM]


def cosine(claim: Weights, passage: Weights) -> float:
    return sum(weight * passage.get(term, 0.0) for term, weight in claim.items())
