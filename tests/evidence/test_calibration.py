import pytest
from hypothesis import given
from hypothesis import strategies as st

from stancetree.evidence.calibration import Calibration, Signals

numbers = st.floats(-20, 20)
unit = st.floats(0, 1)
regressions = st.tuples(numbers, numbers, numbers).map(
    lambda weights: dict(zip(("intercept", "sided", "strength"), weights, strict=True))
)
calibrations = st.builds(Calibration, regressions, regressions, st.floats(0.01, 5), unit)
signals = st.builds(
    Signals,
    st.floats(-1e6, 1e6),
    st.floats(0, 1e6),
    unit,
    unit,
    unit,
    numbers,
    numbers,
    quotable_side=st.booleans(),
)


@given(calibrations, signals)
def test_a_side_wins_only_if_the_evidence_favours_it(calibration, signals):
    probabilities = calibration.probabilities(signals)
    assert min(probabilities.values()) >= 0
    assert sum(probabilities.values()) == pytest.approx(1)
    stance = max(probabilities, key=probabilities.get)
    assert stance != "pro" or signals.log_odds > 0
    assert stance != "con" or signals.log_odds < 0
    assert stance not in ("pro", "con") or signals.quotable_side


def test_a_slope_that_would_reverse_verdicts_is_refused():
    with pytest.raises(ValueError, match="positive slope"):
        Calibration({"intercept": 0}, {"intercept": 0}, slope=-1, damping=0)


def test_an_unknown_signal_is_refused():
    with pytest.raises(ValueError, match="known signals"):
        Calibration({"intercept": 0, "mood": 1}, {"intercept": 0}, slope=1, damping=0)
