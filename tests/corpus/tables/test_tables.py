import json
import math
import os
import re
import zipfile
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from stancetree import InputError
from stancetree.corpus.tables import read_table

EXPECTED = [{"id": "007", "claim": "Café, yes", "text": "One;\ntwo."}]


def rows_of(path, **options):
    return list(read_table(path, ["claim", "text"], ["id"], **options))


def read(tmp_path, content, name="t.csv", encoding="utf-8", **options):
    (tmp_path / name).write_bytes(content.encode(encoding))
    return rows_of(tmp_path / name, **options)


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "content",
    [
        'id,claim,text\n007,"Café, yes","One;\ntwo."\n',
        'id, claim, text\r007, "Café, yes", "One;\ntwo."\rid,claim,text\r',
        'sep=;\r\nID;Claim;TEXT\r\n;;\r\n007;Café, yes;"One;\ntwo."\r\n\r\n',
        'My claims, 2026\n\nid\tHeadline\t"Article\nBody"\t\n007\tCafé, yes\t"One;\ntwo."\t',
        '\n{"Id": "007", "Claim": "Café, yes", "text": "One;\\ntwo."}\r\n\r\n{}',
        json.dumps(EXPECTED, indent=2, ensure_ascii=False),
        json.dumps(EXPECTED[0], indent=2, ensure_ascii=False),
        json.dumps({"007": {"claim": "Café, yes", "text": "One;\ntwo."}}),
        json.dumps({name: [cell] for name, cell in EXPECTED[0].items()}),
        json.dumps({"version": 1, "data": EXPECTED}),
        json.dumps({name: {"0": cell} for name, cell in EXPECTED[0].items()}),
    ],
)
def test_tables_as_people_save_them(tmp_path, content, encoding):
    rows = read(tmp_path, content, encoding=encoding)
    assert [(row.fields, row.others) for row in rows] == [(EXPECTED[0], {})]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late_and_after_a_very_long_cell(tmp_path, encoding):
    long, late = read(tmp_path, f"claim,text\na,{'b' * 3_000_000}\nc,“Café”", encoding=encoding)
    assert (len(long.fields["text"]), late.fields["text"]) == (3_000_000, "“Café”")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", ["", "x"])
def test_the_sample_for_the_encoding_does_not_split_a_character(tmp_path, encoding, shift):
    text = shift + "😀" * 300_000
    assert read(tmp_path, f"claim,text\na,{text}", encoding=encoding)[0].fields["text"] == text


def test_cells_are_not_trimmed(tmp_path):
    assert read(tmp_path, "claim,text\na,  b ")[0].fields["text"] == "  b "


def test_a_badly_quoted_line_is_one_bad_row(tmp_path):
    comma, quote, good = read(tmp_path, 'claim,text\nc,well, no\nd,"say "no" now"\na,b\n')
    assert "Line 2 has more cells" in str(comma.problem)
    assert "Line 3 has a stray quotation mark" in str(quote.problem)
    assert (good.line, good.problem) == (4, None)


def test_tsv_with_no_quoting(tmp_path):
    [row] = read(tmp_path, 'claim\ttext\n"Free" buses\tYes.\n', "t.tsv")
    assert row.fields == {"claim": '"Free" buses', "text": "Yes."}


def test_a_single_column_may_hold_unquoted_commas(tmp_path):
    (tmp_path / "t.csv").write_text('Survey\nText\nWell, no.\n"Yes,\nthen."')
    texts = [row.fields["text"] for row in read_table(tmp_path / "t.csv", ["text"])]
    assert texts == ["Well, no.", "Yes,\nthen."]


def test_a_cell_that_says_article_is_not_taken_for_the_header(tmp_path):
    rows = [["n", "kind", "story"], ["1", "article", "Yes."], ["2", "letter", "No."]]
    (tmp_path / "t.csv").write_text("\n".join(map(",".join, rows)))
    save_workbook(tmp_path / "t.xlsx", data=rows)
    for name in ("t.csv", "t.xlsx"):
        with pytest.raises(InputError, match="It has: n, kind, story"):
            list(read_table(tmp_path / name, ["text"], ["id"]))


