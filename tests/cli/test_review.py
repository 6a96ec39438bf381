import json
from pathlib import Path

import pytest

from stancetree import Result
from stancetree.corpus.tables import read_table

pytestmark = pytest.mark.usefixtures("obedient")
EXPLAIN = ("explain", "Trams", "--text", "con 0.7 The noise is bad.")


@pytest.mark.parametrize("form", ["text", "json", "markdown", "html"])
def test_every_format_shows_the_mark(run, form):
    def shown(least):
        return run(*EXPLAIN, "--format", form, "--min-confidence", least).out

    assert "its confidence, 70%, is under the minimum of 80%" in shown(0.8)
    assert "Review this" not in shown(0.7)


def test_the_mark_changes_nothing_else(run):
    plain = json.loads(run(*EXPLAIN, "--format", "json").out)
    marked = json.loads(run(*EXPLAIN, "--format", "json", "--min-confidence", 0.8).out)
    assert (plain["needs_review"], marked["needs_review"]) == (None, True)
    assert marked | {"needs_review": None, "warnings": []} == plain
    unmarked = Result.from_dict(marked).marked_for_review(0.5)
    assert (unmarked.needs_review, unmarked.warnings) == (False, [])


@pytest.mark.parametrize("value", ["80", "-0.1", "nan"])
def test_the_minimum_is_a_probability(run, value):
    outcome = run(*EXPLAIN, "--min-confidence", value)
    assert (outcome.status, "from 0 to 1" in outcome.err) == (2, True)


@pytest.mark.parametrize("name", ["o.jsonl", "o.csv", "o.parquet"])
def test_every_output_of_a_batch_has_the_mark(run, name):
    Path("t.csv").write_text("claim,text\nTea,pro 0.9 Good.\nTea,con 0.6 Bad.\nTea,")
    command = ("batch", "t.csv", "-o", name, "--min-confidence")
    assert "`needs_review`: 1." in run(*command, 0.8).err
    sure, unsure, failed = (row.others for row in read_table(Path(name), ["id"]))
    assert [str(row["needs_review"]).lower() for row in (sure, unsure)] == ["false", "true"]
    assert (unsure["stance"], "Review this" in str(unsure["warnings"])) == ("con", True)
    assert not sure["warnings"]
    assert not failed.get("needs_review")
    assert "other settings (--min-confidence)" in run(*command, 0.5).err
