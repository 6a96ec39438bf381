import json

import pytest

GOOD = {"id": "007", "claim": "Buses should be free", "text": "Make the buses free.", "year": 2020}


@pytest.fixture
def table(tmp_path):
    rows = [json.dumps(GOOD), "{broken", json.dumps({"claim": "Tea is good", "text": None})]
    (tmp_path / "in.jsonl").write_text("\n".join([*rows, json.dumps({**GOOD, "id": 0})]))
    return tmp_path / "in.jsonl"


@pytest.mark.models
def test_bad_rows_get_records_and_the_rest_go_on(run, table, tmp_path):
    outcome = run("batch", table, "-o", tmp_path / "out.jsonl")
    assert (outcome.status, outcome.out) == (1, "")
    records = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [record["id"] for record in records] == ["007", "2", "3", "0"]
    assert [record.get("stance") for record in records] == ["pro", None, None, "pro"]
    assert records[0]["input"] == {"year": 2020}
    assert records[2]["error"] == {"code": "missing_field", "message": "Line 3 has no text."}


def test_nothing_is_overwritten_unasked(run, table, tmp_path):
    (tmp_path / "out.jsonl").write_text("earlier work")
    before = table.read_text()
    assert run("batch", table, "-o", tmp_path / "out.jsonl").status == 2
    assert run("batch", table, "-o", table, "--overwrite").status == 2
    assert ((tmp_path / "out.jsonl").read_text(), table.read_text()) == ("earlier work", before)
