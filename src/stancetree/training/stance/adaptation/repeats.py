"""Rows and articles that recur, and would otherwise be both trained on and scored."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import HashingVectorizer

from stancetree.evaluation.examples import Example

_RUN = 5  # words
_COMPARED = 5_000  # characters from the start of each text
_LEAST_SHARED = 0.5


def bare(text: str) -> str:
    """
    >>> bare("  Buses should be FREE!")
    'buses should be free'
    """
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def distinct_pairs(examples: Sequence[Example]) -> tuple[list[Example], int]:
    """Keep one row of each pair, with its commonest label, and count the pairs lost to a tie."""
    key = cache(bare)
    versions = defaultdict(list)
    for example in examples:
        versions[key(example.claim), key(example.text)].append(example)
    kept = []
    for rows in versions.values():
        (label, votes), *rivals = Counter(row.label for row in rows).most_common()
        if not rivals or rivals[0][1] < votes:
            kept.append(next(row for row in rows if row.label == label))
    return kept, len(versions) - len(kept)


def article_numbers(texts: Iterable[str]) -> dict[str, int]:
    """Give one number to texts that share half of their runs of words, as edited copies do."""
    distinct = list(dict.fromkeys(texts))
    runs = HashingVectorizer(
        analyzer=_runs, n_features=2**24, binary=True, norm=None, dtype=np.float32
    ).transform(distinct)
    shared = (runs @ runs.T).tocoo()
    sizes = shared.diagonal()
    alike = shared.data >= _LEAST_SHARED * np.maximum(sizes[shared.row], sizes[shared.col])
    links = coo_array((shared.data[alike], (shared.row[alike], shared.col[alike])), shared.shape)
    _, numbers = connected_components(links, directed=False)
    return dict(zip(distinct, numbers.tolist(), strict=True))


def _runs(text: str) -> list[str]:
    words = bare(text[:_COMPARED]).split()
    return [" ".join(words[at : at + _RUN]) for at in range(max(1, len(words) - _RUN + 1))]