def test_chosen_columns_beat_common_names(tmp_path):
    chosen = {"claim": "motion", "text": "TEXT"}
    [row] = read(tmp_path, "Motion;claim;text;TEXT\na;b;c;d", chosen=chosen)
    assert (row.fields, row.others) == ({"claim": "a", "text": "d"}, {"claim": "b", "text": "c"})


def test_repeated_and_unnamed_columns_are_carried(tmp_path):
    [row] = read(tmp_path, ",claim,text,note,note\n0,a,b,c,d")
    assert row.others == {"column 1": "0", "note": "c", "column 5": "d"}


@pytest.mark.parametrize("layout", ["{}\n{}", "[{},{}]"])
def test_json_numbers(tmp_path, layout):
    row = '{"id": %s, "claim": "a", "text": "b", "n": [1e3, NaN, 1e999]}'
    rows = read(tmp_path, layout.format(row % "1e3", row % "1.10"), "t.json")
    assert [row.fields["id"] for row in rows] == ["1e3", "1.10"]
    assert rows[0].others == {"n": [1000.0, None, None]}


def test_a_json_array_larger_than_a_block(tmp_path):
    items = [{"claim": f"]{n}", "text": "é" * n * 997} for n in range(60)]
    *rows, last = read(tmp_path, json.dumps([*items, "stray"], indent=1), "t.json")
    assert [row.fields for row in rows] == items
    assert "Row 61 is not one whole JSON object" in str(last.problem)


def test_parquet(tmp_path):
    columns = {
        "ID": [7.0, math.nan],
        "Headline": ["a", "b"],
        "body": ["Café".encode(), None],
        "when": pa.array([1_500_000_000_000_000_001, None], pa.timestamp("ns")),
        "cost": [Decimal("1.10"), None],
    }
    pq.write_table(pa.table(columns), tmp_path / "t.parquet")
    good, bad = rows_of(tmp_path / "t.parquet")
    assert good.fields == {"id": 7, "claim": "a", "text": "Café"}
    assert good.others == {"when": "2017-07-14T02:40:00", "cost": "1.10"}
    assert str(bad.problem) == "Row 2 has no text."


def test_nanoseconds_at_any_depth(tmp_path):
    moment = pa.timestamp("ns")
    kinds = {"seen": pa.list_(moment), "at": pa.time64("ns"), "by": pa.map_(pa.string(), moment)}
    meta = pa.array([{"seen": [10**9 + 1], "at": 1_001, "by": [("k", 1)]}], pa.struct(kinds))
    pq.write_table(pa.table({"claim": ["a"], "text": ["b"], "meta": meta}), tmp_path / "t.parquet")
    assert rows_of(tmp_path / "t.parquet")[0].others["meta"] == {
        "seen": ["1970-01-01T00:00:01"],
        "at": "00:00:00.000001",
        "by": [["k", "1970-01-01"]],
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "exports",
    [
        ["id,claim,text\n1,a,One.\n", "id,claim,text\n2,b,Two.\n"],
        ['"id","claim","text"\n1,a,"One."', '"id","claim","text"\n2,b,Two.\n\x1a'],
        ["Report\nid;claim;text\r\n1;a;One.", "Report\nid;claim;text\r\n2;b;Two."],
        ["id,claim,text\n1,a,One.\n", "Text,paper,ID,Claim\nTwo.,Post,2,b\n"],
        [f'{{"id": "{n}", "claim": "{c}", "text": "{t}"}}\n' for n, c, t in ["1a.", "2b."]],
    ],
)
def test_exports_joined_end_to_end(tmp_path, exports, encoding):
    (tmp_path / "t.csv").write_bytes(b"".join(own.encode(encoding) for own in exports))
    rows = rows_of(tmp_path / "t.csv")
    assert [(row.fields["id"], row.fields["claim"], row.problem) for row in rows] == [
        ("1", "a", None),
        ("2", "b", None),
    ]
    assert all(row.fields["text"].endswith(".") for row in rows)


