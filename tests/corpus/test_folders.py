import json
from pathlib import Path

import pandas as pd
import pytest
from report_stand_ins import CLAIM, ScriptedDetector

from stancetree import Document
from stancetree.corpus.dates import iso_date

UNKNOWN = dict.fromkeys(["title", "outlet", "author", "date", "section"])


@pytest.fixture(autouse=True)
def press(tmp_path, monkeypatch):
    monkeypatch.setattr("stancetree.cli.options.Detector", ScriptedDetector)
    monkeypatch.chdir(tmp_path)
    Path("press/old").mkdir(parents=True)
    Path("press/a.md").write_text(
        "---\ntitle: Trams\nauthor: Ann Example\ndate: 4 March 2021\n---\n\nTrams are good."
    )
    Path("press/empty.txt").touch()
    Path("press/old/b.pdf").write_text("Trams are bad.")


def batch(run, output, *options):
    return run("batch", "press", "--claim", CLAIM, "-o", output, *options)


def records():
    return [json.loads(line) for line in Path("o.jsonl").read_text().splitlines()]


def test_a_batch_of_a_folder_cites_each_file_and_goes_on_past_a_bad_one(run):
    assert batch(run, "o.jsonl").status == 1
    good, empty, misnamed = records()
    assert [own["id"] for own in records()] == ["a.md", "empty.txt", "old/b.pdf"]
    cited = {"title": "Trams", "author": "Ann Example", "date": "2021-03-04"}
    assert (good["input"], good["source"]["location"]) == (UNKNOWN | cited, "press/a.md")
    assert (empty["input"], empty["error"]["code"]) == (UNKNOWN, "empty_article")
    assert [warning["code"] for warning in misnamed["warnings"]] == ["wrong_extension"]
    assert "already finished" in batch(run, "o.jsonl").err


def test_a_quotation_keeps_its_page(run, monkeypatch):
    paged = Document("Soup is nice. Trams are good.", pages=((0, 1), (14, 2)))
    monkeypatch.setattr("stancetree.corpus.folders.read_article", lambda _: paged)
    batch(run, "o.jsonl")
    assert records()[0]["evidence"][0]["page"] == 2


def test_a_sheet_takes_its_texts_from_the_folder(run):
    batch(run, "o.parquet", "--brief")
    assert pd.read_parquet("o.parquet")["input"][0]["date"] == "2021-03-04"
    assert run("evaluate", "sheet", "o.parquet", "-o", "s.csv", "--articles", "press").status == 0
    assert "Trams are bad." in Path("s.csv").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["press"], "Give a --claim"), (["none", "--claim", CLAIM], "has no article files")],
)
def test_a_folder_needs_a_claim_and_articles(run, arguments, cause):
    Path("none").mkdir()
    outcome = run("batch", *arguments, "-o", "o.csv")
    assert (outcome.status, cause in outcome.err) == (2, True)
    assert not list(Path().glob("o.*"))


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2021/03/04", "2021-03-04"),
        ("Thursday, 4th March 2021", "2021-03-04"),
        ("25.12.2021", "2021-12-25"),
        ("12/25/2021", "2021-12-25"),
        *((vague, None) for vague in ("04/03/2021", "2021", "March 4", "soon", "9" * 30, "", None)),
    ],
)
def test_a_date_is_never_guessed(written, date):
    assert iso_date(written) == date


def test_block_quotations_reach_the_detector(run, monkeypatch):
    seen, explain = [], ScriptedDetector.explain

    def watched(self, claim, article, **options):
        seen.extend(article.quoted)
        return explain(self, claim, article, **options)

    monkeypatch.setattr(ScriptedDetector, "explain", watched)
    Path("press/c.md").write_text("Al wrote:\n\n> Trams are bad.")
    batch(run, "o.jsonl")
    assert seen == [(11, 25)]


def test_a_foreign_article_needs_review_at_any_minimum(run):
    Path("press/c.txt").write_text("Die Stadt sollte keine neue Straßenbahn bauen.", "utf-8")
    batch(run, "o.jsonl", "--min-confidence", "0")
    assert [own["id"] for own in records() if own.get("needs_review")] == ["c.txt"]
