import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stancetree.records.result import STANCES
from stancetree.study.alpha import weighted_alphas

units = st.lists(st.sampled_from(STANCES), min_size=2, max_size=4)


def by_definition(units):
    """One less the share of unlike pairs within units, over their share among all the labels."""

    def unlike(labels):
        return sum(a != b for a in labels for b in labels) / (len(labels) - 1)

    expected = unlike([label for labels in units for label in labels])
    return 1 - sum(map(unlike, units)) / expected if expected else np.nan


@given(st.lists(st.tuples(units, st.integers(1, 3)), min_size=1))
def test_a_weight_counts_a_unit_that_many_times(weighted):
    labels, weights = zip(*weighted, strict=True)
    repeated = [own for own, weight in weighted for _ in range(weight)]
    expected = pytest.approx(by_definition(repeated), abs=1e-9, nan_ok=True)
    assert weighted_alphas(labels, np.array([weights], float))[0] == expected
