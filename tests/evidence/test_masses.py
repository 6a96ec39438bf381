import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stancetree.discourse.dependencies import breadth_first
from stancetree.evidence.masses import (
    VACUOUS,
    Mass,
    balance,
    combine,
    discount,
    log_odds,
    silence_faint,
)
from stancetree.evidence.subtrees import subtree_beliefs

shares = st.floats(0, 1)
masses = st.builds(lambda a, b: Mass(0.99 * a * b, 0.99 * a * (1 - b)), shares, shares)


def sum_over_subsets(sources):
    """Dempster's rule as it is defined: one focal set from each source, in every combination."""
    frame = frozenset({"pro", "con"})
    focal = [[({"pro"}, m.pro), ({"con"}, m.con), (frame, m.uncertain)] for m in sources]
    totals = {}
    for choice in product(*focal):
        meet = frame.intersection(*(subset for subset, _ in choice))
        totals[meet] = totals.get(meet, 0) + math.prod(mass for _, mass in choice)
    agreeing = sum(mass for meet, mass in totals.items() if meet)
    return [totals.get(frozenset({side}), 0) / agreeing for side in ("pro", "con")]


def close(one, other):
    return one.to_dict() == pytest.approx(other.to_dict(), abs=1e-9)


@given(st.lists(masses, max_size=6))
def test_the_rule_matches_the_sum_over_subsets(sources):
    belief = combine(sources)
    assert [belief.pro, belief.con] == pytest.approx(sum_over_subsets(sources), abs=1e-9)


@given(st.lists(masses, max_size=6), st.randoms())
def test_order_grouping_and_ignorance_change_nothing(sources, chance):
    shuffled = chance.sample(sources, len(sources))
    assert close(combine([combine(shuffled[:2]), VACUOUS, *shuffled[2:]]), combine(sources))


@given(st.lists(masses, max_size=3))
def test_log_odds_are_the_weight_of_the_belief(sources):
    assert log_odds(sources) == pytest.approx(combine(sources).weight, abs=1e-6)


@given(masses, shares)
def test_discounting_weakens_and_never_turns(mass, reliability):
    weaker = discount(mass, reliability=reliability)
    assert abs(weaker.weight) <= abs(mass.weight) + 1e-12
    assert weaker.weight * mass.weight >= 0


@given(st.lists(masses, max_size=10))
def test_balance_ignores_length_and_side(sources):
    mirrored = [Mass(mass.con, mass.pro) for mass in sources]
    assert 0 <= balance(sources) <= 1
    assert balance(mirrored * 3) == pytest.approx(balance(sources))


def test_one_voice_decides_among_100_000_that_cancel():
    sources = [Mass(pro=0.9)] * 50_000 + [Mass(con=0.9)] * 50_000 + [Mass(con=0.75)]
    assert combine(sources).to_dict() == pytest.approx(
        {"pro": 0.2, "con": 0.8, "uncertain": 0}, abs=1e-6
    )


def test_total_conflict_believes_nothing():
    assert combine([Mass(pro=1), Mass(con=1)]) == VACUOUS
    assert combine([Mass(pro=1), Mass(con=0.99)]) == Mass(pro=1)


@pytest.mark.parametrize("faint", [0.005, 0.3])
def test_a_thousand_faint_voices_do_not_outweigh_a_plain_one(faint):
    kept = silence_faint([Mass(pro=faint)] * 1000 + [Mass(con=0.95)])
    assert close(combine(kept), Mass(con=0.95))


@pytest.mark.parametrize(("pro", "con"), [(-0.1, 0), (0.6, 0.6), (math.nan, 0)])
def test_impossible_masses_are_refused(pro, con):
    with pytest.raises(ValueError, match="masses must"):
        Mass(pro, con)


@given(st.lists(masses, min_size=1, max_size=8), st.randoms())
def test_a_subtree_believes_what_its_members_do(sources, chance):
    parents = [None, *(chance.randrange(unit) for unit in range(1, len(sources)))]
    members = [[mass] for mass in sources]
    for unit in range(len(sources) - 1, 0, -1):
        members[parents[unit]] += members[unit]
    beliefs = subtree_beliefs(sources, parents, breadth_first(parents))
    assert all(close(belief, combine(own)) for belief, own in zip(beliefs, members, strict=True))
