import json

import pytest
from tiny_gum import write_gum

pytestmark = pytest.mark.models

TEXT = b"Although the plan is costly, it will save lives. We should adopt it."


def test_formats(run):
    assert "1 concession: Although the plan is costly," in run("parse", stdin=TEXT).out
    assert run("parse", "--format", "rs3", stdin=TEXT).out.count("<segment ") == 3
    assert run("parse", "--format", "rsd", "--level", "sentence", stdin=TEXT).out.count("\n") == 2
    found = json.loads(run("parse", "--format", "json", stdin=TEXT).out)
    assert [len(found[key]) for key in ("edus", "sentences", "tree")] == [3, 2, 2]
    assert all(found["text"][e["start"] : e["end"]] == e["text"] for e in found["edus"])


def test_given_edus_from_a_windows_file(run):
    lines = "We\r\nleft.\r\n\r\nGood.\r\n".encode("utf-8-sig")
    found = json.loads(run("parse", "--edus", "--format", "json", stdin=lines).out)
    assert [edu["text"] for edu in found["edus"]] == ["We", "left.", "Good."]
    assert [sentence["paragraph"] for sentence in found["sentences"]] == [0, 1]


def test_an_empty_article_is_bad_input(run):
    outcome = run("parse", stdin=b" \n")
    assert (outcome.status, outcome.out) == (2, "")
    assert "empty" in outcome.err


def test_evaluation(run, tmp_path):
    folder = write_gum(tmp_path)
    report = json.loads(run("evaluate", "parser", folder, "--format", "json").out)
    assert report["trees"]["gold_edus"]["span"]["value"] == 100
    assert report["trees"]["right_branching"]["span"]["value"] == 50
    assert "original Parseval" in run("evaluate", "parser", folder).out
