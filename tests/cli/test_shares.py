import csv
import io
import json
from collections import Counter
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import lxml.html
import pandas as pd
import pyarrow.parquet as pq
import pytest
from batch_stand_ins import WordCounter
from study_stand_ins import CLAIM, corpus, record, saved

from stancetree import methods_paragraph, stance_shares
from stancetree.batch.ledger import Ledger
from stancetree.batch.outputs import FlatLayout
from stancetree.batch.parquet_output import ParquetOutput
from stancetree.batch.provenance import _MIXED
from stancetree.corpus.tables import read_table

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0"
FOREIGN = {"code": "not_english", "message": "The article does not look like English."}
WIRE = " ".join(f"word{number}" for number in range(200))


@pytest.fixture(autouse=True)
def _in_a_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shares(run):
    def as_json(*arguments):
        outcome = run("shares", *arguments, "--format", "json")
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return as_json


def voice(name, stance):
    return {"name": name, "stance": stance, "evidence": [{"text": f"{name} spoke."}]}


def mixed():
    heard = [voice("Ann", "pro"), voice("Ben", "con"), voice("Cy", "con"), voice("Di", "unrelated")]
    rows = [
        record(1, "pro", text=WIRE, outlet="=Courier", date="March 4, 2021"),
        record(2, "pro", text=f"Another headline. {WIRE}", outlet="=courier ", date="2021-05-01"),
        record(3, "con", outlet="=Courier", date=None),
        record(4, "neutral", voices=heard, outlet="=Courier", date="2020-01-01"),
        record(5, "unrelated", outlet="=Courier", date="2020-01-01"),
        record(6, "con", warnings=[FOREIGN], outlet="=Courier", date="2020-01-01"),
        record(7, "pro", text=WIRE, outlet=None, date="2020-01-01"),
    ]
    for row in rows:
        row.update(voices=row["voices"] or [], reads_as="news" if row["voices"] else "opinion")
    error = {"code": "empty_article", "message": "Empty."}
    return [*rows, {"schema": 1, "id": "8", "input": {}, "claim": CLAIM, "error": error}]


def written(name, records, *, brief=False):
    if name.endswith(".csv"):
        flat = FlatLayout(["outlet", "date"], sentences=3, brief=brief, marked=False, voices=True)
        Path(name).write_text(flat.header + "".join(map(flat.line, records)), "utf-8", newline="")
    elif name.endswith(".parquet"):
        output = ParquetOutput(Path(name), {"outlet": {str}, "date": {str}}, brief=brief)
        for own in records:
            output.write(own)
        output.finish()
    else:
        saved([{k: v for k, v in own.items() if k != "text" or not brief} for own in records], name)
    return name


def table(name, header, rows, **dialect):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows([header, *rows])
    return name


def raw(group):
    return [own["raw"] for own in group["shares"].values()]


@pytest.mark.parametrize("name", ["r.jsonl", "r.csv", "r.parquet"])
def test_every_format_gives_the_same_shares_and_says_what_it_left_out(shares, name):
    found = shares(written(name, mixed()), "--by", "Outlet")
    courier, blank = found["groups"]
    assert (courier["by"], blank["by"]) == ({"outlet": "=Courier"}, {"outlet": None})
    assert (courier["rows"], courier["related"], raw(courier)) == (4, 3, [1 / 3] * 3)
    assert found["left_out"] == dict(failed=1, not_english=1, no_date=0, copies=1, unrelated=1)  # noqa: C408
    assert found["differences"][0]["shares"]["pro"]["estimate"] == pytest.approx(1 / 3 - 1)
    assert raw(shares(name, "--keep-copies")["groups"][0]) == [0.6, 0.2, 0.2]

    timed = shares(name, "--over", "date", "--every", "quarter")
    assert [own["by"]["date"] for own in timed["groups"]] == ["2020-Q1", "2021-Q1", "2021-Q2"]
    assert timed["left_out"]["no_date"] == 1


@pytest.mark.parametrize("name", ["r.jsonl", "r.csv", "r.parquet"])
def test_a_brief_output_has_genres_and_voices(shares, name):
    found = shares(written(name, mixed(), brief=True), "--by", "reads_as", "--of", "voices")
    news, opinion = found["groups"]
    assert (news["by"], news["voices"], raw(news)) == ({"reads_as": "news"}, 3, [1 / 3, 2 / 3, 0])
    assert news["examples"]["pro"][0]["speaker"] == "Ann"
    assert raw(opinion) == [None] * 3
    assert "no_texts" in [own["code"] for own in found["warnings"]]


