from hypothesis import given
from hypothesis import strategies as st
from xsd_stand_ins import forests

from stancetree.discourse.dependencies import ROOT, Link, breadth_first
from stancetree.methods.xsd.pruning import bypass, prune


def nucleus(parent):
    return Link(parent, "joint", nucleus=True)


def satellite(parent):
    return Link(parent, "causal", nucleus=False)


def parents_after(links, wanted):
    moved, kept = prune(links, [unit in wanted for unit in range(len(links))])
    return {unit: moved[unit].parent for unit in kept}


def test_a_branch_with_nothing_wanted_goes():
    assert parents_after([ROOT, satellite(0), satellite(1)], {0}) == {0: None}


def test_a_nucleus_stays_for_its_satellite():
    assert parents_after([ROOT, satellite(0)], {1}) == {0: None, 1: 0}


def test_the_leftmost_nucleus_inherits_its_parents_place():
    links = [ROOT, satellite(0), satellite(1), nucleus(1), nucleus(1)]
    assert parents_after(links, {0, 2, 3, 4}) == {0: None, 3: 0, 2: 3, 4: 3}
    assert prune(links, [True, False, True, True, True])[0][3] == satellite(0)


def test_the_leftmost_satellite_inherits_if_there_is_no_nucleus():
    links = [ROOT, satellite(0), satellite(1), satellite(1)]
    assert parents_after(links, {0, 2, 3}) == {0: None, 2: 0, 3: 2}


def test_a_root_with_only_nuclei_beneath_it_is_replaced():
    assert parents_after([ROOT, nucleus(0), nucleus(0)], {1, 2}) == {1: None, 2: 1}


def test_a_dropped_childs_wanted_descendants_move_up():
    links = [ROOT, nucleus(0), satellite(1), satellite(1)]
    assert parents_after(links, {0, 2, 3}) == {0: None, 2: 0, 3: 0}


@given(forests(), st.sets(st.integers(0, 11)))
def test_nothing_wanted_is_lost_and_the_rest_is_still_a_forest(links, chosen):
    wanted = chosen & set(range(len(links)))
    moved, kept = prune(links, [unit in wanted for unit in range(len(links))])
    assert wanted <= kept
    assert all(moved[unit].parent is None for unit in kept - wanted)
    assert all(moved[unit].parent in {None, *kept} for unit in kept)
    assert len(breadth_first([link.parent for link in moved])) == len(links)


@given(forests())
def test_a_tree_that_is_all_wanted_is_untouched(links):
    assert prune(links, [True] * len(links)) == (links, set(range(len(links))))


@given(forests(), st.sets(st.integers(0, 11)))
def test_bypass_finds_the_nearest_ancestor_that_remains(links, removed):
    for before, after in zip(links, bypass(links, removed), strict=True):
        ancestor = before.parent
        while ancestor in removed:
            ancestor = links[ancestor].parent
        assert after.parent == ancestor


def test_depth_is_no_obstacle():
    links = [ROOT, *map(satellite, range(5_000))]
    assert parents_after(links, {5_000}) == {0: None, 5_000: 0}
