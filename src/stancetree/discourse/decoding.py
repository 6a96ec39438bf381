"""Choosing from a forest the tree that expects to get the most right: minimum-risk decoding.

Taking the likeliest split and label every time lets one mistake spoil all below it, and gives poor
dependencies between sentences. So a tree scores the probabilities of its spans, their nuclearity
and its dependencies, and the highest total wins.
"""

import numpy as np

from stancetree.discourse.forest import Forest, Reals
from stancetree.discourse.tree import Nuclearity

NUCLEARITIES: tuple[Nuclearity, ...] = ("NS", "SN", "NN")
_NN = NUCLEARITIES.index("NN")
_ROLES = (("headed", "hung"), ("hung", "headed"), ("headed", "listed"))  # of their children
_DEPENDENCY_WEIGHT = 8  # against 1 for a span and 1 for its nuclearity; chosen on GUM's dev split


def best_tree(forest: Forest, nuclearity: Reals) -> list[tuple[int, Nuclearity]]:
    """Return the best tree's edges, each with its nuclearity. Arguments are as for `marginals`."""
    labelled, arcs = forest.marginals(nuclearity)
    return _Chart(
        forest, labelled + labelled.sum(1, keepdims=True), _DEPENDENCY_WEIGHT * arcs
    ).read_off()


class _Chart:
    """Best scores of subtrees, each [nodes, units], filled from the leaves up.

    `_headed` is indexed by the subtree's own head, and `_plain` too, for subtrees that are no list.
    `_hung` is indexed by the unit that its head depends on, and counts that dependency.
    `_listed` is indexed by the first member of the list that the subtree continues.
    """

    def __init__(self, forest: Forest, gains: Reals, arcs: Reals) -> None:
        self._forest, self._gains, self._arcs = forest, gains, arcs
        self._headed = np.where(np.eye(forest.nodes, forest.size), 0.0, -np.inf)
        self._plain = self._headed.copy()
        self._hung = np.pad(arcs, ((0, len(forest.edges_of)), (0, 0)))
        self._listed = self._hung.copy()
        for node, edges in forest.edges_of.items():
            start, _, end = forest.splits[edges.start]
            own = slice(start, end)
            best = self._by_head(node, own).max(1)
            self._headed[node, own] = headed = best.max(0)
            self._plain[node, own] = plain = best[:_NN].max(0)
            self._hung[node] = (headed[:, None] + arcs[own]).max(0)
            as_one = (plain[:, None] + arcs[own]).max(0)
            self._listed[node] = np.maximum(as_one, self._as_members(node).max(0))

    def read_off(self) -> list[tuple[int, Nuclearity]]:
        forest, chosen = self._forest, []
        waiting = [(forest.nodes - 1, "headed", int(self._headed[-1].argmax()))]
        while waiting:
            node, role, unit = waiting.pop()
            if node < forest.size:
                continue
            if role == "listed":
                scores = self._as_members(node)[:, unit]
                if scores.max() == self._listed[node, unit]:
                    edge = forest.edges_of[node].start + int(scores.argmax())
                    chosen.append((edge, NUCLEARITIES[_NN]))
                    waiting += [(forest.left[edge], "hung", unit), (forest.right[edge], role, unit)]
                    continue
            if role != "headed":
                by_head = self._plain if role == "listed" else self._headed
                unit = int((by_head[node] + self._arcs[:, unit]).argmax())
            scores = self._by_head(node, slice(unit, unit + 1))[: _NN if role == "listed" else None]
            kind, offset = divmod(int(scores.argmax()), scores.shape[1])
            edge = forest.edges_of[node].start + offset
            chosen.append((edge, NUCLEARITIES[kind]))
            left, right = _ROLES[kind]
            waiting += [(forest.left[edge], left, unit), (forest.right[edge], right, unit)]
        return chosen

    def _by_head(self, node: int, heads: slice) -> Reals:
        """Score each way to build a node: [nuclearities, edges, heads]."""
        edges = self._forest.edges_of[node]
        left, right = self._forest.left[edges], self._forest.right[edges]
        first = self._headed[left, heads]
        ways = [
            first + self._hung[right, heads],
            self._hung[left, heads] + self._headed[right, heads],
            first + self._listed[right, heads],
        ]
        return np.array(ways) + self._gains[node, :, None, None]

    def _as_members(self, node: int) -> Reals:
        """Score each way to split a node into further members of a list: [edges, first member]."""
        edges = self._forest.edges_of[node]
        left, right = self._forest.left[edges], self._forest.right[edges]
        scores: Reals = self._hung[left] + self._listed[right] + self._gains[node, _NN]
        return scores