@pytest.mark.parametrize("name", ["batch.jsonl", "batch.csv", "batch.parquet"])
def test_the_releases_outputs_open_and_say_what_they_lack(shares, run, name):
    assert raw(shares(RELEASED / name)["groups"][0]) == [0.5, 0.5, 0]
    for asked in (("--by", "reads_as"), ("--of", "voices")):
        outcome = run("shares", RELEASED / name, *asked)
        assert (outcome.status, "Run `batch` again" in outcome.err) == (2, True)


@pytest.mark.parametrize("form", ["text", "csv", "json", "html"])
def test_every_output_says_that_it_is_uncorrected(run, form):
    assert "uncorrected" in run("shares", saved(mixed()), "--format", form).out


def test_users_text_stays_text(run):
    hostile = "=<script>$a^$\x1b[31m\ud800"
    saved([record(n, "pro", claim=hostile, rows=hostile, title=hostile) for n in range(2)])
    command = ("shares", "r.jsonl", "--by", "rows")
    assert "\x1b" not in run(*command, "--figure", "f.svg").out
    drawn = "".join(ElementTree.parse("f.svg").getroot().itertext())
    assert "<script>$a^$" in drawn
    assert "uncorrected" in drawn
    [row, *_] = csv.DictReader(io.StringIO(run(*command, "--format", "csv").out.lstrip("\ufeff")))
    assert (row["claim"][:2], row["by_rows"][:2], row["rows"]) == ("'=", "'=", "2")
    page = lxml.html.fromstring(run(*command, "--format", "html").out)
    assert [script.text for script in page.iter("script")] == [None]
    opened = page.get_element_by_id(page.find_class("share")[0].get("popovertarget"))
    assert "Words of 0." in opened.text_content()


@pytest.mark.parametrize(("name", "start"), [("f.pdf", b"%PDF"), ("f.png", b"\x89PNG")])
def test_figures_and_differences_are_written_once(run, name, start):
    command = ("shares", saved(mixed()), "--over", "date", "--figure", name)
    assert run(*command, "--differences", "d.csv", "-o", "s.csv").status == 0
    assert Path(name).read_bytes().startswith(start)
    assert pd.read_csv("d.csv").loc[0, ["first_date", "second_date"]].tolist() == [2021, 2020]
    assert pd.read_csv("s.csv")["corrected"].tolist() == [False] * 6
    assert "exists" in run(*command).err


@pytest.mark.parametrize(("every", "headings"), [("year", 1), ("month", 2)])
def test_many_periods_give_each_stance_a_panel(run, every, headings):
    records, _ = corpus({"Courier": 100, "Herald": 100})
    grouping = ("--by", "outlet", "--over", "date", "--every", every)
    assert run("shares", saved(records), *grouping, "--figure", "f.svg").status == 0
    drawn = [text.strip() for text in ElementTree.parse("f.svg").getroot().itertext()]
    assert drawn.count("Against") == headings


def test_a_csv_is_cited_with_the_model_that_its_batch_noted(run, shares, monkeypatch):
    monkeypatch.setattr("stancetree.cli.options.Detector", WordCounter)
    monkeypatch.setattr(WordCounter, "revision", "abc123")
    run("batch", table("t.csv", ["text"], [["It is so."]]), "--claim", CLAIM, "-o", "r #1.csv")
    assert "revision abc123" in shares("r #1.csv")["methods"]
    written("r #1.csv", mixed())
    assert "revision [" in shares("r #1.csv")["methods"]
    Path("r #1.csv.progress").write_text("Not a database, though long enough to be one." * 9)
    assert "revision [" in shares("r #1.csv")["methods"]


def test_an_accent_is_the_same_however_it_is_stored(shares):
    rows = [
        record(1, "pro", claim="Café", by="Café"),
        record(2, "con", claim="Café", by="Cafe\u0301"),
    ]
    coded = table("c.csv", ("id", "claim", "label"), [(1, "Cafe\u0301", "pro")])
    [group] = shares(saved(rows), "--by", "by", "--coded", coded)["groups"]
    assert (group["rows"], group["coded"]) == (2, 1)