def test_cells_that_happen_to_be_columns_names_are_data(tmp_path):
    (tmp_path / "t.csv").write_text("article,kind,medium,text\n1,article,text,Yes.\n2,,,Text\n")
    assert [row.fields["text"] for row in read_table(tmp_path / "t.csv", ["text"])] == [
        "Yes.",
        "Text",
    ]


def test_a_workbook(tmp_path, caplog):
    data = [
        ["Survey"],
        [],
        [None, "ID", "Claim", "Text", "Date"],
        [None, 7, "Café, yes", "One;_x000D_\ntwo.", datetime(2020, 1, 31), "stray"],
        [],
        [None, "1e3", "a", "#N/A"],
    ]
    book = save_workbook(tmp_path / "t.xlsx", notes=[["Read me"]], data=data, copy=data[:3])
    book["data"]["B4"].number_format = "000"
    book.save(tmp_path / "t.xlsx")
    good, bad = rows_of(tmp_path / "t.xlsx")
    assert good.fields == {"id": "007", "claim": "Café, yes", "text": "One;\r\ntwo."}
    assert good.others == {"Date": "2020-01-31", "column 6": "stray"}
    assert (bad.fields["id"], str(bad.problem)) == ("1e3", "Row 6 has no text.")
    assert "only the first, 'data', is read" in caplog.text


def save_as_excel_does(path, text):
    """openpyxl writes strings into the sheet, and Excel into a part of their own."""
    cell = '<c r="{}" t="s"><v>{}</v></c>'.format
    rows = f"<row>{cell('A1', 0)}{cell('B1', 1)}</row><row>{cell('A2', 1)}{cell('B2', 2)}</row>"
    strings = f"<si><t>claim</t></si><si><t>text</t></si><si><r><t>Bold</t></r><r><t>{text}</t></r>"
    parts = {
        "xl/sharedStrings.xml": f'<sst xmlns="{SHEET_MAIN_NS}">{strings}</si></sst>',
        "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{SHEET_MAIN_NS}"><dimension ref="A1"/>'
        f"<sheetData>{rows}</sheetData></worksheet>",
    }
    save_workbook(path)
    with zipfile.ZipFile(path) as blank:
        parts = {name: blank.read(name).decode() for name in blank.namelist()} | parts
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for name, content in parts.items():
            book.writestr(name, content.replace("</Types>", listed))
    return path


def test_shared_strings_in_a_sheet_that_understates_its_size(tmp_path):
    [row] = rows_of(save_as_excel_does(tmp_path / "t.xlsx", ", café"))
    assert row.fields == {"claim": "text", "text": "Bold, café"}


def test_a_workbook_that_expands_without_end_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("stancetree.corpus.tables.xlsx._HARMLESS_SIZE", 10**5)
    with pytest.raises(InputError, match="expands to over 200 times"):
        rows_of(save_as_excel_does(tmp_path / "t.xlsx", "a" * 10**6))


def rewrite(path, change):
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    with zipfile.ZipFile(path, "w") as book:
        for name, content in parts.items():
            book.writestr(name, change(content))


@pytest.mark.parametrize(
    "namespace", [SHEET_MAIN_NS, "http://purl.oclc.org/ooxml/spreadsheetml/main"]
)
@pytest.mark.parametrize("unsaved", ["", "<v/>", "<v>0</v>"])
def test_a_formula_with_no_saved_value_does_not_vanish(tmp_path, caplog, namespace, unsaved):
    rows = [["claim", "text", "n"], ["a", "b", "=1"], ["=A2", "=B2"]]
    save_workbook(path := tmp_path / "t.xlsx", data=rows)
    rewrite(
        path, lambda xml: re.sub("<v></v>|<v ?/>", unsaved, xml.replace(SHEET_MAIN_NS, namespace))
    )
    good, bad = rows_of(path)
    assert (good.problem, good.others) == (None, {"n": None})
    assert "Row 3 has a formula with no saved value" in str(bad.problem)
    assert "2 row(s), from row 2, have a formula" in caplog.text


def test_a_sheet_of_nothing_but_such_formulas_is_not_called_empty(tmp_path):
    save_workbook(tmp_path / "t.xlsx", data=[["=Old!A1", "=Old!B1"], ["=Old!A2", "=Old!B2"]])
    with pytest.raises(InputError, match="formula with no saved value"):
        rows_of(tmp_path / "t.xlsx")


