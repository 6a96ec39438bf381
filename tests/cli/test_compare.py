import csv
import gzip
import io
import json

import pytest
from report_stand_ins import ARTICLE, CLAIM, ScriptedDetector

pytestmark = pytest.mark.usefixtures("word_embedder")


@pytest.fixture(autouse=True)
def debate(tmp_path, monkeypatch):
    monkeypatch.setattr("stancetree.cli.options.Detector", ScriptedDetector)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "press").mkdir()
    for name in ("a.txt", "b.txt"):
        (tmp_path / "press" / name).write_text(ARTICLE, encoding="utf-8")
    (tmp_path / "letters.csv").write_text(
        "Letters to the editor\n\nID;Headline;Author;Body\n"
        "007;=1+1;Ann Example;Trams are good.\n008;;;Soup is nice.\n",
        encoding="utf-16",
    )


def test_text_has_the_tally_the_chart_and_both_sides(run):
    outcome = run("compare", CLAIM, "press", "letters.csv")
    assert (outcome.status, outcome.err) == (0, "")
    assert "4 articles, 3 distinct" in outcome.out
    assert "1 for, 1 against, 0 neutral, 1 unrelated" in outcome.out
    assert "··········|·······●··  against    [1] press/a.txt" in outcome.out
    assert "copy: [2] press/b.txt" in outcome.out
    for_side, against = outcome.out.split("Main arguments against")
    assert "“The view is good.”\n       [1] press/a.txt; conceded or reported" in for_side
    assert "“The noise is bad.”\n       [1] press/a.txt\n" in against


def test_unreadable_sources_are_named_and_the_rest_go_on(run, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "other.csv").write_text("colour,size\nred,3\n")
    bad = ["missing\x1b[2J.txt", "empty", "other.csv"]
    outcome = run("compare", CLAIM, *bad, "press/a.txt", "--format", "json")
    codes = [(entry["error"] or {}).get("code") for entry in json.loads(outcome.out)["articles"]]
    assert codes == ["unreadable_file", "empty_folder", "missing_column", None]
    assert (outcome.status, outcome.err.count("Skipped")) == (1, 3)
    assert "\x1b" not in outcome.err


def test_a_gzipped_table_is_read_as_batch_reads_it(run, tmp_path):
    (tmp_path / "letters.csv.gz").write_bytes(
        gzip.compress((tmp_path / "letters.csv").read_bytes())
    )
    packed, plain = (run("compare", CLAIM, name).out for name in ("letters.csv.gz", "letters.csv"))
    assert "2 articles" in plain
    assert packed.replace(".csv.gz", ".csv") == plain


def test_with_nothing_readable_no_model_loads(run, monkeypatch):
    monkeypatch.setattr("stancetree.cli.options.Detector", lambda: pytest.fail("loaded"))
    outcome = run("compare", CLAIM, "missing.txt")
    assert (outcome.status, outcome.out) == (2, "")
    assert "No article could be read" in outcome.err


def test_csv_has_a_row_for_each_article_and_no_formula(run):
    outcome = run("compare", CLAIM, "press", "letters.csv", "gone.txt", "--format", "csv")
    assert outcome.out.startswith("\ufeff")
    rows = list(csv.DictReader(io.StringIO(outcome.out[1:])))
    assert [row["stance"] for row in rows] == ["con", "con", "pro", "unrelated", ""]
    assert [row["duplicate_of"] for row in rows] == ["", "1", "", "", ""]
    assert (rows[2]["name"], rows[2]["author"]) == ("'=1+1", "Ann Example")
    assert rows[3]["name"] == "letters.csv, id 008"
    assert "gone.txt" in rows[4]["error"]


@pytest.mark.parametrize("output_format", ["text", "html"])
def test_a_saved_comparison_gives_the_same_report(run, output_format):
    command = ["compare", CLAIM, "press", "letters.csv", "gone.txt", "--format"]
    saved = run(*command, "json").out.encode()
    again = run("report", "--format", output_format, stdin=saved)
    assert again.out == run(*command, output_format).out != ""


def test_rival_text_columns_need_a_choice(run, tmp_path):
    (tmp_path / "t.csv").write_text("Article,Body\n1,Trams are good.\n")
    refused = run("compare", CLAIM, "t.csv")
    assert (refused.status, "--text-column" in refused.err) == (2, True)
    assert "1 for" in run("compare", CLAIM, "t.csv", "--text-column", "body").out


def test_a_folders_other_files_are_named_and_are_no_failure(run, tmp_path):
    for name in ("c.odt", "letter\x1b", "1.png", "2.png", ".DS_Store"):
        (tmp_path / "press" / name).touch()
    outcome = run("compare", CLAIM, "press")
    assert outcome.status == 0
    assert "'press/1.png' and 1 more like it, 'press/c.odt', 'press/letter\\x1b'." in outcome.err


def test_a_tables_other_columns_are_kept(run, tmp_path):
    (tmp_path / "t.csv").write_text("id,text,Outlet,Stance\n07,Trams are good.,Courier,mine\n")
    command = ["compare", CLAIM, "t.csv", "press/a.txt", "--format"]
    rows = list(csv.DictReader(io.StringIO(run(*command, "csv").out[1:])))
    kept = [(row["id"], row["Outlet"], row["input_Stance"], row["stance"]) for row in rows]
    assert kept == [("07", "Courier", "mine", "pro"), ("", "", "", "con")]
    first, second = json.loads(run(*command, "json").out)["articles"]
    assert first["input"] == {"id": "07", "Outlet": "Courier", "Stance": "mine"}
    assert second["input"] == {}
