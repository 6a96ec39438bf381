import pytest

from stancetree.errors import InputError
from stancetree.training.memnet import glove
from stancetree.training.memnet.glove import read_glove


@pytest.fixture
def read(tmp_path):
    def read_bytes(data):
        (tmp_path / "vectors.txt").write_bytes(data)
        return read_glove(tmp_path / "vectors.txt", {"cat"})

    return read_bytes


@pytest.mark.parametrize(
    "data",
    [
        b"the 1 2\ncat 3 -4\n",
        b"\xef\xbb\xbfthe 1 2\r\n\r\ncat 3 -4 \r\n",
        b"2 2\nthe 1 2\nCat 3 -4\ncat 9 9",
        b"the\t1\t2\ncat  3  -4.0e0",
    ],
)
def test_files_as_people_save_them(read, data):
    vectors = read(data)
    assert (vectors.words, vectors.table.tolist()) == (["the", "cat"], [[1, 2], [3, -4]])


def test_entries_that_no_word_can_match_are_skipped(read):
    assert read(", 1 2\n\x85 1 2\n. . . 1 2\nat a@b.org 1 2\ncat 3 4".encode()).words == ["cat"]


def test_rare_words_are_kept_only_if_the_corpus_has_them(read, monkeypatch):
    monkeypatch.setattr(glove, "_COMMONEST", 1)
    vectors = read(b"the 1 1\ndog 2 2\ncat 3 -3")
    assert vectors.look_up(["the", "dog", "cat"]).tolist() == [[1, 1], [0, 0], [1, -1]]


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"the 1 2\ncat 3", "line 2: expected a word and 2 numbers"),
        (b"the 1 2\ncat 3 four", "line 2"),
        (b"cat 1 nan", "line 1"),
        (b"cat", "line 1"),
        (b"dog 1 2", "no vector for any word"),
        (b"", "no vector for any word"),
        ("cat 1 2".encode("utf-16"), "not UTF-8"),
    ],
)
def test_bad_files_are_refused(read, data, complaint):
    with pytest.raises(InputError, match=complaint):
        read(data)
