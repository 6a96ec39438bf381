"""The three ways to add evidence up a tree: Dempster's rule, and the paper's two rivals to it."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from stancetree.discourse.dependencies import breadth_first, children_of
from stancetree.evidence.masses import VACUOUS, Mass, combine
from stancetree.evidence.subtrees import subtree_beliefs

Policy = Literal["dempster", "majority", "average"]


def aggregate(
    parents: Sequence[int | None], masses: Sequence[Mass], policy: Policy
) -> tuple[list[Mass], Mass]:
    """Return the belief of each unit's subtree, and of the whole forest.

    >>> _, whole = aggregate([None, 0], [Mass(0.79, 0.21), Mass(0.84, 0.16)], "dempster")
    >>> round(whole.pro, 2)
    0.95
    """
    order = breadth_first(parents)
    if policy == "dempster":
        return subtree_beliefs(masses, parents, order), combine(masses)
    children = children_of(parents)
    beliefs = list(masses)
    for unit in reversed(order):
        beliefs[unit] = _vote([masses[unit], *(beliefs[child] for child in children[unit])], policy)
    return beliefs, _vote([beliefs[unit] for unit in order if parents[unit] is None], policy)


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