@pytest.mark.parametrize("value", ["", ' office:value-type="float" office:value="1"'])
def test_such_a_formula_in_an_ods_is_warned_of(tmp_path, caplog, value):
    cell = f'<table:table-cell table:formula="of:=1"{value}/></table:table-row></table:table>'
    with (
        zipfile.ZipFile(Path(__file__).with_name("written-by-odfpy.ods")) as old,
        zipfile.ZipFile(tmp_path / "t.ods", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(
                name, old.read(name).replace(b"</table:table-row></table:table>", cell.encode())
            )
    assert len(rows_of(tmp_path / "t.ods")) == 1
    assert ("formula with no saved value" in caplog.text) == (not value)


def test_json_rows_that_are_arrays_are_refused_with_the_way_out(tmp_path):
    with pytest.raises(InputError, match="an array of objects"):
        read(tmp_path, '[["claim", "text"], ["a", "b"]]', "t.json")


def test_a_saved_formula_an_old_date_and_a_long_id_are_kept(tmp_path, caplog):
    rows = [["id", "claim", "text", "day"], [77, "a", "=B2", datetime(1851, 9, 18)]]
    save_workbook(path := tmp_path / "t.xlsx", data=rows)
    saved = '<c r="C2" t="str"><f>B2</f><v>a</v></c>'
    rewrite(
        path, lambda xml: re.sub('<c r="C2".*?</c>', saved, xml.replace(">77<", f">{10**18 + 1}<"))
    )
    [row] = rows_of(path)
    assert row.fields == {"id": 10**18 + 1, "claim": "a", "text": "a"}
    assert (row.others, caplog.text) == ({"day": "1851-09-18"}, "")


def test_a_cell_in_the_far_corner_is_refused_before_it_fills_the_memory(tmp_path):
    book = save_workbook(tmp_path / "t.xlsx", data=[["claim", "text"], ["a", "b"]])
    book["data"]["XFD1048576"] = "stray"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="stray cells far from the rest, in the sheet 'data'"):
        rows_of(tmp_path / "t.xlsx")


@pytest.mark.parametrize("name", ["written-by-xlwt.xls", "written-by-odfpy.ods"])
def test_other_kinds_of_workbook(name):
    [row] = rows_of(Path(__file__).with_name(name))
    assert (row.fields, row.others) == (EXPECTED[0], {"year": 2020})


def test_a_pipe():
    source, sink = os.pipe()
    os.write(sink, b"claim,text\na,b")
    os.close(sink)
    with os.fdopen(source):
        assert rows_of(Path(f"/dev/fd/{source}"))[0].fields == {"claim": "a", "text": "b"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("A title\nclaim;words\na;b", "columns: claim, text. It has: claim, words"),
        ("", "no rows"),
        ("[]", "no rows"),
        ("claim,text\n", "no rows"),
        ('claim,text\na,"b\nc,d\n', "unclosed quotation mark in the row at line 2"),
        ('claim\ttext\na\t"b\n\nc\td\ne\t12"\nf\tg', "stray .* at line 2"),
        ("id,claim,text,n\nA7,a,One.\n\nThen two.,1\nB8,a,b,2", "line 4 may be the rest of line 2"),
        ("id,claim,text,n\nA7,a,One\nand\nthen two.,1", "line 4 may be the rest of line 2"),
        ("claim,Article,Full Text\na,1,b", "could be the text: Article, Full Text"),
        ('{"claim": "a", "article": 1, "body": "b"}', "could be the text: article, body"),
        ("claim,text,text\na,b,c", "two columns"),
        ('{"claim": "a"}', "has no text"),
        ('{"columns": ["claim", "text"], "data": [["a", "b"]]}', "an array of objects"),
        ('{"claim": "a",\n"text": }', "not valid JSON: .* line 2"),
        ('[{"claim": "a", "text": "b"}, {"claim', "cut short at row 2"),
        ('[{"claim": "a", "text": "b"}]\n[{}]', "goes on after"),
        ('{"claim": "a", "text": "b", "c": ' + "[" * 500 + "]" * 500 + "}", "nested"),
        ("PAR1 and no more", "not a whole Parquet file"),
        ("PK\x03\x04 and no more", "not a whole Excel workbook"),
        ("\xd0\xcf\x11\xe0", "or has a password"),
        ("\x00\x01\x02", "binary file"),
        ("claim,text\né,".encode().decode("latin-1") + "a" * 2**21 + "é", "changes encoding"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_unusable_table_names_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content, encoding="latin-1")


def test_a_fields_own_name_or_a_choice_settles_rival_columns(tmp_path):
    assert read(tmp_path, "claim,Article,Body,TEXT\na,1,b,c")[0].fields["text"] == "c"
    [row] = read(tmp_path, "claim,Article,Body\na,1,b", chosen={"text": "body"})
    assert (row.fields["text"], row.others) == ("b", {"Article": "1"})


def test_a_quoted_tsv_cell_may_have_indented_paragraphs(tmp_path):
    [row] = read(tmp_path, 'claim\ttext\na\t"One.\n\tTwo."\n', "t.tsv")
    assert row.fields["text"] == "One.\n\tTwo."


def test_rows_may_leave_out_their_empty_last_cells(tmp_path, caplog):
    rows = read(tmp_path, "id,claim,text,paper\n1,a,One.\n2,a,Two.\n3,a,Three.,Post")
    assert [(row.fields["id"], row.problem) for row in rows] == [(n, None) for n in "123"]
    assert not caplog.text


def test_short_rows_that_would_make_one_whole_row_get_one_warning(tmp_path, caplog):
    rows = read(tmp_path, "claim,text,paper\n" + "Tea is good.,It is.\n" * 3)
    assert [row.problem for row in rows] == [None] * 3
    [warning] = caplog.messages
    assert "line 3 may be the rest of line 2" in warning


def test_a_row_that_ends_before_its_text_does_not_borrow_another_column(tmp_path):
    _, short = read(tmp_path, "claim,article,text\na,1,b\nc,2")
    assert "Line 3 ends before its text: quote text that holds a line break" in str(short.problem)


@pytest.mark.parametrize(
    ("header", "line", "fields"),
    [
        ("id,claim,text", "B9,a,Well, no", {"id": "B9"}),
        ("id,claim,text", 'B9,a,"Say "no" now"', {"id": "B9"}),
        ("claim,text,id", "a,Well, no,B9", {"id": "B9"}),
        ("claim,id,text", "Tea, hot,B9,b", {}),
    ],
)
def test_an_unreadable_row_keeps_its_line_and_any_sure_id(tmp_path, header, line, fields):
    bad, _ = read(tmp_path, f"{header}\n{line}\na,b,c")
    assert (bad.fields, bad.others, bad.problem.code) == (fields, {"unread_row": line}, "bad_row")


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
@pytest.mark.parametrize(
    ("rows", "texts"),
    [
        ([["Content"], ["n", "Body"], ["1", "Yes."]], ["Yes."]),
        ([["Content"], ["Yes."], ["No."]], ["Yes.", "No."]),
    ],
)
def test_a_title_may_be_a_columns_name(tmp_path, name, rows, texts):
    (tmp_path / "t.csv").write_text("\n".join(map(";".join, rows)))
    save_workbook(tmp_path / "t.xlsx", data=rows)
    assert [row.fields["text"] for row in read_table(tmp_path / name, ["text"])] == texts


def test_a_sentence_with_a_columns_name_in_it_is_not_the_header(tmp_path):
    (tmp_path / "t.csv").write_text("Text\nAds, content, and more.\nNo.")
    assert len(list(read_table(tmp_path / "t.csv", ["text"]))) == 2


def test_a_cell_that_excel_cut_gets_a_warning(tmp_path, caplog):
    rows = [["claim", "text"], ["a", "b" * 32_766], ["a", "b" * 32_767]]
    save_workbook(tmp_path / "t.xlsx", data=rows)
    rows_of(tmp_path / "t.xlsx")
    assert "32,767 characters, in 1 row(s), starting with row 3" in caplog.text
