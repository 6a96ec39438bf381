from itertools import accumulate

import pytest
from discourse_trees import chain, tree_of, trees
from hypothesis import given
from hypothesis import strategies as st

from stancetree.discourse.dependencies import ROOT, Link, breadth_first, depths, to_dependencies
from stancetree.discourse.tree import Tree, sentence_tree


def slow_parents(tree):
    """Li et al.'s conversion by recursion, with a list's members attached to its first."""
    joins = {(join.start, join.end): join for join in tree.joins}
    parents = [None] * tree.size

    def head(start, end, list_name=None, first=None):
        join = joins.get((start, end))
        if join is None:
            return start
        left = head(start, join.split)
        if join.nuclearity == "NN":
            first = first if join.relation == list_name else left
            parents[head(join.split, end, join.relation, first)] = first
            return left
        right = head(join.split, end)
        nucleus, satellite = (left, right) if join.nuclearity == "NS" else (right, left)
        parents[satellite] = nucleus
        return nucleus

    head(0, tree.size)
    return parents


@given(trees())
def test_dependencies_match_the_recursive_definition(tree):
    parents = [link.parent for link in to_dependencies(tree)]
    assert parents == slow_parents(tree)
    assert parents.count(None) == 1
    assert sorted(breadth_first(parents)) == list(range(tree.size))


def test_later_members_of_a_list_depend_on_the_first():
    tree = tree_of((1, "SN", "concession"), (2, "NN", "joint"), (3, "NN", "joint"))
    member = Link(1, "joint", nucleus=True)
    assert to_dependencies(tree) == [Link(1, "concession", nucleus=False), ROOT, member, member]


def test_a_sentence_that_is_a_subtree_keeps_its_labels():
    tree = tree_of((2, "SN", "concession"), (1, "NN", "joint"), (3, "SN", "attribution"))
    assert sentence_tree(tree, [0, 0, 1, 1]) == tree_of((1, "SN", "concession"))


def test_a_leaking_sentence_gives_the_nucleus_to_the_side_with_more_nuclei():
    tree = tree_of((2, "NN", "joint"), (1, "NS", "causal"), (3, "NN", "joint"))
    assert sentence_tree(tree, [0, 1, 1, 1]) == tree_of((1, "SN", "causal"))
    tie = tree_of((2, "NS", "causal"), (1, "NN", "joint"))
    assert sentence_tree(tie, [0, 1, 1]) == tree_of((1, "NS", "joint"))


@given(trees(), st.data())
def test_any_grouping_gives_one_leaf_for_each_sentence(tree, data):
    opens = data.draw(st.lists(st.booleans(), min_size=tree.size - 1, max_size=tree.size - 1))
    sentence_of = list(accumulate(opens, initial=0))
    collapsed = sentence_tree(tree, sentence_of)
    assert sorted(join.split for join in collapsed.joins) == list(range(1, sum(opens) + 1))
    assert sentence_tree(tree, range(tree.size)) == tree


def test_depth_sets_no_limit():
    size = 100_000
    links = to_dependencies(sentence_tree(chain(size), range(size)))
    assert max(depths([link.parent for link in links])) == size - 1


def test_a_split_outside_its_span_is_refused():
    with pytest.raises(ValueError, match="cannot be split"):
        Tree.grow(2, lambda start, end: (end, "NN", "joint"))
