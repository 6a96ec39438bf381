"""Syndicated copies among very many texts, judged by a small sample of each one's runs of words.

The sample is the runs with the least hashes (Broder, 1997), so texts that share runs share these.
"""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stancetree.records.result import Stance
from stancetree.text.copies import OF_THE_LONGER, OF_THE_SHORTER, RUN

_SAMPLED = 64
_FEWEST_RUNS = 25  # a sentence in common is no sign of syndication, unless it is the whole text
_MOST_HOLDERS = 20  # a run that more texts have is a stock phrase
_SPACES = re.sub(rb"[^a-z0-9]", b" ", bytes(range(256)))
_MIXER = np.uint32(2_654_435_761)


class Sketch(NamedTuple):
    """`whole` is a digest of all the words, and `least` the sample, in order."""

    whole: int
    runs: int
    least: NDArray[np.uint32]


@lru_cache(maxsize=1)  # an article's claims follow one another
def sketch_of(text: str, *, is_excerpt: bool = False) -> Sketch | None:
    """Return None if there is too little to go by. An excerpt can only match word for word."""
    words = text.casefold().encode("ascii", "replace").translate(_SPACES).split()
    if len(words) < (_FEWEST_RUNS if is_excerpt else RUN):
        return None
    codes = np.fromiter(map(zlib.crc32, words), np.uint32, len(words))
    hashes = np.zeros(len(words) - RUN + 1, np.uint32)
    for start in range(RUN):
        hashes = (hashes + codes[start : start + len(hashes)]) * _MIXER
    hashes.sort()
    runs = hashes[np.append(True, hashes[1:] != hashes[:-1])]  # np.unique is far slower
    is_telling = not is_excerpt and len(runs) >= _FEWEST_RUNS
    return Sketch(hash(codes.tobytes()), len(runs), runs[: _SAMPLED * is_telling].copy())


def find_stories(sketches: Sequence[Sketch | None], stances: Sequence[Stance]) -> list[int]:
    """Give each text the index of its fullest version. Texts on opposite sides are never copies."""
    stories = list(range(len(sketches)))
    known = {index: own for index, own in enumerate(sketches) if own}
    if not known:
        return stories
    hashes, times = np.unique_counts(np.concatenate([own.least for own in known.values()]))
    holders: dict[int, list[int]] = {run: [] for run in hashes[times > 1].tolist()}
    same: dict[tuple[int, Stance], int] = {}
    for index in sorted(known, key=lambda index: -known[index].runs):
        own, stance = known[index], stances[index]
        if (twin := same.setdefault((own.whole, stance), index)) != index:
            stories[index] = stories[twin]
            continue
        lists = [holders[run] for run in own.least.tolist() if run in holders]
        for other, common in Counter(other for held in lists for other in held).most_common(3):
            if {stance, stances[other]} != {"pro", "con"} and _is_copy(own, known[other], common):
                stories[index] = other
                break
        else:
            for held in lists:
                held += [index] * (len(held) < _MOST_HOLDERS)
    return stories


def _is_copy(shorter: Sketch, longer: Sketch, common: int) -> bool:
    """Both samples are whole up to the lower of their last hashes, so that part is compared."""
    if common < RUN:
        return False
    cut_short = longer.runs > _SAMPLED
    compared = np.count_nonzero(shorter.least <= longer.least[-1]) if cut_short else shorter.runs
    shared = common / compared * shorter.runs
    return bool(
        shared >= max(OF_THE_SHORTER * shorter.runs, OF_THE_LONGER * longer.runs, _FEWEST_RUNS)
    )
