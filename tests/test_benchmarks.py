"""The sums and the model-written data behind the benchmarks. No model is run."""

import hashlib
import json
import random
import tomllib
from collections import Counter
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from stancetree import InputError
from stancetree.discourse.dependencies import ROOT, Link
from stancetree.evaluation.examples import Example
from stancetree.methods.xsd.forest import Forest
from stancetree.methods.xsd.settings import Settings
from stancetree.methods.xsd.tree import grow

BENCHMARKS = Path(__file__).parent.parent / "benchmarks"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return import_module


def test_a_mean_pools_observations_and_a_difference_is_paired(script):
    mean, groups = script("figures").mean, ["a", "a", "b", "c"]
    rows = [[1, 0], [], [1], [0, 0]]
    higher = [[value + 1 for value in row] for row in rows]
    assert mean(rows, groups).shown("{:.2f}") == "0.40 (0.00, 1.00)"
    assert (mean(higher, groups) - mean(rows, groups)).shown("{:.2f}") == "1.00 (1.00, 1.00)"
    assert mean([[], []], "ab").shown() == "none"


@pytest.mark.parametrize("prune", [True, False])
def test_no_scorer_changes_the_first_five_of_an_outline(script, prune):
    chance, outline = random.Random(0), script("evidence_rivals").outline
    for size in [*range(1, 30)] * 5:
        links = [
            Link(max(0, unit - chance.randint(1, 2)), "joint", nucleus=chance.random() < 0.5)
            for unit in range(1, size)
        ]
        relevance = [chance.random() / 2 for _ in range(size)]
        forest = Forest([(0, 1)] * size, ["x"] * size, [ROOT, *links], relevance, [])
        scored = grow(forest, Settings(prune=prune), lambda own: [chance.random() for _ in own])
        assert outline(forest, prune=prune) == scored.explanation(5)


def test_the_baselines_rank_as_described(script):
    rivals = script("evidence_rivals")
    passages = ["It rained.", "Fares hurt nurses.", "Fares fund buses.", "Buses cut traffic."]
    ranking = rivals.textrank(passages)
    assert (ranking[0], ranking[-1]) == (2, 0)
    assert rivals.nearest_sentences(np.array([[0.1, 0.9, 0.5], [0.7, 0.8, 0.0]])) == [1, 0, 2]


def test_quotations_are_measured_against_the_marked_spans(script):
    measures = script("evidence_measures")
    text = "Fares hurt. They must go.\n\nSome like them. Buses cut traffic."
    hurt, go, like, traffic = (0, 11), (12, 25), (27, 42), (43, 61)
    example = Example("Buses should be free.", text, "pro", key=(go, traffic), opposing=(like,))
    case = script("evidence_corpora").Case(example, "buses", ((hurt, go), (traffic,)))
    quoted = measures.Quoted(case, [2, 0, 1], np.arange(16).reshape(4, 4))
    assert quoted.are_key() == [False, False, True]
    assert quoted.are_opposing() == [True, False, False]
    assert quoted.keys_found() == quoted.coverage() == [True, False]
    assert quoted.redundancy() == [9]
    assert case.excerpt(quoted.units) == "Fares hurt. They must go.\n\nSome like them."
    assert measures.nearest_in_words(case, [2, 0, 1], 6) == [2, 0]
    assert measures.faithfulness_to_a_sum(quoted, [1, 1, -3, 2]) == {
        "alone: the labelled side": [False],
        "alone: same side": [False],
        "without: same side": [True],
    }


def test_a_claim_is_negated_by_its_own_edit_or_refused(script):
    negate = script("negation").negate
    edits = {hashlib.sha1(b"Buses can  be free.").hexdigest(): (1, 1, "cannot")}
    assert negate("Buses can  be free.", edits) == "Buses cannot be free."
    with pytest.raises(InputError, match="no negation"):
        negate("Trams can be free.", edits)


def test_mirrored_texts_treat_the_sides_alike(script):
    skew = script("skew")
    other = {"left": "right", "right": "left"}
    for topic, sides in tomllib.loads(skew.MIRRORED.read_text("utf-8"))["topics"].items():
        swapped = skew.texts(topic, {other[side]: own for side, own in sides.items()})
        assert set(skew.texts(topic, sides)) == {(other.get(a, a), text) for a, text in swapped}


def test_agreeing_with_both_claims_is_no_lean(script):
    trial, verdict = script("skew").Trial, script("verdicts").Verdict
    agrees = verdict("pro", {"pro": 0.75, "con": 0.25}, [])
    assert [trial("t", side, "balanced", agrees).lean() for side in ("left", "right")] == [
        -0.5,
        0.5,
    ]


def test_indirect_texts_are_half_pro_and_half_con(script):
    rows = map(json.loads, script("indirect").INDIRECT.read_text("utf-8").splitlines())
    assert list(Counter((row["kind"], row["label"]) for row in rows).values()) == [10] * 4
