"""Repeated sentences. Dempster's rule assumes independent sources, so a repeat must not count."""

import re
import unicodedata
from collections.abc import Iterable

_MEANINGFUL = re.compile(r"[^\W_]+|\?")


def first_occurrences(sentences: Iterable[str]) -> list[int | None]:
    """Give each repeat the index of its original, ignoring case, spacing and most punctuation.

    >>> first_occurrences(["It works.", "It works?", "“IT WORKS”"])
    [None, None, 0]
    """
    seen: dict[str, int] = {}
    originals: list[int | None] = []
    for index, sentence in enumerate(sentences):
        words = _MEANINGFUL.findall(unicodedata.normalize("NFKC", sentence).casefold())
        first = seen.setdefault(" ".join(words), index)
        originals.append(None if first == index else first)
    return originals
