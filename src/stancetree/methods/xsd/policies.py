"""The three ways to add evidence up a tree: Dempster's rule, and the paper's two rivals to it."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import Literal, TypeVar

from stancetree.discourse.dependencies import breadth_first, children_of
from stancetree.evidence.masses import VACUOUS, Mass, Pool

Policy = Literal["dempster", "majority", "average"]
_Evidence = TypeVar("_Evidence")


def aggregate(
    parents: Sequence[int | None], masses: Sequence[Mass], policy: Policy
) -> tuple[list[Mass], Mass]:
    """Return the belief of each unit's subtree, and of the whole forest.

    >>> _, whole = aggregate([None, 0], [Mass(0.79, 0.21), Mass(0.84, 0.16)], "dempster")
    >>> round(whole.pro, 2)
    0.95
    """
    if policy == "dempster":
        pools, whole = _fold(parents, list(map(Pool.of, masses)), lambda own: sum(own, Pool()))
        return [pool.belief() for pool in pools], whole.belief()
    return _fold(parents, masses, partial(_vote, policy=policy))


def _fold(
    parents: Sequence[int | None],
    own: Sequence[_Evidence],
    merge: Callable[[list[_Evidence]], _Evidence],
) -> tuple[list[_Evidence], _Evidence]:
    children = children_of(parents)
    merged = list(own)
    for unit in reversed(breadth_first(parents)):
        merged[unit] = merge([own[unit], *(merged[child] for child in children[unit])])
    return merged, merge([merged[unit] for unit, parent in enumerate(parents) if parent is None])


def _vote(masses: list[Mass], policy: Policy) -> Mass:
    """Give the winning side its voters' mean confidence.

    A tie goes by the other policy, and then to the first voter: the parent, or the first root.
    """
    sides: dict[bool, list[float]] = {}
    for mass in masses:
        if mass.pro != mass.con:
            sides.setdefault(mass.pro > mass.con, []).append(max(mass.pro, mass.con))
    if not sides:
        return next((mass for mass in masses if mass != VACUOUS), VACUOUS)

    def standing(side: bool) -> tuple[float, float]:
        count, mean = len(sides[side]), round(fmean(sides[side]), 9)
        return (count, mean) if policy == "majority" else (mean, count)

    is_pro = max(sides, key=standing)
    confidence = fmean(sides[is_pro])
    return Mass(confidence, 1 - confidence) if is_pro else Mass(1 - confidence, confidence)
