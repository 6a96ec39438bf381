"""How much texts share, counted in runs of words, whatever their case, spacing and punctuation."""

import re
import unicodedata
from collections import Counter
from collections.abc import Set

# What makes a syndicated copy: the share of each text's runs that the other has too.
RUN = 4  # words
OF_THE_SHORTER = 0.6
OF_THE_LONGER = 0.25  # so that a reply is no copy of a short letter that it quotes in full


def bare(text: str) -> str:
    """
    >>> bare("  Buses should be FREE!")
    'buses should be free'
    """
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def word_runs(text: str, length: int) -> set[int]:
    words = bare(text).split()
    return {hash(tuple(words[at : at + length])) for at in range(max(1, len(words) - length + 1))}


class RunIndex:
    """The texts seen so far, by number, so that a new one meets only those that it overlaps."""

    def __init__(self) -> None:
        self._holders: dict[int, tuple[int, ...]] = {}
        self._sizes: dict[int, int] = {}

    def add(self, number: int, runs: Set[int]) -> None:
        own, self._sizes[number] = (number,), len(runs)
        for run in runs:
            self._holders[run] = self._holders.get(run, ()) + own

    def alike(self, runs: Set[int], *, of_longer: float, of_shorter: float = 0) -> dict[int, int]:
        """Count the runs in common with each text where they make up both of those shares."""
        shared = Counter(holder for run in runs for holder in self._holders.get(run, ()))
        return {
            other: common
            for other, common in shared.items()
            if common >= of_longer * max(len(runs), self._sizes[other])
            and common >= of_shorter * min(len(runs), self._sizes[other])
        }
