"""Which sentences the encoder reads, given the selector's scores."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stancetree.evidence.relevance import points_back

# What the chances of being a key sentence, held, and reported are each worth.
_WORTH = np.array([1.0, 0.5, 0.3])
# A long sentence takes longer to read, and so must be worth a little more.
_OVERHEAD, _THRIFT = 5, 0.4  # words, and a power
_REPORTED = 2
_SPEAKS_ON_THE_CLAIM = 0.2
# The author's own stance is worth reading on for, while a sentence is this promising.
_AUTHORS, _PROMISING = np.array([1.0, 0.5, 0.0]), 0.15
# In sentences. A longer text is allowed more, and is owed more, as the square root of its length.
_MOST_GROWS_FROM, _LEAST_GROWS_FROM = 16, 40
_LEAST_SHARE = 2 / 3
_RETORT_WORDS = 7


def select_sentences(
    scores: NDArray[np.float32],
    sentences: Sequence[str],
    speakers: Sequence[int | None],
    *,
    count: int,
) -> list[int]:
    """Choose about `count` sentences, and a few more that they need, in the article's order.

    The few more are the best sentence of each speaker who would go unheard, and the sentence
    before one that means little alone. A text hardly longer than that is read whole.
    """
    if len(sentences) <= count * 3 // 2:
        return list(range(len(sentences)))
    count = _deserved(scores, count)
    cost = np.array([len(sentence.split()) + _OVERHEAD for sentence in sentences]) ** _THRIFT
    best: list[int] = np.argsort(-scores @ _WORTH / cost, kind="stable")[:count].tolist()

    heard = {None, *(speakers[index] for index in best)}
    unheard: dict[int | None, int] = {}
    for index in np.argsort(-scores[:, _REPORTED], kind="stable").tolist():
        if scores[index, _REPORTED] >= _SPEAKS_ON_THE_CLAIM and speakers[index] not in heard:
            unheard.setdefault(speakers[index], index)

    context = [
        index - 1
        for index in best
        if index and index - 1 not in best and _leans_on_the_last(sentences[index])
    ]
    return sorted({*best, *list(unheard.values())[: count // 2], *context[: count // 4]})


def _deserved(scores: NDArray[np.float32], count: int) -> int:
    """A column that argues the claim at length earns more, and a story that only reports, fewer."""

    def grown(start: int) -> float:
        return count * math.sqrt(max(1, len(scores) / start))

    least, most = _LEAST_SHARE * grown(_LEAST_GROWS_FROM), grown(_MOST_GROWS_FROM)
    promising = int((scores @ _AUTHORS > _PROMISING).sum())
    return round(min(max(promising, least), most))


def _leans_on_the_last(sentence: str) -> bool:
    return len(sentence.split()) <= _RETORT_WORDS or points_back(sentence)
