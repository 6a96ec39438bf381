import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from study_stand_ins import OUTLETS, drawn_stances, true_shares

from stancetree.study.inference import corrected, difference, uncorrected

EACH = np.eye(4)
pairs = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(1, 50)), min_size=1)


def from_sample(truth, verdicts, coded, weights=None):
    weights = np.ones(len(coded)) if weights is None else weights
    return corrected(EACH[verdicts].sum(0), EACH[verdicts[coded]], EACH[truth[coded]], weights)


@pytest.mark.parametrize("weighted", [False, True])
def test_it_agrees_with_the_authors_own_package(weighted):
    """With nothing unrelated a share is a plain mean, which is what ppi-python estimates."""
    from ppi_py import ppi_mean_ci, ppi_mean_pointestimate

    chance, size = np.random.default_rng(0), 800
    truth, verdicts = (own.clip(0, 2) for own in drawn_stances("Herald", 20_000, chance))
    weights = chance.uniform(0.7, 1.3, size) if weighted else np.ones(size)
    ours = from_sample(truth, verdicts, np.arange(size), weights)
    for side in range(3):
        labels, guesses = ((own == side).astype(float) for own in (truth, verdicts))
        data = labels[:size], guesses[:size], guesses[size:]
        theirs = [ppi_mean_pointestimate(*data, w=weights), *ppi_mean_ci(*data, 0.05, w=weights)]
        found = [ours.share[side], ours.low[side], ours.high[side]]
        assert found == pytest.approx(np.ravel(theirs), abs=0.002)


@pytest.mark.parametrize("stratified", [False, True])
def test_intervals_cover_and_beat_the_coded_sample_alone(stratified):
    chance, found, alone = np.random.default_rng(0), {own: [] for own in OUTLETS}, []
    for _ in range(300):
        for outlet, own in found.items():
            truth, verdicts = drawn_stances(outlet, 400, chance)
            coded, weights = np.arange(60), None
            alone.append(uncorrected(EACH[truth[coded]], np.ones(60)))
            if stratified:
                coded = np.concatenate([np.flatnonzero(verdicts == v)[:15] for v in range(4)])
                weights = np.bincount(verdicts)[verdicts[coded]].astype(float)
            own.append(from_sample(truth, verdicts, coded, weights))
    truths = {outlet: true_shares(outlet) for outlet in OUTLETS}
    for outlet, own in found.items():
        assert np.mean([one.share for one in own], 0) == pytest.approx(truths[outlet], abs=0.01)
        assert covering(own, truths[outlet]) >= 0.93
    assert covering(map(difference, *found.values()), np.subtract(*truths.values())) >= 0.93
    assert (width([*found["Courier"], *found["Herald"]]) < 0.9 * width(alone)).all()


def covering(estimates, truth):
    return np.mean([(own.low <= truth) & (truth <= own.high) for own in estimates])


def width(estimates):
    return np.mean([own.high - own.low for own in estimates], 0)


@given(pairs)
def test_any_sample_gives_shares_that_add_up_inside_their_intervals(sample):
    verdicts, labels, weights = map(np.array, zip(*sample, strict=True))
    found = corrected(EACH[verdicts].sum(0) + 5, EACH[verdicts], EACH[labels], weights)
    if found is not None:
        assert found.share.sum() == pytest.approx(1)
        assert ((found.low >= 0) & (found.low <= found.share) & (found.share <= found.high)).all()
        assert ((found.low < found.high) & (found.high <= 1)).all()


def test_a_sample_with_no_error_does_not_rule_errors_out():
    verdicts = np.tile([0, 2], 50_000)
    found = from_sample(verdicts, verdicts, np.arange(30))
    assert found.share.tolist() == pytest.approx([0.5, 0, 0.5])
    assert found.high[0] > 0.55
    assert found.high[1] > 0.07


def test_voices_that_always_agree_count_as_one():
    authors = EACH[np.arange(90) % 3]
    one, five = (uncorrected(times * authors, np.ones(90)) for times in (1, 5))
    assert five.low == pytest.approx(one.low)


def test_a_difference_is_newcombes_own_example():
    """56 of 70 against 48 of 80."""
    one, other = (uncorrected(EACH[:2], np.array(own)) for own in ([56, 14], [48, 32]))
    found = difference(one, other)
    assert (found.low[0], found.high[0]) == pytest.approx((0.0524, 0.3339), abs=1e-4)
