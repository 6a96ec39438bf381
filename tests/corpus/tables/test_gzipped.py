import gzip

import pytest

from stancetree import InputError
from stancetree.corpus.sources import read_corpus


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv.gz", "id;text\n1;Café fares rose.\n"),
        ("a.JSONL.GZ", '{"id": 1, "text": "Café fares rose."}\n'),
    ],
)
def test_a_gzipped_table_is_read_as_it_is(tmp_path, name, table):
    (path := tmp_path / name).write_bytes(gzip.compress(table.encode()))
    assert [own.row.fields["text"] for own in read_corpus(path)] == ["Café fares rose."]


@pytest.mark.parametrize("data", [b"text\nFares rose.\n", gzip.compress(b"text\nFares.\n")[:-9]])
def test_a_damaged_one_is_refused_with_the_cause(tmp_path, data):
    (path := tmp_path / "a.csv.gz").write_bytes(data)
    with pytest.raises(InputError, match="cannot be unpacked"):
        list(read_corpus(path))
