"""Kinds of input that the shipped model must go on reading rightly. Never train on these cases."""

from pathlib import Path

import pytest

from stancetree.corpus.tables import read_table

pytestmark = pytest.mark.models

TABLE = Path(__file__).with_name("behaviour.jsonl")
CASES = [row.fields for row in read_table(TABLE, ["id", "claim", "text", "label"])]
KNOWN_FAILURES = {"wrong-number-16": "the figure is credited to the audit, and not to the author"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_verdict_is_the_label(detector, case, request):
    if case["id"] in KNOWN_FAILURES:
        request.applymarker(pytest.mark.xfail(reason=KNOWN_FAILURES[case["id"]], strict=True))
    assert detector.explain(case["claim"], case["text"]).stance == case["label"]
