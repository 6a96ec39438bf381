import pytest
from hypothesis import given
from hypothesis import strategies as st
from xsd_stand_ins import forests

from stancetree.evidence.masses import VACUOUS, Mass, combine
from stancetree.methods.xsd.policies import aggregate


def whole(parents, chances, policy):
    return aggregate(parents, [Mass(pro, 1 - pro) for pro in chances], policy)[1].pro


@given(forests(), st.lists(st.floats(0.01, 0.99), min_size=12, max_size=12))
def test_the_trees_shape_cannot_change_dempsters_verdict(links, chances):
    masses = [Mass(pro, 1 - pro) for pro in chances[: len(links)]]
    under_one_root = [len(links) if link.parent is None else link.parent for link in links]
    beliefs, _ = aggregate([*under_one_root, None], [*masses, VACUOUS], "dempster")
    assert beliefs[-1].pro == pytest.approx(combine(masses).pro)


def test_subtrees_that_round_to_certainty_can_still_be_outweighed():
    parents = [None, *[0] * 199, None, *[200] * 200]
    assert whole(parents, [0.99] * 200 + [0.01] * 201, "dempster") == pytest.approx(0.01)


def test_majority_counts_voters_and_average_compares_their_confidence():
    parents, chances = [None, 0, 0], [0.6, 0.7, 0.1]
    assert whole(parents, chances, "majority") == pytest.approx(0.65)
    assert whole(parents, chances, "average") == pytest.approx(0.1)


def test_a_subtree_has_one_vote_however_large():
    chances = [0.6, 0.6, 0.2, 0.2, 0.2]
    assert whole([None, 0, 0, 2, 2], chances, "majority") == pytest.approx(0.6)
    assert whole([None, 0, 0, 0, 0], chances, "majority") == pytest.approx(0.2)


@pytest.mark.parametrize("policy", ["majority", "average"])
def test_a_tie_goes_by_the_other_policy_and_then_to_the_parent(policy):
    assert whole([None, 0], [0.6, 0.1], policy) == pytest.approx(0.1)
    assert whole([None, 0, 0], [0.7, 0.3, 0.3], policy) == pytest.approx(0.3)
    assert whole([1, None], [0.7, 0.3], policy) == pytest.approx(0.3)


@pytest.mark.parametrize("policy", ["dempster", "majority", "average"])
def test_a_unit_with_no_side_abstains(policy):
    masses = [Mass(0.5, 0.5), VACUOUS, Mass(0.75, 0.25)]
    beliefs, belief = aggregate([None, 0, 0], masses, policy)
    assert (beliefs[1], belief.pro) == (VACUOUS, pytest.approx(0.75))
