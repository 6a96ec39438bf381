import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stancetree.evidence.calibration import Calibration, Signals
from stancetree.models.stance.folder import StanceFolder
from stancetree.training.stance.fitting import Observation, fit_calibration

START = StanceFolder.open().calibration
seeded = settings(max_examples=10, derandomize=True, deadline=None)
seeds = st.integers(0, 1000)


TRUTH = Calibration(
    {"intercept": -1, "best_similarity": 3, "most_topical": 2},
    {"intercept": 1, "sided": 1, "opinion": 0.5},
    slope=2.0,
    damping=0.5,
)


def drawn(count, seed, truth=TRUTH):
    """Draw signals, and labels with the probabilities that `truth` gives them."""
    chance = random.Random(seed)
    observations = []
    for _ in range(count):
        odds = chance.gauss(0, 4)
        signals = replace(
            Signals(*(chance.random() for _ in Signals.__slots__)),
            log_odds=odds,
            total_weight=abs(odds) + chance.expovariate(0.05),
            sided=chance.gauss(0, 2),
        )
        shares = truth.probabilities(signals)
        [stance] = chance.choices(list(shares), list(shares.values()))
        observations.append(Observation(signals, stance))
    return observations


def gap(first, second):
    """The mean difference between two calibrations' probabilities."""
    probes = [seen.signals for seen in drawn(100, -1)]
    pairs = [(first.probabilities(s), second.probabilities(s)) for s in probes]
    return sum(abs(a[name] - b[name]) for a, b in pairs for name in a) / (4 * len(pairs))


def test_plenty_of_labels_recover_the_calibration_that_made_them():
    fitted = fit_calibration(drawn(5000, 0))
    assert fitted.damping == TRUTH.damping
    assert gap(fitted, TRUTH) < 0.015


@seeded
@given(seeds)
def test_a_weight_of_two_is_the_pair_twice(seed):
    few, rest = drawn(30, seed), drawn(200, seed + 1)
    weighted = fit_calibration([replace(seen, weight=2) for seen in few] + rest)
    assert gap(weighted, fit_calibration(few + few + rest)) < 0.002


@seeded
@given(seeds)
def test_scarce_labels_stay_near_the_start_and_plenty_leave_it(seed):
    start = replace(TRUTH, slope=0.5, sided={"intercept": -1, "sided": 0.5, "opinion": 0})
    scarce, plenty = (fit_calibration(drawn(n, seed), start=start) for n in (8, 1500))
    assert gap(scarce, start) < gap(plenty, start)
    assert gap(plenty, TRUTH) < 0.03


def test_factors_that_the_labels_cannot_fit_are_kept():
    sides = [seen for seen in drawn(300, 0) if seen.stance in ("pro", "con")]
    fitted = fit_calibration(sides, start=START)
    assert fitted.slope != START.slope
    assert replace(fitted, slope=START.slope) == START
    assert fit_calibration([], start=START) == START
    with pytest.raises(ValueError, match="all four stances"):
        fit_calibration(sides)


@seeded
@given(seeds)
def test_the_slope_stays_positive_when_the_labels_contradict_the_evidence(seed):
    contrary = [
        replace(seen, stance="con" if seen.signals.log_odds > 0 else "pro")
        for seen in drawn(300, seed)
    ]
    assert 0 < fit_calibration(contrary, start=START).slope < 0.1
