import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from stancetree.evaluation import metrics
from stancetree.evaluation.examples import Example
from stancetree.evaluation.stories import story_numbers
from stancetree.records.result import STANCES

pairs = st.lists(st.tuples(st.sampled_from(STANCES), st.sampled_from(STANCES)), min_size=1)


@given(pairs)
def test_macro_f1_matches_scikit_learn(pairs):
    gold, predicted = zip(*pairs, strict=True)
    expected = f1_score(gold, predicted, labels=sorted(set(gold)), average="macro")
    assert metrics.macro_f1(metrics.confusion(gold, predicted)) == pytest.approx(expected)


@given(pairs)
def test_fnc_score_matches_the_rule_pair_by_pair(pairs):
    def points(truth, guess):
        same_relatedness = (truth == "unrelated") == (guess == "unrelated")
        return 0.25 * same_relatedness + 0.75 * (truth == guess != "unrelated")

    expected = sum(points(*pair) for pair in pairs) / sum(points(t, t) for t, _ in pairs)
    counts = metrics.confusion(*zip(*pairs, strict=True))
    assert metrics.fnc_score(counts) == pytest.approx(100 * expected)


def test_errors_that_cluster_by_claim_widen_the_interval():
    gold = ["pro", "con"] * 100
    predicted = gold[:160] + ["con", "pro"] * 20
    alone = metrics.macro_f1_estimate(gold, predicted, range(200))
    clustered = metrics.macro_f1_estimate(gold, predicted, [row // 20 for row in range(200)])
    assert clustered.low < alone.low < alone.value == 0.8 < alone.high < clustered.high


def test_evidence_scores():
    example = Example("c", "t", "pro", key=((0, 10),), opposing=((20, 30),))
    found = metrics.evidence_estimates([example] * 2, [[(1, 10), (20, 30), (9, 19)], [(40, 50)]])
    scores = {name: estimate.value for name, estimate in found.items()}
    assert scores == {"articles_with_key": 0.5, "quotations_key": 0.25, "quotations_opposing": 0.25}


def test_the_interval_of_a_share_is_the_binomial_one():
    found = metrics.share_estimate([1] * 320 + [0] * 80, [1] * 400, range(400))
    margin = 1.96 * (0.8 * 0.2 / 400) ** 0.5
    assert (found.low, found.high) == pytest.approx((0.8 - margin, 0.8 + margin), abs=0.006)


def test_only_related_pairs_join_a_story():
    rows = [("a", "x", "pro"), ("b", "x", "neutral"), ("b", "y", "unrelated"), ("c", "y", "con")]
    stories = story_numbers([Example(*row) for row in rows])
    assert stories["a"] == stories["b"] == stories["x"] != stories["y"] == stories["c"]
