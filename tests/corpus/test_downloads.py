import json
from pathlib import Path

import pytest
from article_files import PARAGRAPHS, lines, pdf, wrapped
from download_files import OUTLET, SECTION, STORIES, factiva_page, nexis_text, nexis_word, ris
from report_stand_ins import CLAIM, ScriptedDetector

from stancetree import InputError, compare_articles, read_article
from stancetree.corpus.sources import source_from_bytes
from stancetree.corpus.spreadsheet import csv_file


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, word_embedder):
    monkeypatch.setattr("stancetree.cli.options.Detector", ScriptedDetector)
    monkeypatch.chdir(tmp_path)
    Path("more").mkdir()
    Path("part.docx").write_bytes(nexis_word())
    Path("more/part.docx").write_bytes(nexis_word(stories=1))
    Path("more/refs.dat").write_text(ris(), "utf-8")


def batch(run, *corpora):
    outcome = run("batch", *corpora, "--claim", CLAIM, "-o", "o.jsonl")
    lines = Path("o.jsonl").read_text().splitlines() if outcome.status < 2 else []
    return outcome, [json.loads(line) for line in lines]


def test_a_batch_reads_tables_folders_and_downloads_together(run):
    Path("t.csv").write_text("id,text\n007,Trams are good.")
    outcome, records = batch(run, "part.docx", "more", "t.csv")
    assert outcome.status == 0
    assert [record["id"] for record in records] == [
        *(f"part.docx#{number}" for number in (1, 2, 3)),
        "more/part.docx",
        *(f"more/refs.dat#{number}" for number in (1, 2, 3)),
        "007",
    ]
    cited = {"title": "Keep the buses", "author": "Bo Sample", "date": "2021-03-14"}
    assert records[1]["input"] == cited | {"outlet": OUTLET, "section": SECTION}


def test_parts_of_one_name_get_different_ids_and_none_is_read_twice(run):
    assert batch(run, "part.docx", "more/part.docx")[1][-1]["id"] == "more/part.docx"
    assert "given twice" in run("batch", "more", "./more/", "--claim", CLAIM, "-o", "p.csv").err


def test_a_cut_download_names_its_broken_article_whatever_it_is_called(run):
    Path("cut.csv").write_text(nexis_text().partition("fresh bread")[0], "utf-8")
    outcome, records = batch(run, "cut.csv")
    assert [record.get("error", {}).get("code") for record in records] == [None, None, "cut_short"]
    assert outcome.status == 1
    assert "cut.csv, article 3 (“A week of soup”) is cut short" in outcome.err


def test_a_table_whose_cell_holds_a_download_is_a_table(run):
    Path("t.csv").write_bytes(csv_file([["id", "text"], ["a", nexis_text()]]).encode())
    assert [record["id"] for record in batch(run, "t.csv")[1]] == ["a"]


def test_a_download_needs_a_claim(run):
    assert "Give a --claim" in run("batch", "part.docx", "-o", "o.csv").err


def test_explain_refuses_many_articles_and_says_what_to_run(run):
    for outcome in run("explain", CLAIM, "part.docx"), run("explain", CLAIM, stdin=nexis_word()):
        assert outcome.status == 2
        assert "holds 3 articles" in outcome.err
        assert "stancetree batch" in outcome.err


def test_a_download_of_one_article_is_that_article():
    article = read_article("more/part.docx")
    assert article.text == "\n\n".join(STORIES[0].paragraphs)
    assert (article.source.author, article.source.date) == ("Ann Example", "2021-03-03")


def test_compare_reads_a_download(run):
    articles = json.loads(run("compare", CLAIM, "part.docx", "--format", "json").out)["articles"]
    assert [article["name"] for article in articles] == [story.title for story in STORIES]
    assert len(compare_articles(CLAIM, ["part.docx"], detector=ScriptedDetector()).articles) == 3


@pytest.mark.parametrize(
    ("name", "content", "names"),
    [
        ("f.html", factiva_page(), [f"f.html, article {number}" for number in (1, 2, 3)]),
        ("../t.csv", "id,text\na,Trams.\nb,Buses.", ["../t.csv, id a", "../t.csv, id b"]),
        ("a.txt", "Trams are good.", ["a.txt"]),
    ],
    ids=["download", "table", "article"],
)
def test_an_upload_is_read_from_its_bytes(name, content, names):
    articles = source_from_bytes(content.encode(), name)
    assert [article.read().source.location for article in articles] == names


def test_a_bad_upload_is_named_as_its_owner_knows_it():
    [article] = source_from_bytes(b"a,b\n1,2", "mine.csv")
    with pytest.raises(InputError, match=r"^mine\.csv needs a header"):
        article.read()


@pytest.mark.parametrize(
    "mark", ["End of Document", "Document COUR000020210304eh340000{}", "ProQuest document ID: 9{}"]
)
def test_a_download_that_cannot_be_split_is_not_one_article(run, mark):
    stories = [[*wrapped(PARAGRAPHS[:2]), "", mark.format(number)] for number in range(3)]
    Path("one.pdf").write_bytes(pdf(lines(stories[0])))
    Path("all.pdf").write_bytes(pdf(*map(lines, stories)))
    Path("all.txt").write_text("\r\n".join(map("\r\n".join, stories)), "utf-8", newline="")
    assert read_article("one.pdf").text.startswith(PARAGRAPHS[0])
    for name in ("all.pdf", "all.txt"):
        outcome = run("explain", CLAIM, name)
        assert (outcome.status, "holds 3 articles" in outcome.err) == (2, True)
    assert "from Nexis as Word" in batch(run, "all.pdf")[0].err
