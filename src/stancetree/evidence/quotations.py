"""Choosing the sentences to quote."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

import numpy as np
from numpy.typing import NDArray

from stancetree.evidence.masses import Mass
from stancetree.records.result import Stance

_NEAR_REPEAT = 0.9
_VOICES = 0.5
_PLAINLY_VOICES = 0.7
_LEANS = 0.15


@dataclass(frozen=True, slots=True)
class Candidate:
    """A sentence that was read: the side that it voices, how quotable it is, and its vector."""

    unit: int
    voiced: Mass
    quotable: float
    vector: NDArray[np.float32]
    conceded: bool = False

    def voices(self, side: str) -> float:
        return self.voiced.pro if side == "pro" else self.voiced.con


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

    other = "con" if stance == "pro" else "pro"
    leaning = [c for c in ranked if c.voices(stance) > c.voices(other)]
    supporting = [c for c in ranked if _may_support(c.voices(stance), c.voices(other), c.conceded)]
    evidence = _without_repeats(supporting or leaning[:1], limit)
    opposing = [c for c in ranked if c.voices(other) >= _VOICES and c.unit not in evidence]
    return evidence, _without_repeats(sorted(opposing, key=lambda c: -c.voices(other)), limit)


def _may_support(own: float, other: float, conceded: bool) -> bool:
    """The encoder finds a thesis more surely than its side, so one in doubt is still quoted."""
    return own >= _LEANS and (own > other or (other < _PLAINLY_VOICES and not conceded))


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
