"""Small and random discourse trees for tests."""

from hypothesis import strategies as st

from stancetree.discourse.document import Discourse
from stancetree.discourse.relations import LABELS
from stancetree.discourse.tree import Tree
from stancetree.discourse.units import group_edus, join_edus


def tree_of(*nodes):
    """Build a tree from its (split, nuclearity, relation) in pre-order."""
    remaining = iter(nodes)
    return Tree.grow(len(nodes) + 1, lambda start, end: next(remaining))


def chain(size, nuclearity="NS", relation="elaboration"):
    return Tree.grow(size, lambda start, end: (start + 1, nuclearity, relation))


def discourse_of(tree, edus=None):
    text, spans = join_edus(edus or [f"Unit {unit}." for unit in range(tree.size)])
    return Discourse(text, *group_edus(text, spans), tree)


@st.composite
def trees(draw):
    labels = st.sampled_from([label for label in LABELS if label[1] in ("joint", "restatement")])
    return Tree.grow(
        draw(st.integers(1, 12)),
        lambda start, end: (draw(st.integers(start + 1, end - 1)), *draw(labels)),
    )
