"""Which paragraphs are worth the encoder's time. All thresholds are cosine similarities."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

UNRELATED_BELOW = 0.14
_NEAR_CLAIM = 0.25
_NEAR_SUBJECT = 0.3
_ANCHORS = 3
_SHORT_PARAGRAPH = 200
_LONGEST_AFTERTHOUGHT = 3
_CHANCE_BELOW, _DOUBTFUL_BELOW = 0.28, 0.38
_SAMPLE, _SHORT_ENOUGH = 3, 8  # in sentences
_POINTS_BACK = re.compile(
    r"\W*(but|yet|however|still|so|instead|none|no|not|neither|they|their|this|that|these|those"
    r"|such|it|he|she|i|we|all (of )?th\w+)\b",
    re.IGNORECASE,
)


def worth_reading(
    claim: NDArray[np.float32],
    vectors: NDArray[np.float32],
    sentences: Sequence[str],
    paragraphs: Sequence[int],
) -> list[bool]:
    """Mark the sentences of every paragraph that may bear on the claim.

    A paragraph is kept if a sentence in it resembles the claim, or resembles the sentences that
    best do. "They are wrong." resembles nothing, so a kept paragraph also keeps those just after
    it that are short or point back. Whole paragraphs go before windows are laid out, so that
    off-topic text does not even shift them.
    """
    similarity = vectors @ claim
    best = similarity.max()
    if best < UNRELATED_BELOW:
        return [False] * len(sentences)
    anchors = [i for i in np.argsort(-similarity)[:_ANCHORS] if similarity[i] >= 0.75 * best]
    subject = vectors[anchors].sum(0)
    near = (similarity >= _NEAR_CLAIM) | (
        vectors @ subject >= _NEAR_SUBJECT * np.linalg.norm(subject)
    )

    kept: list[bool] = []
    allowance = 0
    for _, members in groupby(range(len(sentences)), key=paragraphs.__getitem__):
        own = list(members)
        if near[own].any():
            allowance = 1 + _LONGEST_AFTERTHOUGHT
        else:
            is_short = sum(len(sentences[i]) for i in own) <= _SHORT_PARAGRAPH
            allowance = allowance - 1 if is_short or points_back(sentences[own[0]]) else 0
        kept += [allowance > 0] * len(own)
    return kept


def points_back(sentence: str) -> bool:
    return bool(_POINTS_BACK.match(sentence))


def resembles_by_chance(similarity: NDArray[np.float32], read: Sequence[int]) -> bool:
    """Whether a long text is no nearer the claim than any long text would be.

    >>> [resembles_by_chance(np.full(count, 0.15), range(count)) for count in (3, 30)]
    [False, True]
    """
    return len(read) > _SHORT_ENOUGH and bool(similarity[list(read)].max() < _CHANCE_BELOW)


def early_exit_sample(similarity: NDArray[np.float32], read: Sequence[int]) -> list[int]:
    """Choose a few of the sentences to be `read` that may show the rest to be off topic.

    None is chosen if the text is clearly related, or so short that a sample would save little.

    >>> early_exit_sample(np.array([0.3, 0, 0, 0, 0.1, 0, 0, 0, 0, 0.2]), range(10))
    [0, 4, 9]
    >>> early_exit_sample(np.full(10, 0.5), range(10)), early_exit_sample(np.full(5, 0.2), range(5))
    ([], [])
    """
    nearest = sorted(read, key=lambda index: -similarity[index])[:_SAMPLE]
    if len(read) <= _SHORT_ENOUGH or similarity[nearest[0]] >= _DOUBTFUL_BELOW:
        return []
    return sorted(nearest)
