"""Taking units out of a dependency tree, without losing those that hang beneath them."""

from collections.abc import Container, Sequence
from dataclasses import replace

from stancetree.discourse.dependencies import ROOT, Link, breadth_first


def bypass(links: Sequence[Link], removed: Container[int]) -> list[Link]:
    """Hang every unit from its nearest ancestor that is not removed, or make it a root.

    >>> chain = [ROOT, Link(0, "joint", nucleus=True), Link(1, "causal", nucleus=False)]
    >>> bypass(chain, {1})[2]
    Link(parent=0, relation='causal', nucleus=False)
    """
    moved = list(links)
    for unit in breadth_first([link.parent for link in links]):
        if (parent := links[unit].parent) is not None and parent in removed:
            above = moved[parent].parent
            moved[unit] = ROOT if above is None else replace(links[unit], parent=above)
    return moved


def prune(links: Sequence[Link], wanted: Sequence[bool]) -> tuple[list[Link], set[int]]:
    """Drop unwanted units, leaves first (appendix A of the paper). Return the links and survivors.

    Survivors hang only from survivors. A unit that is dropped keeps the link that it had.
    """
    moved = list(links)
    survivors = set()
    beneath: list[list[int]] = [[] for _ in links]
    for unit in reversed(breadth_first([link.parent for link in links])):
        link, children = links[unit], sorted(beneath[unit])
        if not (wanted[unit] or children):
            continue
        spared = link.nucleus and any(not moved[child].nucleus for child in children)
        if wanted[unit] or (spared and link.parent is None):
            head = unit
        elif spared and link.parent is not None:
            # Every parent drops its unwanted children, so below a root this one is spared in vain.
            beneath[link.parent] += children
            continue
        else:
            head = next((child for child in children if moved[child].nucleus), children[0])
        for child in children:
            moved[child] = replace(moved[child], parent=head)
        moved[head] = link
        survivors.add(head)
        if link.parent is not None:
            beneath[link.parent].append(head)
    return moved, survivors
