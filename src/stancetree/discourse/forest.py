"""The likely trees of a top-down parser, packed so that they share their spans."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from stancetree.text.paragraphs import Span

Reals = NDArray[np.float64]
Options = list[tuple[int, float]]


@dataclass(frozen=True)
class Forest:
    """Nodes are spans: first the `size` single units, then the rest by length, the root last.

    An edge is one way to split a node. `chance` is its probability once its node is reached.
    """

    size: int
    edges_of: dict[int, slice]  # inner nodes only, in order
    splits: NDArray[np.int64]  # [edges, 3]: start, split, end
    left: NDArray[np.int64]
    right: NDArray[np.int64]
    chance: Reals

    @property
    def nodes(self) -> int:
        return self.size + len(self.edges_of)

    @classmethod
    def explore(
        cls, size: int, options_for: Callable[[list[Span]], list[Options]], *, least: float
    ) -> Self:
        """Follow splits down from the root of two or more units, a level at a time.

        `options_for` gives, for each span, its splits and their probabilities, likeliest first.
        A path less likely than `least` follows only the likeliest, which bounds the work.
        """
        options: dict[Span, Options] = {}
        level = {(0, size): 1.0}
        while level:
            if unseen := [span for span in level if span not in options]:
                options.update(zip(unseen, options_for(unseen), strict=True))
            below: dict[Span, float] = defaultdict(float)
            for (start, end), reach in level.items():
                for rank, (split, chance) in enumerate(options[start, end]):
                    if rank and reach * chance < least:
                        break
                    below[start, split] += reach * chance
                    below[split, end] += reach * chance
            level = {span: reach for span, reach in below.items() if span[1] - span[0] > 1}

        node = {(unit, unit + 1): unit for unit in range(size)}
        edges_of = {}
        rows: list[tuple[int, ...]] = []
        chances = []
        for start, end in sorted(options, key=lambda span: span[1] - span[0]):
            kept = [
                (k, p) for k, p in options[start, end] if (start, k) in node and (k, end) in node
            ]
            node[start, end] = len(node)
            edges_of[node[start, end]] = slice(len(rows), len(rows) + len(kept))
            rows += [(start, k, end, node[start, k], node[k, end]) for k, _ in kept]
            total = sum(p for _, p in kept)
            chances += [p / total for _, p in kept]
        table = np.array(rows, np.int64)
        return cls(size, edges_of, table[:, :3], table[:, 3], table[:, 4], np.array(chances))

    def marginals(self, nuclearity: Reals) -> tuple[Reals, Reals]:
        """Sum over all trees, given each edge's probabilities of NS, SN and NN, [edges, 3].

        Returns the probability that each node is in the tree with each nuclearity, [nodes, 3], and
        that each unit depends on each other, [dependent, parent]. An NN node that is the right
        child of another is taken to continue its list.
        """
        weights = self.chance[:, None] * nuclearity
        ns, sn, nn = weights.T
        heads = np.eye(self.nodes, self.size)
        members = heads.copy()  # the units that a node adds to a list that it continues
        for node, edges in self.edges_of.items():
            left, right = self.left[edges], self.right[edges]
            heads[node] = (ns[edges] + nn[edges]) @ heads[left] + sn[edges] @ heads[right]
            members[node] = heads[node] + nn[edges] @ members[right]

        reach, continuing = np.zeros((2, self.nodes))
        reach[-1] = 1
        labelled = np.zeros((self.nodes, 3))
        for node, edges in reversed(self.edges_of.items()):
            left, right = self.left[edges], self.right[edges]
            reach[left] += reach[node] * self.chance[edges]
            reach[right] += reach[node] * self.chance[edges]
            continuing[right] += reach[node] * nn[edges]
            # From here on, `ns`, `sn` and `nn` include the probability of getting to the edge.
            weights[edges] *= reach[node]
            labelled[node] = weights[edges].sum(0)
            nn[edges] *= 1 - continuing[node] / reach[node]

        on_left = heads[self.right].T * ns + members[self.right].T * nn
        return labelled, on_left @ heads[self.left] + (heads[self.left].T * sn) @ heads[self.right]
