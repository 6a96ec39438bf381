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
    found = {name: s["articles_with_key"] for name, s in report["evidence"]["systems"].items()}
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
