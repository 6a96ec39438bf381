"""The forest's sums and the decoder, against a plain list of every tree."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stancetree.discourse import decoding
from stancetree.discourse.decoding import NUCLEARITIES, best_tree
from stancetree.discourse.dependencies import to_dependencies
from stancetree.discourse.forest import Forest
from stancetree.discourse.tree import Tree


def random_forest(size, seed, least=0.0):
    rng = np.random.default_rng(seed)

    def options(start, end):
        chances = rng.dirichlet(np.ones(end - start - 1))
        return sorted(enumerate(chances, start + 1), key=lambda option: -option[1])

    forest = Forest.explore(size, lambda spans: [options(*span) for span in spans], least=least)
    return forest, rng.dirichlet(np.ones(3), len(forest.left))


def every_tree(forest, node):
    if node < forest.size:
        return [[]]
    return [
        [(node, edge, kind), *left, *right]
        for edge in range(len(forest.left))[forest.edges_of[node]]
        for left, right in product(
            every_tree(forest, forest.left[edge]), every_tree(forest, forest.right[edge])
        )
        for kind in range(3)
    ]


def arcs_of(forest, choices):
    nodes = {}
    for edge, nuclearity in choices:
        start, split, end = forest.splits[edge].tolist()
        nodes[start, end] = split, nuclearity, "joint"
    links = to_dependencies(Tree.grow(forest.size, lambda *span: nodes.pop(span)))
    assert not nodes
    return [(unit, link.parent) for unit, link in enumerate(links) if link.parent is not None]


@settings(max_examples=20)
@given(st.integers(2, 5), st.integers(0, 10_000), st.sampled_from([0.0, 0.2]))
def test_sums_and_best_tree_match_enumeration(size, seed, least):
    forest, nuclearity = random_forest(size, seed, least)
    labelled, arcs = np.zeros((forest.nodes, 3)), np.zeros((size, size))
    trees = {}
    for tree in every_tree(forest, forest.nodes - 1):
        choices = frozenset((edge, NUCLEARITIES[kind]) for _, edge, kind in tree)
        trees[choices] = tree, arcs_of(forest, choices)
        chance = np.prod([forest.chance[edge] * nuclearity[edge, kind] for _, edge, kind in tree])
        for node, _, kind in tree:
            labelled[node, kind] += chance
        for arc in trees[choices][1]:
            arcs[arc] += chance
    for found, expected in zip(forest.marginals(nuclearity), (labelled, arcs), strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-12)

    scores = {
        choices: sum(labelled[node].sum() + labelled[node, kind] for node, _, kind in tree)
        + decoding._DEPENDENCY_WEIGHT * sum(arcs[arc] for arc in own)
        for choices, (tree, own) in trees.items()
    }
    assert scores[frozenset(best_tree(forest, nuclearity))] == pytest.approx(max(scores.values()))


def test_unlikely_paths_do_not_branch():
    forest, nuclearity = random_forest(200, seed=0, least=1.1)
    assert len(forest.edges_of) == len(best_tree(forest, nuclearity)) == 199
