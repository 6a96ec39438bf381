import csv
import json
from collections import Counter
from pathlib import Path

import openpyxl
import pytest

from stancetree.corpus.tables import read_table
from stancetree.evaluation.coding.sheet import CONTINUES
from stancetree.evaluation.corpora import read_examples

SIZES = {"pro": 10, "con": 6, "neutral": 2, "unrelated": 42}
TEXTS = [f"{stance} 0.9 Text {n}." for stance, size in SIZES.items() for n in range(size)]
LONG = "pro 0.9 " + "Trams are good, and so on. " * 1_500 + "The end."


@pytest.fixture
def batch(run, obedient):
    def run_batch(output="r.jsonl", *options, texts=TEXTS):
        Path("t.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
        run("batch", "t.jsonl", "-o", output, "--claim", "=Trams", *options)

    return run_batch


@pytest.fixture
def coded(batch, run):
    """Return a sheet's item codes, each with the model's verdict, which its text gives away."""
    batch()
    run("evaluate", "sheet", "r.jsonl", "-o", "s.csv", "--size", 20)
    return [(row["item"], row["text"].split()[0]) for row in rows_of("s.csv")]


@pytest.fixture
def agreement(run):
    return lambda *arguments: run("evaluate", "agreement", "r.jsonl", *arguments)


def rows_of(name):
    return [row.fields | row.others for row in read_table(Path(name), ["item"])]


def save(name, rows, header=("item", "label"), **dialect):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows([header, *rows])
    return name


def test_a_sheet_is_stratified_shuffled_and_blind(coded):
    verdicts = [verdict for _, verdict in coded]
    assert Counter(verdicts) == {"pro": 6, "con": 6, "neutral": 2, "unrelated": 6}
    assert len(set(verdicts[:6])) > 1
    assert verdicts[:4] != list(SIZES)
    for row in rows_of("s.csv"):
        assert list(row) == ["item", "label", "notes", "claim", "text"]
        assert (row["label"], row["claim"]) == ("", "'=Trams")


def test_the_seed_alone_decides_the_sample(batch, coded, run):
    def drawn(results, *options):
        run("evaluate", "sheet", results, "-o", "again.csv", "--overwrite", "--size", 20, *options)
        return [row["item"] for row in rows_of("again.csv")]

    codes = [code for code, _ in coded]
    for other in ("r.csv", "r.parquet"):
        batch(other)
        assert drawn(other) == codes
    assert set(drawn("r.jsonl", "--size", 30)) > set(codes)
    assert set(drawn("r.jsonl", "--seed", 1)) != set(codes)


def test_a_workbook_has_whole_texts_and_no_formula(batch, run):
    batch(texts=[LONG, "con 0.9 Bad\x0b\ud800.", ""])
    assert run("evaluate", "sheet", "r.jsonl", "-o", "s.xlsx").status == 0
    sheet = openpyxl.load_workbook("s.xlsx").active
    assert (sheet["D2"].value, sheet["D2"].data_type, sheet.max_row) == ("=Trams", "s", 3)
    texts = ["".join(filter(None, row[4:])) for row in sheet.values]
    assert LONG in [text.replace(CONTINUES, "") for text in texts]


@pytest.mark.parametrize("name", ["s.xlsx", "s.csv"])
def test_a_filled_in_sheet_is_a_labelled_table_of_whole_texts(batch, run, name):
    batch(texts=[LONG, "con 0.9 No."])
    run("evaluate", "sheet", "r.jsonl", "-o", name)
    assert "no label" in run("evaluate", name).err
    rows = [row | {"label": "P" if row["text 2"] else "?"} for row in rows_of(name)]
    filled = save("ann.csv", [row.values() for row in rows], header=rows[0])
    [example] = read_examples(Path(filled))
    assert (example.claim, example.text, example.label) == ("=Trams", LONG, "pro")


@pytest.mark.parametrize("made", [("r.csv",), ("r.jsonl", "--brief")])
def test_texts_that_the_output_lacks_come_from_the_table(batch, run, made):
    batch(*made, texts=[LONG])
    command = ("evaluate", "sheet", made[0], "-o", "s.csv")
    assert "--articles" in run(*command).err
    assert run(*command, "--articles", "t.jsonl").status == 0
    assert "The end." in Path("s.csv").read_text("utf-8")


def test_a_sheet_replaces_nothing_and_needs_a_batch(coded, run):
    assert "exists" in run("evaluate", "sheet", "r.jsonl", "-o", "s.csv").err
    assert "finished `batch`" in run("evaluate", "sheet", "t.jsonl", "-o", "new.csv").err


def test_corpus_figures_undo_the_stratification(coded, agreement):
    """The coder calls half of the unrelated rows, which are 70% of the corpus, neutral."""
    doubted = [code for code, verdict in coded if verdict == "unrelated"][:3]
    sheet = save("ann.csv", [(c, "neutral" if c in doubted else label) for c, label in coded])
    report = json.loads(agreement(sheet, "--format", "json").out)
    found = report["with_model"]["ann"]
    assert found["sheet"]["agreement"]["value"] == pytest.approx(17 / 20)
    assert found["corpus"]["agreement"]["value"] == pytest.approx(1 - 21 / 60)
    assert found["corpus"]["alpha"]["low"] < found["corpus"]["alpha"]["value"] < 0.6
    assert found["sheet"]["alpha"]["value"] > 0.8
    assert report["stances"]["neutral"]["share_by_coders"]["value"] == pytest.approx(23 / 60)
    assert report["confusion"]["unrelated"] == {"pro": 0, "con": 0, "neutral": 3, "unrelated": 3}
    assert report["between_coders"] is None


def test_no_corpus_figure_is_made_up_for_an_uncoded_verdict(coded, agreement):
    sheet = save("ann.csv", [row for row in coded if row[1] == "pro"])
    report = json.loads(agreement(sheet, "--format", "json").out)
    assert report["with_model"]["ann"]["corpus"] is None
    assert report["with_model"]["ann"]["sheet"]["alpha"] is None
    assert "needs coded items for each" in agreement(sheet).out


def test_coders_may_have_files_columns_or_rows_and_type_as_they_like(coded, agreement, run):
    typed = {"pro": " For", "con": "AGAINST.", "neutral": "n", "unrelated": "Off-topic"}
    ben = [(code, "pro" if n < 5 else label) for n, (code, label) in enumerate(coded[:-1])]
    expected = agreement(save("ann.csv", coded), save("ben.csv", ben), "--format", "json").out
    assert json.loads(expected)["between_coders"]["items"] == 19

    messy = sorted((code.upper(), typed[label]) for code, label in ben)
    save("ben.csv", [*messy, ("", ""), (coded[-1][0], "?")], ("Item", "Label "), delimiter=";")
    run("evaluate", "sheet", "r.jsonl", "-o", "s.xlsx", "--size", 20)
    book = openpyxl.load_workbook("s.xlsx")
    for row, (_, label) in enumerate(coded, start=2):
        book.active.cell(row, 2, label.title())
    book.save("ann.xlsx")
    both = [(code, "", label, dict(ben).get(code), "pro") for code, label in coded]
    stacked = [*((*row, "Ann") for row in coded), *((*row, "ben ") for row in ben)]
    for sheets in (
        ["ann.xlsx", "ben.csv"],
        [save("wide.csv", both, ("item", "label", "ann", "ben", "notes"))],
        [save("long.csv", stacked, ("item", "label", "Coder"))],
        [save("more.csv", both, ("item", "x", "ann", "ben", "final")), *_only("ann", "Ben")],
    ):
        assert agreement(*sheets, "--format", "json").out == expected


def _only(*columns):
    return [part for column in columns for part in ("--column", column)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (lambda code: (code, "pro/con"), "Line 22 has 'pro/con' under label"),
        (lambda code: (code, "1"), "Line 22 has '1'"),
        (lambda code: (code[:-1], "pro"), "Line 22 has the unknown item"),
        (lambda code: ("", "pro"), "Line 22 has a label and no item"),
        (lambda code: (code, "con"), "a second, different label"),
    ],
)
def test_a_faulty_row_is_named(coded, agreement, row, cause):
    code = next(code for code, verdict in coded if verdict == "pro")
    outcome = agreement(save("ann.csv", [*coded, row(code)]))
    assert (outcome.status, cause in outcome.err) == (2, True)


def test_sheets_that_would_mislead_are_refused(batch, coded, agreement):
    assert "has no labels" in agreement("s.csv").err
    assert "given twice" in agreement(save("ann.csv", coded), "./ann.csv").err
    batch("r.jsonl", "--overwrite", texts=TEXTS[:-1])
    assert "that the sheet was drawn from" in agreement("ann.csv").err
