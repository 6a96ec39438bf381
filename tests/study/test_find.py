import json
import math
import re
import zlib
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from download_files import OUTLET, nexis_text
from report_stand_ins import ScriptedDetector

from stancetree.corpus.tables import read_table
from stancetree.study.find.index import Article, Index
from stancetree.study.find.terms import Meaning

CLAIM = "Streetcars should return"
SYNONYMS = {"streetcars": "trams"}
ON_TRAMS = "The council met. Trams will help the town. Trams are quiet."


def vectors(texts):
    """Texts are as alike as their words, and a synonym is the same word."""
    rows = np.full((len(texts), 512), 1e-6, np.float32)
    for row, text in zip(rows, texts, strict=True):
        for word in re.findall(r"\w+", text.lower()):
            row[zlib.crc32(SYNONYMS.get(word, word).encode()) % 512] += 1
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@pytest.fixture(autouse=True)
def stand_in(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if not request.node.get_closest_marker("models"):
        monkeypatch.setattr(Meaning, "load", lambda: Meaning(vectors, vectors))


def write(rows, fillers=0):
    soups = [{"text": f"Soup number {number} is nice."} for number in range(fillers)]
    Path("t.jsonl").write_text("\n".join(map(json.dumps, [*soups, *rows])))


def found(name="o.jsonl"):
    return [row.fields | row.others for row in read_table(Path(name), ["text"], ["id"])]


def test_an_article_in_other_words_is_found_among_more_than_are_read(run):
    write([{"text": ON_TRAMS}], fillers=150)
    outcome = run("find", CLAIM, "t.jsonl", "--top", 2, "-o", "o.jsonl")
    assert (outcome.status, "trams" in outcome.err.partition("Searched")[2]) == (0, True)
    best, other = found()
    assert (best["id"], best["best_sentence"]) == ("151", "Trams are quiet.")
    assert 1 >= best["score"] > other["score"] >= 0


@pytest.mark.parametrize("name", ["o.csv", "o.jsonl", "o.parquet"])
def test_rows_keep_their_ids_columns_and_whole_text(run, name):
    long = ON_TRAMS + " It rained." * 4000
    write(
        [{"id": "007", "text": long, "Score": "high", "mixed": 1}, {"text": "Tea.", "mixed": "a"}]
    )
    run("find", CLAIM, "t.jsonl", "-o", name)
    best, other = found(name)
    assert (best["id"], best["text"], best["input_Score"]) == ("007", long, "high")
    assert (other["id"], str(best["mixed"]), other["mixed"]) == ("2", "1", "a")


def test_batch_reads_what_was_found_in_a_download(run, monkeypatch):
    monkeypatch.setattr("stancetree.cli.options.Detector", ScriptedDetector)
    Path("n.txt").write_text(nexis_text(), "utf-8")
    run("find", "Fresh soup", "n.txt", "--top", 1, "-o", "o.csv")
    assert run("batch", "o.csv", "--claim", CLAIM, "-o", "r.jsonl").status == 0
    record = json.loads(Path("r.jsonl").read_text())
    assert (record["id"], record["input"]["outlet"]) == ("n.txt#3", OUTLET)


def test_a_bad_article_is_left_out_alone(run):
    write([{"id": "a", "text": " "}, {"text": 7}, {"text": "Trams \ud83d\0 go."}])
    outcome = run("find", CLAIM, "t.jsonl", "-o", "o.parquet")
    assert (outcome.status, [row["id"] for row in found("o.parquet")]) == (1, ["3"])
    assert "could not be read: 2. The first was id a" in outcome.err


def test_a_claim_is_never_a_query_and_a_cell_never_a_formula(run):
    write([{"text": "=1+1 trams"}])
    assert run("find", 'trams" OR NEAR(a*, ^title:', "t.jsonl", "-o", "o.csv").status == 0
    assert found("o.csv")[0]["text"] == "'=1+1 trams"


@pytest.mark.parametrize(
    ("text", "output", "cause"),
    [
        ("Trams.", "t.jsonl", "is the input"),
        ("Trams.", "o.pdf", "must end in"),
        ("...", "o.csv", "No article could be read"),
    ],
)
def test_bad_input_is_refused(run, text, output, cause):
    write([{"text": text}])
    outcome = run("find", CLAIM, "t.jsonl", "-o", output)
    assert (outcome.status, cause in outcome.err, list(Path().glob("o.*"))) == (2, True, [])


@pytest.mark.parametrize("holders", [1, 2, 3, 4])
def test_a_word_weighs_as_in_lucene_even_if_most_articles_hold_it(holders):
    texts = ["trams go"] * holders + ["soup boils"] * (4 - holders)
    with closing(Index(Article("", "", text) for text in texts)) as index:
        rarity = math.log(1 + (4 - holders + 0.5) / (holders + 0.5))
        assert index.best({"trams": 2}, 1) == {1: pytest.approx(2 * rarity)}


@pytest.mark.models
def test_the_real_model_knows_a_synonym(run):
    write([{"id": "it", "text": "The senate voted. Physicians want more pay."}], fillers=120)
    run("find", "Doctors deserve higher salaries", "t.jsonl", "--top", 1, "-o", "o.jsonl")
    assert [(row["id"], row["best_sentence"]) for row in found()] == [
        ("it", "Physicians want more pay.")
    ]
