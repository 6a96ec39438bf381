"""Rows and articles that recur, and would otherwise be both trained on and scored."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from scipy.sparse import lil_array
from scipy.sparse.csgraph import connected_components

from stancetree.evaluation.examples import Example
from stancetree.text.copies import RunIndex, bare, word_runs

_RUN = 5  # words
_COMPARED = 5_000  # characters from the start of each text
_LEAST_SHARED = 0.5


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
    distinct, index = list(dict.fromkeys(texts)), RunIndex()
    links = lil_array((len(distinct), len(distinct)), dtype=bool)
    for number, text in enumerate(distinct):
        runs = word_runs(text[:_COMPARED], _RUN)
        for other in index.alike(runs, of_longer=_LEAST_SHARED):
            links[number, other] = True
        index.add(number, runs)
    _, numbers = connected_components(links, directed=False)
    return dict(zip(distinct, numbers.tolist(), strict=True))
