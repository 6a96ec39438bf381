import pytest

from stancetree import InputError
from stancetree.batch.tables import read_table

EXPECTED = [{"id": "007", "claim": "Café, yes", "text": "One;\ntwo."}]


def read(tmp_path, content, name="t.csv", encoding="utf-8"):
    (tmp_path / name).write_bytes(content.encode(encoding))
    return read_table(tmp_path / name, ["claim", "text"], ["id"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "content",
    [
        'id,claim,text\n007,"Café, yes","One;\ntwo."\n',
        'sep=;\r\nID;Claim;TEXT\r\n;;\r\n007;Café, yes;"One;\ntwo."\r\n\r\n',
        'My claims, 2026\n\nid\tHeadline\tArticle Body\t\n007\tCafé, yes\t"One;\ntwo."\t',
        '\n{"Id": "007", "Claim": "Café, yes", "text": "One;\\ntwo."}\r\n\r\n',
    ],
)
def test_tables_as_people_save_them(tmp_path, content, encoding):
    assert [row.fields for row in read(tmp_path, content, encoding=encoding)] == EXPECTED


def test_a_very_long_cell_is_whole(tmp_path):
    [row] = read(tmp_path, "claim,text\na," + "b" * 300_000)
    assert len(row.fields["text"]) == 300_000


def test_an_unquoted_comma_is_not_silently_dropped(tmp_path):
    good, bad = read(tmp_path, "claim,text\na,b\nc,well, no\n")
    assert good.problem is None
    assert "Line 3 has more cells" in str(bad.problem)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("claim,words\na,b", "columns: claim, text"),
        ("claim,text\n", "no rows"),
        ('claim,text\na,"b\nc,d\n', "unclosed quotation mark in the row at line 2"),
        ("claim,text,text\na,b,c", "two columns"),
        ('{"claim": "a"}', "has no text"),
        ('[{"claim": "a", "text": "b"}]', "JSON array"),
    ],
)
def test_an_unusable_table_names_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)
