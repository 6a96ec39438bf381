"""Files that release 0.1.0 wrote, from the texts in its `articles.csv`. Never write them again."""

import json
import shutil
from dataclasses import asdict, fields, replace
from pathlib import Path

import openpyxl
import pytest
from batch_stand_ins import WordCounter

from stancetree import Comparison, Result
from stancetree.discourse.document import Discourse, Edu
from stancetree.discourse.tree import Join, Tree
from stancetree.models.stance.folder import StanceFolder
from stancetree.text.sentences import Sentence

CLAIM = "City buses should be free"
OUTPUTS = ["batch.jsonl", "batch.csv", "batch.parquet"]


@pytest.fixture(autouse=True)
def released(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("0.1.0"), tmp_path / "released"))
    monkeypatch.setattr("stancetree.cli.options.Detector", WordCounter)
    monkeypatch.setattr(WordCounter, "asked", [])


def stored(name):
    return json.loads(Path(name).read_bytes())


def lines(name):
    return [json.loads(line) for line in Path(name).read_bytes().splitlines()]


def holds(new, old):
    """Everything in `old` is in `new`, which may have more fields at any depth."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        *((Result, f"result-{method}.json") for method in ("default", "xsd", "memnet")),
        (Comparison, "comparison.json"),
    ],
)
def test_a_result_or_a_comparison_opens_whole_and_gives_its_report(run, kind, name):
    assert holds(kind.from_dict(stored(name)).to_dict(), stored(name))
    for output_format in ("text", "html"):
        outcome = run("report", name, "--format", output_format)
        assert (outcome.status, "costly mistake" in outcome.out) == (0, True)


def test_a_batchs_rows_open_as_results():
    rows = [row for row in lines("batch.jsonl") if "error" not in row]
    assert [row.pop("id") for row in rows] == ["007", "008", "010"]
    for row in rows:
        assert holds(Result.from_dict(row).to_dict() | {"input": row["input"]}, row)


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_finished_batch_is_known_to_be_finished(run, output):
    before = Path(output).read_bytes()
    for _ in range(2):
        outcome = run("batch", "articles.csv", "--claim", CLAIM, "-o", output)
        assert "was already finished: 3 explained, 1 failed" in outcome.err
    assert Path(output).read_bytes() == before


def test_a_half_finished_batch_keeps_its_answers_under_new_weights(run):
    begun = lines("unfinished.jsonl")
    command = ["batch", "articles.csv", "--claim", CLAIM, "-o", "unfinished.jsonl"]
    for _ in range(2):
        assert "add --keep-answers" in run(*command).err
    assert "3 explained, 1 failed" in run(*command, "--keep-answers").err
    assert {text for _, text in WordCounter.asked} == {"The café bakes its bread at dawn."}
    *kept, _, new = lines("unfinished.jsonl")
    assert (kept, new["warnings"][-1]["code"]) == (begun, "other_model")


@pytest.fixture
def same_model(released, monkeypatch):
    model, explain = lines("unfinished.jsonl")[0]["model"], WordCounter.explain
    monkeypatch.setattr(
        WordCounter, "explain", lambda *a, **k: replace(explain(*a, **k), model=model)
    )


def test_a_half_finished_csv_keeps_its_columns(run, same_model):
    begun = b"".join(Path("batch.csv").read_bytes().splitlines(keepends=True)[:3])
    Path("unfinished.csv").write_bytes(begun)
    Path("unfinished.jsonl.progress").rename("unfinished.csv.progress")
    outcome = run("batch", "articles.csv", "--claim", CLAIM, "-o", "unfinished.csv")
    assert "3 explained, 1 failed" in outcome.err
    assert Path("unfinished.csv").read_bytes().startswith(begun)


def test_a_half_finished_batch_resumes_with_the_same_model(run, same_model):
    begun = lines("unfinished.jsonl")
    outcome = run("batch", "articles.csv", "--claim", CLAIM, "-o", "unfinished.jsonl")
    assert "Resuming: 2 of 4" in outcome.err
    assert [text for _, text in WordCounter.asked] == ["The café bakes its bread at dawn."]
    assert lines("unfinished.jsonl")[:2] == begun
    assert [row["id"] for row in lines("unfinished.jsonl")] == ["007", "008", "009", "010"]


@pytest.mark.parametrize("output", OUTPUTS)
def test_both_kinds_of_sheet_match_every_kind_of_output(run, output):
    Path("ann.csv").write_bytes(Path("sheet.csv").read_bytes().replace(b",,,", b",pro,,"))
    workbook = openpyxl.load_workbook("sheet.xlsx")
    for item, label, *_ in workbook.active.iter_rows():
        if str(item.value).startswith("s1-"):
            label.value = "con"
    workbook.save("bob.xlsx")
    outcome = run("evaluate", "agreement", output, "ann.csv", "bob.xlsx", "--format", "json")
    confusion = json.loads(outcome.out)["confusion"]
    for verdict in ("pro", "con", "unrelated"):
        assert confusion[verdict] == {"pro": 1, "con": 1, "neutral": 0, "unrelated": 0}


def test_a_parse_still_means_what_it_did():
    """No command opens a parse, so it is rebuilt as a user's program would rebuild it."""
    parse = stored("parse.json")
    sentences, edus, joins = (
        [kind(*(own[field.name] for field in fields(kind))) for own in parse[name]]
        for kind, name in ((Sentence, "sentences"), (Edu, "edus"), (Join, "tree"))
    )
    rebuilt = Discourse(parse["text"], sentences, edus, Tree(len(edus), tuple(joins)))
    assert holds(rebuilt.to_dict(), parse)


def test_a_model_folders_manifest_opens_whole():
    for part in ("encoder.onnx", "adapter.safetensors"):
        Path(part).touch()
    folder, manifest = StanceFolder.open(Path()), stored("manifest.json")
    assert (folder.name, folder.base.identity()) == (manifest["name"], manifest["base"])
    found = asdict(folder.calibration)
    weights = {factor: list(found[factor].values()) for factor in ("related", "sided")}
    assert (found | weights, folder.trained_on) == (manifest["calibration"], "articles")
