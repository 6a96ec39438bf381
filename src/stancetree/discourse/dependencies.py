"""The dependency form of a discourse tree (Li et al., 2014)."""

from collections.abc import Sequence
from dataclasses import dataclass

from stancetree.discourse.tree import Tree


@dataclass(frozen=True, slots=True)
class Link:
    """How a unit hangs in the tree. A root has no parent or relation, and is a nucleus.

    Any other `nucleus` is its parent's equal, as in a list or a contrast; the rest are satellites.
    """

    parent: int | None
    relation: str | None
    nucleus: bool


ROOT = Link(None, None, nucleus=True)


def to_dependencies(tree: Tree) -> list[Link]:
    """Return each unit's link. A span's head is the head of its leftmost nucleus.

    Every later member of a multinuclear relation depends on the first, as in the GUM corpus.

    >>> to_dependencies(Tree.grow(2, lambda start, end: (1, "SN", "concession")))[0]
    Link(parent=1, relation='concession', nucleus=False)
    """
    links = [ROOT] * tree.size
    heads = {(unit, unit + 1): unit for unit in range(tree.size)}
    for join, spans in reversed(list(tree.members())):
        dependents = [heads.pop(span) for span in spans]
        head = dependents.pop(1 if join.nuclearity == "SN" else 0)
        heads[join.start, join.end] = head
        for unit in dependents:
            links[unit] = Link(head, join.relation, nucleus=join.nuclearity == "NN")
    return links


def children_of(parents: Sequence[int | None]) -> list[list[int]]:
    """Return each unit's dependents, in reading order."""
    children: list[list[int]] = [[] for _ in parents]
    for unit, parent in enumerate(parents):
        if parent is not None:
            children[parent].append(unit)
    return children


def breadth_first(parents: Sequence[int | None]) -> list[int]:
    """Order the units of a tree or forest by depth. Reversed, children come before parents.

    >>> breadth_first([1, 2, None, 2])
    [2, 1, 3, 0]
    """
    children = children_of(parents)
    order = [unit for unit, parent in enumerate(parents) if parent is None]
    for unit in order:
        order += children[unit]
    return order


def depths(parents: Sequence[int | None]) -> list[int]:
    """Return each unit's distance from its root.

    >>> depths([1, 2, None, 2])
    [2, 1, 0, 1]
    """
    found = [0] * len(parents)
    for unit in breadth_first(parents):
        if (parent := parents[unit]) is not None:
            found[unit] = found[parent] + 1
    return found
