"""Choosing the sentences to quote."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

import numpy as np
from numpy.typing import NDArray

from stancetree.evidence.masses import Mass
from stancetree.records.result import Stance, opposite

_NEAR_REPEAT = 0.9
_VOICES = 0.5
_LEANS, _LEANS_FAINTLY = 0.15, 0.05


@dataclass(frozen=True, slots=True)
class Candidate:
    """A sentence that was read: the side that it voices, how quotable it is, and its vector."""

    unit: int
    voiced: Mass
    quotable: float
    vector: NDArray[np.float32]
    is_authors: bool = True

    def voices(self, side: str) -> float:
        return self.voiced.pro if side == "pro" else self.voiced.con

    def leans(self, side: str) -> bool:
        return self.voices(side) > max(self.voices(opposite(side)), _LEANS_FAINTLY)


def select_quotations(
    candidates: Sequence[Candidate], stance: Stance, limit: int
) -> tuple[list[int], list[int]]:
    """Return the units to quote as evidence and as counter-evidence, best first.

    A neutral verdict has no other side: its evidence takes turns between the two.
    """
    if stance == "unrelated":
        return [], []
    ranked = sorted(candidates, key=lambda candidate: -candidate.quotable)
    if stance == "neutral":
        sides = ([c for c in ranked if c.voices(side) >= _VOICES] for side in ("pro", "con"))
        turns = (c for c in chain.from_iterable(zip_longest(*sides)) if c is not None)
        return _without_repeats(chain(turns, ranked), limit), []

    other = opposite(stance)
    opposing = [c for c in ranked if c.voices(other) >= _VOICES]
    opposing.sort(key=lambda candidate: -candidate.voices(other))
    return _without_repeats(supporting(ranked, stance), limit), _without_repeats(opposing, limit)


def supporting(candidates: Sequence[Candidate], side: str) -> list[Candidate]:
    """Keep the author's own words that lean to a side."""
    return _leaning([c for c in candidates if c.is_authors], side)


def select_voice_quotations(spoken: Sequence[Candidate], stance: Stance, limit: int) -> list[int]:
    """Return the units that best show one speaker's stance, the plainest first."""
    if stance == "unrelated":
        return []
    if stance == "neutral":
        return _without_repeats(sorted(spoken, key=lambda c: -c.quotable), limit)
    plainest = sorted(spoken, key=lambda c: -c.voices(stance))
    return _without_repeats(_leaning(plainest, stance), limit)


def _leaning(candidates: Sequence[Candidate], side: str) -> list[Candidate]:
    """Keep those that lean clearly to a side, or else the first that does so faintly."""
    leaning = [c for c in candidates if c.leans(side)]
    return [c for c in leaning if c.voices(side) >= _LEANS] or leaning[:1]


def _without_repeats(ranked: Iterable[Candidate], limit: int) -> list[int]:
    chosen: list[Candidate] = []
    for candidate in ranked:
        if len(chosen) == limit:
            break
        if not any(_repeats(candidate, earlier) for earlier in chosen):
            chosen.append(candidate)
    return [candidate.unit for candidate in chosen]


def _repeats(one: Candidate, other: Candidate) -> bool:
    """A sentence and its denial have nearly the same vector, and are no repeat."""
    same_side = (one.voiced.pro - one.voiced.con) * (other.voiced.pro - other.voiced.con) >= 0
    return same_side and float(one.vector @ other.vector) >= _NEAR_REPEAT
