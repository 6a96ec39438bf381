"""Syndicated copies: one text under other headlines, trimmed, or lightly edited."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from stancetree.records.result import Result

_RUN = 4  # words
_OF_THE_SHORTER = 0.6
_OF_THE_LONGER = 0.25  # so that a reply is no copy of a short letter that it quotes in full


def find_copies(results: Mapping[int, Result]) -> dict[int, int]:
    """Map each copy to the fullest version of its text, or to the first of equals.

    Texts that take opposite sides are never copies, however few words they differ by.
    """
    runs = {index: _runs(result.text) for index, result in results.items()}
    holders: dict[int, list[int]] = {}
    copies = {}
    for index in sorted(runs, key=lambda index: -len(runs[index])):
        shared = Counter(holder for run in runs[index] for holder in holders.get(run, ()))
        originals = [
            other
            for other, common in shared.items()
            if common >= max(_OF_THE_SHORTER * len(runs[index]), _OF_THE_LONGER * len(runs[other]))
            and {results[index].stance, results[other].stance} != {"pro", "con"}
        ]
        if originals:
            copies[index] = min(originals, key=lambda other: (-shared[other], other))
        else:
            for run in runs[index]:
                holders.setdefault(run, []).append(index)
    return copies


def _runs(text: str) -> set[int]:
    """Hash every run of words, whatever its case, spacing and punctuation."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())
    return {hash(tuple(words[at : at + _RUN])) for at in range(max(1, len(words) - _RUN + 1))}
