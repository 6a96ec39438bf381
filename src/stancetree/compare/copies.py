"""Syndicated copies: one text under other headlines, trimmed, or lightly edited."""

from collections.abc import Mapping

from stancetree.records.result import Result
from stancetree.text.copies import RunIndex, word_runs

_RUN = 4  # words
_OF_THE_SHORTER = 0.6
_OF_THE_LONGER = 0.25  # so that a reply is no copy of a short letter that it quotes in full


def find_copies(results: Mapping[int, Result]) -> dict[int, int]:
    """Map each copy to the fullest version of its text, or to the first of equals.

    Texts that take opposite sides are never copies, however few words they differ by.
    """
    runs = {index: word_runs(result.text, _RUN) for index, result in results.items()}
    counted, copies = RunIndex(), {}
    for index in sorted(runs, key=lambda index: -len(runs[index])):
        shared = counted.alike(runs[index], of_longer=_OF_THE_LONGER, of_shorter=_OF_THE_SHORTER)
        stance = results[index].stance
        if originals := [own for own in shared if {stance, results[own].stance} != {"pro", "con"}]:
            copies[index] = min(originals, key=lambda other: (-shared[other], other))
        else:
            counted.add(index, runs[index])
    return copies
