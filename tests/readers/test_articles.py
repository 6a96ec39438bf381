import gzip
import io
import zipfile

import pytest
from article_files import PARAGRAPHS, TEXT, TITLE, article_docx, article_html, article_pdf

from stancetree import InputError
from stancetree.readers.articles import article_from_bytes, read_article
from stancetree.records.result import Source

FORMATS = {
    "md": lambda: f"# {TEXT}".encode(),
    "html": lambda: article_html().encode(),
    "pdf": article_pdf,
    "docx": article_docx,
}
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_gives_the_same_article(tmp_path, suffix):
    path = tmp_path / f"Bus fares.{suffix.upper()}"
    path.write_bytes(FORMATS[suffix]())
    document = read_article(path)
    assert (document.text, document.warnings) == (TEXT, ())
    assert document.source == Source(str(path), TITLE, words=len(TEXT.split()))


@pytest.mark.parametrize(
    ("suffix", "name"),
    [("md", "a"), ("html", "a.txt"), ("html", "a.pdf"), ("pdf", "a.html"), ("docx", "a.doc")],
)
def test_content_counts_for_more_than_the_name(suffix, name):
    assert article_from_bytes(FORMATS[suffix](), name).text == TEXT


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("# 1 reason: *fares*.\r\n\r\n  See [this](https://a.example).", "a.txt"),
        ("<script>alert(1)</script> Fares are <b>high</b>.", "a"),
        ("Every such file starts with %PDF-1.7, or so they say.", "a"),
        ("---\nFares are high.\n---\nThey should fall.", "a"),
        ("---\ntitle: Fares\n---\nThey should fall.", "a.txt"),
        ("---\nEditor: this came by post.\nKeep the fares.\n---\nAnn Lee", "a"),
        ("<p> is a tag, and this is an arrow ->", "a.txt"),
        ("Fares are high, and 3 < 4.", "a.html"),
    ],
)
def test_plain_text_is_not_altered(text, name):
    assert article_from_bytes(text.encode(), name).text == text


def test_text_that_is_named_as_a_pdf_gets_a_warning():
    [warning] = article_from_bytes(b"The download failed.", "a.pdf").warnings
    assert warning.code == "wrong_extension"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (OLE, "old Word"),
        (OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (zipped("mimetype", "application/vnd.oasis.opendocument.text"), "OpenDocument"),
        (zipped("mimetype", "application/epub+zip"), "EPUB"),
        (zipped("notes.txt", "Fares."), "zip archive of another kind"),
        (gzip.compress(b"Fares.", mtime=0), "compressed archive"),
        (b"From: <Saved by Blink>\r\nContent-Type: multipart/related;", "web archive"),
        (b"\x89PNG\r\n\x1a\n", "OCR"),
        (b"\x01\0\0\x02\xff", "binary file"),
        (b"", "empty"),
        (b"a " * 1_000_001, "limit of 2,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        article_from_bytes(data, "a.docx")


def test_the_name_of_bytes_is_never_opened():
    name = "http://127.0.0.1/a.txt"
    assert article_from_bytes(PARAGRAPHS[0].encode(), name).source.location == name


def test_other_schemes_are_refused(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    with pytest.raises(InputError, match="Only http and https"):
        read_article((tmp_path / "a.txt").as_uri())
