import json

import pytest

BUSES, TEA = "Buses should be free", "Green tea is good for health"
ROWS = [
    {"claim": BUSES, "text": "It rained. Make the buses free.", "label": "pro", "key": [[11, 31]]},
    {"claim": TEA, "text": "Green tea does nothing for your health.", "label": "Disagree"},
]


@pytest.fixture
def table(tmp_path):
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    return tmp_path / "t.jsonl"


@pytest.mark.models
def test_a_table_is_scored_beside_the_baselines(run, table):
    report = json.loads(run("evaluate", table, "--format", "json", "--sentences", 1).out)
    assert report["pro_con"]["macro_f1"]["value"] == 1
    found = {
        name: s["articles_with_key"]["value"] for name, s in report["evidence"]["systems"].items()
    }
    assert found == {"stancetree": 1, "first sentences": 0, "most similar": 1}


@pytest.mark.models
def test_mismatched_claims_are_unrelated(run, table):
    report = json.loads(run("evaluate", "stance", table, "--mismatch", "--format", "json").out)
    assert report["all"]["confusion"]["unrelated"]["unrelated"] == 2


@pytest.mark.models
def test_a_pair_of_fnc_files(run, tmp_path):
    (tmp_path / "s.csv").write_text(f"Headline,Body ID,Stance\n{BUSES},4,agree\n{TEA},4,unrelated")
    (tmp_path / "b.csv").write_text("Body ID,articleBody\n4,Make the buses free.")
    outcome = run("evaluate", tmp_path / "s.csv", "--bodies", tmp_path / "b.csv")
    assert "FNC score          100.00" in outcome.out


def test_an_unknown_label_is_named_with_its_line(run, tmp_path):
    (tmp_path / "t.csv").write_text("claim,text,label\na,b,pro\nc,d,maybe")
    outcome = run("evaluate", tmp_path / "t.csv")
    assert outcome.status == 2
    assert "line 3: The label 'maybe'" in outcome.err


@pytest.mark.parametrize("span", [[5, 2], [-1, 3], [0, 9], [2, 2]])
def test_an_impossible_span_is_refused(run, table, span):
    table.write_text(json.dumps({"claim": "a", "text": "It is so", "label": "pro", "key": [span]}))
    outcome = run("evaluate", table)
    assert (outcome.status, f"line 1: key has {span}" in outcome.err) == (2, True)


def test_a_body_id_may_repeat_only_with_the_same_text(run, tmp_path):
    (tmp_path / "s.csv").write_text("Headline,Body ID,Stance\nTea,4,agree")
    (tmp_path / "b.csv").write_text("Body ID,articleBody\n4,Yes.\n4,Yes.\n4,No.")
    outcome = run("evaluate", tmp_path / "s.csv", "--bodies", tmp_path / "b.csv")
    assert (outcome.status, "line 4: The Body ID '4'" in outcome.err) == (2, True)
