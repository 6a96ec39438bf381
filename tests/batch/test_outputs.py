import csv
import json
from dataclasses import replace
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from stancetree import Result, Voice, stance_shares
from stancetree.corpus.tables.cells import LONGEST_CELL

PAIR = {"claim": "Tea is good", "text": "No; “never”,\r\nI say."}


def records(name):
    if name.endswith(".parquet"):
        return pq.read_table(name).to_pylist()
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file) if name.endswith(".csv") else map(json.loads, file))


@pytest.fixture
def with_voices(stand_in, monkeypatch):
    explain = stand_in.explain
    sides = [("=Ann Lee", "pro"), (None, "pro"), ("Orrin, Jr.", "pro"), ("Bo", "unrelated")]

    def attributed(*arguments, **options):
        result = explain(*arguments, **options)
        said = [replace(result.evidence[0], speaker="=Ann Lee")]
        voices = [Voice(name, [[0, 2]], stance, result.belief, said) for name, stance in sides]
        units = [replace(result.units[0], speaker=0)]
        return replace(result, evidence=said, units=units, reads_as="news", voices=voices)

    monkeypatch.setattr(stand_in, "explain", attributed)


@pytest.mark.parametrize("name", ["o.jsonl", "o.csv", "o.parquet"])
def test_ids_and_text_stay_as_typed_and_bad_rows_keep_their_places(batch, name):
    rows = [{"id": given, **PAIR} for given in ("007", "1e3", 0, "", "007", -5)]
    outcome = batch([*rows, {"claim": "a"}, {"claim": "a", "text": [1]}, "junk"], name)
    assert (outcome.status, outcome.out) == (1, "")
    assert "6 explained, 3 failed" in outcome.err
    found = records(name)
    assert [r["id"] for r in found] == ["007", "1e3", "0", "4", "007", "-5", "7", "8", "9"]
    assert {r["text"] for r in found[:6]} == {PAIR["text"]}
    codes = [r.get("error_code") or r["error"]["code"] for r in found[6:]]
    assert codes == ["missing_field", "bad_article", "bad_row"]


def test_json_lines_hold_whole_results(batch, stand_in, with_voices):
    batch([{**PAIR, "year": 2020, "stance": "theirs"}], "o.jsonl")
    [record] = records("o.jsonl")
    assert record["input"] == {"year": 2020, "stance": "theirs"}
    assert Result.from_dict(record) == stand_in().explain(*PAIR.values(), sentences=3)


def test_parquet_holds_all_that_json_lines_do(batch, with_voices, monkeypatch):
    monkeypatch.setattr("stancetree.batch.parquet_output._ROW_GROUP_BYTES", 1_000)
    rows = [{**PAIR, "year": year} for year in range(5)]
    batch(rows, "o.jsonl")
    batch(rows, "o.parquet")
    stored = [record | {"model": json.loads(record["model"])} for record in records("o.parquet")]
    assert stored == [record | {"error": None} for record in records("o.jsonl")]
    assert sorted(path.name for path in Path().glob("o.par*")) == [
        "o.parquet",
        "o.parquet.progress",
    ]


def test_parquet_gives_each_carried_column_one_type(batch):
    first = {"n": 1, "x": 1, "mixed": 1, "huge": 2**70, "odd\ud800": "\ud800"}
    second = {"n": None, "x": 0.5, "mixed": "007", "late": [True], "flag": True}
    assert batch([PAIR | first, PAIR | second], "o.parquet").status == 0
    found = [{k: v for k, v in r["input"].items() if v is not None} for r in records("o.parquet")]
    assert found == [
        {"n": 1, "x": 1.0, "mixed": "1", "huge": str(2**70), "odd\ufffd": "\ufffd"},
        {"x": 0.5, "mixed": "007", "late": "[true]", "flag": True},
    ]


def test_the_csv_is_flat(batch):
    batch([PAIR | {"Stance": "theirs"}, PAIR | {"input_stance": "too", "n": [1]}], "o.csv")
    assert Path("o.csv").read_bytes().startswith(b"\xef\xbb\xbfid,claim,stance,p_pro,p_con,")
    first, second = records("o.csv")
    assert (first["stance"], first["input_input_Stance"]) == ("con", "theirs")
    assert (first["evidence_1"], first["evidence_2"]) == (PAIR["text"], "")
    assert (first["log_odds"], second["input_stance"], second["n"]) == ("-1.5", "too", "[1]")


def test_the_csv_ends_with_the_voices(batch, with_voices):
    batch([PAIR | {"speaker": "theirs", "Reads_As": "too"}], "o.csv", "--brief")
    assert list(records("o.csv")[0].items())[-14:-6] == [
        ("speaker", "theirs"),
        ("input_Reads_As", "too"),
        ("reads_as", "news"),
        ("voices_pro", "3"),
        ("voices_con", "0"),
        ("voices_neutral", "0"),
        ("voices_pro_names", "'=Ann Lee; Orrin, Jr."),
        ("voices_con_names", ""),
    ]


@pytest.mark.parametrize("name", ["o.jsonl", "o.csv", "o.parquet"])
def test_a_quotation_keeps_its_speaker_as_far_as_the_shares(batch, with_voices, name):
    batch([PAIR], name)
    [example] = stance_shares(name).groups[0].examples["con"]
    assert example.speaker == "=Ann Lee"


@pytest.mark.parametrize("name", ["o.jsonl", "o.csv", "o.parquet"])
def test_a_method_without_voices_counts_none(batch, name):
    batch([PAIR], name, "--brief")
    [record] = records(name)
    fields = ["reads_as", "voices_pro" if name == "o.csv" else "voices"]
    assert {record[field] for field in fields} <= {None, ""}


@pytest.mark.parametrize("text", ["=1+a", "+a", "-1+a", "@a", "\t=a", "\r=a", "\n =a", "＝a"])
def test_users_text_is_never_a_formula(batch, text):
    batch([{"id": text, "claim": text, "text": text, text: text}], "o.csv")
    [record] = records("o.csv")
    columns = ("id", "claim", "text", "evidence_1", f"'{text}")
    assert {record[name] for name in columns} == {f"'{text}"}


def test_a_cell_too_long_for_excel_is_cut_and_says_so(batch):
    batch([{"claim": "a", "text": "=a" + "😀" * 20_000, "fits": "b" * LONGEST_CELL}], "o.csv")
    [record] = records("o.csv")
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in record.values()) == LONGEST_CELL
    assert record["text"].endswith("😀 [cut to fit Excel]")
    assert record["warnings"].endswith(": evidence_1, text.")


@pytest.mark.parametrize("name", ["o.jsonl", "o.csv", "o.parquet"])
def test_brief_leaves_out_text_and_units(batch, name):
    batch([PAIR, {"claim": "", "text": "a"}], name, "--brief")
    good, bad = records(name)
    assert not {"text", "units"} & {*good, *bad}
    assert (good.get("evidence_1") or good["evidence"][0]["text"]) == PAIR["text"]
