"""Syndicated copies: one text under other headlines, trimmed, or lightly edited."""

import re
from collections.abc import Callable, Mapping
from functools import cache

from stancetree.records.result import Result, Stance
from stancetree.text.copies import OF_THE_LONGER, OF_THE_SHORTER, RUN, RunIndex, bare, word_runs
from stancetree.text.paragraphs import split_paragraphs

_LONGEST_HEADLINE = 30  # words
_FULL_STOP = re.compile(r"[^\W_]{2}\W*\.[\"'”’)]*$")  # and not that of "U.S."
_OPPOSITE = {"pro", "con"}


def find_copies(results: Mapping[int, Result], judge: Callable[[str], Stance]) -> dict[int, int]:
    """Map each copy to the fullest version of its text, or to the first of equals.

    Texts whose bodies take opposite sides are never copies, however few words they differ by.
    `judge` gives a body's stance, and is asked only about texts that are alike and yet opposed.
    """
    judge = cache(judge)

    def body_stance(result: Result) -> Stance:
        body = _body(result)
        return result.stance if body == result.text else judge(body)

    def are_opposed(*pair: Result) -> bool:
        return {own.stance for own in pair} == _OPPOSITE == set(map(body_stance, pair))

    runs = {index: word_runs(result.text, RUN) for index, result in results.items()}
    counted, copies = RunIndex(), {}
    for index in sorted(runs, key=lambda index: -len(runs[index])):
        shared = counted.alike(runs[index], of_longer=OF_THE_LONGER, of_shorter=OF_THE_SHORTER)
        if originals := [own for own in shared if not are_opposed(results[index], results[own])]:
            copies[index] = min(originals, key=lambda other: (-shared[other], other))
        else:
            counted.add(index, runs[index])
    return copies


def _body(result: Result) -> str:
    """Leave out the opening paragraphs that are the title, or are short and have no full stop."""
    title = bare((result.source and result.source.title) or "")
    for number, (start, end) in enumerate(split_paragraphs(result.text)):
        words = bare(paragraph := result.text[start:end])
        is_prose = _FULL_STOP.search(paragraph[-20:]) or len(words.split()) > _LONGEST_HEADLINE
        if is_prose and words != title:
            return result.text[start:] if number else result.text
    return result.text
