import json
import re
from pathlib import Path

import pytest

ROWS = [{"id": "a", "Headline": "Own", "story": "First."}, {"id": "b", "story": "Second."}]
MANY = [{"claim": "Tea", "text": f"Article {n}."} for n in range(50)]


def written(name="o.jsonl"):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def test_one_claim_of_every_row(batch):
    assert batch(ROWS, "o.jsonl", "--claim", "Tea", "--text-column", "Story").status == 0
    found = [(r["claim"], r["text"], r["input"]) for r in written()]
    assert found == [("Tea", "First.", {"Headline": "Own"}), ("Tea", "Second.", {})]


@pytest.mark.parametrize(
    ("name", "content"),
    [("c.txt", " Café, yes\r\n\r\nTea\nTea"), ("c.csv", "n;Claim\n1;Café, yes\n2;Tea")],
)
def test_several_claims_of_every_row(batch, name, content):
    Path(name).write_bytes(content.encode("utf-16"))
    batch(ROWS, "o.jsonl", "--claims", name, "--text-column", "story")
    found = [(r["id"], r["claim"]) for r in written()]
    assert found == [("a", "Café, yes"), ("a", "Tea"), ("b", "Café, yes"), ("b", "Tea")]


def test_a_cell_is_never_a_path_or_a_url(batch):
    Path("a.txt").write_text("Private.")
    texts = ["a.txt", "http://127.0.0.1:1/a"]
    batch([{"text": text} for text in texts], "o.jsonl", "--claim", "Tea")
    assert [r["evidence"][0]["text"] for r in written()] == texts


def test_a_pilot_is_a_repeatable_random_sample_and_projects_the_time(batch, monkeypatch):
    ticks = iter(range(0, 10_000, 6))
    monkeypatch.setattr("stancetree.batch.answers.perf_counter", lambda: next(ticks))
    outcome = batch(MANY, "o.jsonl", "--sample", 5)
    assert re.search("6 seconds a pair, the whole job of 50 pairs .* about 5 minutes", outcome.err)
    ids = [int(r["id"]) for r in written()]
    assert ids == sorted(set(ids)) != [1, 2, 3, 4, 5]
    assert [r["text"] for r in written()] == [MANY[n - 1]["text"] for n in ids]
    batch(MANY, "again.jsonl", "--sample", 5)
    assert written("again.jsonl") == written()
    assert "50 explained" in batch(MANY, "all.jsonl", "--sample", 500).err


def test_a_log_is_told_the_time_left(batch, monkeypatch):
    ticks = iter(range(0, 10_000, 20))
    monkeypatch.setattr("stancetree.progress.monotonic", lambda: next(ticks))
    assert "2 of 50 pairs are done, about 16 minutes left." in batch(MANY, "o.csv").err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "Line 1 has no text. Name a column with --text-column"),
        (["--text-column", "tale"], "has no tale"),
        (["--claim", " "], "The claim is empty"),
        (["--claim", "a", "--claim-column", "b"], "not both"),
        (["--claims", "none.txt"], "Cannot read none.txt"),
        (["--claims", "bad.txt"], "bad.txt, line 2: The claim has no words"),
        (["--sentences", 5_000], "at most 1,000"),
        (["--workers", 2], "need --engine ray"),
        (["--engine", "local", "--ray-address", "auto"], "need --engine ray"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_file(batch, options, cause):
    Path("bad.txt").write_text("Tea\n???")
    outcome = batch(ROWS, "o.csv", *options)
    assert (outcome.status, cause in outcome.err) == (2, True)
    assert not list(Path().glob("o.*"))


def test_rival_text_columns_are_refused_with_the_flag_that_chooses(batch):
    outcome = batch([{"Article": "A-1", "Full Text": "Yes."}], "o.csv", "--claim", "Tea")
    assert (outcome.status, "--text-column" in outcome.err) == (2, True)