def test_a_csv_from_two_models_says_so(shares):
    rows = [record(1, "pro"), record(2, "con", warnings=[_MIXED])]
    codes = [notice["code"] for notice in shares(written("r.csv", rows))["warnings"]]
    assert "several_models" in codes


def test_own_labels_correct_each_group_however_they_were_saved(shares):
    records, truth = corpus({"Courier": 400, "Herald": 400})
    sample = [(name, truth[name]) for name in [*truth][::4]]
    command = (saved(records), "--by", "outlet", "--coded")
    found = shares(*command, table("c.csv", ("id", "label"), sample))
    courier = found["groups"][0]
    true = Counter(truth[own["id"]] for own in records[:400])
    share, pro = true["pro"] / (400 - true["unrelated"]), courier["shares"]["pro"]
    assert (courier["rows"], courier["coded"]) == (400, 100)
    assert pro["low"] < share < pro["high"] < pro["raw"]
    assert "abc123" in found["methods"]
    assert any("PPI++" in entry for entry in found["references"])

    typed = {"pro": "For", "con": " AGAINST", "neutral": "n", "unrelated": "off-topic"}
    excel = [("7", "pro", f"{int(name)}.0", typed[label], "x") for name, label in sample[::-1]]
    table("d.csv", ("Item", "stance", " ID", "Label", "Headline"), [*excel, ()], delimiter=";")
    assert shares(*command, "d.csv")["groups"] == found["groups"]


def fill_in(truth):
    rows = list(read_table(Path("s.csv"), ["item", "text"]))
    names = [row.fields["text"].split()[-1].rstrip(".") for row in rows]
    filled = [(row.fields["item"], truth[name]) for row, name in zip(rows, names, strict=True)]
    table("ann.csv", ("item", "label"), filled)
    return names


def test_a_sheet_drawn_within_groups_is_weighted_by_them(run, shares):
    """The model says neutral throughout, and only the small outlet is for the claim."""
    records = [record(n, "neutral", outlet="Small" if n < 50 else "Big") for n in range(500)]
    run("evaluate", "sheet", saved(records), "-o", "s.csv", "--size", 60, "--by", "outlet")
    names = fill_in({str(n): "pro" if n < 50 else "con" for n in range(500)})
    assert sum(int(name) < 50 for name in names) == 30
    [group] = shares("r.jsonl", "--coded", "ann.csv")["groups"]
    assert group["shares"]["pro"]["estimate"] == pytest.approx(0.1)
    command = ("evaluate", "agreement", "r.jsonl", "ann.csv", "--format", "json")
    pro = json.loads(run(*command).out)["stances"]["pro"]
    assert pro["share_by_coders"]["value"] == pytest.approx(0.1)


def test_a_sheet_is_weighted_by_verdict_and_counts_what_the_model_missed(run, shares):
    verdicts = ["pro"] * 40 + ["con"] * 160 + ["unrelated"] * 200
    saved([record(n, verdict) for n, verdict in enumerate(verdicts)])
    run("evaluate", "sheet", "r.jsonl", "-o", "s.csv", "--size", 60)
    fill_in({str(n): own.replace("unrelated", "neutral") for n, own in enumerate(verdicts)})
    [group] = shares("r.jsonl", "--coded", "ann.csv")["groups"]
    assert [own["estimate"] for own in group["shares"].values()] == pytest.approx([0.1, 0.4, 0.5])

    half = [line for line in Path("ann.csv").read_text().splitlines() if "neutral" not in line]
    Path("ann.csv").write_text("\n".join(half))
    [group] = shares("r.jsonl", "--coded", "ann.csv")["groups"]
    assert group["shares"]["pro"]["estimate"] is None
    assert "50% of its rows" in group["warnings"][0]["message"]


def test_a_group_with_too_few_coded_rows_says_so(run, shares):
    records, truth = corpus({"Courier": 60, "Herald": 60})
    table("c.csv", ("id", "label"), [*truth.items()][20:63])
    command = (saved(records), "--by", "outlet", "--coded", "c.csv")
    found = shares(*command)
    assert [own["shares"]["pro"]["estimate"] is None for own in found["groups"]] == [False, True]
    assert found["differences"] == []
    assert "too few to correct" in run("shares", *command).out


