"""Belief in each subtree of a dependency tree."""

from collections.abc import Sequence

from stancetree.evidence.masses import Mass, Pool


def subtree_beliefs(
    masses: Sequence[Mass], parents: Sequence[int | None], top_down: Sequence[int]
) -> list[Mass]:
    """Combine each unit with all under it. `top_down` lists every parent before its children."""
    pools = [Pool.of(mass) for mass in masses]
    for unit in reversed(top_down):
        if (parent := parents[unit]) is not None:
            pools[parent] += pools[unit]
    return [pool.belief() for pool in pools]
