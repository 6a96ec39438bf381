import pytest
from discourse_trees import chain, discourse_of, tree_of

from stancetree.evaluation.parser.parseval import compare_parses, micro_f1, right_branching

EDUS = ["Though late,", "we came.", "We stayed", "to help."]
GOLD = discourse_of(
    tree_of((2, "NN", "joint"), (1, "SN", "concession"), (3, "NS", "purpose")), EDUS
)


def test_only_inner_nodes_count_and_relations_are_coarse():
    tree = tree_of((2, "NS", "context"), (1, "NN", "contrast"), (3, "NS", "purpose"))
    found = compare_parses(discourse_of(tree, EDUS), GOLD)
    assert [found[m][0] for m in ("span", "nuclearity", "relation", "full")] == [3, 1, 2, 1]
    assert found["span"] == (3, 3, 3)
    assert found["concession"] == (0, 0, 1)


def test_parses_with_different_units_are_compared_by_their_text():
    parse = discourse_of(chain(3), ["Though late , we came.", "We stayed", "to help."])
    found = compare_parses(parse, GOLD)
    assert found["segmentation"] == found["span"] == (2, 2, 3)
    assert found["segmentation_in_sentences"] == (1, 1, 2)
    assert found["sentence_parent"] == (2, 2, 2)


def test_baselines():
    assert compare_parses(right_branching(GOLD), GOLD)["span"] == (2, 3, 3)
    assert compare_parses(right_branching(GOLD, by_sentence=True), GOLD)["span"] == (3, 3, 3)


def test_f1_pools_documents():
    score = micro_f1([(1, 1, 1), (0, 2, 4)])
    assert (score.value, score.low, score.high) == pytest.approx((25, 0, 100))