def test_claims_are_kept_apart(run, shares):
    claims = {"Tea is good": "pro", "Tea is bad": "con"}
    saved([record(n, "pro", claim=claim) for n in range(12) for claim in claims])
    rows = [(n, claim.upper(), label) for n in range(12) for claim, label in claims.items()]
    table("c.csv", ("id", "claim", "label"), rows)
    groups = shares("r.jsonl", "--coded", "c.csv")["groups"]
    assert [own["shares"]["pro"]["estimate"] for own in groups] == [1, 0]
    command = ("evaluate", "agreement", "r.jsonl", "c.csv")
    groups = json.loads(run(*command, "--format", "json").out)["groups"]
    assert [own["with_model"]["c"]["corpus"]["agreement"]["value"] for own in groups] == [1, 0]
    assert run(*command).out.count("Claim: ") == 2
    table("c.csv", ("id", "label"), [(1, "pro")])
    assert "needs a claim column" in run(*command).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("r.jsonl", "--by", "paper"), "It has: claim, reads_as, outlet, date"),
        (("r.jsonl", "--every", "month"), "add --over"),
        (("r.jsonl", "--over", "outlet"), "has no date"),
        (("r.jsonl", "--coded", "c.csv"), "Line 3 has the unknown id '99'"),
        (("r.jsonl", "--coded", "e.csv"), "a table with id and label"),
        (("r.jsonl", "--coded", "d.csv", "--of", "voices"), "cannot correct"),
        (("r.jsonl", "--figure", "f.jpg"), "must end in"),
        (("r.jsonl", "-o", "r.jsonl", "--overwrite"), "is the input"),
        (("c.csv",), "finished `batch`"),
    ],
)
def test_bad_input_gets_its_cause(run, arguments, cause):
    saved(mixed())
    table("c.csv", ("id", "label"), [(1, "pro"), (99, "pro")])
    table("d.csv", ("id", "label"), [(1, "pro"), (8, "pro")])
    table("e.csv", ("name", "label"), [(1, "pro")])
    outcome = run("shares", *arguments)
    assert outcome.status == 2
    assert cause in outcome.err


def test_python_takes_and_gives_frames():
    records, truth = corpus({"Courier": 60, "Herald": 60})
    labels = pd.DataFrame([*truth.items()][::2], columns=["id", "label"])
    expected = stance_shares(records, by="outlet", coded=labels.to_dict("records"))
    for results in (
        pd.read_csv(written("r.csv", records)),
        pd.read_json(saved(records), lines=True),
        pd.read_parquet(written("r.parquet", records)),
        pq.read_table("r.parquet"),
    ):
        assert stance_shares(results, by=["outlet"], coded=labels).to_rows() == expected.to_rows()
    assert expected.to_arrow().to_pandas()["outlet"].tolist() == ["Courier"] * 3 + ["Herald"] * 3
    assert "60 rows" in methods_paragraph(expected)


def test_unrelated_rows_with_no_genre_are_no_group_unless_there_is_more_to_say(shares):
    def genres(*arguments):
        found = shares(*arguments, "--by", "reads_as")
        return [own["by"]["reads_as"] for own in found["groups"]], found["left_out"]["unrelated"]

    rows = [record(1, "pro") | {"reads_as": "news"}, record(2, "unrelated") | {"reads_as": None}]
    assert genres(saved(rows)) == (["news"], 1)
    for label, expected in (("unrelated", ["news"]), ("con", ["news", None])):
        coded = table("c.csv", ["id", "label"], [[1, "pro"], [2, label]])
        assert genres("r.jsonl", "--coded", coded) == (expected, 1)
    assert genres(saved([*rows, rows[1] | {"claim": "Tea is good"}])) == (["news", None], 2)


def test_a_warning_that_names_an_english_file_leaves_no_row_out(shares):
    misnamed = {"code": "wrong_extension", "message": "english/a.pdf holds plain text."}
    found = shares(written("r.csv", [record(1, "pro", warnings=[misnamed])]))
    assert found["left_out"]["not_english"] == 0


def test_an_unfinished_batch_is_said_to_be(shares):
    def is_warned():
        return "unfinished" in [own["code"] for own in shares("r.jsonl")["warnings"]]

    output = Path(saved(mixed()))
    with closing(Ledger(output)) as ledger:
        ledger.replace({"job": {}})
        assert is_warned()
    assert is_warned()
    with closing(Ledger(output)) as ledger:
        ledger.note("finished", {"digest": ""})
    assert not is_warned()
