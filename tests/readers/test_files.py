import pytest

from stancetree import InputError
from stancetree.readers.articles import read_article
from stancetree.readers.files import LARGEST_ARTICLE_FILE

TEXT = "“Café prices rose,” she said.\r\nNobody minded – much."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_give_the_same_text(tmp_path, caplog, encoding):
    (tmp_path / "a.txt").write_bytes(TEXT.encode(encoding))
    assert read_article(tmp_path / "a.txt").text == TEXT
    assert ("read as Windows-1252" in caplog.text) == (encoding == "cp1252")


@pytest.mark.parametrize("text", ["A €2 fare.", "Cut CO₂.", "Bus\u200b fares.", "Bus fa\xadres."])
def test_valid_utf8_is_always_read_as_utf8(tmp_path, caplog, text):
    (tmp_path / "a.txt").write_bytes(text.encode())
    assert (read_article(tmp_path / "a.txt").text, caplog.text) == (text, "")


@pytest.mark.parametrize(
    ("encoding", "head"), [("cp1252", ""), ("utf-8", "<meta charset='windows-1252'>")]
)
def test_a_page_that_declares_nothing_or_the_wrong_thing(tmp_path, encoding, head):
    (tmp_path / "a.html").write_bytes(f"<html>{head}<p>A £3 fare is high.".encode(encoding))
    assert read_article(tmp_path / "a.html").text == "A £3 fare is high."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("stray", [b"\x81", b"\x9d"])
def test_a_byte_that_is_no_character_is_marked(tmp_path, caplog, encoding, stray):
    (tmp_path / "a.txt").write_bytes(TEXT.encode(encoding) + stray + b" Good.")
    assert read_article(tmp_path / "a.txt").text == f"{TEXT}\ufffd Good."
    assert "1 unreadable character" in caplog.text


def test_another_encoding_is_not_taken_for_stray_bytes(tmp_path):
    (tmp_path / "a.txt").write_bytes("市バスは無料にすべきだ。私はそう思う。".encode("shift-jis"))
    with pytest.raises(InputError, match="not UTF-8, UTF-16 or Windows-1252"):
        read_article(tmp_path / "a.txt")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(LARGEST_ARTICLE_FILE + 1)
    with pytest.raises(InputError, match="50 MB"):
        read_article(tmp_path / "a.txt")
