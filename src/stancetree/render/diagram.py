"""The stance tree, drawn a row at a time.

Rows are not nested, since a tree can be deeper than a browser will nest elements. Each row draws
its own share of the lines, so hiding a branch's rows leaves the rest of the drawing whole.
"""

from dataclasses import dataclass

from stancetree.discourse.dependencies import children_of
from stancetree.render.passages import Passage

DEEPEST = 8  # deeper rows stay in this column, and name their parent
_STEP, _FIRST_X, NODE_Y = 18, 10, 22
_BEND, _HEIGHT = 8, 2 * NODE_Y


@dataclass(frozen=True, slots=True)
class Node:
    """`lines` is an SVG path, `x` is the node's centre, and `below` counts its descendants."""

    passage: Passage
    depth: int
    below: int
    x: int
    lines: str


def draw_tree(passages: list[Passage]) -> list[Node]:
    """Return the rows, each parent above its children, or none if the method builds no tree."""
    if any(passage.unit.subtree_belief is None for passage in passages):
        return []
    parents = [passage.unit.parent for passage in passages]
    children = children_of(parents)
    # With each unit go its depth and the columns whose lines run on past it, to a later sibling.
    roots = [unit for unit, parent in enumerate(parents) if parent is None]
    waiting = [(root, 0, frozenset[int]()) for root in reversed(roots)]
    rows = []
    while waiting:
        rows.append(waiting.pop())
        unit, depth, passing = rows[-1]
        for rank, child in enumerate(reversed(children[unit])):
            own = {min(depth, DEEPEST)} if rank else set()
            waiting.append((child, depth + 1, passing | own))

    below = [0] * len(passages)
    for unit, _, _ in reversed(rows):
        if (parent := parents[unit]) is not None:
            below[parent] += below[unit] + 1
    return [
        Node(passages[unit], depth, below[unit], _x(depth), _lines(depth, passing))
        for unit, depth, passing in rows
    ]


def _lines(depth: int, passing: frozenset[int]) -> str:
    lines = [f"M{_x(column)} 0V{_HEIGHT}" for column in sorted(passing)]
    if depth > DEEPEST:
        lines.append(f"M{_x(depth)} 0V{NODE_Y}")
    elif depth:
        lines.append(f"M{_x(depth - 1)} 0V{NODE_Y - _BEND}q0 {_BEND} {_BEND} {_BEND}H{_x(depth)}")
    return "".join(lines)


def _x(depth: int) -> int:
    return _FIRST_X + _STEP * min(depth, DEEPEST)
