"""Setting doubtful results aside, the file of errors, and resuming."""

import json
from pathlib import Path

import pytest

from stancetree.corpus.tables import read_table

TABLE = """claim,text,label
Tea,pro 0.95 Tea is good.,pro
=Tea,con 0.92 Tea is bad.\x1b[2J,pro
Tea,con 0.55 Tea is bad too.,neutral
Milk,pro 0.95 Tea is good.,pro
Tea,unrelated 0.4 It rained.,con
"""


@pytest.fixture
def evaluate(run, obedient):
    Path("t.csv").write_text(TABLE)
    return lambda *options: run("evaluate", "t.csv", *options)


def test_accuracy_is_given_for_what_each_threshold_keeps(evaluate):
    steps = json.loads(evaluate("--format", "json").out)["by_confidence"]
    found = {
        step["min_confidence"]: (step["share_kept"], step["accuracy"] and step["accuracy"]["value"])
        for step in steps
    }
    expected = {0: (1, 0.4), 0.5: (0.8, 0.5), 0.9: (0.6, 2 / 3), 0.95: (0.4, 1), 0.99: (0, None)}
    assert found.items() >= expected.items()
    assert "0.95 2 40.0% 1.000 (1.000 to 1.000)" in " ".join(evaluate().out.split())


def test_a_samples_figures_have_intervals(evaluate):
    found = json.loads(evaluate("--sample", 4, "--format", "json").out)["all"]
    for name in ("macro_f1", "accuracy", "fnc_score", "calibration_error"):
        assert found[name]["low"] < found[name]["high"]


@pytest.mark.parametrize("name", ["e.csv", "e.jsonl"])
def test_the_most_confident_errors_come_first(evaluate, name):
    assert "2 of 3" in evaluate("--errors", name, "--worst", 2).err
    first, second = read_table(Path(name), ["claim", "text", "label"])
    assert first.fields["claim"] == {"e.csv": "'=Tea", "e.jsonl": "=Tea"}[name]
    assert (first.fields["label"], first.others["stance"]) == ("pro", "con")
    assert second.fields["text"] == "con 0.55 Tea is bad too."
    assert "Tea is bad too." in str(second.others["evidence"])


def test_errors_as_text_are_safe_in_a_terminal(evaluate):
    evaluate("--errors", "e.txt")
    written = Path("e.txt").read_text("utf-8")
    assert "Verdict:    con, with confidence 0.920" in written
    assert "\x1b" not in written


def test_no_file_is_replaced_unasked(evaluate, obedient):
    Path("mine.jsonl").write_text("notes")
    assert evaluate("--errors", "mine.jsonl").status == 2
    assert "Save to another file" in evaluate("--save", "mine.jsonl", "--overwrite").err
    assert evaluate("--errors", "t.csv", "--overwrite").status == 2
    assert evaluate("--errors", "new.jsonl", "--save", "new.jsonl").status == 2
    assert (Path("mine.jsonl").read_text(), Path("t.csv").read_text()) == ("notes", TABLE)
    assert obedient.asked == []


def test_a_saved_run_resumes_and_asks_each_pair_once(evaluate, obedient, monkeypatch):
    expected = evaluate().out
    in_one_go = obedient.asked.copy()
    assert [claim for claim, text in in_one_go[2:4]] == ["Tea", "Milk"]  # one article, together
    obedient.asked.clear()
    monkeypatch.setattr(obedient, "stop_at", 2)
    assert "Stopped with 2 of 5" in evaluate("--save", "r.jsonl").err
    monkeypatch.setattr(obedient, "stop_at", None)
    assert evaluate("--save", "r.jsonl").out == expected
    assert evaluate("--save", "r.jsonl", "--errors", "e.txt", "--overwrite").out == expected
    assert obedient.asked == in_one_go
    assert evaluate("--save", "r.jsonl", "--sample", 3).status == 2
