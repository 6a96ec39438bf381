import json
import subprocess
import sys

import pytest
from report_stand_ins import (
    ARTICLE,
    CLAIM,
    STORY,
    ScriptedDetector,
    scripted_comparison,
    scripted_result,
    with_voices,
)

SAVED = with_voices(scripted_result(STORY)).to_dict()


def changed(part, **fields):
    return {**SAVED, part: [{**SAVED[part][0], **fields}, *SAVED[part][1:]]}


@pytest.mark.parametrize("output_format", ["text", "markdown", "html"])
def test_a_saved_result_gives_the_same_report(run, monkeypatch, tmp_path, output_format):
    monkeypatch.setattr("stancetree.cli.options.Detector", ScriptedDetector)
    command = ["explain", CLAIM, "--text", f"{ARTICLE} Half \ud83d is bad.", "--format"]
    saved = tmp_path / "saved.json"
    reordered = json.dumps(json.loads(run(*command, "json").out), sort_keys=True)
    saved.write_text(reordered, encoding="utf-16")  # as PowerShell's > saves it
    again = run("report", saved, "--format", output_format)
    assert again.out == run(*command, output_format).out
    assert "The author is against the claim" in again.out


def test_no_model_is_loaded():
    command = [sys.executable, "-X", "importtime", "-m", "stancetree", "report"]
    done = subprocess.run(command, input=json.dumps(SAVED), capture_output=True, encoding="utf-8")
    assert done.stdout.startswith("<!doctype html>")
    assert "onnxruntime" not in done.stderr


def test_a_row_of_a_batch_is_chosen_by_its_id(run):
    rows = [
        {**SAVED, "id": "1", "input": {}},
        {**scripted_result("Trams are good.").to_dict(), "id": "007"},
        {"schema": 1, "id": "3", "error": {"code": "empty_article", "message": "It is empty."}},
    ]
    lines = "\n".join(map(json.dumps, rows)).encode()
    assert "is for the claim" in run("report", "--id", "007", stdin=lines).out
    assert "Choose one with --id" in run("report", stdin=lines).err
    assert "no saved result with the id '7'" in run("report", "--id", "7", stdin=lines).err
    assert "It is empty." in run("report", "--id", "3", stdin=lines).err


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ("", "no saved result"),
        ('{"schema": 1, "claim"', "not JSON"),
        ("[1]", "not a JSON object"),
        ({**SAVED, "schema": 2}, "schema 2"),
        ({"schema": 1, "claim": CLAIM}, "not a whole result"),
        ({**SAVED, "stance": "maybe"}, "stance is of the wrong type"),
        ({**SAVED, "text": "Edited."}, "offsets"),
        ({**SAVED, "probabilities": {}}, "probabilities"),
        (changed("units", parent=1), "parents"),
        (changed("units", parent=99), "parents"),
        (changed("units", mass={"pro": 0.9, "con": 0.9, "uncertain": 0}), "masses"),
        (changed("evidence", unit=99), "quotations"),
        (changed("evidence", text="Words put in the author's mouth."), "quotations"),
        (changed("units", speaker=99), "speakers"),
        ({**SAVED, "voices": None}, "speakers"),
        ({**SAVED, "reads_as": "verse"}, "reads_as is of the wrong type"),
        (changed("voices", mentions=[[5]]), "mentions"),
        (changed("voices", belief={}), "masses"),
        (changed("voices", evidence=[{**SAVED["evidence"][0], "text": "No."}]), "quotations"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_gets_one_line_and_status_2(run, stored, cause):
    text = stored if isinstance(stored, str) else json.dumps(stored)
    outcome = run("report", stdin=text.encode())
    assert (outcome.status, outcome.out) == (2, "")
    [line] = outcome.err.splitlines()
    assert cause in line


def test_a_damaged_comparison_is_refused(run):
    stored = scripted_comparison([ARTICLE]).to_dict()
    stored["articles"][0]["duplicate_of"] = 5
    assert run("report", stdin=json.dumps(stored).encode()).status == 2


@pytest.mark.models
@pytest.mark.parametrize(
    "options",
    [[], ["--method", "xsd", "--level", "edu"], ["--method", "memnet", "--grain", "ngram"]],
    ids=["default", "xsd", "memnet"],
)
def test_every_methods_saved_result_renders(run, options):
    pair = ["Buses should be free", "--text", "The city must make its buses free, because it can."]
    saved = run("explain", *pair, "--format", "json", *options).out
    quoted = json.loads(saved)["evidence"][0]["text"]
    assert f"<mark>{quoted}</mark>" in run("report", stdin=saved.encode()).out
    assert f"**{quoted}**" in run("report", "--format", "markdown", stdin=saved.encode()).out
