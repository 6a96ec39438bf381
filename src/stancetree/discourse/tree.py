"""Binary trees of Rhetorical Structure Theory (Mann and Thompson, 1988), stored flat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal, Self

Nuclearity = Literal["NS", "SN", "NN"]
Decision = tuple[int, Nuclearity, str]


@dataclass(frozen=True, slots=True)
class Join:
    """An inner node, whose children cover units `start` to `split` and `split` to `end`.

    `nuclearity` says, left child first, which is a nucleus and which a satellite.
    """

    start: int
    split: int
    end: int
    nuclearity: Nuclearity
    relation: str


@dataclass(frozen=True, slots=True)
class Tree:
    """A tree over `size` units. `joins` is in pre-order: parent, left subtree, right subtree."""

    size: int
    joins: tuple[Join, ...]

    @classmethod
    def grow(cls, size: int, decide: Callable[[int, int], Decision]) -> Self:
        """Build a tree from the top. `decide(start, end)` gives a span's split and its labels.

        >>> Tree.grow(2, lambda start, end: (start + 1, "SN", "concession")).joins
        (Join(start=0, split=1, end=2, nuclearity='SN', relation='concession'),)
        """
        joins = []
        waiting = [(0, size)]
        while waiting:
            start, end = waiting.pop()
            if end - start > 1:
                split, nuclearity, relation = decide(start, end)
                if not start < split < end:
                    raise ValueError(f"units {start} to {end} cannot be split at {split}")
                joins.append(Join(start, split, end, nuclearity, relation))
                waiting += [(split, end), (start, split)]
        return cls(size, tuple(joins))

    def members(self) -> Iterator[tuple[Join, list[tuple[int, int]]]]:
        """Yield, in pre-order, the nodes of the n-ary tree: a join and its children's spans.

        A list of three is stored as `a + (b + c)`, and comes back as one node with three children.
        """
        inner = {(join.start, join.end): join for join in self.joins}
        for join in self.joins:
            if (join.start, join.end) not in inner:
                continue
            cuts = [join.start, join.split]
            while _continues(join, inner.get((cuts[-1], join.end))):
                cuts.append(inner.pop((cuts[-1], join.end)).split)
            yield join, list(pairwise([*cuts, join.end]))


def sentence_tree(tree: Tree, sentence_of: Sequence[int]) -> Tree:
    """Collapse a tree of EDUs into one of sentences (Saha, Lakshmanan and Ng, 2024).

    `sentence_of` gives each EDU's sentence, counting up from 0. Where a sentence was not a whole
    subtree, the side that holds more nuclei becomes the nucleus, and the left wins a tie.
    """
    firsts = [i for i in range(tree.size) if i == 0 or sentence_of[i] != sentence_of[i - 1]]
    edges = [*firsts, tree.size]
    between = (j for j in tree.joins if sentence_of[j.split] != sentence_of[j.split - 1])
    nuclei_before = [0, *accumulate(_nuclear_leaves(tree))]

    def decide(start: int, end: int) -> Decision:
        join = next(between)
        nuclearity = join.nuclearity
        if (join.start, join.end) != (edges[start], edges[end]):
            left = nuclei_before[join.split] - nuclei_before[edges[start]]
            right = nuclei_before[edges[end]] - nuclei_before[join.split]
            nuclearity = "NS" if left >= right else "SN"
        return sentence_of[join.split], nuclearity, join.relation

    return Tree.grow(len(firsts), decide)


def _continues(join: Join, right: Join | None) -> bool:
    return (
        right is not None
        and join.nuclearity == right.nuclearity == "NN"
        and join.relation == right.relation
    )


def _nuclear_leaves(tree: Tree) -> list[bool]:
    nuclear = [True] * tree.size
    for join in tree.joins:
        if join.nuclearity == "SN" and join.split - join.start == 1:
            nuclear[join.start] = False
        if join.nuclearity == "NS" and join.end - join.split == 1:
            nuclear[join.split] = False
    return nuclear
